//! Binds the tools of the kept lists: editing, exporting, renaming and removing one.

use super::HangmanForm;
use crate::gui::binding::{Handle, action};
use crate::gui::files;
use crate::gui::models::index;
use crate::gui::ui::{DialogName, WordLists};
use crate::rules::lists::Topic;
use crate::store::{Access, Database, Fault, KeptList};
use crate::words;

impl HangmanForm {
    pub(super) fn connect_lists(lists: &WordLists<'_>, handle: &Handle<Self>) {
        lists.on_manage(action!(handle, |form, place| {
            let topic = form.topics.offered().into_iter().nth(index(place));
            form.managed = form.topics.kept.iter().find(|list| topic == Some(Topic::Kept(list.id))).cloned();
        }));
        lists.on_edit(action!(handle, |form| if let Some(list) = &form.managed {
            form.import.act(|import| import.edit(list));
        }));
        lists.on_save_csv(action!(handle, |form| if let Some(KeptList { id, ref name, .. }) = form.managed {
            files::export_csv(&form.context, name, move |it| {
                Ok(it.list(id)?.as_ref().map(words::to_csv).unwrap_or_default())
            });
        }));
        lists.on_rename(action!(handle, |form, name| if let Some(KeptList { id, .. }) = form.managed {
            form.change_lists(move |database| database.rename_list(id, &name));
        }));
        lists.on_remove(action!(handle, |form| if let Some(KeptList { id, .. }) = form.managed {
            form.change_lists(move |database| database.remove_list(id));
        }));
    }

    /// Makes a change to the kept lists, and goes on from the open dialog to the topics as they then are.
    fn change_lists(&self, change: impl FnOnce(&Database) -> Result<(), Fault> + Send + 'static) {
        let asker = self.context.shell().get_dialog();
        let question = move |database: &mut Database| change(database).and_then(|()| database.lists());
        self.handle.ask(Access::Write, question, move |form, kept| {
            form.take_lists(kept);
            form.context.replace_dialog(asker, DialogName::Topics);
        });
    }

    pub(super) fn take_lists(&mut self, kept: Vec<KeptList>) {
        self.topics.kept = kept;
        if !self.topics.offered().contains(&self.topic()) {
            self.context.room_mut().put_words_away();
        }
    }
}
