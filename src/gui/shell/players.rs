//! Binds the chooser, and the names and faces that the screens show for their seats.

use std::rc::Rc;

use slint::{ComponentHandle, SharedString};

use crate::gui::binding::{Form, Handle, action};
use crate::gui::context::Context;
use crate::gui::events::Event;
use crate::gui::models::{Rows, index, person, seat};
use crate::gui::ui::{self, AppWindow, Players, ShellDialog};
use crate::rules::Game;
use crate::rules::players::{Face, Player, Seat, tidy_name};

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
    /// The screen that the drafts are for.
    screen: Option<Game>,
    drafts: [Draft; 2],
    /// For seats with no name, and for this run only.
    spare_faces: [Face; 2],
    seated: Rows<ui::Person>,
    known: Rows<ui::Person>,
}

impl PlayersForm {
    pub fn connect(context: Rc<Context>, handle: &Handle<Self>) -> Self {
        let global = context.ui.global::<Players>();
        global.on_typed(action!(handle, |form, number, name: SharedString| form.type_name(seat(number), &name)));
        global.on_picked(action!(handle, |form, number, place| form.pick(seat(number), index(place))));
        global.on_picked_face(action!(handle, |form, number, face| {
            form.drafts[seat(number).index()].face = u8::try_from(face).ok().map(Face);
        }));
        global.on_finish_names(action!(handle, |form| form.finish_names()));
        global.on_read_again(action!(handle, |form| form.context.post(Event::FileChanged)));
        Self {
            screen: None,
            drafts: Default::default(),
            spare_faces: [Face(0), Face(1)],
            seated: Rows::shown_by(|rows| global.set_seated(rows)),
            known: Rows::shown_by(|rows| global.set_known(rows)),
            context,
        }
    }

    fn type_name(&mut self, seat: Seat, typed: &str) {
        let draft = &mut self.drafts[seat.index()];
        draft.name = Some(tidy_name(typed));
        draft.is_on_the_form = self.context.shell().get_dialog() != ShellDialog::Names;
    }

    /// Each name that has been typed chooses its player, or makes one.
    fn finish_names(&mut self) {
        let drafts = std::mem::take(&mut self.drafts);
        for (seat, draft) in Seat::BOTH.into_iter().zip(drafts) {
            if let Some(name) = &draft.name {
                let player = self.context.find_or_add(name);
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
        let picked = self.context.room().roster().named().nth(place).map(|person| person.id);
        if let Some(id) = picked {
            self.sit(seat, Player::Named(id), false);
        }
    }

    fn sit(&self, seat: Seat, player: Player, is_at_the_board: bool) {
        let mut room = self.context.room_mut();
        if is_at_the_board {
            room.sit_at_the_board(seat, player)
        } else {
            room.take_seat(self.screen, seat, player)
        }
        self.context.post(Event::Seats);
    }

    fn in_seat(&self, seat: Seat) -> Player {
        let room = self.context.room();
        match self.screen {
            Some(game) if game.is_for_two() => room.pair(game)[seat.index()],
            screen => room.chosen(screen, seat),
        }
    }

    fn give_face(&mut self, seat: Seat, face: Face) {
        match self.in_seat(seat).id() {
            Some(id) => self.context.room_mut().set_face(id, face),
            None => self.spare_faces[seat.index()] = face,
        }
    }

    /// The next child must not play under the last one's name.
    fn ask_who_is_playing(&mut self) {
        self.drafts = Default::default();
        self.context.room_mut().empty_seats();
        self.context.post(Event::Seats);
        self.context.ui.global::<Players>().invoke_ask_for_all();
    }
}

impl Form for PlayersForm {
    fn hear(&mut self, event: &Event) {
        match *event {
            Event::Loaded => self.drafts = Default::default(),
            Event::Screen(screen) => {
                self.finish_names();
                self.screen = screen;
            }
            Event::Closing => self.finish_names(),
            Event::Lock(_) if !self.context.may().play_nameless => self.ask_who_is_playing(),
            _ => {}
        }
    }

    fn show(&self, _: &AppWindow) {
        let room = self.context.room();
        let people = Seat::BOTH.map(|seat| room.roster().get(self.in_seat(seat).id()?));
        let names = [0, 1].map(|seat| {
            let known = people[seat].map_or("", |person| person.name.as_str());
            self.drafts[seat].name.as_deref().unwrap_or(known)
        });
        let own_face = |seat: usize| {
            let face = self.drafts[seat].face.or(people[seat].map(|person| person.face));
            face.filter(|_| !names[seat].is_empty())
        };
        let spare_face = |seat: usize| self.drafts[seat].face.unwrap_or(self.spare_faces[seat]);
        let faces = Face::for_seats([0, 1].map(own_face), [0, 1].map(spare_face));
        self.seated.set([0, 1].map(|seat| person(names[seat], faces[seat])));
        self.known.set(room.roster().named().map(|known| person(&known.name, known.face)));
    }
}
