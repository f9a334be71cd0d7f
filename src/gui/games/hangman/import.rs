//! Binds the dialogs that add a word list.

use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;

use slint::{ComponentHandle, Model, ModelRc, ModelTracker};

use crate::gui::binding::{Form, Handle, action};
use crate::gui::context::Context;
use crate::gui::models::{int, stepped};
use crate::gui::tasks::Task;
use crate::gui::ui::{AppWindow, Fault, ListNote, ListWord, NoteKind as Kind, Problem, WordLists};
use crate::gui::{files, problems};
use crate::platform::Purpose;
use crate::rules::hangman::{LANGUAGES, language_name};
use crate::store::{self, Access};
use crate::words::{self, Choices, ENCODINGS, LeftOut, ReadError, Reading, Reason, Warning};

/// More of a large alphabet would not fit its line.
const MOST_LETTERS_SHOWN: usize = 60;

#[derive(Clone)]
enum Source {
    File(PathBuf),
    Pasted(Arc<str>),
}

pub struct ImportForm {
    context: Rc<Context>,
    handle: Handle<Self>,
    /// Hears the id of a list that has been kept.
    kept: Box<dyn Fn(i64)>,
    source: Option<Source>,
    choices: Choices,
    reading: Option<Arc<Reading>>,
    task: Option<Task>,
    keeping: bool,
}

impl ImportForm {
    pub fn connect(context: Rc<Context>, handle: Handle<Self>, kept: impl Fn(i64) + 'static) -> Self {
        let global = context.ui.global::<WordLists>();
        global.on_pick_file(action!(handle, |form| {
            files::choose(
                &form.context,
                Purpose::WordList,
                action!(form.handle, |form, path| form.begin(Source::File(path))),
            );
        }));
        global.on_read_text(action!(handle, |form, text| form.begin(Source::Pasted(text.as_str().into()))));
        global.on_step_column(action!(handle, |form, by| form.reread(|choices, reading| {
            choices.column = Some(stepped(reading.column, by, reading.columns));
        })));
        global.on_step_encoding(action!(handle, |form, by| form.reread(|choices, reading| {
            choices.encoding = Some(step_among(&ENCODINGS, |&encoding| Some(encoding) == reading.encoding, by));
        })));
        global.on_step_language(action!(handle, |form, by| form.reread(|choices, reading| {
            choices.language =
                Some(step_among(&LANGUAGES, |it| it.0 == reading.list.alphabet().language(), by).0.into());
        })));
        global.on_keep(action!(handle, |form, name| form.keep(name.into())));
        global.on_abandon(action!(handle, |form| form.forget()));

        let (source, choices, reading, task) = Default::default();
        Self { context, handle, kept: Box::new(kept), source, choices, reading, task, keeping: false }
    }

    fn forget(&mut self) {
        (self.source, self.reading, self.task) = (None, None, None);
    }

    fn begin(&mut self, source: Source) {
        self.choices = Choices { likely_language: self.context.shell().get_language().into(), ..Choices::default() };
        self.source = Some(source);
        self.read();
    }

    fn reread(&mut self, choose: impl FnOnce(&mut Choices, &Reading)) {
        if let Some(reading) = &self.reading {
            choose(&mut self.choices, reading);
            self.read();
        }
    }

    fn read(&mut self) {
        let (Some(source), choices) = (self.source.clone(), self.choices.clone()) else { return };
        let work = move || match source {
            Source::File(path) => words::read(&words::load(&path)?, &choices),
            Source::Pasted(text) => Ok(Reading { encoding: None, ..words::read(text.as_bytes(), &choices)? }),
        };
        self.task = Some(Task::compute(work, action!(self.handle, |form, read| form.hear(read))));
    }

    fn hear(&mut self, read: Result<Reading, ReadError>) {
        self.task = None;
        match (read, &self.source) {
            (Ok(reading), _) => {
                self.reading = Some(Arc::new(reading));
                self.context.complain(Problem::default());
                self.context.replace_dialog("add-list", "check-list");
            }
            (Err(error), Some(Source::File(path))) => files::ask_for_path(&self.context, path, error.into()),
            (Err(error), _) => self.context.complain(error),
        }
    }

    fn keep(&mut self, name: String) {
        let Some(reading) = self.reading.clone().filter(|reading| !reading.list.entries().is_empty()) else { return };
        if self.task.is_some() || std::mem::replace(&mut self.keeping, true) {
            return;
        }
        let hear = action!(self.handle, |form, kept: Result<i64, store::Fault>| {
            form.keeping = false;
            match kept {
                Ok(id) if form.reading.is_some() => {
                    form.forget();
                    (form.kept)(id);
                }
                Ok(_) => {}
                Err(fault) => form.context.complain(fault),
            }
        });
        self.context.storage.ask(Access::Write, move |database| database.add_list(&name, &reading.list), hear);
    }

    fn rows<Row: 'static>(
        &self,
        count: fn(&Reading) -> usize,
        row: fn(&Reading, usize) -> Option<Row>,
    ) -> ModelRc<Row> {
        self.reading.clone().map(|reading| ModelRc::new(Rows { reading, count, row })).unwrap_or_default()
    }
}

fn step_among<T: Copy>(choices: &[T], is_current: impl Fn(&T) -> bool, by: i32) -> T {
    choices[choices.iter().position(is_current).map_or(0, |current| stepped(current, by, choices.len()))]
}

impl Form for ImportForm {
    fn show(&self, ui: &AppWindow) {
        let form = ui.global::<WordLists>();
        form.set_busy(self.task.is_some());
        form.set_words(self.rows(|reading| reading.list.entries().len(), word));
        form.set_notes(self.rows(|reading| reading.warnings.len() + reading.left_out.len(), note));
        let Some(reading) = &self.reading else { return };
        let (entries, alphabet) = (reading.list.entries(), reading.list.alphabet());
        form.set_name(
            if let Some(Source::File(path)) = &self.source { words::name_from_path(path) } else { String::new() }
                .into(),
        );
        form.set_clues(int(entries.iter().filter(|entry| !entry.clue().is_empty()).count()));
        form.set_left_out(int(reading.left_out.len()));
        let letters = alphabet.keys().iter().take(MOST_LETTERS_SHOWN).map(|&key| alphabet.capital(key));
        form.set_letters(letters.collect::<Vec<_>>().join(" ").into());
        form.set_language(language_name(&alphabet.language()).into());
        form.set_encoding(reading.encoding.map_or("", |encoding| encoding.name()).into());
        form.set_column(int(reading.column + 1));
        form.set_columns(int(reading.columns));
        let warns = |is_it: fn(&Warning) -> bool| reading.warnings.iter().any(is_it);
        form.set_column_in_doubt(self.choices.column.is_some() || warns(|it| matches!(it, Warning::ColumnGuessed(_))));
        form.set_encoding_in_doubt(
            self.choices.encoding.is_some() || warns(|it| matches!(it, Warning::EncodingGuessed(_))),
        );
        form.set_language_in_doubt(
            self.choices.language.is_some() || alphabet.language() != self.choices.likely_language,
        );
    }
}

fn word(reading: &Reading, row: usize) -> Option<ListWord> {
    reading.list.entries().get(row).map(|entry| ListWord { word: entry.word().into(), clue: entry.clue().into() })
}

/// The warnings, and then the lines that were left out.
fn note(Reading { warnings, left_out, .. }: &Reading, row: usize) -> Option<ListNote> {
    warnings.get(row).map(Into::into).or_else(|| left_out.get(row - warnings.len()).map(Into::into))
}

/// A model whose rows are made only when their page is in view.
struct Rows<Row> {
    reading: Arc<Reading>,
    count: fn(&Reading) -> usize,
    row: fn(&Reading, usize) -> Option<Row>,
}

impl<Row> Model for Rows<Row> {
    type Data = Row;

    fn row_count(&self) -> usize {
        (self.count)(&self.reading)
    }

    fn row_data(&self, row: usize) -> Option<Row> {
        (self.row)(&self.reading, row)
    }

    fn model_tracker(&self) -> &dyn ModelTracker {
        &()
    }
}

impl From<&Warning> for ListNote {
    fn from(warning: &Warning) -> Self {
        let (kind, line, text) = match *warning {
            Warning::EncodingGuessed(_) => (Kind::EncodingGuessed, 0, ""),
            Warning::ColumnGuessed(_) => (Kind::ColumnGuessed, 0, ""),
            Warning::FewLinesSplit { separator, line } => (Kind::FewLinesSplit, line, separator),
            Warning::LineReadAsList => (Kind::LineReadAsList, 0, ""),
            Warning::MaybeTitle { line } => (Kind::MaybeTitle, line, ""),
            Warning::QuoteSpansLines { line } => (Kind::QuoteSpansLines, line, ""),
            Warning::ClueChanged { line } => (Kind::ClueChanged, line, ""),
            Warning::OtherSheets { ref read } => (Kind::OtherSheets, 0, read.as_str()),
        };
        Self { kind, line: int(line), text: text.into(), ..Self::default() }
    }
}

impl From<&LeftOut> for ListNote {
    fn from(row: &LeftOut) -> Self {
        let plain = Self { line: int(row.line), text: (&row.text).into(), ..Self::default() };
        match row.reason {
            Reason::Title => Self { kind: Kind::Title, ..plain },
            Reason::Header => Self { kind: Kind::Header, ..plain },
            Reason::Repeat { of_line } => Self { kind: Kind::Repeat, other: int(of_line), ..plain },
            Reason::Word(error) => Self { kind: Kind::BadWord, fault: error.into(), ..plain },
        }
    }
}

impl From<ReadError> for Problem {
    fn from(error: ReadError) -> Self {
        match error {
            ReadError::Io(error) => problems::of_io(&error),
            ReadError::TooLarge => problems::plain(Fault::TooLarge),
            ReadError::TooManyEntries => problems::plain(Fault::TooManyEntries),
            ReadError::TooManyCells => problems::plain(Fault::TooManyCells),
            ReadError::UnknownFormat => problems::plain(Fault::NotAList),
            ReadError::Damaged(detail) => Self { fault: Fault::Damaged, detail: detail.into() },
        }
    }
}
