//! Files for the user to take away.

mod csv;
mod file;
mod markbook;

pub use self::csv::for_excel;
pub use self::file::write_whole;
pub use self::markbook::{MarkbookWords, markbook};
