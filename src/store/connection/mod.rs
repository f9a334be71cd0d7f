//! `parlour.db` as a file: opening it, what can go wrong with it, and mending it.

pub mod database;
mod fault;
pub mod salvage;
pub mod traces;

pub use database::{Access, Database, FILE_NAME, run};
pub use fault::Fault;
pub use salvage::LostPart;
