//! Binds the Records form.

use std::path::PathBuf;
use std::rc::Rc;

use slint::{ComponentHandle, SharedString};

use super::binding::{Binding, Form, Handle, action};
use super::class::ClassForm;
use super::context::Context;
use super::models::{Rows, clock, index, int, mirror, stepped};
use super::ui::{self, AppWindow, RecentGame, RecentResult, Records, Rivalry, ShellDialog, SolveLine};
use super::{files, players, practice, pupil_mode};
use crate::platform::Purpose;
use crate::rules::Game;
use crate::rules::players::{Person, PlayerId, Roster, Seat};
use crate::rules::records::{Played, SolveFigures, Summary, Tally};
use crate::rules::results::{Level, Verdict};
use crate::store::{Access, Added, Database, Fault, Import, Renamed};

mirror!(@one Verdict, RecentResult: Won, Drawn, Lost);

/// What the form shows, as the store gave it.
#[derive(Default)]
struct Page {
    roster: Roster,
    chosen: usize,
    summary: Summary,
    to_practise: Vec<String>,
}

pub struct RecordsForm {
    context: Rc<Context>,
    handle: Handle<Self>,
    game: Game,
    page: Page,
    /// The player whose name the chosen one was to be given.
    namesake: Option<Person>,
    _class: Rc<Binding<ClassForm>>,
    rivalries: Rows<Rivalry>,
    solves: Rows<SolveLine>,
    recent: Rows<RecentGame>,
    people: Rows<ui::Person>,
    to_practise: Rows<SharedString>,
}

impl RecordsForm {
    pub fn connect(context: Rc<Context>, handle: Handle<Self>) -> Self {
        let global = context.ui.global::<Records>();
        global.on_step_player(action!(handle, |form, by| {
            form.page.chosen = stepped(form.page.chosen, by, form.page.roster.people.len());
            form.load(form.chosen_id());
        }));
        global.on_choose_player(action!(handle, |form, place| {
            if let Some(person) = form.page.roster.people.get(index(place)) {
                form.open_page(person.id);
            }
        }));
        global.on_choose_namesake(action!(handle, |form, place| {
            form.namesake = form.page.roster.people.get(index(place)).cloned();
            form.context.shell().invoke_show(ShellDialog::MergePlayers);
        }));
        global.on_import(action!(handle, |form| {
            files::choose(&form.context, Purpose::Records, action!(form.handle, |form, path| form.import(path)));
        }));
        global.on_choose_game(action!(handle, |form, place| {
            form.game = form.context.launch.games.get(index(place)).copied().unwrap_or(form.game);
            form.load(form.chosen_id());
        }));
        global.on_rename(action!(handle, |form, name| {
            form.change_player(move |database, id| database.rename_player(id, &name));
        }));
        global.on_merge(action!(handle, |form| if let Some(Person { id: other, .. }) = form.namesake {
            form.change_player(move |database, id| database.merge_players(id, other).map(|()| Renamed::Done));
        }));
        global.on_delete(action!(handle, |form| {
            form.change_player(|database, id| database.delete_player(id).map(|()| Renamed::Done));
        }));
        global.on_save_csv(action!(handle, |form| {
            files::export_csv(&form.context, "parlour-records", Database::records_csv);
        }));
        let (game, open_page) = (context.launch.games[0], action!(handle, |form, pupil| form.open_page(pupil)));
        Self {
            rivalries: Rows::shown_by(|rows| global.set_rivalries(rows)),
            solves: Rows::shown_by(|rows| global.set_solves(rows)),
            recent: Rows::shown_by(|rows| global.set_recent(rows)),
            people: Rows::shown_by(|rows| global.set_people(rows)),
            to_practise: Rows::shown_by(|rows| global.set_to_practise(rows)),
            _class: Binding::new(&context, |context, handle| ClassForm::connect(context, handle, open_page)),
            context,
            handle,
            game,
            page: Page::default(),
            namesake: None,
        }
    }

    /// Opens on the game that is being played, and on the player in the first seat.
    pub fn open(&mut self, screen: Option<Game>) {
        self.game = screen.unwrap_or(self.game);
        self.page = Page::default();
        self.context.shell().invoke_show(ShellDialog::Records);
        self.load(players::seated(&self.context, screen, Seat::First).map(|person| person.id));
    }

    fn open_page(&self, player: PlayerId) {
        self.context.shell().invoke_show(ShellDialog::Records);
        self.load(Some(player));
    }

    fn import(&self, file: PathBuf) {
        let tried = file.clone();
        let question = move |database: &mut Database| match Import::read(&file) {
            Ok(import) => database.import(&import).map(Ok),
            Err(fault) => Ok(Err(fault)),
        };
        let on_answer = action!(self.handle, |form, imported: Result<Result<Added, Fault>, Fault>| match imported {
            Ok(Ok(Added { players, results, rounds })) => {
                form.context.ui.global::<Records>().invoke_imported(int(players), int(results), int(rounds));
                players::read_again(&form.context);
                form.load(form.chosen_id());
            }
            Ok(Err(fault)) => files::ask_for_path(&form.context, &tried, fault.into()),
            Err(fault) => form.context.show_error(fault),
        });
        self.context.storage.ask(Access::Write, question, on_answer);
    }

    fn chosen(&self) -> Option<&Person> {
        self.page.roster.people.get(self.page.chosen)
    }

    fn chosen_id(&self) -> Option<PlayerId> {
        self.chosen().map(|person| person.id)
    }

    /// Shows that player or, failing them, whoever has played the first seat with no name.
    fn load(&self, wanted: Option<PlayerId>) {
        let (game, launch) = (self.game, self.context.launch.hangman.clone());
        let is_own_only = pupil_mode::is_on(&self.context);
        let question = move |database: &mut Database| {
            let roster = database.roster()?;
            let wanted = roster.in_first_seat(wanted, game);
            let found = roster.people.iter().position(|person| Some(person) == wanted);
            let chosen = found.unwrap_or(if is_own_only { usize::MAX } else { 0 });
            let Some(id) = roster.people.get(chosen).map(|person| person.id) else { return Ok(Page::default()) };
            let words = practice::words(database, &launch, id)?;
            let to_practise = words.iter().map(|word| word.entry.word().to_owned()).collect();
            Ok(Page { roster, chosen, summary: database.summary(id, game)?, to_practise })
        };
        let on_answer = action!(self.handle, |form, page: Result<Page, Fault>| match page {
            Ok(page) => form.page = page,
            Err(fault) => form.context.show_error(fault),
        });
        self.context.storage.ask(Access::Read, question, on_answer);
    }

    /// Renames, merges or deletes the chosen player.
    fn change_player(&self, change: impl FnOnce(&mut Database, PlayerId) -> Result<Renamed, Fault> + Send + 'static) {
        let (Some(id), asker) = (self.chosen_id(), self.context.shell().get_dialog()) else { return };
        let on_answer = action!(self.handle, |form, changed: Result<Renamed, Fault>| match changed {
            Ok(Renamed::Done) => {
                players::read_again(&form.context);
                form.context.replace_dialog(asker, ShellDialog::Records);
                form.load(Some(id));
            }
            Ok(Renamed::Taken(other)) => {
                form.namesake = Some(other);
                form.context.replace_dialog(asker, ShellDialog::MergePlayers);
            }
            Err(fault) => form.context.show_error(fault),
        });
        self.context.storage.ask(Access::Write, move |database| change(database, id), on_answer);
    }

    fn rivalry(&self, opponent: PlayerId, Tally { won, drawn, lost }: Tally) -> Rivalry {
        let name = self.page.roster.get(opponent).map(|person| (&person.name).into());
        Rivalry { opponent: name.unwrap_or_default(), won: int(won), drawn: int(drawn), lost: int(lost) }
    }
}

impl Form for RecordsForm {
    fn show(&self, ui: &AppWindow) {
        let (form, summary) = (ui.global::<Records>(), &self.page.summary);
        form.set_player(self.chosen().map(|person| (&person.name).into()).unwrap_or_default());
        form.set_namesake(self.namesake.as_ref().map(|person| (&person.name).into()).unwrap_or_default());
        form.set_chosen(int(self.page.chosen));
        self.people.set(self.page.roster.people.iter().map(|person| players::shown(&person.name, person.face)));
        self.to_practise.set(self.page.to_practise.iter().map(Into::into));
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
