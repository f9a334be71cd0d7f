//! What is kept between runs: `parlour.db`, and the cache of the solver's tables.

mod changes;
mod database;
mod export;
mod fault;
mod hangman;
mod import;
mod lists;
mod markbook;
mod migration;
mod players;
mod results;
mod rounds;
mod salvage;
mod tables;
mod thread;

pub use changes::{Change, Edit, State};
pub use database::{Access, Database, FILE_NAME};
pub use export::{for_excel, write_whole};
pub use fault::Fault;
pub use import::{Added, Import};
pub use lists::KeptList;
pub use markbook::markbook;
pub use players::Renamed;
pub use rounds::ClassList;
pub use salvage::{Part, Salvage};
pub use tables::TableCache;
pub use thread::{Health, StoreThread, Stored};
