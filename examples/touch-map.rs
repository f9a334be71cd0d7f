//! Prints where a kiosk's controls are, for the QEMU check: window width, scene, id, x, y, width, height.

#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../tests/ui/rig/mod.rs"]
mod rig;

use parlour::internals::launch::Launch;
use parlour::internals::rules::Game;
use rig::App;

fn main() {
    for (width, height) in [(800, 480), (480, 800)] {
        let app = App::start(Launch { kiosk: true, seed: Some(1), ..Launch::default() });
        app.resize(width, height);
        let print = |scene: &str, name: &str, id: &str| {
            let area = app.control(id).area.to_i32();
            println!(
                "{width}\t{scene}\t{name}\t{}\t{}\t{}\t{}",
                area.min_x(),
                area.min_y(),
                area.width(),
                area.height()
            );
        };
        let print_all = |scene: &str| app.controls().iter().for_each(|control| print(scene, &control.id, &control.id));
        print_all("home");
        for (number, &game) in (1..).zip(Game::ALL) {
            app.keys(&format!("ctrl+{number}"));
            if game == Game::TicTacToe {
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
            app.show("result");
            print_all(game.id());
            app.keys("Esc");
        }
        app.close();
    }
}
