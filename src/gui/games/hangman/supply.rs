//! Brings up the seated player's words: at once where they are at hand, and otherwise from the store.

use std::time::Duration;

use super::HangmanForm;
use crate::gui::practice;
use crate::rules::Game;
use crate::rules::hangman::{Progress, Words};
use crate::rules::lists::Topic;
use crate::rules::players::Player;
use crate::store::{Access, Database, Fault, KeptList};

/// How long to wait before asking again for a list in a file that is locked.
const RETRY_AFTER: Duration = Duration::from_secs(1);

/// How the store is getting on with the words that are wanted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Supply {
    Idle,
    Asked,
    /// Another program has the file.
    Locked,
}

struct Delivery {
    kept: Vec<KeptList>,
    words: Option<Words>,
    progress: Option<Progress>,
}

impl HangmanForm {
    pub(super) fn players_topic(&self) -> Topic {
        self.context.room().topic(&self.topics.given(), self.context.may())
    }

    pub(super) fn turn_to(&mut self, topic: Topic) {
        let is_playing = self.context.room().play().is_some();
        // Which topics a pupil is offered depends on the lists that are kept, so those have to be read first.
        let needs_the_store = self.context.room().resumes_words() || self.topics.are_teachers_only;
        self.context.room_mut().put_words_away();
        if (is_playing || !needs_the_store)
            && let Some(words) = self.topics.at_hand(&topic)
        {
            self.start(words, None);
        }
        self.wanted = topic;
    }

    pub(super) fn follow_seats(&mut self) {
        let seated = self.context.room().player();
        if std::mem::replace(&mut self.player, seated) != seated {
            self.topics.practice.clear();
            self.turn_to(self.players_topic());
        }
    }

    /// The built-in words follow the language, and so do the owner's if any has one.
    pub(super) fn follow_language(&mut self) {
        let language = self.context.now().language;
        if std::mem::replace(&mut self.topics.language, language) == language {
            return;
        }
        if self.context.launch.hangman.lists.iter().any(|list| list.language.is_some()) {
            self.context.room_mut().go_back_to_given_lists();
            self.turn_to(self.players_topic());
        } else if matches!(self.topic(), Topic::BuiltIn(_)) {
            self.turn_to(self.wanted.clone());
        }
    }

    /// A pupil stays in a topic of their own choosing, unless the teacher has set another since.
    pub(super) fn follow_teacher(&mut self) {
        let topic = self.players_topic();
        if self.teachers_topic.replace(topic.clone()) != Some(topic.clone()) {
            self.wanted = topic;
        }
        self.context.room_mut().put_words_away();
    }

    pub(super) fn drop_overtaken_words(&self) {
        let question = |database: &mut Database| database.overtaken_turns();
        self.handle.try_asking(Access::Read, question, |form, overtaken| {
            form.step(|play, dice| play.drop_overtaken(&overtaken.unwrap_or_default(), dice));
        });
    }

    /// What has to be read before there can be play, if anything.
    pub(super) fn lacks(&self) -> Option<(Player, Topic, &'static str)> {
        self.context.room().play().is_none().then(|| (self.player, self.wanted.clone(), self.topics.language))
    }

    pub(super) fn read_words(&mut self) {
        let mut topics = self.topics.clone();
        let wanted = self.wanted.clone();
        let player = self.context.room().resumes_words().then_some(self.player);
        let question = move |database: &mut Database| {
            let progress = player.map(|player| database.progress(player)).transpose()?;
            let words = topics.read(&wanted, database)?;
            Ok(Delivery { kept: topics.kept, words, progress })
        };
        let asked_for = self.lacks();
        self.handle.try_asking(Access::Read, question, move |form, answer| {
            form.supply = Supply::Idle;
            if asked_for.is_some() && form.lacks() == asked_for {
                form.receive(answer);
            }
        });
    }

    fn receive(&mut self, answer: Result<Delivery, Fault>) {
        let (words, progress) = match answer {
            Ok(Delivery { kept, words, progress }) => {
                self.topics.kept = kept;
                (words, progress)
            }
            Err(Fault::Busy) if matches!(self.wanted, Topic::Kept(_)) => {
                self.supply = Supply::Locked;
                return self.handle.later(&self.retry, RETRY_AFTER, Self::read_words);
            }
            Err(_) => (self.topics.at_hand(&self.wanted), None),
        };
        if let Some(words) = words.or_else(|| self.topics.last_resort()) {
            self.start(words, progress);
        }
    }

    fn start(&mut self, words: Words, stored: Option<Progress>) {
        let mut room = self.context.room_mut();
        room.start_words(words, stored, self.context.may(), &mut self.dice);
        room.play_secret(self.topics.language, &mut self.dice);
    }

    /// The kept lists, and the player's words to practise. Where they cannot be read, the last ones stay on offer.
    pub(super) fn read_topics(&self) {
        let player = self.context.may().keep_records.then_some(self.player);
        let launch = self.context.launch.hangman.clone();
        let question = move |database: &mut Database| {
            let roster = database.roster()?;
            let person = player.and_then(|player| roster.in_first_seat(player, Game::Hangman));
            let practice = person.map(|person| practice::words(database, &launch, person.id)).transpose()?;
            Ok((practice.unwrap_or_default(), database.lists()?))
        };
        self.handle.try_asking(Access::Read, question, |form, read| {
            if let Ok((practice, kept)) = read {
                form.topics.practice = practice;
                form.take_lists(kept);
            }
        });
    }
}
