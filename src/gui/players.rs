//! Who sits in each seat, and the chooser that says so.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use slint::ComponentHandle;

use super::binding::{Shared, action};
use super::context::Context;
use super::models::{Rows, int};
use super::ui::{self, AppWindow, Players};
use crate::rules::players::{Face, Person, Player, PlayerId, Roster, Seat, Seats, is_stock_name, tidy_name};
use crate::rules::{Game, register};
use crate::store::{Access, Change, Database, Fault};

const KEY: &str = "seats";

pub struct Seating {
    roster: RefCell<Roster>,
    /// Goes up with each change that this window makes to the roster, so that an older answer does not undo it.
    edition: Cell<u32>,
    /// What is being typed for each seat of the screen that is up. It is nobody until it is finished.
    drafts: RefCell<[Option<String>; 2]>,
    /// The same for a face that has been picked.
    face_drafts: Cell<[Option<Face>; 2]>,
    /// For seats with no name, and for this run only.
    spare_faces: Cell<[Face; 2]>,
    seated: Rows<ui::Person>,
    known: Rows<ui::Person>,
}

impl Seating {
    pub fn new(roster: Roster, ui: &AppWindow) -> Self {
        let global = ui.global::<Players>();
        Self {
            roster: RefCell::new(roster),
            edition: Cell::new(0),
            drafts: RefCell::default(),
            face_drafts: Cell::default(),
            spare_faces: Cell::new([Face(0), Face(1)]),
            seated: Rows::shown_by(|rows| global.set_seated(rows)),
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
    let people = Seat::BOTH.map(|seat| seated(context, screen, seat));
    let faces = Face::for_seats(people.each_ref().map(|it| it.as_ref().map(|it| it.face)), seating.spare_faces.get());
    let in_seat = |seat: usize| {
        let name = seating.drafts.borrow()[seat].clone().or_else(|| Some(people[seat].as_ref()?.name.clone()));
        shown(&name.unwrap_or_default(), seating.face_drafts.get()[seat].unwrap_or(faces[seat]))
    };
    seating.seated.set([0, 1].map(in_seat));
    seating.known.set(seating.roster.borrow().named().map(|person| shown(&person.name, person.face)));
}

pub fn shown(name: &str, face: Face) -> ui::Person {
    ui::Person { name: name.into(), face: (face.0 % Face::COUNT).into() }
}

pub fn pick_face(context: &Context, seat: Seat, place: usize) {
    let mut drafts = context.seating.face_drafts.get();
    drafts[seat.index()] = u8::try_from(place).ok().map(Face);
    context.seating.face_drafts.set(drafts);
    show(context);
}

fn give_face(context: &Context, seat: Seat, face: Face) {
    if let Some(person) = seated(context, context.game.get(), seat) {
        context.seating.roster.borrow_mut().set_face(person.id, face);
        context.seating.edition.update(|edition| edition + 1);
        context.storage.stage(Change::Face(person.id, face));
        context.storage.commit();
    } else {
        let mut faces = context.seating.spare_faces.get();
        faces[seat.index()] = face;
        context.seating.spare_faces.set(faces);
    }
    show(context);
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
    for (seat, draft) in Seat::BOTH.into_iter().zip(context.seating.face_drafts.take()) {
        if let Some(face) = draft {
            give_face(context, seat, face);
        }
    }
}

/// `place` is among those that the chooser offers.
pub fn pick(context: &Context, seat: Seat, place: usize) {
    context.seating.drafts.borrow_mut()[seat.index()] = None;
    context.seating.face_drafts.take();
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

pub fn add_register(context: &Context, text: &str) {
    let form = context.ui.global::<Players>();
    let count = || context.seating.roster.borrow().people.len();
    match register::read(text) {
        Ok(names) => {
            let before = count();
            let listed = names.iter().filter_map(|name| find_or_add(context, name)).count();
            context.storage.commit();
            show(context);
            form.invoke_added(int(count() - before), int(listed - (count() - before)));
        }
        Err(register::SeveralNames(line)) => form.invoke_refuse_line(int(line)),
    }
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
