//! What is kept between runs: `parlour.db`, and the cache of the solver's tables.
//!
//! Imports run one way: `thread`, `exchange` and `export` use `tables`, which uses `connection`.

mod connection;
mod exchange;
mod export;
mod migrations;
mod solver_cache;
mod tables;
mod thread;

#[cfg(feature = "internals")]
pub use connection::flush;
pub use connection::{Access, Database, FILE_NAME, Fault, LostPart};
pub use exchange::class_folder;
pub use exchange::import::{Counts, Import, Imported};
pub use export::{MarkbookWords, for_excel, markbook, write_whole};
pub use solver_cache::SolverCache;
pub use tables::lists::KeptList;
pub use tables::membership::{Concern, MEMBERSHIP_KEY, Membership};
pub use tables::players::Renamed;
pub use tables::rounds::ClassList;
pub use tables::state::State;
pub use thread::{Change, Health, Loss, StoreThread, Stored};
