//! Binds hangman's form.

mod findings;
mod import;
mod lists;
mod round;
mod supply;
mod topics;

use std::path::PathBuf;
use std::rc::Rc;

use slint::{ComponentHandle, Timer};

use self::import::ImportForm;
use self::round::RoundView;
use self::supply::Supply;
pub use self::topics::Topics;
use crate::gui::binding::{Binding, Form, GameForm, Handle, action};
use crate::gui::context::Context;
use crate::gui::events::Event;
use crate::gui::models::{Rows, index, int};
use crate::gui::ui::{self, AppWindow, DialogName, Hangman, WordLists};
use crate::rules::Game;
use crate::rules::hangman::{Dice, Entry, Play, Stage};
use crate::rules::lists::Topic;
use crate::rules::players::Player;
use crate::rules::results::Finish;
use crate::rules::shelf::Prize;
use crate::store::KeptList;

pub struct HangmanForm {
    context: Rc<Context>,
    handle: Handle<Self>,
    dice: Dice,
    topics: Topics,
    /// Whose words are wanted, and in which topic. Another stands in where that one cannot be had.
    player: Player,
    wanted: Topic,
    /// The class's topic as it was last followed, and whether the teacher's work has changed since.
    teachers_topic: Option<Topic>,
    is_behind_teacher: bool,
    supply: Supply,
    retry: Timer,
    /// The kept list that is being edited, exported, renamed or removed.
    managed: Option<KeptList>,
    own_rows: Rows<ui::Topic>,
    built_in_rows: Rows<ui::Topic>,
    round_view: RoundView,
    import: Rc<Binding<ImportForm>>,
}

impl HangmanForm {
    pub fn connect(context: Rc<Context>, handle: &Handle<Self>) -> Self {
        let global = context.ui.global::<Hangman>();
        global.on_guess(action!(handle, |form, typed| form.turn(|play, _| play.guess(&typed))));
        global.on_is_character(|text| {
            text.chars().all(|key| !key.is_control() && !('\u{f700}'..='\u{f8ff}').contains(&key))
        });
        global.on_hint(action!(handle, |form| form.turn(Play::hint)));
        global.on_own_word(action!(handle, |form, typed| form.own_word(&typed)));
        global.on_choose_rules(action!(handle, |form, rules| {
            form.context.room_mut().choose_rules(rules.into(), form.context.may(), &mut form.dice);
        }));
        global.on_open_topics(action!(handle, |form| form.read_topics()));
        global.on_choose_topic(action!(handle, |form, place| {
            if let Some(topic) = form.topics.offered().into_iter().nth(index(place)) {
                form.context.room_mut().set_class_topic(&topic, form.context.may());
                form.choose_topic(topic);
            }
        }));
        global.on_go_on(action!(handle, |form, repeat| {
            form.step(|play, dice| play.go_on(repeat, dice));
        }));
        Self::connect_lists(&context.ui.global(), handle);

        let player = context.room().player();
        let mut form = Self {
            dice: Dice { words: context.random(), uids: rand::make_rng() },
            topics: Topics::of(&context),
            player,
            wanted: Topic::default(),
            teachers_topic: None,
            is_behind_teacher: false,
            supply: Supply::Idle,
            retry: Timer::default(),
            managed: None,
            own_rows: Rows::shown_by(|rows| global.set_own_topics(rows)),
            built_in_rows: Rows::shown_by(|rows| global.set_built_in_topics(rows)),
            round_view: RoundView::new(&global),
            import: Binding::new(&context, ImportForm::connect),
            context,
            handle: handle.clone(),
        };
        form.turn_to(form.players_topic());
        form.teachers_topic = Some(form.wanted.clone());
        form
    }

    fn stage(&self) -> Option<Stage> {
        self.context.room().play().map(Play::stage)
    }

    fn topic(&self) -> Topic {
        self.context.room().play().map_or_else(|| self.wanted.clone(), Play::topic)
    }

    fn step<T>(&mut self, step: impl FnOnce(&mut Play, &mut Dice) -> T) -> Option<T> {
        self.context.room_mut().step(|play| step(play, &mut self.dice))
    }

    fn turn(&mut self, turn: impl FnOnce(&mut Play, &mut Dice) -> Option<Finish>) {
        if self.stage() == Some(Stage::Guessing) {
            let finish = self.step(turn).flatten();
            self.context.record(finish);
            self.context.sound(self.context.room().play().and_then(Play::cue));
        }
    }

    fn own_word(&mut self, typed: &str) {
        match Entry::new(typed, "") {
            Ok(entry) => {
                self.context.room_mut().set_secret(entry);
                self.context.room_mut().play_secret(self.topics.language, &mut self.dice);
                self.context.shell().invoke_close_dialog();
            }
            Err(error) => self.context.ui.global::<Hangman>().invoke_refuse_word(error.into()),
        }
    }

    fn choose_topic(&mut self, topic: Topic) {
        if topic == Topic::Practice {
            let words = self.topics.practice.clone();
            self.step(|play, dice| play.practise(words, dice));
        } else {
            self.context.room_mut().choose_topic(&topic, self.context.may());
            self.turn_to(topic);
        }
        self.context.shell().invoke_close_dialog();
    }
}

impl Form for HangmanForm {
    fn hear(&mut self, event: &Event) {
        match event {
            Event::Seats => self.follow_seats(),
            Event::Screen(_) | Event::Language(_) if self.context.is_in_view(Game::Hangman) => self.follow_language(),
            Event::Lock(_) | Event::Class(_) => {
                let may = self.context.may();
                self.topics.are_teachers_only = !may.play_any_topic;
                self.teachers_topic.take_if(|_| matches!(event, Event::Lock(_)));
                self.is_behind_teacher = !may.set_work;
            }
            Event::FileRead => {
                let has_other_topic = self.teachers_topic != Some(self.players_topic());
                self.is_behind_teacher |= has_other_topic && !self.context.may().set_work;
                self.drop_overtaken_words();
            }
            Event::GoFor(Prize::Topic(topic)) => self.choose_topic(topic.clone()),
            Event::ListKept(id) => self.choose_topic(Topic::Kept(*id)),
            _ => {}
        }
    }

    fn follow_up(&mut self) {
        if self.is_behind_teacher && self.context.room().play().is_none_or(Play::is_between_words) {
            self.is_behind_teacher = false;
            self.follow_teacher();
        }
        if self.supply == Supply::Idle && self.lacks().is_some() {
            self.supply = Supply::Asked;
            self.read_words();
        }
        self.context.show_result(Game::Hangman, self.awaits_dismissal());
    }

    fn show(&self, ui: &AppWindow) {
        let form = ui.global::<Hangman>();
        let room = self.context.room();
        let play = room.play();
        let chosen = self.topic();
        let source = play.map_or_else(|| chosen.clone(), |play| play.source().topic());
        let offered = self.topics.offered();
        let shown = |(place, topic)| self.topics.shown(place, topic, &chosen);
        let (built_in, own): (Vec<_>, _) = offered.iter().enumerate().partition(|it| matches!(it.1, Topic::BuiltIn(_)));
        form.set_topic(shown((offered.iter().position(|topic| *topic == chosen).unwrap_or(0), &chosen)));
        form.set_source(shown((0, &source)));
        self.own_rows.set(own.into_iter().map(shown));
        self.built_in_rows.set(built_in.into_iter().map(shown));
        ui.global::<WordLists>().set_managed(self.managed.as_ref().map(|it| (&it.name).into()).unwrap_or_default());
        let rules = play.map_or_else(|| room.rules(self.context.may()), Play::rules);
        form.set_rules(rules.into());
        form.set_can_bring_back(play.is_some_and(Play::can_bring_back));
        form.set_list_is_over(matches!(self.stage(), Some(Stage::ListOver { .. })));
        form.set_missed_words(if let Some(Stage::ListOver { missed }) = self.stage() { int(missed) } else { 0 });
        form.set_list_is_locked(play.is_none() && self.supply == Supply::Locked);
        self.round_view.show(&self.context, play, rules);
    }
}

impl GameForm for HangmanForm {
    fn new_game(&mut self) {
        let left = self.step(Play::next_word).flatten();
        self.context.record(left);
        self.context.refocus();
    }

    fn bring_back(&mut self) {
        self.step(|play, _| play.bring_back());
        self.context.refocus();
    }

    fn awaits_dismissal(&self) -> bool {
        self.stage() == Some(Stage::RoundOver)
    }

    /// Words that are being typed, edited or checked are not thrown away for it.
    fn take_file(&mut self, file: PathBuf) {
        let shell = self.context.shell();
        if matches!(shell.get_dialog(), DialogName::None | DialogName::Topics | DialogName::AddList) {
            shell.invoke_show(DialogName::AddList);
            self.import.act(|import| import.take_file(file));
        }
    }
}
