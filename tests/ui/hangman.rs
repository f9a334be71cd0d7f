//! Hangman's form.

use parlour::internals::rules::Game;

use crate::rig::{App, on_word, seeded};

fn figures(app: &App) -> (String, u32, u32) {
    (app.name("word").replace("Word: ", ""), app.number("guesses-left"), app.number("score"))
}

#[test]
fn letters_are_typed_or_pressed_and_called_correct_or_incorrect() {
    let app = App::start(on_word("happy"));
    assert_eq!(figures(&app), ("*****".into(), 10, 0));
    app.type_text("P");
    assert_eq!(app.name("status"), "P is correct! Pick another letter. blank,blank,p,p,blank.");
    app.click("letter-z");
    app.says("status", "Z is incorrect");
    assert_eq!(
        (figures(&app), app.enabled(&["letter-p", "letter-z", "letter-a"])),
        (("**pp*".into(), 8, 1), vec!["letter-a"])
    );
    app.says("drawing", ": 1");
}

#[test]
fn a_repeat_or_a_digit_costs_nothing_and_status_says_why() {
    let app = App::start(on_word("happy"));
    app.click("letter-z letter-z");
    app.says("status", "tried Z already");
    app.type_text("1");
    app.says("status", "not a letter");
    assert_eq!(figures(&app), ("*****".into(), 9, 1));
}

#[test]
fn a_round_ends_with_the_word_and_the_score_and_the_next_follows() {
    for (typed, message) in [
        ("bcdefghapy", "You found it: happy\nScore: 6 misses"),
        ("bcdefgijkl", "The word was: happy\nScore: 10 misses"),
    ] {
        let app = App::start(on_word("happy"));
        app.type_text(typed);
        app.type_text("q");
        app.says("dialog", message);
        app.keys("Enter");
        assert_eq!((figures(&app), app.focused().as_str()), (("*****".into(), 10, 0), "letter-box"));
        app.says("clue", "wool");
    }
}

#[test]
fn the_rules_are_chosen_on_the_form() {
    let app = App::start(on_word("happy"));
    app.click("rules menu-ten-misses");
    app.type_text("pz");
    assert_eq!(figures(&app), ("**pp*".into(), 9, 1));
    app.click("rules menu-until-solved");
    app.says("status", "new rules start with the next word");
    assert_eq!(figures(&app), ("**pp*".into(), 9, 1));
    app.click("new-game");
    app.says("guesses-left", "∞");
}

#[test]
fn a_secret_word_is_typed_unseen_and_a_long_one_eases_the_rules() {
    let app = App::start(seeded(Game::Hangman));
    app.click("own-word");
    app.type_text("42\n");
    app.says("dialog-error", "no letters");
    app.fill("secret-word", "Marie-Thérèse d'Ogny");
    assert!(app.controls().iter().all(|control| !control.value.contains("Marie")));
    app.keys("Enter");
    app.says("status", "Ten misses");
    app.type_text("e");
    assert_eq!(figures(&app), ("****e-**é*è*e *'****".into(), 10, 0));
}

#[test]
fn the_arrows_reach_the_letters_and_typing_still_works_there() {
    let app = App::start(on_word("nab"));
    app.keys("Down Down Right Right Right Right Enter Down Right");
    assert_eq!((figures(&app).0.as_str(), app.focused().as_str()), ("n**", "letter-b"));
    app.type_text("a");
    assert_eq!(figures(&app).0, "na*");
}

#[test]
fn another_alphabet_brings_its_own_keys() {
    let app = App::start(on_word("Ёжик"));
    app.click("letter-е letter-ж");
    assert_eq!((figures(&app).0.as_str(), app.has("letter-a")), ("Ёж**", false));
}

#[test]
fn a_hint_reveals_a_letter_and_new_game_draws_the_next_word() {
    let app = App::start(seeded(Game::Hangman));
    let clue = app.name("clue");
    app.click("hint");
    assert!(figures(&app).0 != "*****" && app.number("score") == 0);
    app.click("new-game");
    assert_ne!(app.name("clue"), clue);
}

#[test]
fn the_built_in_words_follow_the_language() {
    let app = App::start(seeded(Game::Hangman));
    app.click("topic topic-sea");
    app.says("topic", "The sea");
    app.keys("alt+o l s");
    assert_eq!((app.name("topic").as_str(), app.has("letter-ñ")), ("Tema: Animales", true));
}

#[test]
fn a_topic_keeps_the_focus_when_the_window_is_resized() {
    let app = App::start(on_word("happy"));
    app.click("topic");
    app.keys("Tab");
    assert_eq!(app.focused(), "topic-first-words");
    for (width, height) in [(900, 600), (480, 800)] {
        app.resize(width, height);
        assert_eq!(app.focused(), "topic-first-words");
    }
}

#[test]
fn the_snowman_and_the_help_agree_with_the_rules() {
    for (rules, help) in [("g", "right or wrong"), ("m", "ten end the round"), ("s", "as long as you need")] {
        let app = App::start(on_word("happy"));
        app.keys(&format!("alt+g r {rules} F1"));
        app.says("dialog", help);
        app.keys("Esc h a z");
        assert_eq!(app.number("drawing"), 1);
        app.keys("p y");
        app.says("drawing", "saved");
    }
}

#[test]
fn a_round_with_no_miss_is_called_perfect() {
    let app = App::start(on_word("happy"));
    app.type_text("hapy");
    assert_eq!(app.name("dialog"), "You found it: happy\nPerfect! Score: 0 misses.");
}
