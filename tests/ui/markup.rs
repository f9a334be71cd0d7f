//! The markup's own shape: which way its imports run, and that each form and dialog previews with no Rust behind it.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::pin::pin;
use std::task::{Context, Poll, Waker};

use parlour::internals::gui::ui::Games;
use parlour::internals::launch::Launch;
use parlour::internals::rules::Game;
use slint::{ComponentHandle, Model};
use slint_interpreter::{Compiler, Value};

use crate::dialogs;
use crate::rig::{App, platform};

/// Each `.slint` file below `folder` of ui/, with its text less the comments.
pub fn files_in(folder: impl AsRef<Path>) -> Vec<(PathBuf, String)> {
    let entries = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("ui").join(folder)).unwrap();
    let read = |path: PathBuf| match path.extension() {
        None if path.is_dir() => files_in(path),
        Some(ending) if ending == "slint" => {
            let text = fs::read_to_string(&path).unwrap();
            vec![(path, text.lines().filter(|line| !line.trim().starts_with("//")).collect::<Vec<_>>().join("\n"))]
        }
        _ => Vec::new(),
    };
    entries.flat_map(|entry| read(entry.unwrap().path())).collect()
}

/// The quoted text after each `start`.
fn quoted<'a>(text: &'a str, start: &'a str) -> impl Iterator<Item = &'a str> {
    text.split(start).skip(1).filter_map(|rest| rest.split('"').next())
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|character: char| !character.is_alphanumeric())
}

#[test]
fn each_drawings_name_is_that_of_its_file() {
    let mut checked = 0;
    for (path, text) in files_in("") {
        for (at, found) in text.match_indices(", image: @image-url(\"") {
            let name = text[..at].rsplit('"').nth(1).unwrap();
            let file = text[at + found.len()..].split('"').next().unwrap();
            assert_eq!(Path::new(file).file_stem().unwrap(), name, "{}", path.display());
            checked += 1;
        }
    }
    assert!(checked > 70);
}

#[test]
fn each_dialogs_name_has_one_line_that_shows_it() {
    let shown = dialogs::shown_in("");
    for name in dialogs::all_names() {
        let lines = shown.iter().filter(|&&other| other == name).count();
        assert_eq!(lines, 1, "{name:?} needs one `if Shell.dialog == …` line, where it is shown");
    }
}

#[test]
fn the_markup_lists_the_games_in_rusts_order() {
    let listed = App::start(Launch::default()).ui().global::<Games>().get_all();
    assert!(listed.iter().map(|game| game.id).eq(Game::ALL.iter().map(|game| game.id())));
}

#[test]
fn a_line_passes_120_columns_only_for_one_long_text_or_path() {
    for (path, text) in files_in("") {
        for line in text.lines().filter(|line| line.chars().count() > 120) {
            let longest = line.split('"').skip(1).step_by(2).map(str::len).max().unwrap_or(0);
            assert!(line.trim().len() - longest < 40, "{}: {line}", path.display());
        }
    }
}

#[test]
fn a_preview_shows_dark_a_win_or_a_notice_by_one_property() {
    for game in Game::ALL {
        // A copy of the form's preview, in which a number sets one property or another.
        let file = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("ui/games/{}/form.slint", game.id()));
        let switches = "inherits ScreenPreview {
            in property <int> which; won: which == 1; has-notice: which == 2; look: which == 3 ? dark : light;";
        let form = preview_of(fs::read_to_string(&file).unwrap().replace("inherits ScreenPreview {", switches), &file);
        let pictures = [0, 1, 2, 3].map(|which: i32| {
            form.set_property("which", which.into()).unwrap();
            picture(&form)
        });
        assert_eq!(HashSet::from(pictures).len(), 4, "{game:?}");
    }
}

#[test]
fn imports_run_one_way_and_only_a_games_own_folder_names_it() {
    for (folder, forbidden) in [("kit", &["shell/", "games/"][..]), ("shell", &["games/"]), ("games", &["shelf/"])] {
        for (path, text) in files_in(folder) {
            let wrong = quoted(&text, " from \"").find(|import| forbidden.iter().any(|other| import.contains(other)));
            assert_eq!(wrong, None, "{}", path.display());
        }
    }
    let shared = files_in("").into_iter().filter(|(path, _)| {
        ["app.slint", "games/index.slint", "shelf/state.slint"].iter().all(|above| !path.ends_with(above))
    });
    for (path, text) in shared {
        for id in Game::ALL.iter().map(|game| game.id()).filter(|&id| !path.iter().any(|part| part == id)) {
            let is_named = text.contains(&format!("{id}/")) || text.contains(&format!("\"{id}\""));
            assert!(!is_named, "{} names {id}", path.display());
        }
    }
}

#[test]
fn the_name_stands_only_in_the_brand() {
    let naming: Vec<_> = files_in("").into_iter().filter(|(_, text)| text.contains("Parlour")).collect();
    assert!(naming.iter().all(|(path, _)| path.ends_with("brand.slint")), "{naming:?}");
}

fn preview(file: &Path) -> slint_interpreter::ComponentInstance {
    preview_of(fs::read_to_string(file).unwrap(), file)
}

pub fn preview_of(text: String, file: &Path) -> slint_interpreter::ComponentInstance {
    platform::install();
    let mut compiler = Compiler::new();
    compiler.set_style("fluent".into());
    let Poll::Ready(built) =
        pin!(compiler.build_from_source(text, file.into())).poll(&mut Context::from_waker(Waker::noop()))
    else {
        panic!("the compiler waited on something");
    };
    assert!(!built.has_errors(), "{:#?}", built.diagnostics().collect::<Vec<_>>());
    let preview = built.components().last().unwrap().create().unwrap();
    platform::newest_window().set_size(slint::PhysicalSize::new(800, 480));
    preview.show().unwrap();
    preview
}

fn picture(preview: &slint_interpreter::ComponentInstance) -> Vec<u8> {
    platform::advance(std::time::Duration::ZERO);
    preview.window().take_snapshot().unwrap().as_bytes().to_vec()
}

fn check_previews(folder: &str) {
    let is_form_or_dialog = |text: &str| {
        ["Screen", "Sheet", "Question", "Prompt", "MessageBox"]
            .iter()
            .any(|base| text.contains(&format!(" inherits {base} {{")))
    };
    let mut files = files_in(folder);
    files.retain(|(_, text)| is_form_or_dialog(text));
    for (path, text) in &files {
        let last = text.rsplit("export component ").next().unwrap();
        assert!(last.contains("Preview inherits "), "{} ends in no preview", path.display());
        let has_accent = folder == "shell" || last.contains("ScreenPreview") || last.contains(".game.accent");
        assert!(has_accent, "{} previews in the wrong accent", path.display());
    }
    let mut pictures = HashSet::new();
    for (path, _) in files.iter().take(crate::sweep::of(files.len())) {
        assert!(pictures.insert(picture(&preview(path))), "{} looks like another preview", path.display());
    }
    assert!(!pictures.is_empty());
}

#[test]
fn each_of_the_shells_screens_and_dialogs_previews_from_its_own_file() {
    check_previews("shell");
    check_previews("shelf");
}

#[test]
fn each_games_form_and_dialogs_preview_from_their_own_files() {
    for game in Game::ALL {
        check_previews(&format!("games/{}", game.id()));
    }
}

#[test]
fn the_gallery_shows_every_piece_of_the_kit_in_every_theme() {
    let kit = files_in("kit");
    let file = |name: &str| kit.iter().find(|(path, _)| path.ends_with(name)).unwrap();
    let (path, gallery) = file("gallery.slint");
    let manual = fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("docs/editing-the-ui.md")).unwrap();
    let captions: Vec<_> = gallery.lines().filter(|line| line.contains("caption: ")).flat_map(words).collect();
    let is_piece = |name: &str| kit.iter().any(|(_, text)| text.contains(&format!("export component {name} ")));
    let exports = ["index.slint", "parts.slint"].map(|name| &file(name).1);
    for name in exports.iter().flat_map(|text| words(text)).filter(|word| word.starts_with(char::is_uppercase)) {
        assert!(manual.contains(&format!("`{name}`")), "the manual omits {name}");
        let has_no_look = !is_piece(name) || ["Preview", "Stage", "FocusArea", "KeyboardFocus"].contains(&name);
        assert!(has_no_look || captions.contains(&name), "the gallery does not label {name}");
    }
    let gallery = preview(path);
    let in_look = |look: &str| {
        gallery.set_property("look", Value::EnumerationValue("Look".into(), look.into())).unwrap();
        picture(&gallery)
    };
    assert_eq!(HashSet::from(["light", "dark", "high-contrast"].map(in_look)).len(), 3);
}
