//! What a teacher or a parent looks at: Records, and the class view.

mod class;
mod records;

pub use records::RecordsForm;
