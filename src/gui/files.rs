//! Asking the player for a file: by the system's picker or, failing that, by its path.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use slint::ComponentHandle;

use super::context::Context;
use super::models::index;
use super::problems;
use super::ui::{Fault, PathBox, Problem};
use crate::platform::{self, Picked, Purpose};

/// Calls `chosen` with the file, unless the player thinks better of it.
pub fn choose(context: &Rc<Context>, purpose: Purpose, chosen: impl Fn(PathBuf) + Clone + 'static) {
    let path_box = context.ui.global::<PathBox>();
    path_box.set_asker(context.scene().get_dialog());
    let (weak, typed) = (Rc::downgrade(context), chosen.clone());
    path_box.on_entered(move |text| {
        let (Some(context), path) = (weak.upgrade(), read_path(&text)) else { return };
        // A picker asks before it overwrites. The box cannot, so it never does.
        if purpose == Purpose::Export && path.exists() {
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
