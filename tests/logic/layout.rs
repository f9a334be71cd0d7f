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

/// The first name of each path that a file imports from the folder that it is in.
fn siblings_used(file: &Path) -> BTreeSet<String> {
    let folder = file.parent().unwrap().to_str().unwrap().replacen("src", "crate", 1).replace(['/', '\\'], "::");
    let text = fs::read_to_string(file).unwrap();
    let mut used = BTreeSet::new();
    for import in text.split("\nuse ").skip(1).filter_map(|rest| rest.split(';').next()) {
        let Some(names) = import.strip_prefix("super::").or(import.strip_prefix(&format!("{folder}::"))) else {
            continue;
        };
        match names.strip_prefix('{') {
            Some(several) => used.extend(several.split([',', '}']).map(|name| name.trim().to_owned())),
            None => used.extend(names.split("::").next().map(String::from)),
        }
    }
    used
}

#[test]
fn no_two_modules_import_each_other() {
    for file in sources(Path::new("src")).iter().filter(|file| !file.ends_with("mod.rs")) {
        let name = file.file_stem().unwrap().to_str().unwrap();
        for other in siblings_used(file).iter().map(|other| file.with_file_name(format!("{other}.rs"))) {
            assert!(!other.is_file() || !siblings_used(&other).contains(name), "{file:?} and {other:?}");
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
