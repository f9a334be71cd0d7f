//! Prints where a kiosk's controls are, for the QEMU check: layout, scene, id, x, y, width, height.
//!
//! Its argument is the museum's settings file.

#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../tests/ui/rig/mod.rs"]
mod rig;

use std::path::PathBuf;

use parlour::internals::config;
use parlour::internals::gui::ui::Shell;
use parlour::internals::launch::Launch;
use parlour::internals::rules::Game;
use rig::App;
use slint::ComponentHandle;

fn main() {
    for size in [(800, 480), (480, 800), (480, 272)] {
        print_map("plain", Launch { games: Game::ALL.to_vec(), ..Launch::default() }, size);
    }
    let file = PathBuf::from(std::env::args_os().nth(1).expect("a settings file"));
    print_map("museum", config::read(&file).expect("good settings").launch, (480, 800));
}

fn print_map(setup: &str, launch: Launch, (width, height): (u16, u16)) {
    let (games, has_pictures) = (launch.games.clone(), !launch.puzzle.pictures.is_empty());
    let app = App::start(Launch { kiosk: true, seed: Some(1), ..launch });
    app.resize(width, height);
    let print = |scene: &str, name: &str, id: &str| {
        let area = app.control(id).area.to_i32();
        let figures = [area.min_x(), area.min_y(), area.width(), area.height()].map(|figure| figure.to_string());
        println!("{setup}-{width}x{height}\t{scene}\t{name}\t{}", figures.join("\t"));
    };
    let print_all = |scene: &str| app.controls().iter().for_each(|control| print(scene, &control.id, &control.id));
    print_all("home");
    for game in games {
        app.tap(&format!("open-{}", game.id()));
        app.until(|app| game != Game::Puzzle || !has_pictures || app.has("caption"));
        if app.has("name-x") {
            app.tap("name-x");
            print_all(game.id());
        }
        // The seed's deal is solved in the cells called move-1, move-2 and so on.
        for step in (1..).take_while(|_| game == Game::Puzzle && !app.has("dialog")) {
            app.click("hint");
            let cell = app.controls().into_iter().find(|cell| cell.name.ends_with(", hint")).expect("a hint").id;
            print(game.id(), &format!("move-{step}"), &cell);
            app.click(&cell);
        }
        app.ui().global::<Shell>().set_shows_result(true);
        app.wait(0);
        print_all(game.id());
        // A short word list ends in a second dialog.
        app.keys("Esc Esc ctrl+0");
    }
    app.ui().global::<Shell>().set_attracting(true);
    app.wait(0);
    print_all("attract");
    app.close();
}
