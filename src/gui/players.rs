//! Who sits in each seat, and the chooser that says so.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use slint::{ComponentHandle, SharedString};

use super::binding::{Shared, action};
use super::context::Context;
use super::models::Rows;
use super::ui::{AppWindow, Players};
use crate::rules::Game;
use crate::rules::players::{Person, Player, PlayerId, Roster, Seat, Seats, is_stock_name, tidy_name};
use crate::store::{Access, Change, Database, Fault};

const KEY: &str = "seats";

pub struct Seating {
    roster: RefCell<Roster>,
    /// Goes up with each change that this window makes to the roster, so that an older answer does not undo it.
    edition: Cell<u32>,
    /// What is being typed for each seat of the screen that is up. It is nobody until it is finished.
    drafts: RefCell<[Option<String>; 2]>,
    names: Rows<SharedString>,
    known: Rows<SharedString>,
}

impl Seating {
    pub fn new(roster: Roster, ui: &AppWindow) -> Self {
        let global = ui.global::<Players>();
        Self {
            roster: RefCell::new(roster),
            edition: Cell::new(0),
            drafts: RefCell::default(),
            names: Rows::shown_by(|rows| global.set_names(rows)),
            known: Rows::shown_by(|rows| global.set_known(rows)),
        }
    }

    pub fn forget_visitor(&self) {
        self.roster.take();
        self.drafts.take();
    }
}

/// None for a seat that has no name, or whose player has been deleted. No game stands for the home screen.
pub fn seated(context: &Context, screen: Option<Game>, seat: Seat) -> Option<Person> {
    let id = context.storage.get::<Seats>(KEY)?.get(screen, seat)?;
    context.seating.roster.borrow().get(id).cloned()
}

/// For a game that has just ended. That also finishes any name that is still being typed.
pub fn of_game(context: &Context, game: Game) -> [Player; 2] {
    finish_names(context);
    Seat::BOTH.map(|seat| seated(context, Some(game), seat).map(|person| person.id).into())
}

pub fn show(context: &Context) {
    let (seating, screen) = (&context.seating, context.game.get());
    let name = |seat: Seat| {
        let draft = seating.drafts.borrow()[seat.index()].clone();
        draft.or_else(|| Some(seated(context, screen, seat)?.name)).unwrap_or_default().into()
    };
    seating.names.set(Seat::BOTH.map(name));
    seating.known.set(seating.roster.borrow().named().map(|person| (&person.name).into()));
}

pub fn type_name(context: &Context, seat: Seat, typed: &str) {
    context.seating.drafts.borrow_mut()[seat.index()] = Some(tidy_name(typed));
    show(context);
}

/// Each name that has been typed chooses its player, or makes one.
pub fn finish_names(context: &Context) {
    for (seat, draft) in Seat::BOTH.into_iter().zip(context.seating.drafts.take()) {
        if let Some(name) = draft {
            take_seat(context, seat, find_or_add(context, &name));
        }
    }
}

/// `place` is among those that the chooser offers.
pub fn pick(context: &Context, seat: Seat, place: usize) {
    context.seating.drafts.borrow_mut()[seat.index()] = None;
    let picked = context.seating.roster.borrow().named().nth(place).map(|person| person.id);
    take_seat(context, seat, picked);
}

fn find_or_add(context: &Context, name: &str) -> Option<PlayerId> {
    let mut roster = context.seating.roster.borrow_mut();
    if let Some(known) = roster.find(name).filter(|known| !is_stock_name(&known.name)) {
        return Some(known.id);
    }
    let person = roster.add(PlayerId(rand::random_range(1..i64::MAX)), name)?;
    context.seating.edition.update(|edition| edition + 1);
    context.storage.stage(Change::NewPlayer(person.clone()));
    Some(person.id)
}

fn take_seat(context: &Context, seat: Seat, player: Option<PlayerId>) {
    let screen = context.game.get();
    let is_lone = screen.is_none_or(|game| game.seats().len() == 1);
    if let Some(player) = player.filter(|_| is_lone && seated(context, screen, seat).is_none()) {
        context.storage.stage(Change::FirstName(player));
    }
    context.storage.amend(KEY, move |seats: &mut Seats| seats.take(screen, seat, player));
    context.storage.commit();
    show(context);
}

/// Takes in what Records or another window has done to the players, and then has the games follow.
pub fn read_again(context: &Rc<Context>) {
    let edition = context.seating.edition.get();
    let question = |database: &mut Database| (!database.is_behind).then(|| database.roster()).transpose();
    let on_answer = action!(Shared::of(context), |context, roster: Result<Option<Roster>, Fault>| {
        if let (Ok(Some(roster)), true) = (roster, edition == context.seating.edition.get()) {
            context.seating.roster.replace(roster);
            show(context);
            context.ui.global::<Players>().invoke_seats_changed();
        }
    });
    if !context.launch.kiosk {
        context.storage.ask(Access::Read, question, on_answer);
    }
}

pub const fn seat(number: i32) -> Seat {
    if number == 0 { Seat::First } else { Seat::Second }
}
