//! Whatever the steps, each player's games and records are those of the model.
//!
//! The model knows a game only by how it looks. Play changes that, and a change of seat, topic or window never does.

use std::collections::BTreeMap;
use std::rc::Rc;

use parlour::internals::launch::Launch;
use parlour::internals::rules::puzzle::Size;
use parlour::internals::rules::{Game, Random};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::rig::App;
use crate::sweep;

const STEPS: usize = 150;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Thing {
    Guess,
    Puzzle,
    Word,
    Board,
    Score,
    Topic,
    Opponent,
}

const GAMES: [Thing; 4] = [Thing::Guess, Thing::Puzzle, Thing::Word, Thing::Board];

/// A thing, and whose it is.
type Key = (Thing, String);

/// The look of one that nobody has touched is empty.
#[derive(Clone, Debug, Default, PartialEq)]
struct Held {
    look: String,
    /// It tells one game from the next.
    number: usize,
}

type Things = BTreeMap<Key, Held>;

struct Window {
    app: App,
    first: &'static str,
    second: &'static str,
    /// The file as this window last read it, with its own changes.
    known: Things,
    shown: BTreeMap<Thing, (Key, Held)>,
    has_size_flag: bool,
}

impl Window {
    fn choice(&self, thing: Thing, default: &str) -> String {
        self.known.get(&(thing, self.first.into())).map_or(default, |held| &held.look).to_owned()
    }

    fn rival(&self) -> &str {
        if self.choice(Thing::Opponent, "friend") == "friend" { self.second } else { "Computer (Easy)" }
    }

    fn key(&self, thing: Thing) -> Key {
        let whose = match thing {
            Thing::Guess => format!("{},{}", self.first, self.second),
            Thing::Board | Thing::Score => format!("{},{}", self.first, self.rival()),
            Thing::Word => format!("{},{}", self.first, self.choice(Thing::Topic, "animals")),
            Thing::Puzzle | Thing::Topic | Thing::Opponent => self.first.into(),
        };
        (thing, whose)
    }

    /// Each form brings up its owner's game if that is another one now.
    fn follow_seats(&mut self) {
        for thing in GAMES.into_iter().chain([Thing::Score]) {
            let key = self.key(thing);
            if self.shown.get(&thing).is_none_or(|shown| shown.0 != key) {
                let is_ruled_out =
                    |held: &&Held| thing == Thing::Puzzle && self.has_size_flag && held.look.starts_with('3');
                let held = self.known.get(&key).filter(|held| !is_ruled_out(held)).cloned().unwrap_or_default();
                self.shown.insert(thing, (key, held));
            }
        }
    }

    fn open(&self, thing: Thing) {
        self.app.keys(&format!("ctrl+{}", thing.min(Thing::Board) as usize + 1));
    }

    fn look(&self, thing: Thing) -> String {
        let app = &self.app;
        let figures = |ids: &[&str]| ids.iter().map(|id| app.number(id).to_string()).collect::<String>();
        let (look, untouched) = match thing {
            Thing::Guess => {
                (figures(&["score-1", "score-2"]) + &app.value("computer-1") + "/" + &app.value("computer-2"), "00/")
            }
            Thing::Puzzle if app.number("moves") > 0 => {
                (format!("{} {} {}", 3 + u8::from(app.has("cell-16")), app.cells(), app.name("moves")), "")
            }
            Thing::Word if app.number("guesses-left") < 10 => (app.name("clue") + &app.name("word"), ""),
            Thing::Board => (app.cells(), "........."),
            Thing::Score => (figures(&["score-x", "score-o", "score-draws"]), "000"),
            _ => (String::new(), ""),
        };
        if look == untouched { String::new() } else { look }
    }

    fn make_a_move(&self, thing: Thing, random: &mut Random) {
        let app = &self.app;
        let cell = |wanted: fn(&str) -> bool| {
            let cells = app.controls().into_iter().filter(|it| it.id.starts_with("cell-") && wanted(&it.name));
            cells.map(|cell| cell.id).collect::<Vec<_>>()
        };
        match thing {
            Thing::Guess => app.keys(if app.control("ready").enabled { "Enter 5 Enter" } else { "5 Enter" }),
            Thing::Puzzle => {
                app.click("hint");
                app.click(&cell(|name| name.contains("hint"))[0]);
            }
            Thing::Word => app.click("hint"),
            _ => {
                app.click(cell(|name| name.starts_with("Empty")).choose(random).unwrap());
                app.wait(600);
            }
        }
    }

    /// The first columns of each row that the game on the message box makes.
    fn rows(&self, thing: Thing) -> Vec<String> {
        let first = self.first;
        let (game, second) = match thing {
            Thing::Puzzle => return vec![format!("puzzle,{first},,won")],
            Thing::Word => return vec![format!("hangman,{first},,won")],
            Thing::Guess => ("guess", self.second),
            _ => ("tictactoe", self.rival()),
        };
        let message = self.app.name("dialog");
        let verdict = |name: &str| match message.contains(&format!("{name} wins")) {
            _ if message.contains("draw") => "drawn",
            true => "won",
            false => "lost",
        };
        [(first, second), (second, first)].map(|(own, other)| format!("{game},{own},{other},{}", verdict(own))).into()
    }
}

struct Model {
    random: Random,
    folder: Rc<tempfile::TempDir>,
    first: &'static str,
    second: &'static str,
    stored: Things,
    games_begun: usize,
    records: BTreeMap<usize, Vec<String>>,
}

impl Model {
    fn new(seed: u64) -> Self {
        let app = App::start(Launch::default());
        let mut stored = Things::new();
        for name in ["Bob", "Ann"] {
            app.play_as(name);
            app.keys("ctrl+3");
            app.click("topic topic-animals home");
            stored.insert((Thing::Topic, name.into()), Held { look: "animals".into(), number: 0 });
        }
        seat_second(&app, "Cy");
        let random = Random::seed_from_u64(seed);
        Self {
            random,
            folder: app.close(),
            first: "Ann",
            second: "Cy",
            stored,
            games_begun: 0,
            records: BTreeMap::new(),
        }
    }

    fn open(&self, has_size_flag: bool) -> Window {
        let mut launch = Launch::default();
        launch.puzzle.size = has_size_flag.then_some(Size::Four);
        let app = App::start_in(Rc::clone(&self.folder), launch);
        app.keys("ctrl+1 ctrl+2 ctrl+3 ctrl+4");
        let known = self.stored.clone();
        let mut window =
            Window { app, first: self.first, second: self.second, known, shown: BTreeMap::new(), has_size_flag };
        window.follow_seats();
        window
    }

    fn keep(&mut self, window: &mut Window, key: &Key, held: &Held) {
        window.known.insert(key.clone(), held.clone());
        self.stored.insert(key.clone(), held.clone());
    }

    /// Takes in what a move has made of a thing.
    fn note(&mut self, window: &mut Window, thing: Thing) {
        let (key, before) = window.shown[&thing].clone();
        let mut held = Held { look: window.look(thing), ..before };
        if before.look.is_empty() {
            self.games_begun += 1;
            held.number = self.games_begun;
        }
        // A word that another window has played out is not brought back to life.
        let is_spent = thing == Thing::Word && self.records.contains_key(&held.number);
        if is_spent {
            window.known.insert(key.clone(), held.clone());
        } else if held.look != before.look {
            self.keep(window, &key, &held);
        }
        window.shown.insert(thing, (key, held));
    }

    fn play(&mut self, window: &mut Window, thing: Thing) {
        let (key, held) = window.shown[&thing].clone();
        // The model has room for one word in a topic, where two windows could each begin one.
        if thing == Thing::Word && held.look.is_empty() && self.stored.get(&key).is_some_and(|it| !it.look.is_empty()) {
            return;
        }
        window.make_a_move(thing, &mut self.random);
        self.note(window, thing);
        if window.app.has("dialog") {
            let rows = window.rows(thing);
            window.app.click("dialog-ok");
            if thing == Thing::Guess {
                window.app.click("clear");
            }
            let number = window.shown[&thing].1.number;
            self.note(window, thing);
            self.records.entry(number).or_insert(rows);
        }
        if thing == Thing::Board {
            self.note(window, Thing::Score);
            window.app.wait(600);
            self.note(window, thing);
        }
    }

    /// The chooser reads the file again, but hangman reads a player's words only when they sit down.
    fn read_again(&self, window: &mut Window, is_new_player: bool) {
        let mut known = self.stored.clone();
        if !is_new_player {
            let is_of_hangman = |key: &Key| matches!(key.0, Thing::Word | Thing::Topic);
            known.retain(|key, _| !is_of_hangman(key));
            known.extend(window.known.clone().into_iter().filter(|(key, _)| is_of_hangman(key)));
        }
        window.known = known;
        window.follow_seats();
    }

    fn step(&mut self, window: &mut Window) {
        match self.random.random_range(0..12) {
            0 | 1 => {
                self.first = if window.first == "Ann" { "Bob" } else { "Ann" };
                window.app.keys("ctrl+0");
                window.app.play_as(self.first);
                // The chooser reads the file while the last player still sits there.
                self.read_again(window, false);
                window.first = self.first;
                self.second = window.second;
                self.read_again(window, true);
            }
            2 => {
                self.second = ["Cy", "Di"].choose(&mut self.random).unwrap();
                seat_second(&window.app, self.second);
                self.read_again(window, false);
                // Whoever is given a robot's seat takes its place.
                if window.rival() != window.second {
                    self.keep(window, &window.key(Thing::Opponent), &Held { look: "friend".into(), number: 0 });
                }
                window.second = self.second;
                self.first = window.first;
            }
            3 => {
                let topic = *["animals", "sea"].choose(&mut self.random).unwrap();
                window.open(Thing::Word);
                window.app.click(&format!("topic topic-{topic}"));
                self.keep(window, &window.key(Thing::Topic), &Held { look: topic.into(), number: 0 });
            }
            4 => {
                let (button, look) =
                    if window.rival() == window.second { ("robot-easy", "robot") } else { ("opponent", "friend") };
                window.open(Thing::Board);
                window.app.click(button);
                self.keep(window, &window.key(Thing::Opponent), &Held { look: look.into(), number: 0 });
            }
            5 => {
                let has_size_flag = self.random.random_bool(0.3);
                std::mem::replace(window, self.open(has_size_flag)).app.close();
            }
            _ => {
                let thing = *GAMES.choose(&mut self.random).unwrap();
                window.open(thing);
                assert_eq!(window.look(thing), window.shown[&thing].1.look, "{:?}", window.key(thing));
                if thing == Thing::Board {
                    assert_eq!(window.look(Thing::Score), window.shown[&Thing::Score].1.look);
                }
                for _ in 0..self.random.random_range(1..7) {
                    self.play(window, thing);
                }
            }
        }
        window.follow_seats();
        // The shelf is read from the store, and so waits until all is written.
        window.app.steps("ctrl+0 shelf ctrl+0");
    }
}

fn seat_second(app: &App, name: &str) {
    app.keys("ctrl+4 alt+o n");
    app.fill("player-name-2", &format!("{name}\n"));
}

#[test]
fn random_steps_in_all_four_games_leave_each_player_the_games_and_records_of_the_model() {
    let mut all = Vec::new();
    for seed in 1..=sweep::of(3) as u64 {
        let mut model = Model::new(seed);
        let mut windows = [model.open(false), model.open(false)];
        for _ in 0..STEPS {
            let window = &mut windows[model.random.random_range(0..2)];
            model.step(window);
        }
        let [_, [found, _]] = windows.map(|window| window.app.records());
        let mut found: Vec<_> = found.iter().map(|row| row.split(',').take(4).collect::<Vec<_>>().join(",")).collect();
        let mut predicted: Vec<_> = model.records.into_values().flatten().collect();
        found.sort();
        predicted.sort();
        assert_eq!(found, predicted, "seed {seed}");
        all.extend(found);
    }
    assert!(Game::ALL.iter().all(|game| all.iter().any(|row| row.starts_with(game.id()))), "{all:?}");
}
