//! Binds hangman's form.

mod findings;
mod import;
mod round;
mod topics;

use std::rc::Rc;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use slint::ComponentHandle;

use self::import::ImportForm;
use self::round::RoundView;
use self::topics::{FILE, Topics, kept_id, kept_topic};
use crate::gui::binding::{Binding, Form, GameForm, Handle, action};
use crate::gui::context::Context;
use crate::gui::models::{Rows, int};
use crate::gui::players;
use crate::gui::storage::Storage;
use crate::gui::ui::{AppWindow, Hangman, HangmanDialog, Topic, WordLists};
use crate::rules::Game;
use crate::rules::hangman::{Deck, Decks, Ending, Entry, Play, Round, Rules, Stage, WordList, rename_player};
use crate::rules::players::Seat;
use crate::rules::records::{Finish, Player, Verdict};
use crate::store::{Access, Database, Fault, KeptList, WordRound};

const SETTINGS_KEY: &str = "hangman.settings";
const DECKS_KEY: &str = "hangman.decks";
const GAME_KEY: &str = "hangman.game";

type UseList = fn(&mut Play, &str, Option<Arc<WordList>>);

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Settings {
    rules: Rules,
    topic: String,
}

fn player(context: &Context) -> String {
    players::name(context, Game::Hangman, Seat::First)
}

/// Progress through a list that is not kept is not kept either.
fn is_of_file(deck: &str) -> bool {
    deck.split('@').next() == Some(FILE)
}

pub fn replace_player(context: &Context, old: &str, new: &str) {
    let (old, new) = (old.to_owned(), Some(new.to_owned()).filter(|new| !new.is_empty()));
    context.storage.amend(DECKS_KEY, move |decks| rename_player(decks, &old, new.as_deref()));
}

/// For the end of slow work, by when the player may have moved on from the dialog that asked for it.
fn replace_dialog(context: &Context, open: HangmanDialog, next: HangmanDialog) {
    let form = context.ui.global::<Hangman>();
    if form.get_dialog() == open {
        form.invoke_show(next);
    }
}

pub struct HangmanForm {
    context: Rc<Context>,
    handle: Handle<Self>,
    play: Play,
    topics: Topics,
    topic_rows: Rows<Topic>,
    round_view: RoundView,
    /// As they were when last saved, so that only what has happened since is written.
    saved_decks: Decks,
    _import: Rc<Binding<ImportForm>>,
}

impl HangmanForm {
    pub fn connect(context: Rc<Context>, handle: Handle<Self>) -> Self {
        let global = context.ui.global::<Hangman>();
        global.on_guess(action!(handle, |form, typed| form.turn(|play| play.guess(&typed))));
        global.on_is_character(|text| {
            text.chars().all(|key| !key.is_control() && !('\u{f700}'..='\u{f8ff}').contains(&key))
        });
        global.on_hint(action!(handle, |form| form.turn(Play::hint)));
        global.on_own_word(action!(handle, |form, typed| form.own_word(&typed)));
        global.on_choose_rules(action!(handle, |form, rules| {
            form.play.choose_rules(rules.into());
            form.context.storage.amend(SETTINGS_KEY, move |it: &mut Settings| it.rules = rules.into());
        }));
        global.on_open_topics(action!(handle, |form| form.change_lists(Access::Read, |_, _| Ok(()))));
        global.on_choose_topic(action!(handle, |form, topic| form.choose_topic(&topic)));
        global.on_go_on(action!(handle, |form, repeat_missed| form.play.go_on(repeat_missed)));
        let lists = context.ui.global::<WordLists>();
        lists.on_rename(action!(handle, |form, name| {
            form.change_lists(Access::Write, move |database, id| database.rename_list(id, &name));
        }));
        lists.on_remove(action!(handle, |form| form.change_lists(Access::Write, Database::remove_list)));

        let (storage, launch) = (&context.storage, context.launch.hangman.clone());
        let resumes = context.resumes(Game::Hangman);
        let Settings { rules, topic } = storage.get(SETTINGS_KEY).unwrap_or_default();
        let mut decks: Decks = storage.get(DECKS_KEY).filter(|_| resumes).unwrap_or_default();
        decks.retain(|name, _| !is_of_file(name));
        let saved = storage.get(GAME_KEY).filter(|_| resumes && launch.list.is_none());
        let mut play = Play::new(rules, &player(&context), decks.clone(), saved, context.random());
        let language: String = context.language.get().into();
        if let Some(rules) = launch.rules {
            play.choose_rules(rules);
        }
        if let Some(entry) = launch.word.clone() {
            play.play_own(entry, &language);
        }
        global.invoke_close_dialog();
        let owner = handle.clone();
        let mut form = Self {
            play,
            topic_rows: Rows::shown_by(|rows| global.set_topics(rows)),
            round_view: RoundView::new(&global),
            topics: Topics::new(&launch, language),
            saved_decks: decks,
            _import: Binding::new(&context, |context, handle| {
                ImportForm::connect(context, handle, action!(owner, |form, id| form.choose_topic(&kept_topic(id))))
            }),
            context,
            handle,
        };
        form.take_up(&form.topics.opening(&topic), Play::use_list);
        form
    }

    /// `turn` gives the round if it has ended it.
    fn turn(&mut self, turn: impl FnOnce(&mut Play) -> Option<&Round>) {
        if let Some(round) = turn(&mut self.play) {
            let verdict = if round.solved() { Verdict::Won } else { Verdict::Lost };
            let player = players::person(&self.context, Game::Hangman, Seat::First);
            let (assisted, misses) = (round.assisted(), round.score().try_into().ok());
            self.context.end_game(Some(Finish { assisted, misses, ..Finish::new(Game::Hangman, [(player, verdict)]) }));
        }
        self.context.sound(self.play.cue());
    }

    fn own_word(&mut self, typed: &str) {
        match Entry::new(typed, "") {
            Ok(entry) => {
                self.play.play_own(entry, &self.topics.language);
                self.context.ui.global::<Hangman>().invoke_close_dialog();
            }
            Err(error) => self.context.ui.global::<Hangman>().invoke_refuse_word(error.into()),
        }
    }

    fn choose_topic(&mut self, topic: &str) {
        self.take_up(topic, Play::choose_list);
        if topic != FILE {
            let topic = topic.to_owned();
            self.context.storage.amend(SETTINGS_KEY, move |it: &mut Settings| it.topic.clone_from(&topic));
        }
        self.context.ui.global::<Hangman>().invoke_close_dialog();
    }

    fn take_up(&mut self, topic: &str, use_list: UseList) {
        let list = self.topics.take_up(topic);
        use_list(&mut self.play, &self.topics.deck(), list);
        let Some(id) = kept_id(topic) else { return };
        let on_answer =
            action!(self.handle, |form, read: Result<_, Fault>| form.take_list(id, read.unwrap_or_default()));
        self.context.storage.ask(Access::Read, move |database| Ok((database.lists()?, database.list(id)?)), on_answer);
    }

    fn take_list(&mut self, id: i64, (kept, list): (Vec<KeptList>, Option<WordList>)) {
        self.topics.kept = kept;
        if kept_id(&self.topics.current) == Some(id) {
            match list.filter(|list| !list.entries().is_empty()) {
                Some(list) => self.play.use_list(&self.topics.deck(), Some(Arc::new(list))),
                None => self.take_up("", Play::use_list),
            }
        }
    }

    /// Makes a change to the kept list in play, and goes on from the open dialog to the topics as they then are.
    fn change_lists(&self, access: Access, change: impl FnOnce(&Database, i64) -> Result<(), Fault> + Send + 'static) {
        let (asker, id) = (self.context.ui.global::<Hangman>().get_dialog(), kept_id(&self.topics.current));
        let on_answer = action!(self.handle, |form, lists: Result<Vec<KeptList>, Fault>| match lists {
            Ok(kept) => {
                if kept_id(&form.topics.current).is_some_and(|id| kept.iter().all(|list| list.id != id)) {
                    form.play.forget_list(&form.topics.deck());
                    form.take_up("", Play::choose_list);
                }
                form.topics.kept = kept;
                replace_dialog(&form.context, asker, HangmanDialog::Topics);
            }
            Err(fault) if access == Access::Write => form.context.show_error(fault),
            Err(_) => {}
        });
        let question =
            move |database: &mut Database| id.map_or(Ok(()), |id| change(database, id)).and_then(|()| database.lists());
        self.context.storage.ask(access, question, on_answer);
    }
}

impl Form for HangmanForm {
    fn follow_up(&mut self) {
        if self.context.is_in_view(Game::Hangman) && matches!(self.play.stage(), Stage::ListOver { .. }) {
            replace_dialog(&self.context, HangmanDialog::None, HangmanDialog::ListFinished);
        }
    }

    fn show(&self, ui: &AppWindow) {
        let (form, topics) = (ui.global::<Hangman>(), self.topics.all());
        form.set_topic(topics.iter().find(|topic| topic.id == self.topics.current).cloned().unwrap_or_default());
        self.topic_rows.set(topics);
        form.set_rules(self.play.rules().into());
        form.set_can_bring_back(self.play.can_bring_back());
        form.set_missed_words(if let Stage::ListOver { missed } = self.play.stage() { int(missed) } else { 0 });
        self.round_view.show(&self.context, &self.play);
    }

    fn save(&mut self, storage: &Storage) {
        for Ending { player, list, round, is_undone } in self.play.take_endings() {
            let round = WordRound {
                player: Player::Person(player).filed_name(Game::Hangman, Seat::First).into(),
                kept_list: kept_id(&list),
                list: self.topics.filed_name(&list),
                word: round.entry().word().into(),
                won: round.solved(),
                misses: round.score() as u32,
                assisted: round.assisted(),
            };
            storage.record_word(round, is_undone);
        }
        if self.play.round().is_some() {
            storage.put(GAME_KEY, &self.play.save());
        }
        if self.saved_decks != *self.play.decks() {
            let after = self.play.decks().clone();
            let before = std::mem::replace(&mut self.saved_decks, after.clone());
            storage.amend(DECKS_KEY, move |stored: &mut Decks| {
                stored.retain(|name, _| after.contains_key(name) || !before.contains_key(name));
                for (name, deck) in
                    after.iter().filter(|&(name, deck)| !is_of_file(name) && before.get(name) != Some(deck))
                {
                    stored.entry(name.clone()).or_default().follow(before.get(name).unwrap_or(&Deck::default()), deck);
                }
            });
        }
    }
}

impl GameForm for HangmanForm {
    /// The built-in words follow the language.
    fn enter(&mut self) {
        self.play.choose_player(&player(&self.context));
        let language = self.context.language.get();
        if language != self.topics.language {
            self.topics.language = language.into();
            let chosen = self.context.storage.get::<Settings>(SETTINGS_KEY).unwrap_or_default().topic;
            self.take_up(&if self.topics.is_given() { self.topics.current.clone() } else { chosen }, Play::use_list);
        }
    }

    fn awaits_dismissal(&self) -> bool {
        self.play.stage() == Stage::RoundOver
    }

    fn new_game(&mut self) {
        self.play.next_word();
        self.context.refocus();
    }

    fn bring_back(&mut self) {
        self.play.bring_back();
        self.context.refocus();
    }

    fn replace_player(&mut self, old: &str, new: &str) {
        let new = Some(new).filter(|new| !new.is_empty());
        self.play.rename_player(old, new);
        rename_player(&mut self.saved_decks, old, new);
    }
}
