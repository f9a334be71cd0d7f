//! `parlour class`, and `parlour records import`.

use std::path::Path;

use super::arguments::ClassCommand;
use super::{Failure, print};
use crate::platform::{self, log};
use crate::rules::permissions::Role;
use crate::store::class_folder::{Computer, Step, Trouble};
use crate::store::{Access, Concern, Counts, Database, Import, Imported};

pub fn run(command: &ClassCommand, data_folder: &Path) -> Result<(), Failure> {
    let step = match command {
        ClassCommand::Share { folder, take_over } => Step::Share { folder: folder.clone(), take_over: *take_over },
        ClassCommand::Join { folder } => Step::Join(folder.clone()),
        ClassCommand::Sync => Step::Sync,
    };
    let computer = Computer { host: platform::host_name(), data_folder: data_folder.into() };
    let outcome = computer.exchange(&step, platform::now());
    let database = Database::open_existing(data_folder).map_err(Failure::of_store(data_folder))?;
    let membership = database.membership().map_err(Failure::of_store(data_folder))?;
    let folder = match &step {
        Step::Share { folder, .. } | Step::Join(folder) => folder,
        Step::Start | Step::Sync => membership.as_ref().map_or(data_folder, |membership| &membership.folder),
    };
    let exchanged = outcome.map_err(|trouble| match trouble {
        Trouble::Store(fault) => Failure::of_store(data_folder)(fault),
        Trouble::NoClass | Trouble::Outside | Trouble::Renamed => {
            Failure::System(format!("{}: {trouble}", data_folder.display()))
        }
        Trouble::HasTeacher(_) | Trouble::IsTeacher => Failure::Input(format!("{}: {trouble}", folder.display())),
        _ => Failure::System(format!("{}: {trouble}", folder.display())),
    })?;
    for trouble in exchanged.passed_over {
        log(format!("{trouble}; it will be tried again"));
    }
    let at_teachers = membership.iter().filter(|membership| membership.role == Role::Teacher);
    for other in at_teachers.flat_map(|it| it.heard.values()).filter(|it| it.concern == Some(Concern::HasMore)) {
        log(format!(
            "{} has pupils or lists that this computer has lost: import its parlour.db with `parlour records import`, \
             and add the lists again",
            other.host
        ));
    }
    let computers = membership.as_ref().map_or(0, |membership| membership.heard.len());
    print(format!("exchanged through {}; computers in the class: {computers}\n", folder.display()))
}

pub fn import(file: &Path, data_folder: &Path) -> Result<(), Failure> {
    let import = Import::read(file).map_err(|fault| Failure::Input(format!("{}: {fault}", file.display())))?;
    let imported = Database::open(data_folder, Access::Write).and_then(|mut database| database.import(&import));
    let Imported { added, left_out } = imported.map_err(Failure::of_store(data_folder))?;
    if left_out != Counts::default() {
        let Counts { players, results, rounds } = left_out;
        log(format!(
            "left out, since they were deleted here: players: {players}, results: {results}, rounds: {rounds}"
        ));
    }
    let Counts { players, results, rounds } = added;
    print(format!("players added: {players}\nresults added: {results}\nrounds added: {rounds}\n"))
}
