//! Binds the Records form.

use std::rc::Rc;

use slint::{ComponentHandle, SharedString};

use crate::gui::binding::{Form, Handle, action};
use crate::gui::context::Context;
use crate::gui::events::Event;
use crate::gui::models::{Rows, clock, index, int, mirror, people};
use crate::gui::practice;
use crate::gui::ui::{self, AppWindow, DialogName, RecentGame, RecentResult, Records, Rivalry, SolveLine};
use crate::rules::Game;
use crate::rules::players::{Person, Player, PlayerId};
use crate::rules::records::{Played, SolveFigures, Summary, Tally};
use crate::rules::results::{Level, Verdict};
use crate::store::{Access, Database, Fault, Renamed};

mirror!(@one Verdict, RecentResult: Won, Drawn, Lost);

/// What the form shows, as the store gave it.
#[derive(Default)]
struct Page {
    player: Option<PlayerId>,
    is_teachers: bool,
    summary: Summary,
    to_practise: Vec<String>,
}

pub struct RecordsForm {
    context: Rc<Context>,
    handle: Handle<Self>,
    game: Game,
    /// The page is theirs once it has been read, unless they have been deleted.
    wanted: Option<PlayerId>,
    page: Page,
    /// The player whose name the chosen one was to be given.
    namesake: Option<Person>,
    rivalries: Rows<Rivalry>,
    solves: Rows<SolveLine>,
    recent: Rows<RecentGame>,
    people: Rows<ui::Person>,
    mergeable: Rows<ui::Person>,
    to_practise: Rows<SharedString>,
}

impl RecordsForm {
    pub fn connect(context: Rc<Context>, handle: &Handle<Self>) -> Self {
        let global = context.ui.global::<Records>();
        global.on_open(action!(handle, |form| form.open()));
        global.on_choose_player(action!(handle, |form, place| {
            let chosen = form.context.room().roster().people.get(index(place)).map(|person| person.id);
            form.open_page(chosen);
        }));
        global.on_choose_namesake(action!(handle, |form, place| form.choose_namesake(index(place))));
        global.on_choose_game(action!(handle, |form, place| {
            form.game = form.context.launch.games.get(index(place)).copied().unwrap_or(form.game);
            form.wanted = form.page.player;
            form.load();
        }));
        global.on_rename(action!(handle, |form, name| {
            form.change_player(move |database, id| database.rename_player(id, &name));
        }));
        global.on_merge(action!(handle, |form| if let Some(Person { id: other, .. }) = form.namesake {
            form.change_player(move |database, id| database.merge_players(id, other).map(|()| Renamed::Done));
        }));
        global.on_delete(action!(handle, |form| {
            form.change_player(|database, id| database.delete_players(&[id]).map(|()| Renamed::Done));
        }));
        Self {
            rivalries: Rows::shown_by(|rows| global.set_rivalries(rows)),
            solves: Rows::shown_by(|rows| global.set_solves(rows)),
            recent: Rows::shown_by(|rows| global.set_recent(rows)),
            people: Rows::shown_by(|rows| global.set_people(rows)),
            to_practise: Rows::shown_by(|rows| global.set_to_practise(rows)),
            mergeable: Rows::shown_by(|rows| global.set_mergeable(rows)),
            game: context.launch.games[0],
            page: Page::default(),
            wanted: None,
            namesake: None,
            context,
            handle: handle.clone(),
        }
    }

    /// Opens on the game that is being played, and on the player in the first seat.
    fn open(&mut self) {
        self.game = self.context.now().game.unwrap_or(self.game);
        self.page = Page::default();
        self.wanted = self.context.room().player().id();
        self.context.shell().invoke_show(DialogName::Records);
        self.context.post(Event::FileChanged);
    }

    fn open_page(&mut self, player: Option<PlayerId>) {
        self.context.shell().invoke_show(DialogName::Records);
        self.wanted = player;
        self.load();
    }

    fn choose_namesake(&mut self, place: usize) {
        let chosen = self.context.room().roster().all_but_robots().nth(place).cloned();
        self.namesake = chosen.filter(|person| Some(person.id) != self.page.player);
        let next = if self.namesake.is_some() { DialogName::MergePlayers } else { DialogName::Records };
        self.context.shell().invoke_show(next);
    }

    /// The chosen player's place among all.
    fn place(&self) -> Option<usize> {
        self.context.room().roster().people.iter().position(|person| Some(person.id) == self.page.player)
    }

    /// The wanted player or, failing them, whoever has played the first seat with no name.
    fn player_to_show(&self) -> Option<PlayerId> {
        let room = self.context.room();
        let own = room.roster().in_first_seat(self.wanted.map_or(Player::Nameless, Player::Named), self.game);
        own.or(room.roster().people.first()).map(|person| person.id)
    }

    fn load(&self) {
        let player = self.player_to_show();
        let game = self.game;
        let launch = self.context.launch.hangman.clone();
        let question = move |database: &mut Database| {
            let Some(id) = player else { return Ok(Page::default()) };
            let words = if game == Game::Hangman { practice::words(database, &launch, id)? } else { Vec::new() };
            let to_practise = words.iter().map(|word| word.entry.word().to_owned()).collect();
            let is_teachers = database.membership()?.is_some_and(|membership| membership.is_teachers_pupil(id.0));
            Ok(Page { player, is_teachers, summary: database.summary(id, game)?, to_practise })
        };
        self.handle.ask(Access::Read, question, |form, page| form.page = page);
    }

    /// Renames, merges or deletes the chosen player.
    fn change_player(&self, change: impl FnOnce(&mut Database, PlayerId) -> Result<Renamed, Fault> + Send + 'static) {
        let Some(id) = self.page.player else { return };
        let asker = self.context.shell().get_dialog();
        let change = move |database: &mut Database| change(database, id);
        self.handle.ask(Access::Write, change, move |form, changed| match changed {
            Renamed::Done => {
                form.context.replace_dialog(asker, DialogName::Records);
                form.wanted = Some(id);
                form.context.post(Event::FileChanged);
            }
            Renamed::Taken(other) => {
                form.namesake = Some(other);
                form.context.replace_dialog(asker, DialogName::MergePlayers);
            }
        });
    }

    fn rivalry(&self, opponent: PlayerId, Tally { won, drawn, lost }: Tally) -> Rivalry {
        let name = self.context.room().roster().get(opponent).map(|person| (&person.name).into());
        Rivalry { opponent: name.unwrap_or_default(), won: int(won), drawn: int(drawn), lost: int(lost) }
    }
}

impl Form for RecordsForm {
    fn hear(&mut self, event: &Event) {
        match *event {
            Event::FileRead if !matches!(self.context.shell().get_dialog(), DialogName::None | DialogName::Names) => {
                self.load();
            }
            Event::PupilsPageWanted(pupil) => {
                if self.context.launch.games.contains(&Game::Hangman) {
                    self.game = Game::Hangman;
                }
                self.open_page(Some(pupil));
            }
            _ => {}
        }
    }

    fn show(&self, ui: &AppWindow) {
        let form = ui.global::<Records>();
        let summary = &self.page.summary;
        let room = self.context.room();
        let chosen = self.page.player.and_then(|id| room.roster().get(id));
        form.set_player(chosen.map(|person| (&person.name).into()).unwrap_or_default());
        form.set_namesake(self.namesake.as_ref().map(|person| (&person.name).into()).unwrap_or_default());
        form.set_can_be_changed(chosen.is_some_and(|person| !person.is_a_robot()) && !self.page.is_teachers);
        form.set_chosen(int(self.place().unwrap_or(0)));
        self.people.set(people(room.roster().people.iter().map(Person::looks)));
        self.mergeable.set(people(room.roster().all_but_robots().map(Person::looks)));
        self.to_practise.set(self.page.to_practise.iter().map(Into::into));
        form.set_game(int(self.context.launch.games.iter().position(|&game| game == self.game).unwrap_or(0)));
        form.set_played(int(summary.unassisted.played() + summary.assisted.played()));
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
