//! Taking in what other computers have: by importing their `parlour.db`, or through the class folder.

pub mod class_folder;
pub mod import;
mod matcher;
mod records;
mod version_3;
