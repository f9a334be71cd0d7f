//! Remakes docs/pictures from the real forms. With a folder as its argument, it draws every scene there instead,
//! in every theme and size. The animation needs `convert`, from `imagemagick`.

#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../tests/ui/rig/mod.rs"]
mod rig;

use std::path::Path;
use std::process::Command;

use image::{ImageResult, Rgb, RgbImage, imageops};
use parlour::internals::gui::ui::{Input, Look, Theme};
use parlour::internals::launch::Launch;
use parlour::internals::rules::Game;
use rig::{App, on_board, seeded};
use slint::ComponentHandle;

const LANDSCAPE: (u16, u16) = (800, 480);
const PORTRAIT: (u16, u16) = (480, 800);
const MARGIN: u32 = 12;

/// A name, how to start, and the steps to take.
type Scene = (&'static str, fn() -> Launch, &'static str);

const HOME: Scene = ("home", Launch::default, "shift");
const GUESS: Scene = ("guess", || seeded(Game::Guess), "Enter 9 Enter 3 Enter 2 Enter");
const PUZZLE: Scene = ("puzzle", || on_board("123785460"), "Right Down");
const PICTURE: Scene = ("picture", || seeded(Game::Puzzle), "alt+g s 4 pictures picture-balloon");
const HANGMAN: Scene = ("hangman", || seeded(Game::Hangman), "alt+g r m e a o t s");
const TICTACTOE: Scene = ("tictactoe", || seeded(Game::TicTacToe), "robot-medium 1 9 7 4");
const OTHERS: [Scene; 14] = [
    ("album", || seeded(Game::Puzzle), "pictures"),
    ("first-words", || seeded(Game::Hangman), "topic topic-first-words a o"),
    ("chooser", || seeded(Game::Guess), "seat-2"),
    ("colour", || seeded(Game::Guess), "alt+c r alt+c o"),
    ("guess-win", || seeded(Game::Guess), "Enter 9 Enter 8 Enter 2 Enter"),
    ("puzzle-win", || on_board("123456708"), "Left"),
    ("hangman-win", || seeded(Game::Hangman), "s h e p"),
    ("records", || seeded(Game::TicTacToe), "1 2 5 3 9 Enter 1 2 3 5 4 6 8 7 9 Enter alt+o r"),
    ("hangman-loss", || seeded(Game::Hangman), "a b c d f g i j k l"),
    ("puzzle-detour", || on_board("123456078"), "Left Down Up Left"),
    ("tictactoe-win", || seeded(Game::TicTacToe), "1 2 5 3 9"),
    ("slip", || seeded(Game::TicTacToe), "1 2 alt+r"),
    ("no-records", Launch::default, "alt+o r"),
    ("german", || seeded(Game::Hangman), "alt+c g alt+o l d e x"),
];

fn main() -> ImageResult<()> {
    if let Some(folder) = std::env::args().nth(1) {
        std::fs::create_dir_all(&folder)?;
        for scene in [HOME, GUESS, PUZZLE, PICTURE, HANGMAN, TICTACTOE].into_iter().chain(OTHERS) {
            for look in [Look::Light, Look::Dark, Look::HighContrast] {
                for size in [(480, 320), LANDSCAPE, (720, 720), PORTRAIT, (1920, 1080)] {
                    draw(scene, look, size)
                        .save(Path::new(&folder).join(format!("{}-{look:?}-{}x{}.png", scene.0, size.0, size.1)))?;
                }
            }
        }
        return Ok(());
    }
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("docs/pictures");
    film(&folder.join("play.gif"))?;
    shelf(&folder.join("shelf.png"))?;
    let looks = [(HOME, Look::Light), (HANGMAN, Look::Dark), (PUZZLE, Look::HighContrast)];
    sheet(&looks.map(|(scene, look)| draw(scene, look, PORTRAIT)), 3).save(folder.join("themes.png"))
}

/// The controls to touch.
const FILM: &str = "open-puzzle cell-7 cell-8 cell-9 dialog-ok home open-hangman letter-e letter-a letter-s letter-h letter-p \
                    dialog-ok home open-tictactoe cell-1 cell-2 cell-5 cell-3 cell-9 dialog-ok home open-guess ready pad-9 check-1";

fn film(file: &Path) -> ImageResult<()> {
    let (app, frames) = (App::start(Launch { game: None, ..on_board("123056478") }), tempfile::tempdir()?);
    app.ui().global::<Theme>().set_look(Look::Light);
    let mut pictures = Vec::new();
    for control in std::iter::once(None).chain(FILM.split(' ').map(Some)) {
        if let Some(id) = control {
            app.tap(id);
        }
        for _ in 0..if app.has("dialog") { 18 } else { 7 } {
            pictures.push(app.picture());
            app.wait(100);
        }
    }
    let mut convert = Command::new("convert");
    for (number, still) in pictures.chunk_by(|one, next| one == next).enumerate() {
        let frame = frames.path().join(format!("{number}.png"));
        still[0].save(&frame)?;
        convert.args(["-delay", &(10 * still.len()).to_string()]).arg(frame);
    }
    convert.args(["+dither", "-layers", "optimize"]).arg(file);
    assert!(convert.status()?.success(), "ImageMagick made no animation");
    Ok(())
}

/// After an afternoon's play.
fn shelf(file: &Path) -> ImageResult<()> {
    let app = App::start(seeded(Game::Puzzle));
    app.ui().global::<Theme>().set_look(Look::Light);
    app.click("pictures picture-balloon");
    for detour in ["", "", "Right Left ", "Right Left Right Left ", ""] {
        app.keys("alt+g d");
        app.type_text("1 2 3/0 5 6/4 7 8\n");
        app.keys(&format!("Up Left {detour}Left Enter"));
    }
    app.steps("ctrl+1 Enter 9 Enter 8 Enter 2 Enter Enter ctrl+4 robot-easy");
    while app.number("score-x") == 0 {
        app.keys(&(app.cells().find('.').unwrap_or(0) + 1).to_string());
        app.wait(600);
        if app.has("dialog") {
            app.keys("Enter");
        }
    }
    app.steps("ctrl+3 rules menu-until-solved topic topic-first-words");
    for _ in 0..10 {
        app.type_text("abcdefghijklmnopqrstuvwxyz\n");
    }
    app.click("home shelf");
    app.picture().save(file)
}

fn draw((name, launch, keys): Scene, look: Look, (width, height): (u16, u16)) -> RgbImage {
    let app = App::start(launch());
    app.resize(width, height);
    app.ui().global::<Theme>().set_look(look);
    app.steps(keys);
    app.ui().global::<Input>().set_by_keys(false);
    app.until(|app| name != "records" || app.number("records-played") > 0);
    app.finish_artwork();
    app.draw();
    app.wait(600);
    let picture = app.picture();
    app.close();
    picture
}

fn sheet(pictures: &[RgbImage], columns: u32) -> RgbImage {
    let (width, height) = (pictures[0].width() + MARGIN, pictures[0].height() + MARGIN);
    let rows = pictures.len() as u32 / columns;
    let mut sheet = RgbImage::from_pixel(columns * width + MARGIN, rows * height + MARGIN, Rgb([0x6b, 0x4a, 0x2f]));
    for (index, picture) in (0..).zip(pictures) {
        imageops::replace(
            &mut sheet,
            picture,
            (index % columns * width + MARGIN).into(),
            (index / columns * height + MARGIN).into(),
        );
    }
    sheet
}
