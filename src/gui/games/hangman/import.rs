//! Binds the dialogs that add, mend and export a word list.

use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;

use slint::{ComponentHandle, Model, SharedString};

use super::findings;
use crate::gui::binding::{Form, Handle, action};
use crate::gui::context::Context;
use crate::gui::events::Event;
use crate::gui::files;
use crate::gui::models::{index, listed, stepped};
use crate::gui::tasks::Task;
use crate::gui::ui::{AppWindow, DialogName, Hangman, Problem, WordLists};
use crate::platform::Purpose;
use crate::rules::hangman::{ALPHABETS, WordList};
use crate::rules::lists::{ListId, Topic};
use crate::rules::players::{name_key, numbered};
use crate::store::{Access, Database, Fault, KeptList};
use crate::words::{self, Clues, Cut, ENCODINGS, Input, Lines, ReadError, Reading, ReadingChoices, Rival, Warning};

/// A page of a list that is being edited ends at either. The text box can hold about twice as much.
const PAGE_LINES: usize = 50;
const PAGE_BYTES: usize = 2000;

#[derive(Clone)]
enum ListInput {
    File(PathBuf),
    Pasted(Arc<str>),
    Edited(Arc<str>),
}

pub struct ImportForm {
    context: Rc<Context>,
    handle: Handle<Self>,
    /// The id and the language of the list that was last opened as text.
    edited: Option<(ListId, String)>,
    input: Option<ListInput>,
    /// The name that was last offered for a pasted list. Any other is the user's own.
    offered_name: SharedString,
    choices: ReadingChoices,
    reading: Option<Arc<Reading>>,
    /// The two readings between which the file itself does not decide. They stay on offer once one is picked.
    rivals: Vec<Rival>,
    task: Option<Task>,
    /// The task is making another grid than the one on show.
    is_grid_due: bool,
    keeping: bool,
}

impl ImportForm {
    pub fn connect(context: Rc<Context>, handle: &Handle<Self>) -> Self {
        let global = context.ui.global::<WordLists>();
        global.on_pick_file(action!(handle, |form| {
            files::choose(&form.context, Purpose::WordList, action!(form.handle, |form, file| form.take_file(file)));
        }));
        global.on_read_text(action!(handle, |form, text| form.begin(ListInput::Pasted(text.as_str().into()))));
        global.on_read_pages(action!(handle, |form| {
            form.begin(ListInput::Edited(form.lists().get_pages().iter().collect::<Vec<_>>().join("\n").into()));
        }));
        Self::connect_choices(&global, handle);
        global.on_keep(action!(handle, |form, replace| form.keep(replace)));
        global.on_abandon(action!(handle, |form| form.forget()));
        global.set_name(SharedString::new());
        global.set_typed(SharedString::new());

        Self {
            context,
            handle: handle.clone(),
            edited: None,
            input: None,
            offered_name: SharedString::new(),
            choices: ReadingChoices::default(),
            reading: None,
            rivals: Vec::new(),
            task: None,
            is_grid_due: false,
            keeping: false,
        }
    }

    fn connect_choices(global: &WordLists<'_>, handle: &Handle<Self>) {
        global.on_choose_words(action!(handle, |form, column| form.pick_column(|choices, _| {
            choices.column = Some(index(column));
            if choices.clues == Clues::Column(index(column)) {
                choices.clues = Clues::Guessed;
            }
        })));
        global.on_choose_clues(action!(handle, |form, column| form.pick_column(|choices, reading| {
            let is_again = reading.grid.columns.clue == Some(index(column));
            choices.clues = if is_again { Clues::None } else { Clues::Column(index(column)) };
            choices.column = Some(reading.grid.columns.word).filter(|&words| words != index(column));
        })));
        global.on_choose_reading(action!(handle, |form, place| {
            if let Some(Rival { cut, lines, .. }) = form.rivals.get(index(place)).cloned() {
                form.cut_again(|choices, _| (choices.cut, choices.lines) = (cut, Some(lines)));
            }
        }));
        global.on_choose_separator(action!(handle, |form, text: SharedString| form.cut_again(|choices, _| {
            choices.cut = (!text.is_empty()).then(|| Cut::named(&text));
        })));
        global.on_step_sheet(action!(handle, |form, by| form.cut_again(|choices, reading| {
            let sheets = reading.map(|reading| &reading.grid.sheets);
            choices.sheet = sheets.and_then(|(all, at)| all.get(stepped(*at, by, all.len())).cloned());
        })));
        global.on_step_lines(action!(handle, |form, by| form.cut_again(|choices, reading| {
            let current = reading.and_then(|reading| reading.grid.lines);
            choices.lines = Some(step_among(&Lines::ALL, |&lines| Some(lines) == current, by));
        })));
        global.on_step_encoding(action!(handle, |form, by| {
            let current =
                form.choices.encoding.or_else(|| form.reading.as_ref()?.grid.encoding).unwrap_or(ENCODINGS[0]);
            form.choices.encoding = Some(step_among(&ENCODINGS, |&encoding| encoding == current, by));
            form.read();
        }));
        global.on_tick(action!(handle, |form, row, is_ticked| {
            form.choices.ticks.insert(index(row), is_ticked);
            form.take_words_again();
        }));
        global.on_step_language(action!(handle, |form, by| {
            let current = form.reading.as_ref().map(|reading| reading.list.alphabet().language()).unwrap_or_default();
            form.choices.language = Some(step_among(&ALPHABETS, |language| language.0 == current, by).0.into());
            form.take_words_again();
        }));
    }

    fn lists(&self) -> WordLists<'_> {
        self.context.ui.global()
    }

    pub fn edit(&self, list: &KeptList) {
        let KeptList { id, name, .. } = list.clone();
        let question = move |it: &mut Database| Ok(it.list(id)?.map(|it| (pages(&it), it.alphabet().language())));
        self.handle.ask(Access::Read, question, move |form, read| {
            let Some((pages, language)) = read else { return };
            form.edited = Some((id, language));
            form.lists().set_name(name.into());
            form.lists().set_pages(listed(pages));
            form.context.replace_dialog(DialogName::Topics, DialogName::EditList);
        });
    }

    fn is_editing(&self) -> bool {
        matches!(self.input, Some(ListInput::Edited(_)))
    }

    fn edited_list(&self) -> Option<&(ListId, String)> {
        if self.is_editing() { self.edited.as_ref() } else { None }
    }

    /// The dialog that the words came from.
    fn origin(&self) -> DialogName {
        if self.is_editing() { DialogName::EditList } else { DialogName::AddList }
    }

    fn forget(&mut self) {
        (self.input, self.reading, self.task) = (None, None, None);
        self.lists().set_name(SharedString::new());
    }

    pub fn take_file(&mut self, file: PathBuf) {
        self.lists().set_name(words::name_from_path(&file).into());
        self.begin(ListInput::File(file));
    }

    fn begin(&mut self, input: ListInput) {
        self.input = Some(input);
        self.reading = None;
        self.rivals.clear();
        let mut likely_languages = words::likely_languages(self.context.now().language, &self.context.launch.locales);
        likely_languages.splice(..0, self.edited_list().map(|(_, language)| language.clone()));
        self.choices = ReadingChoices { likely_languages, ..ReadingChoices::default() };
        self.read();
    }

    /// The lines stay cut as they are on show.
    fn pick_column(&mut self, choose: impl FnOnce(&mut ReadingChoices, &Reading)) {
        if let Some(reading) = &self.reading {
            self.choices.cut = reading.grid.cut.clone();
            self.choices.lines = reading.grid.lines;
            choose(&mut self.choices, reading);
            self.read();
        }
    }

    fn cut_again(&mut self, choose: impl FnOnce(&mut ReadingChoices, Option<&Reading>)) {
        self.choices.forget_grid();
        choose(&mut self.choices, self.reading.as_deref());
        self.read();
    }

    fn read(&mut self) {
        let Some(input) = self.input.clone() else { return };
        let choices = self.choices.clone();
        self.is_grid_due = true;
        self.start(move || match input {
            ListInput::File(path) => words::read(&Input::load(&path)?, &choices),
            ListInput::Pasted(text) => words::read(&Input::pasted(text.as_bytes()), &choices),
            ListInput::Edited(text) => words::read_edited(&text, &choices),
        });
    }

    fn take_words_again(&mut self) {
        let choices = self.choices.clone();
        match self.reading.clone().filter(|_| !self.is_grid_due) {
            Some(reading) => self.start(move || reading.again(&choices)),
            None => self.read(),
        }
    }

    fn start(&mut self, work: impl FnOnce() -> Result<Reading, ReadError> + Send + 'static) {
        self.task = Some(self.handle.compute(work, Self::receive));
    }

    /// What a file's first reading offers: its title as the name, and the two readings if it has two.
    fn take_offers(&mut self, reading: &Reading) {
        let name = self.lists().get_name();
        match (&self.input, reading.title()) {
            (Some(ListInput::File(_)), Some(title)) => self.lists().set_name(title.into()),
            (Some(ListInput::Pasted(_)), title) if name.is_empty() || name == self.offered_name => {
                self.offered_name = title.map_or_else(|| self.free_name(), Into::into);
                self.lists().set_name(self.offered_name.clone());
            }
            _ => {}
        }
        for warning in &reading.warnings {
            if let Warning::TwoReadings(rivals) = warning {
                self.rivals = rivals.to_vec();
            }
        }
    }

    fn free_name(&self) -> SharedString {
        let topics = self.context.ui.global::<Hangman>().get_own_topics();
        let is_free = |name: &String| topics.iter().all(|topic| name_key(&topic.name) != name_key(name));
        let usual = self.lists().get_usual_name();
        std::iter::once(usual.to_string()).chain(numbered(&usual)).find(is_free).unwrap_or_default().into()
    }

    fn receive(&mut self, read: Result<Reading, ReadError>) {
        if let (Ok(reading), None) = (&read, &self.reading) {
            self.take_offers(reading);
        }
        self.is_grid_due = false;
        (self.task, self.reading) = (None, None);
        match (read, &self.input) {
            (Ok(reading), _) => {
                self.reading = Some(Arc::new(reading));
                self.context.show_error(Problem::default());
                self.context.replace_dialog(self.origin(), DialogName::CheckList);
            }
            // The preview has the choice of encodings.
            (Err(error @ ReadError::NotText), Some(ListInput::File(_))) => {
                self.context.replace_dialog(DialogName::AddList, DialogName::CheckList);
                self.context.show_error(error);
            }
            (Err(error), Some(ListInput::File(path))) if self.context.shell().get_dialog() == DialogName::AddList => {
                files::ask_for_path(&self.context, path, error.into());
            }
            (Err(error), _) => self.context.show_error(error),
        }
    }

    /// With `replace`, the words go into the list that has their name already.
    fn keep(&mut self, replace: bool) {
        let Some(reading) = self.reading.clone().filter(|reading| !reading.list.entries().is_empty()) else { return };
        if self.task.is_some() || std::mem::replace(&mut self.keeping, true) {
            return;
        }
        let name = self.lists().get_name();
        let edited = self.edited_list().map(|(id, _)| *id);
        let question = move |database: &mut Database| {
            let replaced = if replace { database.list_named(&name)? } else { edited };
            match replaced {
                Some(id) => database.replace_list(id, &name, &reading.list),
                None => database.add_list(&name, &reading.list),
            }
        };
        self.handle.try_asking(Access::Write, question, Self::receive_kept);
    }

    fn receive_kept(&mut self, kept: Result<ListId, Fault>) {
        self.keeping = false;
        match kept {
            Ok(id) if self.reading.is_some() => {
                if matches!(self.input, Some(ListInput::Pasted(_))) {
                    self.lists().set_typed(SharedString::new());
                }
                if !self.is_editing() {
                    self.context.room_mut().set_class_topic(&Topic::Kept(id), self.context.may());
                }
                self.forget();
                self.context.post(Event::ListKept(id));
            }
            Ok(_) => {}
            Err(Fault::NameTaken) => self.context.replace_dialog(DialogName::CheckList, DialogName::ReplaceList),
            Err(fault) => {
                self.context.show_error(fault);
                self.context.refocus();
            }
        }
    }
}

fn step_among<T: Copy>(choices: &[T], is_current: impl Fn(&T) -> bool, by: i32) -> T {
    choices[choices.iter().position(is_current).map_or(0, |current| stepped(current, by, choices.len()))]
}

fn pages(list: &WordList) -> Vec<SharedString> {
    let mut pages = Vec::new();
    let mut page = String::new();
    for line in list.entries().iter().map(words::to_line) {
        if page.len() > PAGE_BYTES || page.lines().count() == PAGE_LINES {
            pages.push(std::mem::take(&mut page).trim_end().into());
        }
        page.extend([&line, "\n"]);
    }
    pages.push(page.into());
    pages
}

impl Form for ImportForm {
    fn show(&self, ui: &AppWindow) {
        let form = ui.global::<WordLists>();
        form.set_busy(self.task.is_some());
        form.set_origin(self.origin());
        findings::show(&self.context, self.reading.as_ref(), &self.choices, &self.rivals);
        if matches!(self.input, Some(ListInput::Pasted(_))) {
            form.set_encoding(SharedString::new());
        }
    }
}
