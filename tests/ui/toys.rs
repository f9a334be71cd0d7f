//! What makes the forms toys: artwork, faces, and what each game shows before it tells.

use image::imageops;
use parlour::internals::gui::ui::{DRAWINGS, Drawings, Faces, Guess, Hangman, Players};
use parlour::internals::launch::{Launch, UI_LANGUAGES};
use parlour::internals::rules::Game;
use parlour::internals::rules::lists::{Source, Subject};
use parlour::internals::rules::players::Face;
use parlour::internals::words;
use slint::{ComponentHandle, Model};

use crate::dialogs::Dialog;
use crate::rig::{App, on_board, on_word, seeded};

#[test]
fn every_drawing_has_a_name_of_its_own_and_is_turned_into_pixels_of_the_size_asked_for() {
    let app = App::start(Launch::default());
    assert_eq!(app.ui().global::<Faces>().get_animals().row_count(), usize::from(Face::COUNT));
    app.draw();
    for (name, _) in DRAWINGS {
        assert_eq!(DRAWINGS.iter().filter(|other| other.0 == *name).count(), 1, "{name}");
        let art = parlour::internals::gui::ui::Art { name: (*name).into(), ..Default::default() };
        let drawn = app.ui().global::<Drawings>().invoke_drawn(art, 30, 20);
        app.finish_artwork();
        assert_eq!(drawn.row_data(0).map(|image| image.size().to_array()), Some([30, 20]), "{name}");
    }
}

#[test]
fn a_scene_is_not_blank_while_it_is_drawn_for_a_new_size() {
    let app = App::start(seeded(Game::Guess));
    let floor = app.picture().get_pixel(2, 470).0;
    app.resize(801, 481);
    let stand_in = app.picture_as_it_stands().get_pixel(2, 471).0;
    assert!(floor[2] > floor[0] && (0..3).all(|at| floor[at].abs_diff(stand_in[at]) < 30), "{floor:?} {stand_in:?}");
}

#[test]
fn a_new_name_gets_a_face_and_keeps_the_one_that_it_picks() {
    let app = App::start(Launch::default());
    let face = |app: &App, seat| app.ui().global::<Players>().get_seated().row_data(seat).unwrap().face;
    app.play_as("Ann");
    app.click("player player-face-1 face-2");
    app.fill("player-name-1", "Bo\n");
    let app = app.restart(Launch::default());
    assert_eq!(face(&app, 0), 1);
    app.keys("ctrl+1");
    assert_eq!([face(&app, 0), face(&app, 1)], [1, 2]);
    app.keys("ctrl+0");
    app.play_as("Ann");
    assert_eq!(face(&app, 0), 0);
}

#[test]
fn the_status_says_when_the_goal_is_the_ring() {
    App::start(on_board("123840765")).says("status", "ring");
}

#[test]
fn the_pad_lights_what_would_win_and_the_ball_goes_back_to_its_question() {
    let app = App::start(seeded(Game::Guess));
    let lit = || (1..=10).filter(|key| app.name(&format!("pad-{key}")).contains("would win")).collect::<Vec<_>>();
    app.click("ready pad-5");
    assert_eq!((lit(), app.name("ball")), (vec![4, 5, 6], "?".into()));
    app.type_text("10");
    assert_eq!(lit(), [9, 10]);
    app.keys("Enter");
    assert_eq!(app.name("ball"), app.ui().global::<Guess>().get_number().to_string());
    app.keys("5 Enter");
    app.says("status", "Your turn, Player 2");
    assert_eq!(lit(), [0; 0]);
    app.wait(3000);
    assert_eq!(app.name("ball"), "?");
}

#[test]
fn the_snowman_melts_only_at_a_miss_and_a_loss_fills_in_the_word() {
    let app = App::start(on_word("apple"));
    app.type_text("abcdfgh");
    assert_eq!((app.number("drawing"), app.name("score").as_str()), (6, "Misses: 6"));
    app.says("status", "Pick another");
    app.type_text("i");
    app.says("status", "Too few guesses");
    let snowman = app.control("drawing").area.to_u32();
    let look = || {
        imageops::crop_imm(&app.picture(), snowman.min_x(), snowman.min_y(), snowman.width(), snowman.height())
            .to_image()
    };
    let before = look();
    app.click("hint");
    app.type_text("p");
    assert!(!app.control("hint").enabled && look() == before);
    app.type_text("l");
    app.says("status", "L is correct, but no guesses are left.");
    let shown: String = app.ui().global::<Hangman>().get_slots().iter().map(|slot| slot.text.to_string()).collect();
    assert_eq!((shown.as_str(), app.name("word").as_str()), ("apple", "Word: appl*"));
}

#[test]
fn a_round_with_a_hint_is_not_perfect() {
    let app = App::start(on_word("aa"));
    app.click("hint");
    assert!(app.name("dialog").contains("You had help") && !app.name("dialog").contains("Perfect"));
}

#[test]
fn the_robots_are_on_the_form_and_only_a_loss_to_one_has_a_lesson() {
    let app = App::start(seeded(Game::TicTacToe));
    app.keys("1 4 2 5 3");
    assert!(app.has("dialog") && !app.has("lesson"));
    app.click("dialog-ok reset robot-perfect");
    app.says("score-o", "Computer (Perfect)");
    while !app.has("dialog") {
        app.keys(&(app.cells().find('.').unwrap() + 1).to_string());
        app.wait(600);
    }
    app.says("lesson", "Next time, try row");
}

#[test]
fn a_tooltip_touches_its_control_and_never_covers_ok() {
    let app = App::start(Launch::default());
    for screen in 1..=4 {
        app.keys(&format!("ctrl+{screen}"));
        let shell = if screen == 1 { Dialog::of_shell() } else { Vec::new() };
        for dialog in [Dialog::of(Game::ALL[screen - 1]), vec![Dialog::Result], shell].concat() {
            dialog.set(&app, true);
            for control in app.controls().into_iter().filter(|it| it.interactive && app.names(&it.id).len() == 1) {
                app.hover(&control.id);
                let Some(tip) = app.controls().into_iter().find(|it| it.id == "tooltip") else { continue };
                let is_its_own = tip.name == control.description;
                assert!(!is_its_own || tip.area.inflate(1.0, 1.0).intersects(&control.area), "{}", control.id);
                assert!(!tip.area.inflate(-1.0, -1.0).intersects(&app.control("dialog-ok").area), "{}", control.id);
            }
            dialog.set(&app, false);
        }
    }
}

#[test]
fn the_sun_says_what_it_counts_and_the_keys_have_the_words_case() {
    for (word, key) in [("apple", "a"), ("Apfel", "a"), ("APFEL", "A")] {
        let app = App::start(on_word(word));
        assert_eq!(app.ui().global::<Hangman>().get_keys().row_data(0).unwrap().face, key);
        assert_eq!(app.name("guesses-left"), "Guesses left: 10");
        app.steps("rules menu-ten-misses a z");
        assert_eq!(app.name("guesses-left"), "Misses left: 9");
    }
}

#[test]
fn first_words_are_short_and_each_has_a_picture_for_its_clue() {
    for language in UI_LANGUAGES {
        let source = Source::BuiltIn { subject: Subject::FirstWords, language: language.into() };
        let list = words::built_in(language, Subject::FirstWords).unwrap();
        assert!(list.entries().len() >= 24);
        for entry in list.entries() {
            let name = words::drawing_for(&source, entry).unwrap();
            assert!(entry.word().chars().count() <= 6 && DRAWINGS.iter().any(|it| it.0 == name), "{entry:?}");
        }
    }
    let app = App::start(seeded(Game::Hangman));
    let has_picture = || !app.ui().global::<Hangman>().get_clue_picture().name.is_empty();
    app.click("topic topic-first-words");
    assert!(has_picture() && app.name("clue").len() > "Clue: ".len());
    app.click("own-word");
    app.type_text("cat\n");
    assert!(!has_picture());
}
