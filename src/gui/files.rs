//! Asking the player for a file: by the system's picker or, failing that, by its path.

use std::io;
use std::path::{Path, PathBuf};
use std::rc::{Rc, Weak};

use slint::{ComponentHandle, SharedString};

use super::binding::action;
use super::context::Context;
use super::models::index;
use super::problems;
use super::ui::{Fault, PathBox, Problem};
use crate::platform::{self, Picked, Purpose};
use crate::store::{self, Access, Database, for_excel, write_whole};

/// Lets [`action!`] reach the context without keeping the window alive.
#[derive(Clone)]
struct WeakContext(Weak<Context>);

impl WeakContext {
    fn act(&self, action: impl FnOnce(&Context)) {
        if let Some(context) = self.0.upgrade() {
            action(&context);
        }
    }
}

/// Calls `chosen` with the file, unless the player thinks better of it.
pub fn choose(context: &Rc<Context>, purpose: Purpose, chosen: impl Fn(PathBuf) + Clone + 'static) {
    let path_box = context.ui.global::<PathBox>();
    path_box.set_is_for_folder(purpose == Purpose::Folder);
    let handle = WeakContext(Rc::downgrade(context));
    let typed = chosen.clone();
    let ending = if let Purpose::Export { ending, .. } = purpose { Some(ending) } else { None };
    path_box.on_entered(action!(handle, |context, text: SharedString| {
        let path = read_path(&text);
        if path.as_os_str().is_empty() {
            return context.show_error(problems::plain(Fault::PathBlank));
        }
        let path = with_ending(path, ending);
        // A picker asks before it overwrites. The box cannot, so it never does.
        if ending.is_some() && path.exists() {
            return context.show_error(problems::plain(Fault::NameTaken));
        }
        context.ui.global::<PathBox>().invoke_show(false);
        typed(path);
    }));
    let on_picked = action!(handle, |context, picked| match picked {
        Picked::File(picked) => match with_ending(picked.clone(), ending) {
            // The picker has asked only about the name without its ending.
            path if path != picked && path.exists() => ask_for_path(context, &path, problems::plain(Fault::NameTaken)),
            path => chosen(path),
        },
        Picked::NoPicker => ask_for_path(context, Path::new(""), Problem::default()),
        Picked::Cancelled => {}
    });
    platform::pick(context.ui.window(), purpose, &path_box.get_title(), on_picked);
}

pub fn export_csv(
    context: &Rc<Context>,
    name: &str,
    csv: impl Fn(&Database) -> Result<Vec<u8>, store::Fault> + Clone + Send + 'static,
) {
    export(context, name, "csv", move |database| Ok(for_excel(&csv(database)?)));
}

/// Asks where to save a file, suggesting `name`, and then says how that went.
pub fn export(
    context: &Rc<Context>,
    name: &str,
    ending: &'static str,
    bytes: impl Fn(&Database) -> Result<Vec<u8>, store::Fault> + Clone + Send + 'static,
) {
    let handle = WeakContext(Rc::downgrade(context));
    let on_written =
        action!(handle, |context, written: Result<(io::Result<()>, PathBuf), store::Fault>| match written {
            Ok((Ok(()), path)) => context.ui.global::<PathBox>().invoke_saved(path.display().to_string().into()),
            Ok((Err(error), path)) => ask_for_path(context, &path, problems::of_io(&error)),
            Err(fault) => context.show_error(fault),
        });
    let write = action!(handle, |context, path: PathBuf| {
        let bytes = bytes.clone();
        let question = move |database: &mut Database| Ok((write_whole(&path, &bytes(database)?), path));
        context.storage.ask(Access::Read, question, on_written.clone());
    });
    choose(context, Purpose::Export { name: allowed_everywhere(name), ending }, write);
}

/// A file that is saved here may be opened on Windows, which is the strictest about names.
fn allowed_everywhere(name: &str) -> String {
    let options = sanitize_filename::Options { windows: true, ..sanitize_filename::Options::default() };
    let allowed = sanitize_filename::sanitize_with_options(name.replace(['/', '\\', ':'], "-"), options);
    if allowed.trim().is_empty() { "parlour".into() } else { allowed }
}

/// Only some systems' pickers add an ending that was not typed.
fn with_ending(mut path: PathBuf, ending: Option<&str>) -> PathBuf {
    if let Some(ending) = ending.filter(|ending| !path.extension().is_some_and(|own| own.eq_ignore_ascii_case(ending)))
    {
        path.add_extension(ending);
    }
    path
}

/// Says why the chosen file would not do, and offers the path box for another try.
pub fn ask_for_path(context: &Context, tried: &Path, problem: Problem) {
    let path_box = context.ui.global::<PathBox>();
    let tried = Some(tried.display().to_string()).filter(|path| path.chars().count() <= index(path_box.get_limit()));
    path_box.set_tried(tried.unwrap_or_default().into());
    path_box.set_no_picker(problem.fault == Fault::None);
    path_box.invoke_show(true);
    context.show_error(problem);
}

/// People paste a path in quotes, or start it at their home folder.
fn read_path(text: &str) -> PathBuf {
    let text = text.trim().trim_matches(['"', '\'']);
    text.strip_prefix("~/").zip(std::env::home_dir()).map_or_else(|| text.into(), |(rest, home)| home.join(rest))
}
