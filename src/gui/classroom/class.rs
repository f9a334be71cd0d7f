//! Binds the class view.

use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;

use slint::{ComponentHandle, Model};

use crate::gui::binding::{Form, Handle, action};
use crate::gui::context::Context;
use crate::gui::events::Event;
use crate::gui::models::{Rows, index, int, lazy, listed, mirror, people, stepped};
use crate::gui::ui::{AppWindow, ClassPupil, ClassView, ClassWord, DialogName, PathBox, WordMark};
use crate::gui::{files, practice};
use crate::launch::HangmanLaunch;
use crate::platform::Purpose;
use crate::rules::class::{Class, Mark, Marks};
use crate::rules::players::{Person, PlayerId};
use crate::store::{Access, ClassList, Database, Fault, Import, Imported, MarkbookWords, markbook};

mirror!(@one Mark, WordMark: FoundEasily, FoundWithHelp, NotFound);

#[derive(Default)]
struct Page {
    lists: Vec<ClassList>,
    /// Places among them. Until one is chosen, it is the class's list or else the one that was last played.
    chosen: Option<usize>,
    class_list: Option<usize>,
    class: Arc<Class>,
    /// Everyone with a name.
    named: Vec<PlayerId>,
}

impl Page {
    fn shown(&self) -> usize {
        self.chosen.or(self.class_list).unwrap_or(0)
    }
}

pub struct ClassForm {
    context: Rc<Context>,
    handle: Handle<Self>,
    page: Page,
    pupils: Rows<ClassPupil>,
}

impl ClassForm {
    pub fn connect(context: Rc<Context>, handle: &Handle<Self>) -> Self {
        let global = context.ui.global::<ClassView>();
        global.on_open(action!(handle, |form| {
            form.context.shell().invoke_show(DialogName::Class);
            form.page.chosen = None;
            form.load();
            form.context.post(Event::ClassViewOpened);
        }));
        global.on_step_list(action!(handle, |form, by| {
            form.page.chosen = Some(stepped(form.page.shown(), by, form.page.lists.len()));
            form.load();
        }));
        global.on_open_pupil(action!(handle, |form, place| {
            if let Some(pupil) = form.page.class.pupils.get(index(place)) {
                form.context.post(Event::PupilsPageWanted(pupil.id));
            }
        }));
        global.on_save_rounds(action!(handle, |form| {
            files::export_csv(&form.context, "parlour-words", Database::rounds_csv);
        }));
        global.on_save_games(action!(handle, |form| {
            files::export_csv(&form.context, "parlour-records", Database::records_csv);
        }));
        global.on_save_markbook(action!(handle, |form| form.save_markbook()));
        global.on_import(action!(handle, |form| {
            files::choose(&form.context, Purpose::Records, action!(form.handle, |form, file| form.import(file)));
        }));
        global.on_save_copy(action!(handle, |form| {
            files::choose(&form.context, Purpose::Folder, action!(form.handle, |form, folder| form.save_copy(folder)));
        }));
        global.on_start_new_year(action!(handle, |form| form.start_new_year()));
        Self {
            pupils: Rows::shown_by(|rows| global.set_pupils(rows)),
            context,
            handle: handle.clone(),
            page: Page::default(),
        }
    }

    fn load(&self) {
        let wanted = self.page.chosen.and_then(|chosen| self.page.lists.get(chosen)).map(|list| list.id);
        let launch = self.context.launch.hangman.clone();
        let question = move |database: &mut Database| {
            let lists = database.class_lists()?;
            let chosen = lists.iter().position(|list| Some(list.id) == wanted);
            let topic = database.class_topic()?;
            let class_list = lists.iter().position(|list| list.source.topic() == topic);
            let class = match lists.get(chosen.or(class_list).unwrap_or(0)) {
                Some(list) => class_of(database, &launch, list)?,
                None => Class::new(database.roster()?.people, None, Marks::default()),
            };
            let named = database.roster()?.named().map(|person| person.id).collect();
            Ok(Page { lists, chosen, class_list, class: class.neediest_first().into(), named })
        };
        self.handle.ask(Access::Read, question, |form, page| form.page = page);
    }

    fn save_markbook(&self) {
        let form = self.context.ui.global::<ClassView>();
        let marks = form.get_mark_names().iter().map(String::from).collect();
        let words = MarkbookWords { totals: form.get_totals().into(), marks };
        let launch = self.context.launch.hangman.clone();
        files::export(&self.context, "parlour-marks", "xlsx", move |database| {
            let mut lists = Vec::new();
            let mut as_added = database.class_lists()?;
            as_added.sort_by_key(|list| (list.id.has_only_a_name(), list.id.0.abs()));
            for list in as_added.iter().filter(|list| list.was_played) {
                lists.push((list.name.clone(), class_of(database, &launch, list)?));
            }
            markbook(&database.roster()?.people, &lists, &words)
        });
    }

    fn import(&self, file: PathBuf) {
        let tried = file.clone();
        let question = move |database: &mut Database| match Import::read(&file) {
            Ok(import) => database.import(&import).map(Ok),
            Err(fault) => Ok(Err(fault)),
        };
        self.handle.ask(Access::Write, question, move |form, imported| match imported {
            Ok(Imported { added, left_out }) => {
                let left_out = int(left_out.results + left_out.rounds);
                let view = form.context.ui.global::<ClassView>();
                view.invoke_imported(int(added.players), int(added.results), int(added.rounds), left_out);
                form.context.post(Event::FileChanged);
            }
            Err(fault) => files::ask_for_path(&form.context, &tried, fault.into()),
        });
    }

    fn save_copy(&self, folder: PathBuf) {
        let chosen = folder.clone();
        let save = move |database: &mut Database| database.save_copy(&folder);
        self.handle.try_asking(Access::Read, save, move |form, saved| match saved {
            Ok(()) => form.context.ui.global::<PathBox>().invoke_saved(chosen.display().to_string().into()),
            Err(fault) => files::ask_for_path(&form.context, &chosen, fault.into()),
        });
    }

    /// Deletes the pupils whom the dialog has counted.
    fn start_new_year(&self) {
        let pupils = self.page.named.clone();
        let delete = move |database: &mut Database| database.start_new_year(&pupils);
        self.handle.ask(Access::Write, delete, |form, ()| {
            form.context.replace_dialog(DialogName::NewYear, DialogName::Class);
            form.context.post(Event::FileChanged);
        });
    }
}

fn class_of(database: &Database, launch: &HangmanLaunch, list: &ClassList) -> Result<Class, Fault> {
    let words = practice::list(database, launch, &list.source)?;
    let words = words.map(|words| words.entries().iter().map(|entry| entry.word().to_owned()).collect());
    Ok(Class::new(database.roster()?.people, words, database.marks(list.id)?))
}

impl Form for ClassForm {
    fn hear(&mut self, event: &Event) {
        use DialogName::{Class, ClassFolder, NewYear, TakeOver};
        let is_open = matches!(self.context.shell().get_dialog(), Class | ClassFolder | TakeOver | NewYear);
        if matches!(event, Event::FileRead) && is_open {
            self.load();
        }
    }

    fn show(&self, ui: &AppWindow) {
        let form = ui.global::<ClassView>();
        let class = &self.page.class;
        let list = self.page.lists.get(self.page.shown());
        form.set_is_class_list(self.page.class_list == Some(self.page.shown()));
        form.set_list(list.map(|list| (&list.name).into()).unwrap_or_default());
        form.set_named(int(self.page.named.len()));
        form.set_lists(int(self.page.lists.len()));
        let pupils = people(class.pupils.iter().map(Person::looks)).into_iter().zip(&class.pupils);
        self.pupils
            .set(pupils.map(|(person, pupil)| ClassPupil { person, to_practise: int(class.to_practise(pupil.id)) }));
        form.set_words(lazy(class, class.words.len(), column));
    }
}

fn column(class: &Class, place: usize) -> Option<ClassWord> {
    let word = class.words.get(place)?;
    let who = |wanted| {
        let pupils = class.pupils.iter().zip(class.marks(word)).filter(|(_, mark)| *mark == Some(wanted));
        let mut names: Vec<_> = pupils.map(|(pupil, _)| pupil.name.as_str()).collect();
        names.sort_by_cached_key(|name| name.to_lowercase());
        names.join(", ").into()
    };
    Some(ClassWord {
        word: word.into(),
        has_left: place >= class.listed,
        who: listed(Mark::ALL.map(who)),
        marks: listed(class.marks(word).map(|mark| mark.map_or(WordMark::Unplayed, Into::into))),
    })
}
