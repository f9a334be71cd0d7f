//! What the player has earned, on the home screen's cards.

use std::rc::Rc;

use slint::ComponentHandle;

use super::binding::{Shared, action};
use super::context::Context;
use super::models::{int, listed};
use super::players;
use super::ui::Players;
use crate::rules::players::Seat;
use crate::store::{Access, Database, Fault};

pub fn show(context: &Rc<Context>) {
    context.ui.global::<Players>().set_trophies(listed([]));
    if context.game.get().is_some() || context.launch.kiosk {
        return;
    }
    let (games, player) = (context.launch.games.clone(), players::seated(context, None, Seat::First).map(|it| it.id));
    let question = move |database: &mut Database| {
        games.iter().map(|&game| Ok(int(database.own_summary(player, game)?.trophies()))).collect()
    };
    let on_answer = action!(Shared::of(context), |context, counts: Result<Vec<i32>, Fault>| {
        context.ui.global::<Players>().set_trophies(listed(counts.unwrap_or_default()));
    });
    context.storage.ask(Access::Read, question, on_answer);
}
