//! Binds the Records form.

use std::rc::Rc;

use slint::{ComponentHandle, SharedString};

use super::binding::{Binding, Form, Handle, action};
use super::class::ClassForm;
use super::context::Context;
use super::models::{Rows, clock, index, int, mirror, stepped};
use super::ui::{AppWindow, RecentGame, RecentResult, Records, Rivalry, ShellDialog, SolveLine};
use super::{files, players};
use crate::rules::Game;
use crate::rules::players::{Seat, tidy_name};
use crate::rules::puzzle::Level;
use crate::rules::records::{Played, PlayerId, SolveFigures, Summary, Tally, Verdict};
use crate::store::{Access, Database, Fault};

mirror!(Verdict, RecentResult: Won, Drawn, Lost);

/// What the form shows, as the store gave it.
#[derive(Default)]
struct Page {
    players: Vec<(PlayerId, String)>,
    chosen: usize,
    summary: Summary,
}

pub struct RecordsForm {
    context: Rc<Context>,
    handle: Handle<Self>,
    game: Game,
    page: Page,
    _class: Rc<Binding<ClassForm>>,
    rivalries: Rows<Rivalry>,
    solves: Rows<SolveLine>,
    recent: Rows<RecentGame>,
}

impl RecordsForm {
    pub fn connect(context: Rc<Context>, handle: Handle<Self>) -> Self {
        let global = context.ui.global::<Records>();
        global.on_step_player(action!(handle, |form, by| {
            form.page.chosen = stepped(form.page.chosen, by, form.page.players.len());
            form.load(form.name());
        }));
        global.on_choose_game(action!(handle, |form, place| {
            form.game = form.context.launch.games.get(index(place)).copied().unwrap_or(form.game);
            form.load(form.name());
        }));
        global.on_rename(action!(handle, |form, name| form.change_player(Some(name.into()))));
        global.on_delete(action!(handle, |form| form.change_player(None)));
        global.on_save_csv(action!(handle, |form| files::export(
            &form.context,
            "parlour-records",
            Database::records_csv
        )));
        let game = context.launch.games[0];
        Self {
            rivalries: Rows::shown_by(|rows| global.set_rivalries(rows)),
            solves: Rows::shown_by(|rows| global.set_solves(rows)),
            recent: Rows::shown_by(|rows| global.set_recent(rows)),
            _class: Binding::new(&context, ClassForm::connect),
            context,
            handle,
            game,
            page: Page::default(),
        }
    }

    /// Opens on the game that is being played, and on its first player.
    pub fn open(&mut self, game: Option<Game>) {
        self.game = game.unwrap_or(self.game);
        self.context.shell().invoke_show(ShellDialog::Records);
        let player = players::person(&self.context, self.game, Seat::First);
        self.load(player.filed_name(self.game, Seat::First).to_owned());
    }

    fn name(&self) -> String {
        self.page.players.get(self.page.chosen).map(|player| player.1.clone()).unwrap_or_default()
    }

    /// Shows the player called `name`, or the first if there is none.
    fn load(&self, name: String) {
        let game = self.game;
        let question = move |database: &mut Database| {
            let players = database.players()?;
            let chosen = players.iter().position(|player| player.1 == name).unwrap_or(0);
            let summary = players.get(chosen).map(|player| database.summary(player.0, game)).transpose()?;
            Ok(Page { players, chosen, summary: summary.unwrap_or_default() })
        };
        let on_answer = action!(self.handle, |form, page: Result<Page, Fault>| match page {
            Ok(page) => form.page = page,
            Err(fault) => form.context.show_error(fault),
        });
        self.context.storage.ask(Access::Read, question, on_answer);
    }

    /// Renames the chosen player, or deletes them.
    fn change_player(&self, new_name: Option<String>) {
        let Some((id, old_name)) = self.page.players.get(self.page.chosen).cloned() else { return };
        let asker = self.context.shell().get_dialog();
        let question = move |database: &mut Database| match new_name {
            Some(name) => database.rename_player(id, &name).map(|()| tidy_name(&name)),
            None => database.delete_player(id).map(|()| String::new()),
        };
        let on_answer = action!(self.handle, |form, changed: Result<String, Fault>| match changed {
            Ok(name) => {
                players::replace_name(&form.context, &old_name, &name);
                form.context.replace_dialog(asker, ShellDialog::Records);
                form.load(name);
            }
            Err(fault) => form.context.show_error(fault),
        });
        self.context.storage.ask(Access::Write, question, on_answer);
    }

    fn rivalry(&self, opponent: PlayerId, Tally { won, drawn, lost }: Tally) -> Rivalry {
        let name = self.page.players.iter().find(|player| player.0 == opponent).map(|player| (&player.1).into());
        Rivalry { opponent: name.unwrap_or_default(), won: int(won), drawn: int(drawn), lost: int(lost) }
    }
}

impl Form for RecordsForm {
    fn show(&self, ui: &AppWindow) {
        let (form, summary) = (ui.global::<Records>(), &self.page.summary);
        form.set_player(self.name().into());
        form.set_players(int(self.page.players.len()));
        form.set_game(int(self.context.launch.games.iter().position(|&game| game == self.game).unwrap_or(0)));
        form.set_played(int(summary.unassisted.played()));
        form.set_won(int(summary.unassisted.won));
        form.set_streak(int(summary.streak));
        form.set_best_streak(int(summary.best_streak));
        form.set_assisted(int(summary.assisted.played()));
        let rivalries = summary.head_to_head.iter().map(|(&opponent, &tally)| self.rivalry(opponent, tally));
        let solves = summary.solves.iter().map(|(&(side, level), &figures)| solve_line(side, level, figures));
        self.rivalries.set(rivalries);
        self.solves.set(solves);
        self.recent.set(summary.recent.iter().map(recent_game));
    }
}

fn solve_line(side: u8, level: Level, figures: SolveFigures) -> SolveLine {
    let unknown = || (SharedString::from("–"), SharedString::from("–"));
    let (best_over_par, mean_over_par) = figures
        .over_par
        .best_and_mean()
        .map_or_else(unknown, |(best, mean)| (slint::format!("{best:+}"), slint::format!("{mean:+.1}")));
    let (best_time, mean_time) = figures
        .seconds
        .best_and_mean()
        .map_or_else(unknown, |(best, mean)| (clock(best).into(), clock(mean.round() as i64).into()));
    SolveLine { side: side.into(), level: level as i32, best_over_par, mean_over_par, best_time, mean_time }
}

fn recent_game(game: &Played) -> RecentGame {
    RecentGame { result: game.verdict.into(), assisted: game.assisted, merit: game.merit() }
}
