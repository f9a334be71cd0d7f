//! What is kept between runs: `parlour.db`, and the cache of the solver's tables.

mod changes;
mod codes;
mod database;
mod export;
mod fault;
mod hangman;
mod import;
mod lists;
mod markbook;
mod migrations;
mod players;
mod results;
mod room;
mod rounds;
mod salvage;
mod state;
mod tables;
mod thread;
mod traces;
mod worker;

pub use changes::{Change, Loss};
pub use database::{Access, Database, FILE_NAME};
pub use export::{for_excel, write_whole};
pub use fault::Fault;
pub use import::{Added, Import};
pub use lists::KeptList;
pub use markbook::markbook;
pub use players::Renamed;
pub use rounds::ClassList;
pub use salvage::Part;
pub use state::State;
pub use tables::TableCache;
pub use thread::StoreThread;
pub use worker::{Health, Stored};
