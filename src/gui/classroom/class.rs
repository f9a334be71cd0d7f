//! Binds the class view.

use std::rc::Rc;
use std::sync::Arc;

use slint::{ComponentHandle, Model, SharedString};

use crate::gui::binding::{Form, Handle, action};
use crate::gui::context::Context;
use crate::gui::models::{Rows, index, int, lazy, listed, mirror, stepped};
use crate::gui::ui::{AppWindow, ClassRow, ClassView, ShellDialog, WordMark};
use crate::gui::{files, practice};
use crate::rules::class::{Class, Mark};
use crate::rules::players::PlayerId;
use crate::store::{Access, ClassList, Database, Fault, markbook};

mirror!(@one Mark, WordMark: KnowsIt, GettingThere, NotYet);

#[derive(Default)]
struct Page {
    lists: Vec<ClassList>,
    chosen: usize,
    class: Arc<Class>,
}

pub struct ClassForm {
    context: Rc<Context>,
    handle: Handle<Self>,
    page: Page,
    pupils: Rows<SharedString>,
}

impl ClassForm {
    pub fn connect(context: Rc<Context>, handle: Handle<Self>, open_page: impl Fn(PlayerId) + Clone + 'static) -> Self {
        let global = context.ui.global::<ClassView>();
        global.on_open(action!(handle, |form| {
            form.context.shell().invoke_show(ShellDialog::Class);
            form.load();
        }));
        global.on_step_list(action!(handle, |form, by| {
            form.page.chosen = stepped(form.page.chosen, by, form.page.lists.len());
            form.load();
        }));
        global.on_open_pupil(action!(handle, |form, place| {
            if let Some(pupil) = form.page.class.pupils.get(index(place)) {
                open_page(pupil.id);
            }
        }));
        global.on_save_csv(action!(handle, |form| {
            files::export_csv(&form.context, "parlour-words", Database::rounds_csv);
        }));
        global.on_save_markbook(action!(handle, |form| form.save_markbook()));
        Self { pupils: Rows::shown_by(|rows| global.set_pupils(rows)), context, handle, page: Page::default() }
    }

    fn list_name(&self) -> String {
        self.page.lists.get(self.page.chosen).map(|list| list.name.clone()).unwrap_or_default()
    }

    /// It stays on the list that was last looked at.
    fn load(&self) {
        let wanted = self.page.lists.get(self.page.chosen).map(|list| list.id);
        let launch = self.context.launch.hangman.clone();
        let people = self.context.storage.room().roster().people.clone();
        let question = move |database: &mut Database| {
            let lists = database.class_lists()?;
            let chosen = lists.iter().position(|list| Some(list.id) == wanted).unwrap_or(0);
            let Some(list) = lists.get(chosen) else { return Ok(Page::default()) };
            let words = practice::list(database, &launch, &list.source)?;
            let words = words.map(|words| words.entries().iter().map(|entry| entry.word().to_owned()).collect());
            let class = Class::new(people, words, database.marks(list.id)?).into();
            Ok(Page { lists, chosen, class })
        };
        let on_answer = action!(self.handle, |form, page: Result<Page, Fault>| match page {
            Ok(page) => form.page = page,
            Err(fault) => form.context.show_error(fault),
        });
        self.context.storage.ask(Access::Read, question, on_answer);
    }

    fn save_markbook(&self) {
        let marks: Vec<_> = self.context.ui.global::<ClassView>().get_mark_names().iter().map(String::from).collect();
        let (class, title) = (Arc::clone(&self.page.class), self.list_name());
        files::export(&self.context, &format!("{title}.xlsx"), move |_| markbook(&class, &title, &marks));
    }
}

impl Form for ClassForm {
    fn show(&self, ui: &AppWindow) {
        let (form, class) = (ui.global::<ClassView>(), &self.page.class);
        form.set_list(self.list_name().into());
        form.set_lists(int(self.page.lists.len()));
        self.pupils.set(class.pupils.iter().map(|pupil| (&pupil.name).into()));
        form.set_rows(lazy(class, class.words.len(), row));
    }
}

fn row(class: &Class, place: usize) -> Option<ClassRow> {
    let word = class.words.get(place)?;
    let who = |wanted| {
        let pupils = class.pupils.iter().zip(class.marks(word)).filter(|(_, mark)| *mark == Some(wanted));
        pupils.map(|(pupil, _)| pupil.name.as_str()).collect::<Vec<_>>().join(", ").into()
    };
    Some(ClassRow {
        word: word.into(),
        who: listed([Mark::KnowsIt, Mark::GettingThere, Mark::NotYet].map(who)),
        marks: listed(class.marks(word).map(|mark| mark.map_or(WordMark::Unplayed, Into::into))),
    })
}
