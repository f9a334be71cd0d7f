//! The texts and word lists that lack one of the languages on offer.

use crate::launch::{GivenList, Launch, Texts, UI_LANGUAGES};

/// Makes the first language's text the one that stands in, and gives a note for each that has to.
pub fn settle_texts(launch: &mut Launch) -> Vec<String> {
    let offered = offered(launch);
    let mut notes = Vec::new();
    if let Some(name) = &mut launch.branding.name {
        notes.extend(settle(name, "`name`", &offered));
    }
    notes.extend(settle(&mut launch.branding.credits, "`credits`", &offered));
    for picture in &mut launch.puzzle.pictures {
        let file = picture.file.display();
        notes.extend(settle(&mut picture.caption, &format!("the `caption` of {file}"), &offered));
        notes.extend(settle(&mut picture.fact, &format!("the `fact` of {file}"), &offered));
    }
    for GivenList { name: list, language, title, .. } in &mut launch.hangman.lists {
        let languages = language.as_ref().map_or(&offered[..], std::slice::from_ref);
        if let Some(title) = title {
            notes.extend(settle(title, &format!("the `name` of the list {list}"), languages));
        } else if launch.branding.languages.len() > 1 {
            let languages = languages.join(", ");
            notes.push(format!("the list {list} has no `name`, so it has its file's in {languages}"));
        }
    }
    if !launch.hangman.lists.is_empty() {
        notes.extend(without_list(launch).iter().map(|tag| format!("none of the `lists` is offered in {tag}")));
    }
    notes
}

fn offered(launch: &Launch) -> Vec<&'static str> {
    let named = launch.branding.languages.iter().filter_map(|tag| UI_LANGUAGES.into_iter().find(|known| known == tag));
    if launch.branding.languages.is_empty() { UI_LANGUAGES.into() } else { named.collect() }
}

/// The languages that are offered, and in which the file gives hangman no list.
pub fn without_list(launch: &Launch) -> Vec<&'static str> {
    let has_list = |tag: &str| launch.hangman.lists.iter().any(|list| list.language.is_none_or(|own| own == tag));
    offered(launch).into_iter().filter(|tag| !has_list(tag)).collect()
}

fn settle(Texts(texts): &mut Texts, what: &str, offered: &[&str]) -> Option<String> {
    texts.sort_by_key(|(language, _)| offered.iter().position(|tag| tag == language).unwrap_or(usize::MAX));
    let (stand_in, _) = texts.first().filter(|(language, _)| !language.is_empty())?;
    let missing: Vec<_> = offered.iter().copied().filter(|tag| texts.iter().all(|text| text.0 != *tag)).collect();
    (!missing.is_empty())
        .then(|| format!("{what} has no text in {}, so the {stand_in} one stands in", missing.join(", ")))
}
