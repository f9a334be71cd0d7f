//! Binds hangman's form.

mod findings;
mod import;
mod round;
mod topics;

use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use slint::{ComponentHandle, Timer, TimerMode};

use self::import::ImportForm;
use self::round::RoundView;
use self::topics::{Topic, Topics};
use crate::gui::binding::{Binding, Form, GameForm, Handle, action};
use crate::gui::context::Context;
use crate::gui::models::{Rows, index, int};
use crate::gui::storage::Storage;
use crate::gui::ui::{self, AppWindow, Hangman, HangmanDialog, WordLists};
use crate::gui::{files, players, practice, pupil_mode};
use crate::rules::Game;
use crate::rules::hangman::{Entry, Owner, Play, Progress, Rules, Stage, WordList};
use crate::rules::lists::{ListId, Source};
use crate::rules::players::Seat;
use crate::store::{Access, Change, Database, Fault, KeptList};
use crate::words;

const SETTINGS_KEY: &str = "hangman.settings";
/// How long to wait before asking again for a list in a file that is locked.
const RETRY_AFTER: Duration = Duration::from_secs(1);

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Settings {
    rules: Rules,
    topic: String,
}

fn seated(context: &Context) -> Owner {
    players::seated(context, Some(Game::Hangman), Seat::First).map(|person| person.id)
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
    /// The kept list that is being edited, exported, renamed or removed.
    managed: Option<KeptList>,
    /// The chosen list cannot be read until another program lets go of the file.
    is_locked: bool,
    retry: Timer,
    own_rows: Rows<ui::Topic>,
    built_in_rows: Rows<ui::Topic>,
    round_view: RoundView,
    import: Rc<Binding<ImportForm>>,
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
        global.on_open_topics(action!(handle, |form| {
            form.read_practice();
            form.change_lists(Access::Read, |_| Ok(()));
        }));
        global.on_choose_topic(action!(handle, |form, place| {
            if let Some(topic) = form.topics.offered().get(index(place)) {
                form.choose_topic(topic);
            }
        }));
        global.on_go_on(action!(handle, |form, repeat_missed| form.play.go_on(repeat_missed)));
        global.invoke_close_dialog();
        Self::connect_lists(&context.ui.global(), &handle);

        let (launch, language) = (context.launch.hangman.clone(), context.language.get());
        let stored: Settings = context.storage.get(SETTINGS_KEY).unwrap_or_default();
        let (rules, word) = (launch.rules.unwrap_or(stored.rules), launch.word.clone());
        let topics = Topics::new(launch, language, &stored.topic);
        let mut play = Play::new(rules, seated(&context), topics.source(), context.random(), rand::make_rng());
        if let Some(entry) = word {
            play.play_own(entry, language, false);
        }
        let on_kept = action!(handle, |form, id| form.choose_topic(&Topic::Kept(id)));
        let mut form = Self {
            play,
            topics,
            managed: None,
            is_locked: false,
            retry: Timer::default(),
            own_rows: Rows::shown_by(|rows| global.set_own_topics(rows)),
            built_in_rows: Rows::shown_by(|rows| global.set_built_in_topics(rows)),
            round_view: RoundView::new(&global),
            import: Binding::new(&context, |context, handle| ImportForm::connect(context, handle, on_kept)),
            context,
            handle,
        };
        form.read_progress();
        form.take_up(form.topics.current.clone(), Play::use_list);
        form
    }

    fn connect_lists(lists: &WordLists<'_>, handle: &Handle<Self>) {
        lists.on_manage(action!(handle, |form, place| {
            let topic = form.topics.offered().into_iter().nth(index(place));
            form.managed = form.topics.kept.iter().find(|list| topic == Some(Topic::Kept(list.id))).cloned();
        }));
        lists.on_edit(action!(handle, |form| if let Some(list) = &form.managed {
            form.import.act(|import| import.edit(list));
        }));
        lists.on_save_csv(action!(handle, |form| if let Some(KeptList { id, ref name, .. }) = form.managed {
            files::export_csv(&form.context, name, move |it| {
                Ok(it.list(id)?.as_ref().map(words::to_csv).unwrap_or_default())
            });
        }));
        lists.on_rename(action!(handle, |form, name| if let Some(KeptList { id, .. }) = form.managed {
            form.change_lists(Access::Write, move |database| database.rename_list(id, &name));
        }));
        lists.on_remove(action!(handle, |form| if let Some(KeptList { id, .. }) = form.managed {
            form.change_lists(Access::Write, move |database| database.remove_list(id));
        }));
    }

    fn turn(&mut self, turn: impl FnOnce(&mut Play)) {
        turn(&mut self.play);
        self.context.sound(self.play.cue());
        self.context.end_game(self.play.take_finish());
    }

    fn own_word(&mut self, typed: &str) {
        let form = self.context.ui.global::<Hangman>();
        match Entry::new(typed, "") {
            Ok(entry) => {
                self.play.play_own(entry, self.topics.language, true);
                form.invoke_close_dialog();
            }
            Err(error) => form.invoke_refuse_word(error.into()),
        }
    }

    /// It is read afresh for each player who sits down, since they may have played in another window.
    fn read_progress(&mut self) {
        if self.context.launch.kiosk || !self.context.resumes(Game::Hangman) {
            return self.play.take_progress(None);
        }
        let (owner, is_known) = (self.play.owner(), self.play.knows_player());
        let question = move |it: &mut Database| (!(is_known && it.is_behind)).then(|| it.progress(owner)).transpose();
        let on_answer = action!(self.handle, |form, stored: Result<Option<Progress>, Fault>| {
            if form.play.owner() == owner {
                form.play.take_progress(stored.ok().flatten());
            }
        });
        self.stage_changes();
        self.context.storage.ask(Access::Read, question, on_answer);
    }

    fn read_practice(&mut self) {
        let (owner, launch) = (self.play.owner(), self.context.launch.hangman.clone());
        let question = move |it: &mut Database| {
            let player = it.roster()?.in_first_seat(owner, Game::Hangman).map(|person| person.id);
            player.map_or(Ok(Vec::new()), |player| practice::words(it, &launch, player))
        };
        let on_answer =
            action!(self.handle, |form, words: Result<_, Fault>| form.topics.practice = words.unwrap_or_default());
        if !self.context.launch.kiosk {
            self.context.storage.ask(Access::Read, question, on_answer);
        }
    }

    fn stored_topic(&self) -> String {
        self.context.storage.get::<Settings>(SETTINGS_KEY).unwrap_or_default().topic
    }

    fn stage_changes(&mut self) {
        for change in self.play.take_changes() {
            self.context.storage.stage(Change::Hangman(change));
        }
    }

    fn choose_topic(&mut self, topic: &Topic) {
        if *topic == Topic::Practice {
            self.play.practise(self.topics.practice.clone());
        } else {
            self.take_up(topic.clone(), Play::choose_list);
        }
        // In pupil mode the stored topic is the teacher's.
        if !matches!(topic, Topic::File | Topic::Practice) && !pupil_mode::is_on(&self.context) {
            let id = topic.id();
            self.context.storage.amend(SETTINGS_KEY, move |it: &mut Settings| it.topic.clone_from(&id));
        }
        self.context.ui.global::<Hangman>().invoke_close_dialog();
    }

    fn take_up(&mut self, topic: Topic, use_list: fn(&mut Play, Source, Option<Arc<WordList>>)) {
        self.topics.current = topic;
        self.is_locked = false;
        use_list(&mut self.play, self.topics.source(), self.topics.words());
        self.read_list();
    }

    fn read_list(&mut self) {
        let Topic::Kept(id) = self.topics.current else { return };
        let on_answer = action!(self.handle, |form, read| form.take_list(id, read));
        self.context.storage.ask(Access::Read, move |database| Ok((database.lists()?, database.list(id)?)), on_answer);
    }

    fn take_list(&mut self, id: ListId, read: Result<(Vec<KeptList>, Option<WordList>), Fault>) {
        if self.topics.current != Topic::Kept(id) {
            return;
        }
        self.is_locked = matches!(read, Err(Fault::Busy));
        if self.is_locked {
            return self.retry.start(TimerMode::SingleShot, RETRY_AFTER, action!(self.handle, |form| form.read_list()));
        }
        let list;
        (self.topics.kept, list) = read.unwrap_or_default();
        match list.filter(|list| !list.entries().is_empty()) {
            Some(list) => self.play.use_list(self.topics.source(), Some(Arc::new(list))),
            None => self.take_up(self.topics.fallback(), Play::use_list),
        }
    }

    /// Makes a change to the kept lists, and goes on from the open dialog to the topics as they then are.
    fn change_lists(&self, access: Access, change: impl FnOnce(&Database) -> Result<(), Fault> + Send + 'static) {
        let asker = self.context.ui.global::<Hangman>().get_dialog();
        let on_answer = action!(self.handle, |form, lists: Result<Vec<KeptList>, Fault>| match lists {
            Ok(kept) => {
                form.topics.kept = kept;
                if !form.topics.all().contains(&form.topics.current) {
                    form.take_up(form.topics.fallback(), Play::choose_list);
                }
                if asker != HangmanDialog::Topics {
                    replace_dialog(&form.context, asker, HangmanDialog::Topics);
                }
            }
            Err(fault) if access == Access::Write => form.context.show_error(fault),
            Err(_) => {}
        });
        self.context.storage.ask(access, move |database| change(database).and_then(|()| database.lists()), on_answer);
    }
}

impl Form for HangmanForm {
    /// A round may turn out to be over, or a list played through, once the store has answered.
    fn follow_up(&mut self) {
        match self.play.stage() {
            _ if !self.context.is_in_view(Game::Hangman) => {}
            Stage::ListOver { .. } => replace_dialog(&self.context, HangmanDialog::None, HangmanDialog::ListFinished),
            Stage::RoundOver => self.context.shell().set_shows_result(true),
            Stage::Waiting | Stage::Guessing => {}
        }
    }

    fn show(&self, ui: &AppWindow) {
        let form = ui.global::<Hangman>();
        let chosen = if self.play.is_practising() { &Topic::Practice } else { &self.topics.current };
        let offered = self.topics.offered();
        let shown = |(place, topic)| self.topics.shown(place, topic, chosen);
        let (built_in, own): (Vec<_>, _) = offered.iter().enumerate().partition(|it| matches!(it.1, Topic::BuiltIn(_)));
        form.set_topic(shown((offered.iter().position(|topic| topic == chosen).unwrap_or(0), chosen)));
        self.own_rows.set(own.into_iter().map(shown));
        self.built_in_rows.set(built_in.into_iter().map(shown));
        ui.global::<WordLists>().set_managed(self.managed.as_ref().map(|it| (&it.name).into()).unwrap_or_default());
        form.set_rules(self.play.rules().into());
        form.set_can_bring_back(self.play.can_bring_back());
        form.set_missed_words(if let Stage::ListOver { missed } = self.play.stage() { int(missed) } else { 0 });
        form.set_list_is_locked(self.is_locked);
        self.round_view.show(&self.context, &self.play);
    }

    fn save(&mut self, storage: &Storage) {
        if let Some(left) = self.play.take_finish() {
            storage.record(left);
        }
        self.stage_changes();
    }
}

impl GameForm for HangmanForm {
    /// The built-in words follow the language, and so do the owner's if any has one.
    fn enter(&mut self) {
        let language = self.context.language.get();
        if std::mem::replace(&mut self.topics.language, language) != language
            && (matches!(self.topics.current, Topic::BuiltIn(_))
                || !self.context.launch.hangman.list_languages.is_empty())
        {
            let stored = self.stored_topic();
            let has_own = !self.context.launch.hangman.list_languages.is_empty();
            self.take_up(
                if has_own { self.topics.first(&stored) } else { self.topics.stored(&stored) },
                Play::use_list,
            );
        }
    }

    fn follow_seats(&mut self) {
        let owner = seated(&self.context);
        if owner != self.play.owner() {
            self.play.choose_player(owner);
            self.topics.practice.clear();
            if pupil_mode::is_on(&self.context) {
                self.take_up(self.topics.first(&self.stored_topic()), Play::use_list);
            }
            self.read_progress();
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
}
