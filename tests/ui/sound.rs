//! Which sound goes with what. `real_window.rs` listens to a real sound server.

use parlour::internals::rules::Cue::{Draw, Move, Refused, Right, Win, Wrong};
use parlour::internals::rules::Game;

use crate::rig::{App, on_board, on_word, seeded};

#[test]
fn each_game_sounds_its_moves_refusals_and_endings() {
    for (launch, keys, sounds) in [
        (seeded(Game::Guess), "Enter Enter 1 Enter 8 Enter 2 Enter 8 Enter", &[Refused, Wrong, Right, Right, Win][..]),
        (on_board("123456078"), "Right Left Left", &[Refused, Move, Win]),
        (on_word("aha"), "z z a h", &[Wrong, Refused, Right, Win]),
        (
            seeded(Game::TicTacToe),
            "1 1 2 3 5 4 6 8 7 9",
            &[Move, Refused, Move, Move, Move, Move, Move, Move, Move, Draw],
        ),
    ] {
        let app = App::start(launch);
        app.keys(keys);
        assert_eq!(app.sounds(), sounds);
    }
}

#[test]
fn the_options_menu_turns_it_off_and_that_is_remembered() {
    let app = App::start(seeded(Game::TicTacToe));
    app.keys("1 alt+o s 2");
    assert_eq!(app.sounds(), [Move]);
    let app = app.restart(seeded(Game::TicTacToe));
    app.keys("1 alt+o");
    assert_eq!((app.sounds().len(), app.control("menu-sound").checked), (0, false));
}
