//! From the store's and the system's faults to the markup's.

use std::io;

use super::ui::{self, Notice, Problem, Trouble};
use crate::store::{FILE_NAME, Fault, Health, LostPart, class_folder};

/// A fault that needs no further detail.
pub fn plain(fault: ui::Fault) -> Problem {
    Problem { fault, ..Problem::default() }
}

impl From<Fault> for Problem {
    fn from(fault: Fault) -> Self {
        match fault {
            Fault::Full => plain(ui::Fault::Full),
            Fault::Unwritable => plain(ui::Fault::Unwritable),
            Fault::Busy => plain(ui::Fault::Busy),
            Fault::Damaged => Self { fault: ui::Fault::Damaged, detail: FILE_NAME.into() },
            Fault::Newer => plain(ui::Fault::Newer),
            Fault::Foreign => plain(ui::Fault::Foreign),
            Fault::HalfWritten => plain(ui::Fault::HalfWritten),
            Fault::Teachers => plain(ui::Fault::Teachers),
            Fault::Robot => Self { fault: ui::Fault::Other, detail: fault.to_string().into() },
            Fault::NameTaken => plain(ui::Fault::NameTaken),
            Fault::NameBlank => plain(ui::Fault::NameBlank),
            Fault::System(detail) | Fault::Other(detail) => Self { fault: ui::Fault::Other, detail: detail.into() },
        }
    }
}

impl From<class_folder::Trouble> for Problem {
    fn from(trouble: class_folder::Trouble) -> Self {
        use class_folder::Trouble;
        let about = |fault, detail: String| Self { fault, detail: detail.into() };
        match trouble {
            Trouble::NoClass => Self::default(),
            Trouble::Outside => plain(ui::Fault::OutsideClass),
            Trouble::Unreachable(cause) => about(ui::Fault::Unreachable, cause),
            Trouble::NoTeacher => plain(ui::Fault::NoTeacher),
            Trouble::NoFileOfClass => plain(ui::Fault::NoFileOfClass),
            Trouble::Renamed => plain(ui::Fault::TeacherRenamed),
            Trouble::OwnFileInDoubt(file) => about(ui::Fault::InDoubt, file),
            Trouble::OtherClass => plain(ui::Fault::OtherClass),
            Trouble::HasTeacher(host) | Trouble::TakenOver(host) => about(ui::Fault::OtherTeacher, host),
            Trouble::IsTeacher => plain(ui::Fault::IsTeacher),
            Trouble::Damaged(file) => about(ui::Fault::Damaged, file),
            Trouble::Newer(_) => plain(ui::Fault::Newer),
            Trouble::Unwritable(_) => plain(ui::Fault::Unwritable),
            Trouble::Store(fault) => fault.into(),
        }
    }
}

pub fn of_io(error: &io::Error) -> Problem {
    match error.kind() {
        io::ErrorKind::NotFound => plain(ui::Fault::Missing),
        io::ErrorKind::StorageFull => plain(ui::Fault::Full),
        _ => Problem { fault: ui::Fault::Other, detail: error.to_string().into() },
    }
}

impl From<Health> for Notice {
    fn from(health: Health) -> Self {
        let about = |trouble, problem| Self { trouble, problem, ..Self::default() };
        match health {
            Health::Saving => Self::default(),
            Health::Failing(fault) | Health::Unread(fault @ (Fault::Newer | Fault::Foreign)) => {
                about(Trouble::NotSaving, fault.into())
            }
            Health::Unread(fault) => about(Trouble::NotRead, fault.into()),
            Health::Salvaged(salvage) => Self {
                trouble: Trouble::Salvaged,
                problem: Problem { fault: ui::Fault::Damaged, detail: salvage.path.display().to_string().into() },
                lost_games: salvage.lost.contains(&LostPart::Games),
                lost_records: salvage.lost.contains(&LostPart::Records),
                lost_lists: salvage.lost.contains(&LostPart::Lists),
            },
        }
    }
}
