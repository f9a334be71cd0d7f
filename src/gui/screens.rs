//! Switches between the screens, binds each game the first time that it is opened, and passes it the shell's commands.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::rc::Rc;

use slint::{ComponentHandle, SharedString};

use super::binding::{Binding, Form, GameForm, Handle, action};
use super::context::Context;
use super::events::Event;
use super::games;
use super::models::index;
use super::ui::{Games, Overlay};
use crate::platform;
use crate::rules::Game;

pub struct ScreensForm {
    context: Rc<Context>,
    games: BTreeMap<Game, Rc<Binding<dyn GameForm>>>,
}

impl ScreensForm {
    pub fn connect(context: Rc<Context>, handle: &Handle<Self>) -> Self {
        let shell = context.shell();
        context.ui.global::<Games>().on_open(action!(handle, |form, screen| form.open(games::on_screen(screen))));
        shell.on_open_number(action!(handle, |form, number| form.open_number(index(number))));
        shell.on_new_game(action!(handle, |form| form.new_game()));
        shell.on_bring_back(action!(handle, |form| form.act_on_game(|game| game.bring_back())));
        shell.on_dismiss_result(action!(handle, |form| form.dismiss_result()));
        shell.on_file_dropped(action!(handle, |form, path: SharedString| form.take_file(path.as_str().into())));
        shell.on_toggle_full_screen(action!(handle, |form| platform::toggle_full_screen(form.context.ui.window())));
        shell.on_exit(action!(handle, |form| form.exit()));
        Self { context, games: BTreeMap::new() }
    }

    fn act_on_game(&self, action: impl FnOnce(&mut dyn GameForm)) {
        if let Some(form) = self.context.now().game.and_then(|game| self.games.get(&game)) {
            form.act(|form| action(form));
        }
    }

    fn open(&self, game: Option<Game>) {
        let is_offered = game.is_none_or(|game| self.context.launch.games.contains(&game));
        if is_offered && games::screen_of(game) != self.context.ui.global::<Games>().get_screen() {
            self.context.post(Event::Screen(game));
        }
    }

    /// A game keeps its number even where others are left out. 0 is the home screen.
    fn open_number(&self, number: usize) {
        if number <= Game::ALL.len() {
            self.open(number.checked_sub(1).map(|place| Game::ALL[place]));
        }
    }

    /// On the home screen there is no game to renew, so the first one is opened.
    fn new_game(&self) {
        match self.context.now().game {
            Some(_) => self.act_on_game(|game| game.new_game()),
            None => self.open(self.context.launch.games.first().copied()),
        }
    }

    fn dismiss_result(&self) {
        self.context.close_result();
        self.act_on_game(|game| {
            if game.awaits_dismissal() {
                game.new_game();
            }
        });
    }

    /// Each game knows which of its dialogs make way for a file that is dropped.
    fn take_file(&self, file: PathBuf) {
        let is_in_play = !self.context.shell().get_shows_result() && !self.context.now().is_asleep;
        if self.context.may().change_records && is_in_play {
            self.context.ui.global::<Overlay>().set_menu_open(false);
            self.act_on_game(|game| game.take_file(file));
        }
    }

    fn exit(&self) {
        platform::log_failure("the window cannot be closed", self.context.ui.hide());
        platform::quit_if_running();
    }
}

impl Form for ScreensForm {
    fn hear(&mut self, event: &Event) {
        match *event {
            Event::Loaded => self.games.clear(),
            Event::Screen(screen) => {
                self.context.uncover_form();
                if let Some(game) = screen {
                    self.games.entry(game).or_insert_with(|| games::bind(&self.context, game));
                }
                self.context.ui.global::<Games>().set_screen(games::screen_of(screen));
            }
            _ => {}
        }
    }
}
