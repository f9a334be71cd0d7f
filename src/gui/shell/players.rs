//! Binds the chooser, and the names and faces that the screens show for their seats.

use std::rc::Rc;

use slint::{ComponentHandle, SharedString};

use crate::gui::binding::{Form, Handle, action};
use crate::gui::context::Context;
use crate::gui::models::{Rows, index, int, person, seat};
use crate::gui::ui::{self, AppWindow, Players, ShellDialog};
use crate::rules::players::{Face, Player, PlayerId, Seat, tidy_name};
use crate::rules::room::Room;
use crate::store::{Access, Database, Fault};

/// What is being typed or picked for a seat of the screen that is up. It is nobody's until it is finished.
#[derive(Default)]
struct Draft {
    name: Option<String>,
    /// The name is in a box beside the board, and not in the chooser.
    is_on_the_form: bool,
    face: Option<Face>,
}

pub struct PlayersForm {
    context: Rc<Context>,
    handle: Handle<Self>,
    /// Has the games follow the room.
    seats_changed: Box<dyn Fn(&Context)>,
    drafts: [Draft; 2],
    /// For seats with no name, and for this run only.
    spare_faces: [Face; 2],
    seated: Rows<ui::Person>,
    known: Rows<ui::Person>,
    trophies: Rows<i32>,
}

impl PlayersForm {
    pub fn connect(context: Rc<Context>, handle: Handle<Self>, seats_changed: impl Fn(&Context) + 'static) -> Self {
        let global = context.ui.global::<Players>();
        global.on_typed(action!(handle, |form, number, name: SharedString| form.type_name(seat(number), &name)));
        global.on_picked(action!(handle, |form, number, place| form.pick(seat(number), index(place))));
        global.on_picked_face(action!(handle, |form, number, face| {
            form.drafts[seat(number).index()].face = u8::try_from(face).ok().map(Face);
        }));
        global.on_finish_names(action!(handle, |form| form.finish_names()));
        global.on_read_again(action!(handle, |form| form.read_again(|| ())));
        Self {
            seats_changed: Box::new(seats_changed),
            drafts: Default::default(),
            spare_faces: [Face(0), Face(1)],
            seated: Rows::shown_by(|rows| global.set_seated(rows)),
            known: Rows::shown_by(|rows| global.set_known(rows)),
            trophies: Rows::shown_by(|rows| global.set_trophies(rows)),
            context,
            handle,
        }
    }

    fn type_name(&mut self, seat: Seat, typed: &str) {
        let draft = &mut self.drafts[seat.index()];
        draft.name = Some(tidy_name(typed));
        draft.is_on_the_form = self.context.shell().get_dialog() != ShellDialog::Names;
    }

    /// Each name that has been typed chooses its player, or makes one.
    pub fn finish_names(&mut self) {
        let drafts = std::mem::take(&mut self.drafts);
        for (seat, draft) in Seat::BOTH.into_iter().zip(drafts) {
            if let Some(name) = &draft.name {
                let player = self.find_or_add(name);
                self.sit(seat, player, draft.is_on_the_form);
            }
            if let Some(face) = draft.face {
                self.give_face(seat, face);
            }
        }
    }

    /// `place` is among those that the chooser offers.
    fn pick(&mut self, seat: Seat, place: usize) {
        self.drafts[seat.index()] = Draft::default();
        let picked = self.context.storage.room().roster().named().nth(place).map(|person| person.id);
        if let Some(id) = picked {
            self.sit(seat, Player::Named(id), false);
        }
    }

    fn sit(&self, seat: Seat, player: Player, is_at_the_board: bool) {
        let screen = self.context.game.get();
        self.context.storage.change_room(|room| {
            if is_at_the_board { room.sit_at_the_board(seat, player) } else { room.sit(screen, seat, player) }
        });
        self.follow_room();
    }

    fn give_face(&mut self, seat: Seat, face: Face) {
        let player = self.context.storage.room().chosen(self.context.game.get(), seat);
        match player.id() {
            Some(id) => self.context.storage.change_room(|room| [room.set_face(id, face)]),
            None => self.spare_faces[seat.index()] = face,
        }
    }

    pub fn find_or_add(&self, name: &str) -> Player {
        let unused = PlayerId(rand::random_range(1 << 32..i64::MAX));
        self.context.storage.change_room(|room| room.add(name, unused));
        let known = self.context.storage.room().roster().find(name).map(|person| person.id);
        known.map_or(Player::Nameless, Player::Named)
    }

    /// Takes in what Records or another window has done, and `then` goes on.
    pub fn read_again(&self, then: impl FnOnce() + 'static) {
        if self.context.launch.kiosk {
            return then();
        }
        let take_in = action!(self.handle, |form, stored: Result<Room, Fault>| if let Ok(stored) = stored {
            form.context.storage.take_in(stored);
            form.follow_room();
        });
        self.context.storage.read_room(move |stored| {
            take_in(stored);
            then();
        });
    }

    /// The next child must not play under the last one's name.
    pub fn ask_who_is_playing(&mut self) {
        self.drafts = Default::default();
        self.context.storage.change_room(Room::empty_seats);
        self.follow_room();
        self.context.shell().invoke_show(ShellDialog::Names);
    }

    fn follow_room(&self) {
        (self.seats_changed)(&self.context);
        self.count_trophies();
    }

    /// The home screen's cards show what its player has earned.
    pub fn count_trophies(&self) {
        self.trophies.set([]);
        if self.context.game.get().is_some() || self.context.launch.kiosk {
            return;
        }
        let games = self.context.launch.games.clone();
        let player = self.context.storage.room().chosen(None, Seat::First);
        let question = move |database: &mut Database| {
            games.iter().map(|&game| Ok(int(database.own_summary(player, game)?.trophies()))).collect()
        };
        let on_answer =
            action!(self.handle, |form, counts: Result<Vec<i32>, Fault>| form.trophies.set(counts.unwrap_or_default()));
        self.context.storage.ask(Access::Read, question, on_answer);
    }
}

impl Form for PlayersForm {
    fn show(&self, _: &AppWindow) {
        let room = self.context.storage.room();
        let people = Seat::BOTH.map(|seat| room.person(self.context.game.get(), seat));
        let faces = Face::for_seats(people.map(|person| person.map(|person| person.face)), self.spare_faces);
        let in_seat = |seat: usize| {
            let draft = &self.drafts[seat];
            let name = draft.name.as_deref().or(people[seat].map(|person| person.name.as_str()));
            person(name.unwrap_or_default(), draft.face.unwrap_or(faces[seat]))
        };
        self.seated.set([0, 1].map(in_seat));
        self.known.set(room.roster().named().map(|known| person(&known.name, known.face)));
    }
}
