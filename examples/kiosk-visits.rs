//! Rehearses the visits of the QEMU check, and writes down each step with the picture that has to follow it.
//!
//! Its arguments are the folder to write in, and the museum's settings file. Seed 1 fixes the numbers, deal and word.

#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../tests/ui/rig/mod.rs"]
mod rig;

use std::path::{Path, PathBuf};
use std::time::Duration;

use i_slint_core::lengths::{LogicalPoint, LogicalRect};
use image::DynamicImage;
use parlour::internals::config;
use parlour::internals::gui::ui::{Input, Puzzle};
use parlour::internals::launch::Launch;
use parlour::internals::rules::hangman::{Entry, WordList};
use parlour::internals::store::{Access, Database};
use rig::App;
use slint::ComponentHandle;

/// By then every animation has ended.
const SETTLING: u64 = 6000;

struct Visit<'a> {
    app: App,
    folder: &'a Path,
    name: String,
    steps: Vec<String>,
    last_press: LogicalPoint,
}

impl<'a> Visit<'a> {
    fn start(folder: &'a Path, name: &str, launch: Launch, (width, height): (u16, u16)) -> Self {
        let app = App::start(Launch { seed: Some(1), ..launch });
        app.ui().global::<Input>().set_draws_pointer(true);
        app.resize(width, height);
        Self { app, folder, name: name.into(), steps: Vec::new(), last_press: LogicalPoint::zero() }
    }

    /// Writes the steps so far, and gives the next ones another name.
    fn go_on_as(&mut self, name: &str) {
        std::fs::write(self.folder.join(&self.name).with_extension("txt"), self.steps.join("\n")).expect("a folder");
        self.steps.clear();
        self.name = name.into();
    }

    fn end(mut self) {
        self.go_on_as("");
        self.app.close();
    }

    /// What is left out of the picture is transparent, and so is every clock.
    fn see_but(&mut self, is_left_out: impl Fn(LogicalPoint) -> bool) -> &mut Self {
        self.app.finish_artwork();
        let has_a_time =
            |words: &str| words.as_bytes().windows(2).any(|pair| pair[0] == b':' && pair[1].is_ascii_digit());
        let clocks: Vec<_> = self.app.texts().into_iter().filter(|text| has_a_time(&text.words)).collect();
        let mut picture = DynamicImage::from(self.app.picture()).into_rgba8();
        for (x, y, pixel) in picture.enumerate_pixels_mut() {
            let point = LogicalPoint::new(x as f32, y as f32);
            if is_left_out(point) || clocks.iter().any(|clock| clock.area.contains(point)) {
                pixel.0[3] = 0;
            }
        }
        let file = format!("{}-{:02}.png", self.name, self.steps.len());
        picture.save(self.folder.join(&file)).expect("a folder");
        self.steps.push(format!("see {file}"));
        self
    }

    fn see(&mut self) -> &mut Self {
        self.app.wait(SETTLING);
        self.app.until(|app| !app.has("par") || !app.name("par").contains('…'));
        self.app.until(|app| !app.ui().global::<Puzzle>().get_opening_picture());
        self.see_but(|_| false)
    }

    /// The rest of the attract screen never stands still.
    fn await_attract(&mut self) -> &mut Self {
        self.app.wait(30_000);
        let area: LogicalRect = self.app.control("attract-en").area;
        self.see_but(|point| !area.contains(point))
    }

    /// As shares of the window's width and height.
    fn place(&self, point: LogicalPoint) -> String {
        let size = self.app.window().size();
        format!("{} {}", point.x / size.width as f32, point.y / size.height as f32)
    }

    fn middle(&self, id: &str) -> String {
        self.place(self.app.control(id).area.center())
    }

    fn note_at(&mut self, action: &str, id: &str) {
        self.steps.push(format!("{action} {}", self.middle(id)));
    }

    fn tap(&mut self, ids: &str) -> &mut Self {
        for id in ids.split(' ') {
            let point = self.app.control(id).area.center();
            // A second press on the same spot would be half of a double click.
            if (std::mem::replace(&mut self.last_press, point) - point).length() < 50.0 {
                self.steps.push("pause".into());
            }
            self.steps.push(format!("tap {}", self.place(point)));
            self.app.tap(id);
            self.see();
        }
        self
    }

    /// The system's layout is German, so a key's code need not be what it types.
    fn press(&mut self, code: &str, typed: &str) -> &mut Self {
        self.steps.push(format!("press {code}"));
        self.app.keys(typed);
        self.see()
    }

    /// The first move is a drag, in the middle of which a second finger comes and goes.
    fn solve_puzzle(&mut self, cells: &[String]) -> &mut Self {
        let is_gap = |id: &String| !self.app.name(id).starts_with(char::is_numeric);
        let gap = (1..=9).map(|place| format!("cell-{place}")).find(is_gap).expect("a gap");
        self.steps.push(format!("drag {} {} {}", self.middle(&cells[0]), self.middle(&gap), self.middle("new-game")));
        self.app.tap(&cells[0]);
        self.see().tap(&cells[1..].join(" "))
    }
}

/// The cells to press in the seed's deal. The hints are taken in a window of their own, and so show in no picture.
fn solution(launch: Launch) -> Vec<String> {
    let app = App::start(Launch { seed: Some(1), ..launch });
    app.click("open-puzzle");
    let mut cells = Vec::new();
    while !app.has("dialog") {
        app.click("hint");
        let cell = app.controls().into_iter().find(|cell| cell.name.ends_with(", hint")).expect("a hint").id;
        app.click(&cell);
        cells.push(cell);
    }
    app.close();
    cells
}

fn kiosk(degrees: u16) -> Launch {
    let mut launch = Launch { kiosk: true, rotation: Some(degrees), ..Launch::default() };
    launch.restrictions.free_text = Some(true);
    launch
}

fn play_everything(folder: &Path) {
    let cells = solution(kiosk(0));
    let mut visit = Visit::start(folder, "everything", kiosk(0), (800, 480));
    visit.see().tap("open-guess ready pad-9 check-1 pad-8 check-1 pad-2 check-1");
    visit.app.says("dialog", "3 to 0");
    visit.tap("dialog-ok home open-puzzle").solve_puzzle(&cells);
    visit.app.says("dialog", "Congratulations");
    visit.tap("dialog-ok home open-hangman letter-s letter-h").press("y", "z").tap("letter-e letter-p");
    visit.app.says("dialog", "You found it: sheep");
    visit.tap("dialog-ok home open-tictactoe name-x key-shift key-a key-d key-a key-d");

    // That is the German layout's dead acute.
    visit.steps.push("press equal".into());
    visit.press("e", "é");

    visit.steps.push("hold-key backspace".into());
    visit.app.keys("Backspace Backspace Backspace Backspace Backspace");
    visit.see().steps.push("release-key backspace".into());
    visit.tap("key-done cell-1 cell-4 cell-2 cell-5").press("kp_4", "Left");
    visit.end();
}

fn play_a_word(folder: &Path, name: &str, degrees: u16, size: (u16, u16)) {
    let mut visit = Visit::start(folder, name, kiosk(degrees), size);
    visit.see().tap("open-hangman letter-s letter-h letter-e letter-p");
    visit.app.says("dialog", "You found it: sheep");
    visit.go_on_as(&format!("{name}-more"));
    visit.see().tap("dialog-ok");
    visit.end();
}

fn use_a_long_press_and_a_mouse(folder: &Path) {
    let mut visit = Visit::start(folder, "mouse", kiosk(0), (480, 272));
    visit.see().tap("open-hangman").note_at("hold", "help");
    visit.app.hold("help", 1000);
    // The real finger is still down.
    let button = visit.app.control("help").area;
    visit.see_but(|point| button.contains(point)).steps.push("lift".into());
    // With these there are more topics than fit.
    let database = Database::open(&visit.app.path("data"), Access::Write).expect("a folder");
    for name in ["A", "B", "C", "D"] {
        database.add_list(name, &WordList::in_language(Entry::from_lines("cat\t"), "en")).expect("a new name");
    }
    visit.tap("topic");
    visit.note_at("point", "topic-list-2");
    visit.app.hover("topic-list-2");
    visit.see().steps.push("scroll".into());
    let before = visit.app.control("topic-list-2").area;
    visit.app.wheel("topic-list-2", 60.0);
    assert!(!visit.app.has("topic-list-2") || visit.app.control("topic-list-2").area != before);
    visit.see().note_at("click", "dialog-ok");
    visit.app.click("dialog-ok");
    visit.see();
    visit.end();
}

fn visit_the_museum(folder: &Path, settings: &Path) {
    let settings = config::read(settings, config::Depth::Headers).expect("good settings");
    let cells = solution(settings.launch.clone());
    let idle_reset = settings.idle_seconds.map(|seconds| Duration::from_secs(seconds.into()));
    let mut visit = Visit::start(folder, "museum", Launch { idle_reset, ..settings.launch }, (480, 800));
    visit.await_attract().tap("attract-de open-puzzle");
    visit.app.until(|app| app.has("caption"));
    visit.solve_puzzle(&cells);
    visit.app.says("dialog", "mit Kiemen");
    visit.tap("dialog-ok home language-en open-hangman letter-k letter-e letter-t letter-c letter-h");
    visit.app.says("dialog", "You found it: ketch");

    visit.go_on_as("museum-asleep");
    visit.await_attract().app.wait(70_000);
    visit.see().tap("asleep");
    visit.go_on_as("museum-home");
    visit.see();
    visit.end();
}

fn main() {
    let paths: Vec<PathBuf> = std::env::args_os().skip(1).map(Into::into).collect();
    let [folder, settings] = &paths[..] else { panic!("give a folder and a settings file") };
    play_everything(folder);
    for (degrees, size) in [(90, (480, 800)), (180, (800, 480)), (270, (480, 800))] {
        play_a_word(folder, &format!("turned-{degrees}"), degrees, size);
    }
    play_a_word(folder, "framebuffer", 0, (800, 600));
    play_a_word(folder, "small", 0, (480, 272));
    use_a_long_press_and_a_mouse(folder);
    visit_the_museum(folder, settings);

    let mut visit = Visit::start(folder, "fault", Launch { fault: Some("?".into()), ..kiosk(0) }, (800, 480));
    let words = visit.app.control("fault").area;
    visit.see_but(|point| words.contains(point));
    visit.end();
}
