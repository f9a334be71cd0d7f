//! Steps through word lists that are renamed and removed leave just the rounds that a plain model predicts.
//!
//! The lists are so long that these seeds draw no word for two rounds, so the model knows a round by its word.

use std::collections::BTreeMap;
use std::rc::Rc;

use parlour::internals::launch::{GivenList, Launch};
use parlour::internals::rules::hangman::{Entry, Rules, WordList};
use parlour::internals::rules::lists::ListId;
use parlour::internals::rules::{Game, Random};
use parlour::internals::store::{Access, Database};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::rig::App;
use crate::sweep;

const STEPS: usize = 250;
const FILE: usize = 0;
const LISTS: usize = 5;
/// No word has any of these.
const MISSES: &str = "qrstuvwxyz";

/// A word starts with its list's letter, and its clue is the word backwards.
fn list(number: usize) -> WordList {
    let letter = |digit: usize| char::from(b'a' + digit as u8);
    let word = |count: usize| [number, 15, count >> 12, count >> 8 & 15, count >> 4 & 15, count & 15].map(letter);
    let entry =
        |word: [char; 6]| Entry::new(&String::from_iter(word), &word.iter().rev().chain(&['x'; 4]).collect::<String>());
    WordList::in_language((0..4096).map(word).flat_map(entry).collect(), "en")
}

fn list_of(word: &str) -> usize {
    usize::from(word.as_bytes()[0] - b'a')
}

struct Window {
    app: App,
    player: usize,
}

impl Window {
    /// None for a word from the command line.
    fn word(&self) -> Option<String> {
        let clue = self.app.names("clue").pop()?;
        Some(clue.strip_prefix("Clue: ")?.strip_suffix("xxxx")?.chars().rev().collect())
    }
}

struct Round {
    player: usize,
    verdict: &'static str,
    was_left: bool,
}

struct Model {
    random: Random,
    folder: Rc<tempfile::TempDir>,
    /// The first has given no name.
    players: Vec<String>,
    /// Whom a new window finds in the seat.
    seated: usize,
    lists: Vec<(ListId, String)>,
    /// Who made the first guess at each word.
    owners: BTreeMap<String, usize>,
    rounds: BTreeMap<String, Round>,
    flagged_wins: Vec<usize>,
}

impl Model {
    fn new(seed: u64) -> Self {
        let mut model = Self {
            random: Random::seed_from_u64(seed),
            folder: Rc::new(tempfile::tempdir().unwrap()),
            players: ["Player 1", "Ann", "Bob", "Cy"].map(String::from).into(),
            seated: 0,
            lists: vec![(ListId(-1), "File".into())],
            owners: BTreeMap::new(),
            rounds: BTreeMap::new(),
            flagged_wins: Vec::new(),
        };
        model.add_list("Week 1");
        model.add_list("Week 2");
        let window = model.open(|_| ());
        window.app.click("topic topic-list-1");
        window.app.close();
        model
    }

    fn database(&self) -> Database {
        Database::open(&self.folder.path().join("data"), Access::Write).unwrap()
    }

    fn add_list(&mut self, name: &str) {
        let id = self.database().add_list(name, &list(self.lists.len())).unwrap();
        self.lists.push((id, name.into()));
    }

    /// A seed that is given for another game fixes hangman's words, and still lets it resume.
    fn open(&mut self, flags: impl FnOnce(&mut Launch)) -> Window {
        let mut launch = Launch { game: Some(Game::Guess), seed: Some(self.random.random()), ..Launch::default() };
        flags(&mut launch);
        let app = App::start_in(Rc::clone(&self.folder), launch);
        app.keys("ctrl+3");
        Window { app, player: self.seated }
    }

    fn guess(&mut self, window: &mut Window, letters: &str) {
        let word = window.word();
        window.app.type_text(letters);
        let is_over = window.app.has("dialog");
        let Some(word) = word else { return self.flagged_wins.extend(is_over.then_some(window.player)) };
        let owner = self.owners.entry(word.clone()).or_insert(window.player);
        assert!([0, window.player].contains(owner), "{word} is {owner}'s, and not {}'s", window.player);
        if is_over && self.rounds.get(&word).is_none_or(|round| round.was_left) {
            let verdict = if letters == word { "won" } else { "lost" };
            self.rounds.insert(word, Round { player: window.player, verdict, was_left: false });
        }
    }

    fn step(&mut self, window: &mut Window) {
        let (app, word) = (&window.app, window.word());
        match self.random.random_range(0..20) {
            0..4 if word.is_some() => self.guess(window, "p"),
            0..7 => self.guess(window, word.as_deref().unwrap_or("one")),
            7 if word.is_some() => self.guess(window, MISSES),
            7..10 => {
                let is_begun = app.name("word").contains('p');
                app.keys("alt+g n");
                let left = Round { player: window.player, verdict: "lost", was_left: true };
                if is_begun && let Some(word) = word {
                    self.rounds.entry(word).or_insert(left);
                }
            }
            10 | 11 if app.has("restore") => {
                app.click("restore");
                let back = window.word();
                self.rounds.retain(|word, round| !(round.was_left && Some(word) == back.as_ref()));
            }
            10..14 => {
                window.player = self.random.random_range(0..self.players.len());
                self.seated = window.player;
                app.play_as(if window.player == 0 { " " } else { &self.players[window.player] });
            }
            14 if window.player != 0 => {
                self.players[window.player].push('a');
                app.keys("alt+o r");
                app.click("records-manage records-rename");
                app.type_text(&format!("{}\n", self.players[window.player]));
                app.keys("Esc");
            }
            14 | 15 => app.keys(["alt+g r g", "alt+g r m"].choose(&mut self.random).unwrap()),
            16 => self.change_lists(),
            17 => self.choose_topic(app),
            _ => self.restart(window),
        }
    }

    fn choose_topic(&mut self, app: &App) {
        app.click("topic");
        let topics: Vec<_> = app.controls().into_iter().filter(|it| it.id.starts_with("topic-list-")).collect();
        app.click(&topics.choose(&mut self.random).unwrap().id);
    }

    /// The list is renamed, or else removed, and then a new one takes its name.
    fn change_lists(&mut self) {
        let kept = self.database().lists().unwrap();
        let list = kept.choose(&mut self.random).unwrap();
        if self.lists.len() < LISTS && self.random.random() {
            self.database().remove_list(list.id).unwrap();
            return self.add_list(&list.name);
        }
        let name = format!("{}a", list.name);
        self.database().rename_list(list.id, &name).unwrap();
        self.lists.iter_mut().find(|known| known.0 == list.id).unwrap().1 = name;
    }

    fn restart(&mut self, window: &mut Window) {
        let flag = self.random.random_range(0..5);
        let new = self.open(|launch| match flag {
            0 => launch.hangman.rules = Some(Rules::TenMisses),
            1 => launch.hangman.word = Entry::new("one", "").ok(),
            2 => launch.hangman.list = Some(GivenList::new("File", list(FILE))),
            _ => {}
        });
        std::mem::replace(window, new).app.close();
    }

    /// Dismisses the message box, waits until all is written, and leaves Animals for a list whose words are known.
    fn settle(&mut self, window: &Window) {
        let app = &window.app;
        loop {
            while app.has("dialog") {
                app.keys("Enter");
            }
            app.click("topic");
            app.wait(0);
            app.keys("Esc");
            if app.name("topic") != "Topic: Animals" {
                return;
            }
            self.choose_topic(app);
        }
    }

    /// The games and the rounds, each as its first columns.
    fn predicted(&self) -> [Vec<String>; 2] {
        let name = |player: usize| &self.players[player];
        let played_out =
            self.rounds.values().filter(|round| !round.was_left).map(|round| (round.player, round.verdict));
        let games = played_out.chain(self.flagged_wins.iter().map(|&player| (player, "won")));
        let row = |(word, round): (&String, &Round)| {
            format!("{},{},{word},{}", name(round.player), self.lists[list_of(word)].1, round.verdict)
        };
        [
            games.map(|(player, verdict)| format!("hangman,{},,{verdict}", name(player))).collect(),
            self.rounds.iter().map(row).collect(),
        ]
    }
}

#[test]
fn random_steps_in_several_windows_leave_the_records_that_the_rule_predicts() {
    let steps = sweep::of(STEPS).min(STEPS);
    for seed in 1..=sweep::of(2) as u64 {
        let mut model = Model::new(seed);
        let mut windows = [(); 3].map(|()| model.open(|_| ()));
        for _ in 0..steps {
            let window = &mut windows[model.random.random_range(0..3)];
            model.settle(window);
            model.step(window);
            model.settle(window);
        }
        let [.., found] = windows.map(|window| window.app.records());
        for (found, mut predicted) in found.into_iter().zip(model.predicted()) {
            let mut found: Vec<_> =
                found.iter().map(|row| row.split(',').take(4).collect::<Vec<_>>().join(",")).collect();
            found.sort();
            predicted.sort();
            assert_eq!(found, predicted, "seed {seed}");
            assert!(found.len() > steps / 16);
        }
    }
}
