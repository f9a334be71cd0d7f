//! What is kept between runs: `parlour.db`, and the cache of the solver's tables.

mod changes;
mod database;
mod export;
mod fault;
mod keeper;
mod lists;
mod results;
mod rounds;
mod salvage;
mod tables;

pub use changes::{Changes, Edit, State};
pub use database::{Access, Database, FILE_NAME};
pub use export::{for_excel, write_whole};
pub use fault::Fault;
pub use keeper::{Health, Keeper};
pub use lists::KeptList;
pub use rounds::{RoundChange, WordRound};
pub use salvage::{Part, Salvage};
pub use tables::TableCache;
