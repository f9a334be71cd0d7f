//! Reading and writing the rules' values as rows. docs/data.md has the schema.

pub mod class_work;
mod codes;
pub mod hangman;
pub mod lists;
pub mod membership;
pub mod players;
pub mod results;
pub mod room;
pub mod rounds;
mod shelf;
pub mod state;
