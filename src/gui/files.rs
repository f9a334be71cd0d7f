//! Asking the player for a file: by the system's picker or, failing that, by its path.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use slint::ComponentHandle;

use super::context::Context;
use super::models::index;
use super::problems;
use super::ui::{Fault, PathBox, Problem};
use crate::platform::{self, Picked, Purpose};
use crate::store::{self, Access, Database, for_excel, write_whole};

/// Calls `chosen` with the file, unless the player thinks better of it.
pub fn choose(context: &Rc<Context>, purpose: Purpose, chosen: impl Fn(PathBuf) + Clone + 'static) {
    let path_box = context.ui.global::<PathBox>();
    path_box.set_asker(context.scene().get_dialog());
    let is_export = matches!(purpose, Purpose::Export(_));
    let (weak, typed) = (Rc::downgrade(context), chosen.clone());
    path_box.on_entered(move |text| {
        let (Some(context), path) = (weak.upgrade(), read_path(&text)) else { return };
        // A picker asks before it overwrites. The box cannot, so it never does.
        if is_export && path.exists() {
            return context.complain(problems::plain(Fault::NameTaken));
        }
        context.show(&context.ui.global::<PathBox>().get_asker());
        typed(path);
    });
    let weak = Rc::downgrade(context);
    platform::pick(context.ui.window(), purpose, &path_box.get_title(), move |picked| match (picked, weak.upgrade()) {
        (Picked::File(path), _) => chosen(path),
        (Picked::NoPicker, Some(context)) => ask_for_path(&context, Path::new(""), Problem::default()),
        _ => {}
    });
}

/// Asks where to save a table, suggesting `name`, and then says how that went.
pub fn export(
    context: &Rc<Context>,
    name: &str,
    csv: impl Fn(&Database) -> Result<Vec<u8>, store::Fault> + Copy + Send + 'static,
) {
    let (weak, name) = (Rc::downgrade(context), format!("{}.csv", name.replace(['/', '\\', ':'], "-")));
    choose(context, Purpose::Export(name), move |path| {
        let (Some(context), weak) = (weak.upgrade(), weak.clone()) else { return };
        let question = move |database: &mut Database| Ok((write_whole(&path, &for_excel(&csv(database)?)), path));
        context.storage.ask(Access::Read, question, move |written| match (written, weak.upgrade()) {
            (Ok((Ok(()), path)), Some(context)) => {
                context.ui.global::<PathBox>().invoke_saved(path.display().to_string().into());
            }
            (Ok((Err(error), path)), Some(context)) => ask_for_path(&context, &path, problems::of_io(&error)),
            (Err(fault), Some(context)) => context.complain(fault),
            (_, None) => {}
        });
    });
}

/// Says why the chosen file would not do, and offers the path box for another try.
pub fn ask_for_path(context: &Context, tried: &Path, problem: Problem) {
    let path_box = context.ui.global::<PathBox>();
    let tried = Some(tried.display().to_string()).filter(|path| path.chars().count() <= index(path_box.get_limit()));
    path_box.set_tried(tried.unwrap_or_default().into());
    path_box.set_no_picker(problem.fault == Fault::None);
    context.replace_dialog(&path_box.get_asker(), "path");
    context.complain(problem);
}

/// As people paste one: perhaps in quotes, perhaps from their home folder.
fn read_path(text: &str) -> PathBuf {
    let text = text.trim().trim_matches(['"', '\'']);
    text.strip_prefix("~/").zip(std::env::home_dir()).map_or_else(|| text.into(), |(rest, home)| home.join(rest))
}
