//! Finding the words that the records speak of, wherever their lists are. It runs on the store's thread.

use std::sync::Arc;

use crate::launch::HangmanLaunch;
use crate::rules::hangman::{Alphabet, Entry, Practice, WordList};
use crate::rules::lists::Source;
use crate::rules::players::PlayerId;
use crate::store::{Database, Fault};
use crate::words;

/// None for a list that has been removed, or that this run was not given.
pub fn list(database: &Database, launch: &HangmanLaunch, source: &Source) -> Result<Option<Arc<WordList>>, Fault> {
    Ok(match source {
        Source::Kept(id) => database.list(*id)?.map(Arc::new),
        Source::BuiltIn { subject, language } => words::built_in(language, *subject).map(Arc::new),
        Source::Given(name) | Source::File(name) => {
            launch.lists.iter().chain(&launch.list).find(|list| list.name == *name).map(|list| Arc::clone(&list.words))
        }
    })
}

/// A word that has been taken out of its list is not among them. One whose list is not at hand has no clue.
pub fn words(database: &Database, launch: &HangmanLaunch, player: PlayerId) -> Result<Vec<Practice>, Fault> {
    let mut found = Vec::new();
    for (source, marks) in database.marks_of(player)? {
        let words: Vec<_> = marks.words().filter(|word| marks.is_to_practise(word, player)).collect();
        if words.is_empty() {
            continue;
        }
        let practice = |entry, alphabet| Practice { source: source.clone(), entry, alphabet };
        if let Some(list) = list(database, launch, &source)? {
            let entries = list.entries().iter().filter(|entry| marks.is_to_practise(entry.word(), player));
            found.extend(entries.map(|entry| practice(entry.clone(), Arc::clone(list.alphabet()))));
        } else {
            let alphabet = |entry: &Entry| Arc::new(Alphabet::for_word(entry.word(), "en"));
            let entries = words.iter().flat_map(|word| Entry::new(word, ""));
            found.extend(entries.map(|entry| practice(entry.clone(), alphabet(&entry))));
        }
    }
    Ok(found)
}
