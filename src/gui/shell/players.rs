//! Binds the chooser, and the names and faces that the screens show for the seats.

use std::rc::Rc;

use slint::{ComponentHandle, SharedString};

use crate::gui::binding::{Form, Handle, action};
use crate::gui::context::Context;
use crate::gui::events::Event;
use crate::gui::models::{Rows, index, people, seat};
use crate::gui::squares;
use crate::gui::ui::{self, AppWindow, DialogName, Players};
use crate::rules::Game;
use crate::rules::players::{Face, Person, Player, PlayerId, Seat, tidy_name};
use crate::rules::room::Arrival;
use crate::store::{Access, Database};

/// What is being typed or picked for a seat. It is nobody's until it is finished.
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
    /// The screen that the drafts were made on.
    screen: Option<Game>,
    drafts: [Draft; 2],
    /// What each seat likes to wear while it has no name, for this run only.
    liked_faces: [Face; 2],
    /// Whoever is asked whether the prizes that were won under no name are theirs.
    claimant: Option<PlayerId>,
    seated: Rows<ui::Person>,
    known: Rows<ui::Person>,
}

impl PlayersForm {
    pub fn connect(context: Rc<Context>, handle: &Handle<Self>) -> Self {
        let global = context.ui.global::<Players>();
        global.on_typed(action!(handle, |form, place, name: SharedString| form.type_name(form.seat_at(place), &name)));
        global.on_picked(action!(handle, |form, place, known| form.pick(form.seat_at(place), index(known))));
        global.on_picked_face(action!(handle, |form, place, face| {
            form.drafts[form.seat_at(place).index()].face = u8::try_from(face).ok().map(Face);
        }));
        global.on_finish_names(action!(handle, |form| form.finish_names()));
        global.on_claim_prizes(action!(handle, |form| form.claim_prizes()));
        global.on_read_again(action!(handle, |form| form.context.post(Event::FileChanged)));
        Self {
            handle: handle.clone(),
            screen: None,
            drafts: Default::default(),
            liked_faces: [Face(0), Face(1)],
            claimant: None,
            seated: Rows::shown_by(|rows| global.set_seated(rows)),
            known: Rows::shown_by(|rows| global.set_known(rows)),
            context,
        }
    }

    /// The seat that the screen shows in that place.
    fn seat_at(&self, place: i32) -> Seat {
        self.context.room().seats_shown(self.screen)[seat(place).index()]
    }

    fn type_name(&mut self, seat: Seat, typed: &str) {
        let draft = &mut self.drafts[seat.index()];
        draft.name = Some(tidy_name(typed));
        draft.is_on_the_form = self.context.shell().get_dialog() != DialogName::Names;
    }

    /// Each name that has been typed chooses its player, or makes one.
    fn finish_names(&mut self) {
        let faces = self.faces();
        let drafts = std::mem::take(&mut self.drafts);
        for (seat, Draft { name, is_on_the_form, mut face }) in Seat::BOTH.into_iter().zip(drafts) {
            if let Some(name) = name {
                let was_nameless = self.context.room().seats()[seat.index()] == Player::Nameless;
                let is_known = self.context.room().roster().find(&name).is_some();
                let player = self.context.find_or_add(&name);
                let is_new = !is_known && player != Player::Nameless;
                self.sit(Arrival { seat, player, is_new, screen: self.screen, keeps_the_board: is_on_the_form });
                if is_new && was_nameless {
                    face = Some(faces[seat.index()]);
                }
                if is_new && seat == Seat::First && !is_on_the_form && self.context.may().claim_prizes {
                    self.offer_prizes(player);
                }
            }
            if let Some(face) = face {
                self.give_face(seat, face);
            }
        }
    }

    /// `known` is a place among those that the chooser offers.
    fn pick(&mut self, seat: Seat, known: usize) {
        let seat = if self.needs_a_player() { Seat::First } else { seat };
        self.drafts[seat.index()] = Draft::default();
        let picked = self.context.room().roster().named().nth(known).map(|person| Player::Named(person.id));
        if let Some(player) = picked {
            self.sit(Arrival { seat, player, is_new: false, screen: self.screen, keeps_the_board: false });
        }
    }

    fn sit(&self, arrival: Arrival) {
        self.context.room_mut().sit(arrival, self.context.may());
        self.context.post(Event::Seats);
    }

    fn give_face(&mut self, seat: Seat, face: Face) {
        let seated = self.context.room().seats()[seat.index()];
        match seated.id() {
            Some(id) => self.context.room_mut().set_face(id, face),
            None => self.liked_faces[seat.index()] = face,
        }
    }

    /// A seat with no name wears a face that no player has, while there is one.
    fn faces(&self) -> [Face; 2] {
        let room = self.context.room();
        let own = [0, 1].map(|seat| {
            let person = room.seats()[seat].id().and_then(|id| room.roster().get(id));
            let is_named = self.drafts[seat].name.as_ref().map_or(person.is_some(), |name| !name.is_empty());
            if is_named { self.drafts[seat].face.or(person.map(|person| person.face)) } else { None }
        });
        let spare = |seat: usize, beside| {
            let picked = self.drafts[seat].face.filter(|&face| Some(face) != beside);
            picked.unwrap_or_else(|| room.roster().rarest_face(self.liked_faces[seat], beside))
        };
        let first = own[0].unwrap_or_else(|| spare(0, own[1]));
        [first, own[1].unwrap_or_else(|| spare(1, Some(first)))]
    }

    fn offer_prizes(&self, player: Player) {
        let question = |database: &mut Database| database.shelf(Player::Nameless);
        self.handle.try_asking(Access::Read, question, move |form, shelf| {
            if shelf.is_ok_and(|shelf| !shelf.won().is_empty()) && !form.context.shell().get_has_dialog() {
                form.claimant = player.id();
                form.context.shell().invoke_show(DialogName::ClaimPrizes);
            }
        });
    }

    fn claim_prizes(&self) {
        let Some(player) = self.claimant else { return };
        let claim = move |database: &mut Database| database.claim_prizes(player);
        self.handle.ask(Access::Write, claim, |form, ()| {
            form.context.replace_dialog(DialogName::ClaimPrizes, DialogName::None);
            form.context.post(Event::FileChanged);
        });
    }

    fn needs_a_player(&self) -> bool {
        let room = self.context.room();
        !self.context.may().play_nameless && room.player() == Player::Nameless && room.roster().named().next().is_some()
    }

    /// The next child must not play under the last one's name.
    fn ask_who_is_playing(&mut self) {
        self.drafts = Default::default();
        self.context.close_result();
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
            Event::Lock(_) | Event::LeftAlone if !self.context.may().play_nameless => self.ask_who_is_playing(),
            _ => {}
        }
    }

    fn show(&self, ui: &AppWindow) {
        let room = self.context.room();
        let faces = self.faces();
        self.context.shell().set_needs_a_player(self.needs_a_player());
        let in_seat = |seat: Seat| {
            let known = room.seats()[seat.index()].id().and_then(|id| room.roster().get(id));
            let name = self.drafts[seat.index()].name.as_ref().or(known.map(|person| &person.name));
            (name.map_or("", String::as_str), faces[seat.index()])
        };
        self.seated.set(people(room.seats_shown(self.screen).map(in_seat)));
        ui.global::<Players>().set_photo(room.photo().map_or(0, squares::number_of));
        self.known.set(people(room.roster().named().map(Person::looks)));
        if let Some(claimant) = self.claimant.and_then(|id| room.roster().get(id)) {
            ui.global::<Players>().set_claimant(people([claimant.looks()]).remove(0));
        }
    }
}
