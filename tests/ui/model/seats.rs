//! Whatever is picked and wherever, one player is on every screen, nobody sits twice, and a result goes to who was shown.

use parlour::internals::launch::Launch;
use parlour::internals::rules::Random;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::rig::App;

const STEPS: usize = 60;
const NAMES: [&str; 3] = ["Ann", "Bob", "Cy"];

struct Model {
    random: Random,
    seats: [&'static str; 2],
    /// The player and the opponent of each row of the records.
    results: Vec<String>,
}

/// Opens a game for two, and gives the names at its faces.
fn shown(app: &App, game: &str) -> [String; 2] {
    app.keys(game);
    ["seat-1", "seat-2"].map(|face| app.name(face).replace("Playing: ", ""))
}

impl Model {
    fn pick(&mut self, app: &App, face: &str, seat: usize) {
        let known = self.random.random_range(0..NAMES.len());
        app.click(&format!("{face} known-name-{}", known + 1));
        if self.seats[1 - seat] == NAMES[known] {
            self.seats.reverse();
        }
        self.seats[seat] = NAMES[known];
    }

    fn play_a_round(&mut self, app: &App) {
        let [x, o] = shown(app, "ctrl+4");
        app.wait(600);
        while !app.has("dialog") {
            app.keys(&(app.cells().find('.').unwrap() + 1).to_string());
            app.wait(600);
        }
        app.keys("Enter");
        self.results.extend([format!("{x},{o}"), format!("{o},{x}")]);
    }

    fn step(&mut self, app: App) -> App {
        let game = *["ctrl+1", "ctrl+4"].choose(&mut self.random).unwrap();
        match self.random.random_range(0..10) {
            0 | 1 => {
                app.steps(["ctrl+0", "ctrl+0 shelf", "ctrl+2", "ctrl+3"].choose(&mut self.random).unwrap());
                self.pick(&app, "player", 0);
            }
            2..5 => {
                let place = self.random.random_range(0..2);
                let seat = usize::from(shown(&app, game)[place] != self.seats[0]);
                self.pick(&app, ["seat-1", "seat-2"][place], seat);
            }
            5 => app.steps(&format!("{game} opponent")),
            6 => app.keys("ctrl+4 alt+g s"),
            7 => return app.restart(Launch::default()),
            _ => self.play_a_round(&app),
        }
        app
    }

    fn check(&self, app: &App) {
        let [player, friend] = self.seats;
        for screen in ["ctrl+2", "ctrl+3", "ctrl+0", "shelf"] {
            app.steps(screen);
            assert_eq!(app.name("player"), format!("Playing: {player}"), "{screen}");
        }
        for game in ["ctrl+1", "ctrl+4"] {
            let others: Vec<_> = shown(app, game).into_iter().filter(|name| name != player).collect();
            let is_a_robot = |name: &str| name == "Robot" || name.starts_with("Computer");
            assert!(matches!(&others[..], [other] if other == friend || is_a_robot(other)), "{game}: {others:?}");
        }
    }
}

#[test]
fn random_picks_on_every_screen_leave_one_pair_of_seats() {
    let mut app = App::start(Launch::default());
    for name in ["Cy", "Ann"] {
        app.play_as(name);
    }
    app.keys("ctrl+4");
    app.fill("name-o", "Bob\n");
    let mut model = Model { random: Random::seed_from_u64(1), seats: ["Ann", "Bob"], results: Vec::new() };
    for _ in 0..STEPS {
        app = model.step(app);
        model.check(&app);
    }
    let [games, _] = app.records();
    let recorded: Vec<_> = games.iter().map(|row| row.split(',').collect::<Vec<_>>()[1..3].join(",")).collect();
    assert!(recorded.len() > 10);
    assert_eq!(recorded, model.results);
}
