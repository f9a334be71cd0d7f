//! Binds the class view.

use std::rc::Rc;
use std::sync::Arc;

use slint::{ComponentHandle, ModelRc, SharedString, VecModel};

use super::binding::{Form, Handle, action};
use super::context::Context;
use super::files;
use super::models::{Rows, int, lazy, stepped};
use super::ui::{AppWindow, ClassRow, ClassView, ShellDialog, WordMark};
use crate::rules::class::{Class, Tries};
use crate::rules::lists::ListId;
use crate::store::{Access, Database, Fault};

#[derive(Default)]
struct Page {
    lists: Vec<(ListId, String)>,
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
    pub fn connect(context: Rc<Context>, handle: Handle<Self>) -> Self {
        let global = context.ui.global::<ClassView>();
        global.on_open(action!(handle, |form| {
            form.page = Page::default();
            form.context.shell().invoke_show(ShellDialog::Class);
            form.load();
        }));
        global.on_step_list(action!(handle, |form, by| {
            form.page.chosen = stepped(form.page.chosen, by, form.page.lists.len());
            form.load();
        }));
        global.on_save_csv(action!(handle, |form| files::export(&form.context, "parlour-words", Database::rounds_csv)));
        Self { pupils: Rows::shown_by(|rows| global.set_pupils(rows)), context, handle, page: Page::default() }
    }

    fn load(&self) {
        let chosen = self.page.chosen;
        let question = move |database: &mut Database| {
            let lists = database.played_lists()?;
            let class = lists.get(chosen).map(|list| database.class(list.0)).transpose()?;
            Ok(Page { lists, chosen, class: class.unwrap_or_default().into() })
        };
        let on_answer = action!(self.handle, |form, page: Result<Page, Fault>| match page {
            Ok(page) => form.page = page,
            Err(fault) => form.context.show_error(fault),
        });
        self.context.storage.ask(Access::Read, question, on_answer);
    }
}

impl Form for ClassForm {
    fn show(&self, ui: &AppWindow) {
        let (form, Page { lists, chosen, class }) = (ui.global::<ClassView>(), &self.page);
        form.set_list(lists.get(*chosen).map(|list| (&list.1).into()).unwrap_or_default());
        form.set_lists(int(lists.len()));
        self.pupils.set(class.pupils.iter().map(|pupil| (&pupil.name).into()));
        form.set_rows(lazy(class, class.words.len(), row));
    }
}

fn row(class: &Class, place: usize) -> Option<ClassRow> {
    let word = class.words.get(place)?;
    let marks = class.pupils.iter().map(|pupil| match word.tries.get(&pupil.id) {
        None => WordMark::Unplayed,
        Some(Tries { missed: 0, .. }) => WordMark::Found,
        Some(Tries { found: 0, .. }) => WordMark::Missed,
        Some(_) => WordMark::Both,
    });
    let missers = class.pupils.iter().filter(|pupil| word.tries.get(&pupil.id).is_some_and(|tries| tries.missed > 0));
    Some(ClassRow {
        word: (&word.word).into(),
        missed_by: int(word.missed_by()),
        played_by: int(word.tries.len()),
        who_missed: missers.map(|pupil| pupil.name.as_str()).collect::<Vec<_>>().join(", ").into(),
        marks: ModelRc::new(marks.collect::<VecModel<_>>()),
    })
}
