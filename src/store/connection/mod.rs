//! `parlour.db` as a file: opening it, what can go wrong with it, and mending it.

pub mod database;
mod disk;
mod fault;
pub mod salvage;
pub mod traces;

pub use database::{Access, Database, FILE_NAME, run};
pub use disk::flush;
pub use fault::Fault;
pub use salvage::LostPart;
