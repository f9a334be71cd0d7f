//! Brings up the words of whoever is seated, in their topic and under their rules.

use std::collections::BTreeSet;
use std::rc::Rc;

use super::topics::Topics;
use crate::gui::context::Context;
use crate::rules::Game;
use crate::rules::belongings::Owner;
use crate::rules::hangman::{Choices, Dice, Effects, Entry, Play, Progress, Round, Rules, ThisRun, Words};
use crate::rules::lists::Topic;
use crate::rules::players::Player;
use crate::store::{Change, Database, Fault};

/// What the store's thread has read for a player who sits down, or who has chosen a kept list.
pub struct Loaded {
    topics: Topics,
    words: Option<Words>,
    progress: Option<Progress>,
}

pub struct Table {
    context: Rc<Context>,
    pub topics: Topics,
    player: Player,
    /// Another topic stands in where this one cannot be had.
    wanted: Topic,
    /// None while the player's words are being read.
    play: Option<Play>,
    dice: Dice,
    this_run: ThisRun,
    /// Those who have chosen a topic in this run, which then goes before the lists that the run was given.
    have_chosen: BTreeSet<Player>,
    /// They hold until somebody chooses others.
    flagged_rules: Option<Rules>,
    /// A secret word that comes up as soon as there is play, and whether it is to be kept.
    secret: Option<(Entry, bool)>,
}

impl Table {
    pub fn new(context: Rc<Context>) -> Self {
        let launch = &context.launch.hangman;
        let player = context.storage.room().first(Game::Hangman);
        let mut table = Self {
            topics: Topics::new(launch.clone(), context.language.get()),
            player,
            wanted: Topic::default(),
            play: None,
            dice: Dice { words: context.random(), uids: rand::make_rng() },
            this_run: ThisRun::default(),
            have_chosen: BTreeSet::new(),
            flagged_rules: launch.rules,
            secret: launch.word.clone().map(|entry| (entry, false)),
            context,
        };
        table.topics.are_teachers_only = table.context.pupil_mode.get();
        table.take_up(table.players_topic());
        table
    }

    pub const fn play(&self) -> Option<&Play> {
        self.play.as_ref()
    }

    pub const fn player(&self) -> Player {
        self.player
    }

    pub fn topic(&self) -> Topic {
        self.play.as_ref().map_or_else(|| self.wanted.clone(), Play::topic)
    }

    /// In pupil mode, and on a pupils' computer, they are the teacher's.
    fn choices(&self) -> Choices {
        let owner = if self.context.follows_teacher() { Owner::Class } else { Owner::One(self.player) };
        self.context.storage.room().get_of(Game::Hangman, owner).unwrap_or_default()
    }

    pub fn rules(&self) -> Rules {
        self.flagged_rules.unwrap_or_else(|| self.choices().rules)
    }

    fn players_topic(&self) -> Topic {
        let has_chosen = self.have_chosen.contains(&self.player) && !self.context.follows_teacher();
        if has_chosen { self.choices().topic } else { self.topics.first(self.choices().topic) }
    }

    fn keep_choice(&self, choose: impl FnOnce(&mut Choices)) {
        if !self.context.follows_teacher() {
            let mut choices = self.choices();
            choose(&mut choices);
            let owners = [Owner::One(self.player), Owner::Class];
            self.context.storage.change_room(|room| owners.map(|owner| room.keep(Game::Hangman, owner, &choices)));
        }
    }

    /// Takes a step if there is play, and passes on what it leaves for the file.
    pub fn step(&mut self, step: impl FnOnce(&mut Play, &mut Dice) -> Effects) {
        if let Some(play) = &mut self.play {
            let effects = step(play, &mut self.dice);
            self.file(effects);
        }
    }

    fn file(&self, Effects { changes, finish }: Effects) {
        for change in changes {
            self.context.storage.stage(Change::Hangman(change));
        }
        if let Some(finish) = finish {
            self.context.record(finish);
        }
    }

    pub fn choose_rules(&mut self, rules: Rules) {
        self.flagged_rules = None;
        self.keep_choice(|choices| choices.rules = rules);
        self.step(|play, dice| play.choose_rules(rules, dice));
    }

    pub fn choose_topic(&mut self, topic: Topic) {
        if topic == Topic::Practice {
            let words = self.topics.practice.clone();
            return self.step(|play, dice| play.practise(words, dice));
        }
        if topic == Topic::File {
            self.have_chosen.remove(&self.player);
        } else {
            self.have_chosen.insert(self.player);
            self.keep_choice(|choices| choices.topic = topic.clone());
        }
        self.take_up(topic);
    }

    pub fn play_own(&mut self, entry: Entry) {
        self.secret = Some((entry, true));
        self.bring_up_secret();
    }

    fn bring_up_secret(&mut self) {
        let language = self.topics.language;
        if self.play.is_some()
            && let Some((entry, is_kept)) = self.secret.take()
        {
            self.step(|play, dice| play.play_own(entry, language, is_kept, dice));
        }
    }

    /// The built-in words follow the language, and so do the owner's if any has one.
    pub fn follow_language(&mut self) {
        let language = self.context.language.get();
        if std::mem::replace(&mut self.topics.language, language) == language {
            return;
        }
        if !self.context.launch.hangman.list_languages.is_empty() {
            self.take_up(self.topics.first(self.choices().topic));
        } else if matches!(self.topic(), Topic::BuiltIn(_)) {
            self.take_up(self.wanted.clone());
        }
    }

    pub fn follow_seats(&mut self) {
        let seated = self.context.storage.room().first(Game::Hangman);
        if seated == self.player {
            return;
        }
        if let Some(play) = &mut self.play {
            let (turn, effects) = play.take_untouched_secret();
            self.secret = turn.map(|turn| (turn.round.entry().clone(), turn.is_kept));
            self.file(effects);
        }
        self.put_away();
        if std::mem::replace(&mut self.player, seated) == Player::Nameless {
            self.this_run.give_name(seated);
        }
        self.topics.practice.clear();
        self.take_up(self.players_topic());
    }

    /// A word that has been begun is played out first.
    pub fn follow_teacher(&mut self) {
        self.topics.are_teachers_only = self.context.pupil_mode.get();
        let is_in_mid_word = self.play.as_ref().and_then(Play::round).is_some_and(Round::has_begun);
        if self.context.follows_teacher() && !is_in_mid_word {
            self.put_away();
            self.wanted = self.players_topic();
        }
    }

    /// For when the list in play is no longer on offer.
    pub fn follow_lists(&mut self) {
        if self.play.is_some() && !self.topics.offered().contains(&self.topic()) {
            self.put_away();
        }
    }

    pub fn put_away(&mut self) {
        if let Some(play) = self.play.take() {
            self.this_run.put_away(play.player(), play.into_progress());
        }
    }

    /// A kiosk's visitor and a seeded run start afresh.
    fn uses_stored_progress(&self) -> bool {
        !self.context.launch.kiosk && self.context.launch.resumes(Game::Hangman)
    }

    /// Play goes on at once if all is at hand, and otherwise when [`Self::question`] has been answered.
    fn take_up(&mut self, topic: Topic) {
        // Which topics a pupil is offered depends on the lists that are kept, so those have to be read first.
        let has_progress = self.play.is_some() || !self.uses_stored_progress() && !self.topics.are_teachers_only;
        self.put_away();
        if has_progress && let Some(words) = self.topics.at_hand(&topic) {
            self.start(words, None);
        }
        self.wanted = topic;
    }

    /// What has to be read before there can be play, if anything.
    pub fn wants(&self) -> Option<(Player, Topic, &'static str)> {
        self.play.is_none().then(|| (self.player, self.wanted.clone(), self.topics.language))
    }

    pub fn question(&self) -> impl FnOnce(&mut Database) -> Result<Loaded, Fault> + Send + use<> {
        let mut topics = self.topics.clone();
        let wanted = self.wanted.clone();
        let player = self.uses_stored_progress().then_some(self.player);
        move |database| {
            let progress = player.map(|player| database.progress(player)).transpose()?;
            Ok(Loaded { words: topics.read(&wanted, database)?, topics, progress })
        }
    }

    /// Returns false if it has to be asked again, since the words are in a file that another program has locked.
    pub fn take_answer(&mut self, answer: Result<Loaded, Fault>) -> bool {
        let (words, progress) = match answer {
            Ok(Loaded { topics, words, progress }) => {
                self.topics.kept = topics.kept;
                (words, progress)
            }
            Err(Fault::Busy) if matches!(self.wanted, Topic::Kept(_)) => return false,
            Err(_) => (self.topics.at_hand(&self.wanted), None),
        };
        if let Some(words) = words.or_else(|| self.topics.last_resort()) {
            self.start(words, progress);
        }
        true
    }

    fn start(&mut self, words: Words, stored: Option<Progress>) {
        let progress = self.this_run.take(self.player, stored);
        let (play, effects) = Play::start(self.player, self.rules(), words, progress, &mut self.dice);
        self.play = Some(play);
        self.file(effects);
        self.bring_up_secret();
    }
}
