//! Binds hangman's form.

mod dialogs;
mod findings;
mod import;
mod round;
mod table;
mod topics;

use std::path::PathBuf;
use std::rc::Rc;
use std::time::Duration;

use slint::{ComponentHandle, Timer, TimerMode};

use self::dialogs::replace_dialog;
use self::import::ImportForm;
use self::round::RoundView;
use self::table::{Loaded, Table};
pub use self::topics::Topics;
use crate::gui::binding::{Binding, Form, GameForm, Handle, action};
use crate::gui::context::Context;
use crate::gui::models::{Rows, index, int};
use crate::gui::storage::Storage;
use crate::gui::ui::{self, AppWindow, Hangman, HangmanDialog, WordLists};
use crate::gui::{files, practice};
use crate::rules::Game;
use crate::rules::hangman::{Change, Dice, Effects, Entry, Play, Stage};
use crate::rules::lists::Topic;
use crate::rules::results::Uid;
use crate::rules::shelf::Prize;
use crate::store::{self, Access, Database, Fault, KeptList};
use crate::words;

/// How long to wait before asking again for a list in a file that is locked.
const RETRY_AFTER: Duration = Duration::from_secs(1);

/// How the store is getting on with the words that the table wants.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Reading {
    Idle,
    Asked,
    /// Another program has the file.
    Locked,
    Closed,
}

pub struct HangmanForm {
    context: Rc<Context>,
    handle: Handle<Self>,
    table: Table,
    reading: Reading,
    retry: Timer,
    /// The word that could be brought back when the form was last saved.
    on_offer: Option<Uid>,
    /// The kept list that is being edited, exported, renamed or removed.
    managed: Option<KeptList>,
    own_rows: Rows<ui::Topic>,
    built_in_rows: Rows<ui::Topic>,
    round_view: RoundView,
    import: Rc<Binding<ImportForm>>,
}

impl HangmanForm {
    pub fn connect(context: Rc<Context>, handle: Handle<Self>) -> Self {
        let global = context.ui.global::<Hangman>();
        global.on_guess(action!(handle, |form, typed| form.turn(|play, _| play.guess(&typed))));
        global.on_is_character(|text| {
            text.chars().all(|key| !key.is_control() && !('\u{f700}'..='\u{f8ff}').contains(&key))
        });
        global.on_hint(action!(handle, |form| form.turn(Play::hint)));
        global.on_own_word(action!(handle, |form, typed| form.own_word(&typed)));
        global.on_choose_rules(action!(handle, |form, rules| form.table.choose_rules(rules.into())));
        global.on_open_topics(action!(handle, |form| {
            form.read_practice();
            form.change_lists(Access::Read, |_| Ok(()));
        }));
        global.on_choose_topic(action!(handle, |form, place| {
            if let Some(topic) = form.table.topics.offered().into_iter().nth(index(place)) {
                form.choose_topic(topic);
            }
        }));
        global.on_go_on(action!(handle, |form, repeat| form.table.step(|play, dice| play.go_on(repeat, dice))));
        global.invoke_close_dialog();
        Self::connect_lists(&context.ui.global(), &handle);

        let on_kept = action!(handle, |form, id| form.choose_topic(Topic::Kept(id)));
        Self {
            table: Table::new(Rc::clone(&context)),
            reading: Reading::Idle,
            retry: Timer::default(),
            on_offer: None,
            managed: None,
            own_rows: Rows::shown_by(|rows| global.set_own_topics(rows)),
            built_in_rows: Rows::shown_by(|rows| global.set_built_in_topics(rows)),
            round_view: RoundView::new(&global),
            import: Binding::new(&context, |context, handle| ImportForm::connect(context, handle, on_kept)),
            context,
            handle,
        }
    }

    fn connect_lists(lists: &WordLists<'_>, handle: &Handle<Self>) {
        lists.on_manage(action!(handle, |form, place| {
            let topic = form.table.topics.offered().into_iter().nth(index(place));
            form.managed = form.table.topics.kept.iter().find(|list| topic == Some(Topic::Kept(list.id))).cloned();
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

    fn stage(&self) -> Option<Stage> {
        self.table.play().map(Play::stage)
    }

    fn turn(&mut self, turn: impl FnOnce(&mut Play, &mut Dice) -> Effects) {
        if self.stage() == Some(Stage::Guessing) {
            self.table.step(turn);
            self.context.sound(self.table.play().and_then(Play::cue));
        }
        if self.awaits_dismissal() {
            self.context.show_result(true);
        }
    }

    fn own_word(&mut self, typed: &str) {
        let form = self.context.ui.global::<Hangman>();
        match Entry::new(typed, "") {
            Ok(entry) => {
                self.table.play_own(entry);
                form.invoke_close_dialog();
            }
            Err(error) => form.invoke_refuse_word(error.into()),
        }
    }

    fn read_words(&self) {
        let wanted = self.table.wants();
        let on_answer = action!(self.handle, |form, answer: Result<Loaded, Fault>| {
            form.reading = Reading::Idle;
            if wanted.is_some() && form.table.wants() == wanted && !form.table.take_answer(answer) {
                form.reading = Reading::Locked;
                form.retry.start(TimerMode::SingleShot, RETRY_AFTER, action!(form.handle, |form| form.read_words()));
            }
        });
        self.context.storage.ask(Access::Read, self.table.question(), on_answer);
    }

    fn read_practice(&self) {
        let player = self.table.player();
        let launch = self.context.launch.hangman.clone();
        let question = move |database: &mut Database| {
            let id = database.roster()?.in_first_seat(player, Game::Hangman).map(|person| person.id);
            id.map_or(Ok(Vec::new()), |id| practice::words(database, &launch, id))
        };
        let on_answer = action!(self.handle, |form, words: Result<_, Fault>| {
            form.table.topics.practice = words.unwrap_or_default();
        });
        if !self.context.launch.kiosk {
            self.context.storage.ask(Access::Read, question, on_answer);
        }
    }

    fn choose_topic(&mut self, topic: Topic) {
        self.table.choose_topic(topic);
        self.context.ui.global::<Hangman>().invoke_close_dialog();
    }

    /// Makes a change to the kept lists, and goes on from the open dialog to the topics as they then are.
    fn change_lists(&self, access: Access, change: impl FnOnce(&Database) -> Result<(), Fault> + Send + 'static) {
        let asker = self.context.ui.global::<Hangman>().get_dialog();
        let on_answer = action!(self.handle, |form, lists: Result<Vec<KeptList>, Fault>| match lists {
            Ok(kept) => {
                form.table.topics.kept = kept;
                form.table.follow_lists();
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
    fn follow_up(&mut self) {
        if self.reading == Reading::Idle && self.table.wants().is_some() {
            self.reading = Reading::Asked;
            self.read_words();
        }
        if self.context.is_in_view(Game::Hangman) && matches!(self.stage(), Some(Stage::ListOver { .. })) {
            replace_dialog(&self.context, HangmanDialog::None, HangmanDialog::ListFinished);
        }
    }

    fn show(&self, ui: &AppWindow) {
        let form = ui.global::<Hangman>();
        let play = self.table.play();
        let chosen = self.table.topic();
        let source = play.map_or_else(|| chosen.clone(), |play| play.source().topic());
        let offered = self.table.topics.offered();
        let shown = |(place, topic)| self.table.topics.shown(place, topic, &chosen);
        let (built_in, own): (Vec<_>, _) = offered.iter().enumerate().partition(|it| matches!(it.1, Topic::BuiltIn(_)));
        form.set_topic(shown((offered.iter().position(|topic| *topic == chosen).unwrap_or(0), &chosen)));
        form.set_source(shown((0, &source)));
        self.own_rows.set(own.into_iter().map(shown));
        self.built_in_rows.set(built_in.into_iter().map(shown));
        ui.global::<WordLists>().set_managed(self.managed.as_ref().map(|it| (&it.name).into()).unwrap_or_default());
        let rules = play.map_or_else(|| self.table.rules(), Play::rules);
        form.set_rules(rules.into());
        form.set_can_bring_back(play.is_some_and(Play::can_bring_back));
        form.set_missed_words(if let Some(Stage::ListOver { missed }) = self.stage() { int(missed) } else { 0 });
        form.set_list_is_locked(play.is_none() && self.reading == Reading::Locked);
        self.round_view.show(&self.context, play, rules);
    }

    fn save(&mut self, storage: &Storage) {
        let on_offer = self.table.play().and_then(Play::on_offer);
        if let Some(word) = std::mem::replace(&mut self.on_offer, on_offer).filter(|&word| Some(word) != on_offer) {
            storage.stage(store::Change::Hangman(Change::LeftForGood(word)));
        }
    }
}

impl GameForm for HangmanForm {
    fn enter(&mut self) {
        self.table.follow_language();
    }

    fn close(&mut self) {
        self.table.put_away();
        self.reading = Reading::Closed;
    }

    fn follow_teacher(&mut self) {
        self.table.follow_teacher();
    }

    fn follow_seats(&mut self) {
        self.table.follow_seats();
    }

    fn awaits_dismissal(&self) -> bool {
        self.stage() == Some(Stage::RoundOver)
    }

    fn new_game(&mut self) {
        self.table.step(Play::next_word);
        self.context.refocus();
    }

    fn go_for(&mut self, prize: &Prize) {
        if let Prize::Topic(topic) = prize {
            self.choose_topic(topic.clone());
        }
    }

    /// Words that are being typed, edited or checked are not thrown away for it.
    fn take_file(&mut self, file: PathBuf) {
        let form = self.context.ui.global::<Hangman>();
        if matches!(form.get_dialog(), HangmanDialog::None | HangmanDialog::Topics | HangmanDialog::AddList) {
            form.invoke_show(HangmanDialog::AddList);
            self.import.act(|import| import.take_file(file));
        }
    }

    fn bring_back(&mut self) {
        self.table.step(|play, _| play.bring_back());
        self.context.refocus();
    }
}
