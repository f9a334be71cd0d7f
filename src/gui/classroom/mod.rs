//! What a teacher or a parent looks at: Records, the class view and the class folder.

mod class;
mod folder;
mod records;

pub use class::ClassForm;
pub use folder::FolderForm;
pub use records::RecordsForm;
