//! The source keeps to its layout: imports run one way, and the migrations stand alone.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

fn sources(folder: &Path) -> Vec<PathBuf> {
    let mut found = Vec::new();
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            found.extend(sources(&path));
        } else if path.extension().is_some_and(|ending| ending == "rs") {
            found.push(path);
        }
    }
    found
}

/// In each of these folders a module may use only those in the rows below its own.
const LAYERS: [(&str, &[&[&str]]); 4] = [
    (
        "",
        &[
            &["cli"],
            &["gui", "config"],
            &["store", "words", "platform"],
            &["launch", "pictures"],
            &["rules", "colour", "channel"],
        ],
    ),
    ("store", &[&["thread", "exchange", "export", "solver_cache"], &["tables"], &["connection"], &["migrations"]]),
    ("gui/games", &[&["guess", "hangman", "puzzle", "tictactoe"]]),
    ("platform", &[&["display"], &["desktop", "bare"]]),
];

/// A file's module, as the names that lead to it.
fn module_of(file: &Path) -> Vec<String> {
    let path = file.strip_prefix("src").unwrap().with_extension("");
    path.iter().map(|name| name.to_str().unwrap().to_owned()).filter(|name| name != "mod").collect()
}

/// Every path into this crate that a file names, in an import or in place.
fn paths_used(file: &Path) -> BTreeSet<Vec<String>> {
    let text = fs::read_to_string(file).unwrap();
    let module = module_of(file);
    let mut paths = BTreeSet::new();
    for (start, base) in [("crate::", &[][..]), ("super::", &module[..module.len() - 1])] {
        for (at, _) in text.match_indices(start).filter(|(at, _)| !text[..*at].ends_with("pub(in ")) {
            let rest = &text[at + start.len()..];
            let (stem, rest) =
                rest.split_at(rest.find(|it: char| !it.is_alphanumeric() && !"_:".contains(it)).unwrap());
            let several = rest.strip_prefix('{').and_then(|inside| inside.split('}').next()).unwrap_or_default();
            for last in several.split(',') {
                let names = stem.split("::").chain([last.trim()]).filter(|name| !name.is_empty());
                paths.insert(base.iter().cloned().chain(names.map(String::from)).collect());
            }
        }
    }
    paths
}

/// Each use of one module by another in the same folder: the folder, the user and the used.
fn uses() -> BTreeSet<(String, String, String)> {
    let mut uses = BTreeSet::new();
    for file in sources(Path::new("src")) {
        let module = module_of(&file);
        for path in paths_used(&file) {
            let shared = module.iter().zip(&path).take_while(|(one, other)| one == other).count();
            if let (Some(user), Some(used)) = (module.get(shared), path.get(shared)) {
                uses.insert((module[..shared].join("/"), user.clone(), used.clone()));
            }
        }
    }
    uses
}

#[test]
fn no_two_modules_import_each_other() {
    let uses = uses();
    for (folder, user, used) in &uses {
        assert!(!uses.contains(&(folder.clone(), used.clone(), user.clone())), "{user} and {used}, in src/{folder}");
    }
}

#[test]
fn imports_run_down_the_layers() {
    for (folder, user, used) in uses() {
        let Some((_, layers)) = LAYERS.iter().find(|layered| layered.0 == folder) else { continue };
        let layer = |name: &str| layers.iter().position(|layer| layer.contains(&name));
        assert!(!folder.is_empty() || layer(&used).is_some() || user == "lib", "{used} has no layer");
        if let (Some(upper), Some(lower)) = (layer(&user), layer(&used)) {
            assert!(upper < lower, "{user} uses {used}, in src/{folder}");
        }
    }
}

#[test]
fn a_migration_calls_no_live_code() {
    for file in sources(Path::new("src/store/migrations")) {
        let text = fs::read_to_string(&file).unwrap();
        assert!(!text.contains("crate::") && !text.contains("super::"), "{file:?}");
    }
}
