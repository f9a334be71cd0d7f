//! A run of rounds: which word comes next, and how far the player has come through each list.

use std::collections::BTreeMap;
use std::sync::Arc;

use icu_normalizer::ComposingNormalizerBorrowed;
use serde::{Deserialize, Serialize};

use super::{Deck, Entry, Outcome, Refusal, Round, Rules, Saved, WordList};
use crate::rules::bin::Bin;
use crate::rules::{Cue, Random};

/// What the latest key did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum News {
    Guessed(Outcome),
    Hinted(char),
    Refused(Refusal),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// There is no word until the chosen list has been read.
    Waiting,
    Guessing,
    RoundOver,
    /// Every word of a user's list has had its turn. [`Play::go_on`] is the only way on from here in that list.
    ListOver {
        missed: usize,
    },
}

/// By list: its name for whoever has given none, and otherwise its name, `@` and the player's.
pub type Decks = BTreeMap<String, Deck>;

fn deck_name(list: &str, player: &str) -> String {
    if player.is_empty() { list.to_owned() } else { format!("{list}@{player}") }
}

fn list_and_player(deck: &str) -> (&str, &str) {
    deck.split_once('@').unwrap_or((deck, ""))
}

/// Gives one player's decks to a new name, or to nobody.
pub fn rename_player(decks: &mut Decks, old: &str, new: Option<&str>) {
    let theirs: Vec<_> = decks.extract_if(.., |name, _| list_and_player(name).1 == old).collect();
    decks.extend(theirs.into_iter().filter_map(|(name, deck)| Some((deck_name(list_and_player(&name).0, new?), deck))));
}

/// A round on a word from a list that has ended or was given up. A secret word never makes one.
#[derive(Clone, Debug)]
pub struct Ending {
    pub player: String,
    pub list: String,
    pub round: Round,
    /// It was given up, and now goes on after all.
    pub is_undone: bool,
}

#[derive(Serialize, Deserialize)]
pub struct SavedRound {
    round: Saved,
    deck: Option<String>,
}

pub struct Play {
    random: Random,
    rules: Rules,
    decks: Decks,
    /// The player's deck of the chosen list, and the list unless it is still being read.
    deck: String,
    list: Option<Arc<WordList>>,
    round: Option<Round>,
    /// The deck that the word was drawn from; none for the player's own word.
    drawn_from: Option<String>,
    wants_word: bool,
    news: Option<News>,
    bin: Bin<(Round, Option<String>)>,
    endings: Vec<Ending>,
}

impl Play {
    /// Where nobody has progress of their own yet, what there is was made by `player`.
    pub fn new(rules: Rules, player: &str, decks: Decks, saved: Option<SavedRound>, random: Random) -> Self {
        let (round, drawn_from) = saved.map(|saved| (Round::from_saved(&saved.round), saved.deck)).unwrap_or_default();
        let wants_word = round.is_none();
        let (deck, (list, news, bin, endings)) = (deck_name("", player), Default::default());
        let mut play = Self { random, rules, decks, deck, list, round, drawn_from, wants_word, news, bin, endings };
        if play.decks.keys().all(|name| list_and_player(name).1.is_empty()) {
            play.rename_player("", Some(player));
        }
        play
    }

    /// Empty for somebody who has given no name.
    pub fn player(&self) -> &str {
        list_and_player(&self.deck).1
    }

    /// Lets `player` go on from where they were in the list. Somebody who only now gives a name keeps their round.
    pub fn choose_player(&mut self, player: &str) {
        self.deck = deck_name(list_and_player(&self.deck).0, player);
        let Some((list, owner)) = self.drawn_from.as_deref().map(list_and_player) else { return };
        if owner == player {
            return;
        }
        if owner.is_empty() && self.round.as_ref().is_some_and(Round::has_begun) {
            self.drawn_from = Some(deck_name(list, player));
        } else {
            self.put_back_unplayed();
            self.next_word();
        }
        self.bin.empty();
    }

    /// With no new name, their progress is forgotten.
    pub fn rename_player(&mut self, old: &str, new: Option<&str>) {
        rename_player(&mut self.decks, old, new);
        for name in self.drawn_from.iter_mut().chain([&mut self.deck]).filter(|name| list_and_player(name).1 == old) {
            *name = deck_name(list_and_player(name).0, new.unwrap_or_default());
        }
        self.bin.empty();
    }

    /// Those since it was last asked.
    pub fn take_endings(&mut self) -> Vec<Ending> {
        std::mem::take(&mut self.endings)
    }

    fn note_ending(&mut self, is_undone: bool) {
        if let (Some(round), Some((list, player))) = (&self.round, self.drawn_from.as_deref().map(list_and_player)) {
            self.endings.push(Ending { player: player.into(), list: list.into(), round: round.clone(), is_undone });
        }
    }

    pub fn save(&self) -> Option<SavedRound> {
        self.round.as_ref().map(|round| SavedRound { round: round.save(), deck: self.drawn_from.clone() })
    }

    pub const fn rules(&self) -> Rules {
        self.rules
    }

    pub const fn decks(&self) -> &Decks {
        &self.decks
    }

    /// The latest round, which stays in view until there is a next one.
    pub const fn round(&self) -> Option<&Round> {
        self.round.as_ref()
    }

    pub const fn news(&self) -> Option<News> {
        self.news
    }

    pub fn cue(&self) -> Option<Cue> {
        Some(match (self.round.as_ref()?, self.news?) {
            (round, _) if round.solved() => Cue::Win,
            (round, _) if round.is_over() => Cue::Draw,
            (_, News::Guessed(Outcome::Correct(_)) | News::Hinted(_)) => Cue::Right,
            (_, News::Guessed(Outcome::Incorrect(_))) => Cue::Wrong,
            (_, News::Refused(_)) => Cue::Refused,
        })
    }

    pub fn stage(&self) -> Stage {
        match (&self.round, &self.list) {
            (Some(round), _) if !self.wants_word && round.is_over() => Stage::RoundOver,
            (Some(_), _) if !self.wants_word => Stage::Guessing,
            (_, Some(_)) => Stage::ListOver { missed: self.decks.get(&self.deck).map_or(0, Deck::missed) },
            (_, None) => Stage::Waiting,
        }
    }

    /// Says where the next words come from. A word of another list stays only if play on it has begun.
    pub fn use_list(&mut self, name: &str, list: Option<Arc<WordList>>) {
        (self.deck, self.list) = (deck_name(name, self.player()), list);
        if let Some(round) = self.round.as_ref().filter(|round| !round.has_begun()) {
            let was_mended = || self.list.as_ref().is_some_and(|list| !list.entries().contains(round.entry()));
            match &self.drawn_from {
                Some(from) if *from != self.deck => self.wants_word = true,
                Some(_) if was_mended() => self.put_back_unplayed(),
                _ => {}
            }
        }
        self.draw();
    }

    /// The player's own choice of a list: its first word comes at once, unless one of its words is in play.
    pub fn choose_list(&mut self, name: &str, list: Option<Arc<WordList>>) {
        self.wants_word |= self.drawn_from != Some(deck_name(name, self.player()));
        self.use_list(name, list);
    }

    pub fn next_word(&mut self) {
        self.wants_word = true;
        self.draw();
    }

    fn draw(&mut self) {
        let Some(list) = self.list.as_ref().filter(|_| self.wants_word) else { return };
        let deck = self.decks.entry(self.deck.clone()).or_default();
        deck.fit(list);
        if !deck.is_played_through(list) {
            let round = deck.draw(list, self.rules, &mut self.random);
            self.begin(round, Some(self.deck.clone()));
        }
    }

    fn begin(&mut self, round: Option<Round>, drawn_from: Option<String>) {
        let was_in_play = self.round.as_ref().is_some_and(|old| old.has_begun() && !old.is_over());
        if was_in_play {
            self.note_ending(false);
        }
        if let Some(old) = self.round.take() {
            self.bin.throw_in((old, self.drawn_from.take()), was_in_play);
        }
        (self.wants_word, self.round, self.drawn_from, self.news) = (round.is_none(), round, drawn_from, None);
    }

    pub const fn can_bring_back(&self) -> bool {
        self.bin.holds_a_game()
    }

    /// The word that took the round's place goes back into its deck.
    pub fn bring_back(&mut self) {
        let Some((round, drawn_from)) = self.bin.take_back() else { return };
        self.put_back_unplayed();
        self.begin(Some(round), drawn_from);
        self.note_ending(true);
    }

    fn put_back_unplayed(&mut self) {
        let deck = self.drawn_from.as_ref().and_then(|deck| self.decks.get_mut(deck));
        if let (Some(deck), Some(round)) = (deck, self.round.as_ref().filter(|it| !it.has_begun() && !self.wants_word))
        {
            deck.put_back(round.entry());
            self.wants_word = true;
        }
    }

    /// At the end of a list, plays its missed words again or starts it over.
    pub fn go_on(&mut self, repeat_missed: bool) {
        if let (Stage::ListOver { missed }, Some(deck)) = (self.stage(), self.decks.get_mut(&self.deck)) {
            if repeat_missed && missed > 0 {
                deck.repeat_missed();
            } else {
                deck.start_over();
            }
            self.draw();
        }
    }

    pub fn play_own(&mut self, entry: Entry, language: &str) {
        self.begin(Some(Round::on_own_word(entry, language, self.rules)), None);
    }

    /// The word stays if play on it has not begun and it suits the new rules.
    pub fn choose_rules(&mut self, rules: Rules) {
        if std::mem::replace(&mut self.rules, rules) == rules {
            return;
        }
        let list = self.list.as_ref().filter(|_| self.drawn_from.is_some());
        let same_word = self.round.as_ref().and_then(|round| round.under(rules));
        match same_word.filter(|round| list.is_none_or(|list| list.offers(round.entry(), rules))) {
            Some(round) => (self.round, self.news) = (Some(round), None),
            None => self.next_word(),
        }
    }

    /// For every player.
    pub fn forget_list(&mut self, name: &str) {
        self.decks.retain(|deck, _| list_and_player(deck).0 != name);
    }

    /// Plays each letter in turn. Gives the round if that ended it.
    pub fn guess(&mut self, typed: &str) -> Option<&Round> {
        let mut letters = ComposingNormalizerBorrowed::new_nfc().normalize_iter(typed.chars());
        while let (Stage::Guessing, Some(round)) = (self.stage(), &mut self.round) {
            self.news = Some(round.guess(letters.next()?).map_or_else(News::Refused, News::Guessed));
            if round.has_begun() {
                self.bin.empty();
            }
            if round.is_over() {
                return self.ended();
            }
        }
        None
    }

    /// Gives the round if that ended it.
    pub fn hint(&mut self) -> Option<&Round> {
        let round = self.round.as_mut().filter(|_| !self.wants_word)?;
        self.news = Some(News::Hinted(round.hint(&mut self.random).ok()?));
        self.bin.empty();
        self.ended()
    }

    fn ended(&mut self) -> Option<&Round> {
        self.round.as_ref().filter(|round| round.is_over())?;
        self.note_ending(false);
        let round = self.round.as_ref()?;
        if let Some(deck) = &self.drawn_from {
            self.decks.entry(deck.clone()).or_default().note(round);
        }
        Some(round)
    }
}
