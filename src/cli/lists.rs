//! `parlour words`.

use std::path::Path;

use super::arguments::{Arguments, ReadingFlags, WordsCommand};
use super::{Failure, print, wording};
use crate::platform::{self, log};
use crate::rules::hangman::{Entry, WordList};
use crate::rules::players::tidy_name;
use crate::store::{Access, Database, Fault, for_excel};
use crate::words::{self, Clues, Cut, Input, LeftOut, ReadingChoices, Warning};

pub fn run(command: &WordsCommand, arguments: &Arguments, folder: &Path) -> Result<(), Failure> {
    let failed = |fault| match fault {
        Fault::NameTaken | Fault::NameBlank => Failure::Input(format!("{fault}; give another with --name")),
        _ => Failure::of_store(folder)(fault),
    };
    let kept = || Database::open_existing(folder).and_then(|database| database.lists()).map_err(&failed);
    let id_of = |name: &str| {
        let id = Database::open_existing(folder).and_then(|database| database.list_named(name)).map_err(&failed)?;
        id.ok_or_else(|| Failure::Input(format!("no list is called {name:?}; `parlour words list` names them")))
    };
    match command {
        WordsCommand::Check { file, reading } => print(Entry::to_lines(read(file, reading, arguments)?.entries())),
        WordsCommand::Add { file, name, reading } => {
            let list = read(file, reading, arguments)?;
            let name = tidy_name(&name.clone().unwrap_or_else(|| words::name_from_path(file)));
            Database::open(folder, Access::Write)
                .and_then(|database| database.add_list(&name, &list))
                .map_err(&failed)?;
            print(format!("{name}\t{}\t{}\n", list.entries().len(), list.alphabet().language()))
        }
        WordsCommand::List => {
            kept()?.iter().try_for_each(|list| print(format!("{}\t{}\t{}\n", list.name, list.words, list.language)))
        }
        WordsCommand::Export { name } => {
            let id = id_of(name)?;
            let list = Database::open_existing(folder).and_then(|database| database.list(id)).map_err(&failed)?;
            list.map_or(Ok(()), |list| print(for_excel(&words::to_csv(&list))))
        }
        WordsCommand::Remove { name } => {
            let id = id_of(name)?;
            Database::open(folder, Access::Write).and_then(|database| database.remove_list(id)).map_err(&failed)
        }
    }
}

pub fn report(prefix: &str, warnings: &[Warning], left_out: &[LeftOut]) {
    let warnings = warnings.iter().map(|warning| format!("warning: {}", wording::warning(warning)));
    for line in warnings.chain(left_out.iter().map(wording::left_out)) {
        log(format!("{prefix}{line}"));
    }
}

/// Reads a list, and reports all that was guessed or left out.
pub fn read(file: &Path, flags: &ReadingFlags, arguments: &Arguments) -> Result<WordList, Failure> {
    let choices = ReadingChoices {
        encoding: flags.encoding,
        column: flags.column.map(|column| usize::from(column) - 1),
        clues: flags
            .clue_column
            .map_or(Clues::Guessed, |it| usize::from(it).checked_sub(1).map_or(Clues::None, Clues::Column)),
        header: flags.header,
        sheet: flags.sheet.clone(),
        ticks: [].into(),
        language: flags.alphabet.clone(),
        cut: flags.separator.as_deref().map(Cut::named),
        lines: flags.lines,
        likely_languages: words::likely_languages(arguments.language.as_deref().unwrap_or("en"), &platform::locales()),
    };
    let reading = Input::load(file).and_then(|input| words::read(&input, &choices));
    let reading = reading.map_err(|error| Failure::Input(format!("{}: {error}", file.display())))?;
    report("", &reading.warnings, &reading.left_out);
    if reading.list.entries().is_empty() {
        return Err(Failure::Input(format!("{}: no word was found", file.display())));
    }
    Ok(reading.list)
}
