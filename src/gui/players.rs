//! The players' names in each game.

use std::collections::BTreeMap;

use slint::{ComponentHandle, ModelRc, VecModel};

use super::context::Context;
use super::ui::Players;
use crate::rules::Game;
use crate::rules::players::{Seat, tidy_name};
use crate::rules::records::{Player, is_stock_name};
use crate::store::{Access, Database};

const KEY: &str = "names";

type Names = BTreeMap<Game, [String; 2]>;

fn names(context: &Context, game: Game) -> [String; 2] {
    context.storage.get::<Names>(KEY).and_then(|mut names| names.remove(&game)).unwrap_or_default()
}

/// Empty where the seat has its default one.
pub fn name(context: &Context, game: Game, seat: Seat) -> String {
    std::mem::take(&mut names(context, game)[seat.index()])
}

pub fn person(context: &Context, game: Game, seat: Seat) -> Player {
    Player::Person(name(context, game, seat))
}

pub fn show(context: &Context, game: Game) {
    let players = context.ui.global::<Players>();
    players.set_names(ModelRc::from(names(context, game).map(Into::into)));
}

pub fn set_name(context: &Context, game: Game, seat: Seat, typed: &str) {
    let name = tidy_name(typed);
    change(context, move |names| names.entry(game).or_default()[seat.index()].clone_from(&name));
}

/// Adds `name` to those that the records know, and offers them all. A kiosk knows nobody.
pub fn offer_known(context: &Context, name: String) {
    let ui = context.ui.as_weak();
    let access = if name.is_empty() { Access::Read } else { Access::Write };
    let question = move |database: &mut Database| {
        if access == Access::Write {
            database.add_player(&name)?;
        }
        database.players()
    };
    if !context.launch.kiosk {
        context.storage.ask(access, question, move |known| {
            let Some((ui, known)) = ui.upgrade().zip(known.ok()) else { return };
            let known = known.into_iter().filter(|player| !is_stock_name(&player.1)).map(|player| player.1.into());
            ui.global::<Players>().set_known(ModelRc::new(known.collect::<VecModel<_>>()));
        });
    }
}

/// Follows a change in the records, so that the next game does not bring the old name back.
pub fn replace_name(context: &Context, old: &str, new: &str) {
    let (old, new) = (old.to_owned(), tidy_name(new));
    context.ui.global::<Players>().invoke_replaced((&old).into(), (&new).into());
    change(context, move |names| {
        names.values_mut().flatten().filter(|name| **name == old).for_each(|name| name.clone_from(&new));
    });
}

fn change(context: &Context, edit: impl Fn(&mut Names) + Send + Sync + 'static) {
    context.storage.amend(KEY, edit);
    context.storage.commit();
    if let Some(game) = context.game.get() {
        show(context, game);
    }
}

pub const fn seat(number: i32) -> Seat {
    if number == 0 { Seat::First } else { Seat::Second }
}
