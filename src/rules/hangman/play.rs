//! A run of rounds: whose round is up, and which word comes next.

use std::collections::HashMap;
use std::sync::Arc;

use icu_normalizer::ComposingNormalizerBorrowed;
use rand::RngExt;
use rand::seq::SliceRandom;

use super::{Change, Deck, Entry, Outcome, Owner, Practice, Progress, Refusal, Round, Rules, Standing, Turn, WordList};
use crate::rules::lists::Source;
use crate::rules::results::{Finish, Manner, Uid, Verdict};
use crate::rules::{Cue, Game, Random};

/// What the latest key did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum News {
    Guessed(Outcome),
    Hinted(char),
    Refused(Refusal),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// There is no word until the list and the player's progress have been read.
    Waiting,
    Guessing,
    RoundOver,
    /// Every word of a user's list has had its turn. [`Play::go_on`] is the only way on from here in that list.
    ListOver {
        missed: usize,
    },
}

pub struct Play {
    random: Random,
    /// No seed fixes this one, since two runs must not give their rounds the same identity.
    uids: Random,
    rules: Rules,
    owner: Owner,
    progress: HashMap<Owner, Progress>,
    is_reading_progress: bool,
    source: Source,
    /// None while it is being read.
    list: Option<Arc<WordList>>,
    /// These come before the list's words, each until it has been found well.
    practice: Vec<Practice>,
    /// The round that was put away last, which stays in view at the end of a list.
    previous: Option<Round>,
    news: Option<News>,
    /// The words that were left since the last move, each with how it stood before.
    left: Vec<(Turn, Option<Standing>)>,
    changes: Vec<Change>,
    finish: Option<Finish>,
}

impl Play {
    /// It waits for [`Self::take_progress`] and [`Self::use_list`].
    pub fn new(rules: Rules, owner: Owner, source: Source, random: Random, uids: Random) -> Self {
        Self {
            random,
            uids,
            rules,
            owner,
            progress: HashMap::new(),
            is_reading_progress: true,
            source,
            list: None,
            practice: Vec::new(),
            previous: None,
            news: None,
            left: Vec::new(),
            changes: Vec::new(),
            finish: None,
        }
    }

    pub const fn rules(&self) -> Rules {
        self.rules
    }

    pub const fn owner(&self) -> Owner {
        self.owner
    }

    pub const fn news(&self) -> Option<News> {
        self.news
    }

    /// All that has changed since it was last asked.
    pub fn take_changes(&mut self) -> Vec<Change> {
        std::mem::take(&mut self.changes)
    }

    /// The round that the latest key or New Game has ended.
    pub const fn take_finish(&mut self) -> Option<Finish> {
        self.finish.take()
    }

    /// The rounds that are kept wait while a file is played, and while they are being read.
    fn turn(&self) -> Option<&Turn> {
        let kept_ones_wait = self.source.is_file() || self.is_reading_progress;
        self.progress.get(&self.owner)?.turns.last().filter(|turn| !(turn.is_kept && kept_ones_wait))
    }

    fn turns(&mut self) -> &mut Vec<Turn> {
        &mut self.progress.entry(self.owner).or_default().turns
    }

    fn deck(&mut self, source: &Source) -> &mut Deck {
        self.progress.entry(self.owner).or_default().decks.entry(source.clone()).or_default()
    }

    /// The round to show.
    pub fn round(&self) -> Option<&Round> {
        match self.stage() {
            Stage::ListOver { .. } => self.previous.as_ref(),
            _ => self.turn().map(|turn| &turn.round),
        }
    }

    pub fn stage(&self) -> Stage {
        let deck = || self.progress.get(&self.owner)?.decks.get(&self.source);
        match (self.turn(), &self.list) {
            (Some(turn), _) if turn.round.is_over() => Stage::RoundOver,
            (Some(_), _) => Stage::Guessing,
            (None, Some(list)) if !self.is_reading_progress => {
                Stage::ListOver { missed: deck().map_or(0, |deck| deck.missed(list)) }
            }
            (None, _) => Stage::Waiting,
        }
    }

    pub fn cue(&self) -> Option<Cue> {
        Some(match (self.round()?, self.news?) {
            (round, _) if round.solved() => Cue::Win,
            (round, _) if round.is_over() => Cue::Draw,
            (_, News::Guessed(Outcome::Correct(_)) | News::Hinted(_)) => Cue::Right,
            (_, News::Guessed(Outcome::Incorrect(_))) => Cue::Wrong,
            (_, News::Refused(_)) => Cue::Refused,
        })
    }

    /// It then waits for [`Self::take_progress`]. A round that was begun under no name goes to the new player, and so
    /// does a secret word that nobody has begun.
    pub fn choose_player(&mut self, owner: Owner) {
        let is_nameless = self.owner.is_none();
        let goes_along = |turn: &mut Turn| if turn.round.has_begun() { is_nameless } else { turn.source.is_none() };
        let turns: Vec<_> = self.turns().extract_if(.., goes_along).collect();
        (self.owner, self.is_reading_progress, self.previous, self.news) = (owner, true, None, None);
        self.left.clear();
        self.practice.clear();
        for turn in turns {
            self.begin(turn);
        }
    }

    /// Whether this run has read or played anything for the player.
    pub fn knows_player(&self) -> bool {
        self.progress.get(&self.owner).is_some_and(|it| !it.decks.is_empty() || it.turns.iter().any(|it| it.is_kept))
    }

    /// Takes in what is stored for the player. With none, they go on from what this run knows.
    pub fn take_progress(&mut self, stored: Option<Progress>) {
        if let Some(mut stored) = stored {
            let known = self.progress.remove(&self.owner).unwrap_or_default();
            stored.turns.extend(known.turns.into_iter().filter(|turn| !turn.is_kept));
            stored.decks.extend(known.decks.into_iter().filter(|(source, _)| source.is_file()));
            self.progress.insert(self.owner, stored);
        }
        self.is_reading_progress = false;
        self.deal("");
    }

    /// Says where the next words come from. A word of another list stays only if play on it has begun.
    pub fn use_list(&mut self, source: Source, list: Option<Arc<WordList>>) {
        (self.source, self.list) = (source, list);
        self.deal("");
    }

    /// The player's own choice of a list: its first word comes at once, unless one of its words is in play.
    pub fn choose_list(&mut self, source: Source, list: Option<Arc<WordList>>) {
        self.source = source;
        self.practice.clear();
        while self.turn().is_some_and(|turn| turn.source.as_ref() != Some(&self.source)) {
            self.put_away();
        }
        self.left.clear();
        self.list = list;
        self.deal("");
    }

    /// The first of the player's own words comes at once, unless one of them is in play.
    pub fn practise(&mut self, mut words: Vec<Practice>) {
        words.shuffle(&mut self.random);
        while self.turn().is_some_and(|turn| !words.iter().any(|word| word.is_played_in(turn))) {
            self.put_away();
        }
        self.left.clear();
        self.practice = words;
        self.deal("");
    }

    pub const fn is_practising(&self) -> bool {
        !self.practice.is_empty()
    }

    /// A word that has been begun is dropped.
    pub fn choose_rules(&mut self, rules: Rules) {
        if std::mem::replace(&mut self.rules, rules) != rules {
            let dropped = self.turn().is_some_and(|turn| turn.round.has_begun()).then(|| self.put_away()).flatten();
            self.news = None;
            self.deal(dropped.as_ref().map_or("", |turn| turn.round.entry().word()));
        }
    }

    /// A word from a list waits until this one is over.
    pub fn play_own(&mut self, entry: Entry, language: &str, is_kept: bool) {
        if is_kept && self.turn().is_some_and(|turn| turn.source.is_none()) {
            self.put_away();
        }
        let (uid, round) = (Uid(self.uids.random()), Round::on_own_word(entry, language, self.rules));
        self.left.clear();
        self.begin(Turn { uid, round, source: None, is_kept: is_kept && !self.source.is_file() });
    }

    /// New Game, which leaves a word that is still in play.
    pub fn next_word(&mut self) {
        if let Some(turn) = self.put_away().filter(|turn| !turn.round.is_over()) {
            let before = self.end(&turn, Manner::Left);
            self.left.push((turn, before));
        }
        self.deal("");
    }

    pub const fn can_bring_back(&self) -> bool {
        !self.left.is_empty()
    }

    /// Goes back to the last word that was left with a guess in it, or else to the last that was left.
    pub fn bring_back(&mut self) {
        let Some(last) = self.left.len().checked_sub(1) else { return };
        let wanted = self.left.iter().rposition(|(turn, _)| turn.round.has_begun()).unwrap_or(last);
        let taken_back = std::mem::take(&mut self.left).split_off(wanted);
        if self.turn().is_some_and(|turn| !turn.round.has_begun()) {
            self.put_away();
        }
        for (turn, before) in taken_back.iter().rev() {
            self.changes.push(Change::BroughtBack(turn.uid));
            self.mark(turn, *before);
        }
        self.begin(taken_back[0].0.clone());
    }

    /// At the end of a list, plays its missed words again or starts it over.
    pub fn go_on(&mut self, repeat_missed: bool) {
        let (Stage::ListOver { missed }, source) = (self.stage(), self.source.clone()) else { return };
        if repeat_missed && missed > 0 {
            self.deck(&source).repeat_missed();
            self.changes.extend((!source.is_file()).then_some(Change::RepeatMissed(self.owner, source)));
        } else {
            self.start_over();
        }
        self.deal("");
    }

    /// Plays each letter in turn.
    pub fn guess(&mut self, typed: &str) {
        for letter in ComposingNormalizerBorrowed::new_nfc().normalize_iter(typed.chars()) {
            self.play(|round, _| round.guess(letter).map(News::Guessed));
        }
    }

    pub fn hint(&mut self) {
        self.play(|round, random| round.hint(random).map(News::Hinted));
    }

    fn play(&mut self, step: impl FnOnce(&mut Round, &mut Random) -> Result<News, Refusal>) {
        let Some(mut turn) = self.turn().filter(|turn| !turn.round.is_over()).cloned() else { return };
        let outcome = step(&mut turn.round, &mut self.random);
        if outcome.is_ok() {
            self.left.clear();
            if turn.round.is_over() {
                self.end(&turn, Manner::PlayedOut);
            }
            self.turns().pop();
            self.begin(turn);
        }
        self.news = Some(outcome.unwrap_or_else(News::Refused));
    }

    /// Sees to it that there is a round, if there can be one. A word that nobody has begun has to suit the list and
    /// the rules as they now are.
    fn deal(&mut self, unwanted: &str) {
        while let Some(turn) = self.turn() {
            let entry = turn.round.entry();
            let offers = |list: &Arc<WordList>| list.entries().contains(entry) && list.offers(entry, self.rules);
            let suits = |source: &Source| *source == self.source && self.list.as_ref().is_none_or(offers);
            let is_practice = self.practice.iter().any(|word| word.is_played_in(turn));
            if turn.round.has_begun() || is_practice || turn.source.as_ref().is_none_or(suits) {
                if let Some(round) = turn.round.under(self.rules) {
                    let turn = self.turns().pop().map(|turn| Turn { round, ..turn });
                    self.turns().extend(turn);
                }
                return;
            }
            self.put_away();
        }
        if let Some(Practice { source, entry, alphabet }) = self.practice.first().cloned() {
            return self.open(source, Round::new(entry, alphabet, self.rules));
        }
        let (Some(list), source) = (self.list.clone(), self.source.clone()) else { return };
        if self.is_reading_progress || self.deck(&source).is_played_through(&list) {
            return;
        }
        // The last word is held back from the first draw of a new pass, so that it does not come twice running.
        let entry = self.draw(&list, unwanted).or_else(|| {
            let last = self.start_over();
            self.draw(&list, &last)
        });
        if let Some(entry) = entry {
            self.open(source, Round::new(entry, Arc::clone(list.alphabet()), self.rules));
        }
    }

    fn open(&mut self, source: Source, round: Round) {
        let uid = Uid(self.uids.random());
        self.begin(Turn { uid, round, is_kept: !self.source.is_file(), source: Some(source) });
    }

    fn draw(&mut self, list: &WordList, unwanted: &str) -> Option<Entry> {
        let deck = self.progress.get(&self.owner)?.decks.get(&self.source)?;
        deck.draw(list, self.rules, unwanted, &mut self.random).cloned()
    }

    fn start_over(&mut self) -> String {
        let source = self.source.clone();
        self.changes.extend((!source.is_file()).then(|| Change::StartOver(self.owner, source.clone())));
        self.deck(&source).start_over()
    }

    fn begin(&mut self, turn: Turn) {
        if turn.is_kept {
            let (saved, is_over) = (turn.round.save(), turn.round.is_over());
            let (owner, uid, source) = (self.owner, turn.uid, turn.source.clone());
            self.changes.push(Change::SaveTurn { owner, uid, source, saved, is_over });
        }
        self.turns().push(turn);
        self.news = None;
    }

    /// Takes the round out of play, and records nothing.
    fn put_away(&mut self) -> Option<Turn> {
        self.turn()?;
        let turn = self.turns().pop()?;
        self.changes.extend(turn.is_kept.then_some(Change::DropTurn(turn.uid)));
        (self.previous, self.news) = (Some(turn.round.clone()), None);
        Some(turn)
    }

    /// It gives back how the word stood before.
    fn end(&mut self, turn: &Turn, manner: Manner) -> Option<Standing> {
        let round = &turn.round;
        let practised: Vec<_> = self.practice.extract_if(.., |word| word.is_played_in(turn)).collect();
        self.practice.extend(practised.into_iter().filter(|_| !round.as_try().is_sure()));
        let verdict = if round.solved() { Verdict::Won } else { Verdict::Lost };
        self.finish = Some(Finish {
            uid: Some(turn.uid),
            manner,
            assisted: round.assisted(),
            misses: round.score().try_into().ok(),
            word: turn.source.clone().map(|source| (source, round.entry().word().to_owned())),
            ..Finish::new(Game::Hangman, [(self.owner.into(), verdict)])
        });
        self.mark(turn, Some(if round.is_found() { Standing::Found } else { Standing::Missed }))
    }

    fn mark(&mut self, turn: &Turn, standing: Option<Standing>) -> Option<Standing> {
        let (source, word) = (turn.source.clone()?, turn.round.entry().word().to_owned());
        let before = self.deck(&source).mark(&word, standing);
        self.changes.extend((!source.is_file()).then_some(Change::Mark { owner: self.owner, source, word, standing }));
        before
    }
}
