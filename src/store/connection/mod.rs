//! `parlour.db` as a file: opening it, what can go wrong with it, and mending it.

pub mod database;
mod disk;
mod fault;
pub mod queries;
pub mod salvage;
pub mod traces;

pub use database::{Access, Database, FILE_NAME};
pub use disk::flush;
pub use fault::Fault;
pub use queries::run;
pub use salvage::LostPart;
