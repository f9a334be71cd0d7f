//! Runs the whole program's window with no display. The benchmarks and the documentation's pictures use it too.

mod artwork;
pub mod controls;
mod input;
mod monkey;
pub mod platform;
mod screen;
pub mod texts;

use std::cell::{Cell, RefCell};
use std::ops::Deref;
use std::path::PathBuf;
use std::pin::Pin;
use std::rc::Rc;
use std::time::{Duration, Instant};

use i_slint_core::lengths::LogicalPoint;
use parlour::internals::gui::Session;
use parlour::internals::gui::ui::AppWindow;
use parlour::internals::launch::Launch;
use parlour::internals::platform::SystemPreferences;
use parlour::internals::platform::bare::canvas::turned;
use parlour::internals::rules::hangman::Entry;
use parlour::internals::rules::{Cue, Game};
use parlour::internals::store::{Database, Loss};
use slint::platform::WindowEvent;
use slint::platform::software_renderer::MinimalSoftwareWindow;
use slint::{ComponentHandle, LogicalSize};
use tempfile::TempDir;

use self::screen::Screen;

const FRAME: Duration = Duration::from_millis(16);
/// Only a guard against a test that would hang.
const LONGEST_WAIT: Duration = Duration::from_mins(1);

/// It is closed when it is dropped, as the program's is when that ends.
struct OpenSession(Option<Session>);

impl OpenSession {
    fn close(&mut self) -> Option<Loss> {
        self.0.take()?.close()
    }
}

impl Deref for OpenSession {
    type Target = Session;

    fn deref(&self) -> &Session {
        self.0.as_ref().expect("the window is open")
    }
}

impl Drop for OpenSession {
    fn drop(&mut self) {
        self.close();
    }
}

pub struct App {
    session: OpenSession,
    pub adapter: Rc<MinimalSoftwareWindow>,
    /// It is made when it is first drawn on.
    screen: RefCell<Option<Screen>>,
    wants_artwork: Pin<Rc<i_slint_core::Property<bool>>>,
    degrees: u16,
    folder: Rc<TempDir>,
    sounds: Rc<RefCell<Vec<Cue>>>,
    /// Where the last click or tap was.
    last_press: Cell<LogicalPoint>,
    waits_for_the_store: Cell<bool>,
}

/// The options for a game, with a seed.
pub fn seeded(game: Game) -> Launch {
    Launch { game: Some(game), seed: Some(1), ..Launch::default() }
}

/// The options for a game that goes on from what is stored.
pub fn playing(game: Game) -> Launch {
    Launch { game: Some(game), ..Launch::default() }
}

pub fn on_board(board: &str) -> Launch {
    let mut launch = seeded(Game::Puzzle);
    launch.puzzle.board = Some(board.parse().unwrap());
    launch
}

pub fn on_word(word: &str) -> Launch {
    let mut launch = seeded(Game::Hangman);
    launch.hangman.word = Some(Entry::new(word, "").unwrap());
    launch
}

impl App {
    /// At 800×480, with a data folder of its own.
    pub fn start(launch: Launch) -> Self {
        Self::start_in(Rc::new(tempfile::tempdir().unwrap()), launch)
    }

    pub fn start_in(folder: Rc<TempDir>, launch: Launch) -> Self {
        platform::install();
        let games = if launch.games.is_empty() { Game::ALL.to_vec() } else { launch.games.clone() };
        let (data_folder, cache_folder) = (folder.path().join("data"), folder.path().join("cache"));
        let degrees = launch.rotation.unwrap_or(0);
        let sounds = Rc::new(RefCell::new(Vec::new()));
        let heard = Rc::clone(&sounds);
        let speaker = move |cue| heard.borrow_mut().push(cue);
        let session = Session::start(Launch { games, data_folder, cache_folder, ..launch }, speaker).unwrap();
        let adapter = platform::newest_window();
        let app = Self {
            wants_artwork: artwork::put_off(&session),
            session: OpenSession(Some(session)),
            adapter,
            screen: RefCell::default(),
            degrees,
            folder,
            sounds,
            last_press: Cell::default(),
            waits_for_the_store: Cell::new(true),
        };
        app.ui().show().unwrap();
        app.resize(800, 480);
        app.send(WindowEvent::WindowActiveChanged(true));
        app
    }

    /// Closes the window, and opens another on the same data.
    pub fn restart(self, launch: Launch) -> Self {
        Self::start_in(self.close(), launch)
    }

    pub fn close(self) -> Rc<TempDir> {
        self.ui().hide().unwrap();
        self.folder
    }

    /// Closes the window, which must lose nothing.
    pub fn end(self) -> Rc<TempDir> {
        let folder = Rc::clone(&self.folder);
        assert_eq!(self.loss_on_closing(), None);
        folder
    }

    pub fn ui(&self) -> &AppWindow {
        self.session.window()
    }

    pub fn window(&self) -> &slint::Window {
        self.ui().window()
    }

    /// Opens a second window on the same data.
    pub fn beside(&self, launch: Launch) -> Self {
        Self::start_in(Rc::clone(&self.folder), launch)
    }

    /// Closes the window, and gives the rows of both CSV files without their times: the games, and the rounds.
    pub fn records(self) -> [Vec<String>; 2] {
        let folder = self.close();
        let database = Database::open_existing(&folder.path().join("data")).unwrap();
        [database.records_csv(), database.rounds_csv()].map(|csv| {
            let csv = String::from_utf8(csv.unwrap()).unwrap();
            csv.lines().skip(1).map(|line| line.split_once(',').unwrap().1.to_owned()).collect()
        })
    }

    /// What the system asks of all programs.
    pub fn set_preferences(&self, preferences: SystemPreferences) {
        let (system, changes) = async_channel::unbounded();
        system.try_send(preferences).unwrap();
        self.session.follow_the_system(changes);
        self.wait(0);
    }

    /// The sounds since it was last asked.
    pub fn sounds(&self) -> Vec<Cue> {
        self.sounds.take()
    }

    /// A path in this window's own folder.
    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn resize(&self, width: u16, height: u16) {
        self.adapter.set_size(LogicalSize::new(width.into(), height.into()));
        self.wait(0);
    }

    /// Lets the window's own clock run. The store answers in no time by it.
    pub fn wait(&self, milliseconds: u64) {
        let mut left = Duration::from_millis(milliseconds);
        loop {
            let step = left.min(FRAME);
            i_slint_core::window::WindowInner::from_pub(self.window()).ensure_tree_instantiated();
            platform::advance(step);
            let began = Instant::now();
            while self.waits_for_the_store.get() && self.session.awaits_the_store() {
                assert!(began.elapsed() < LONGEST_WAIT, "the store never answered");
                std::thread::sleep(Duration::from_micros(100));
                platform::advance(Duration::ZERO);
            }
            left = left.saturating_sub(step);
            if left.is_zero() {
                return;
            }
        }
    }

    /// Does `steps` while the store can answer nothing, and then lets it catch up.
    pub fn ahead_of_the_store(&self, steps: impl FnOnce()) {
        let hold_up = self.session.hold_up_the_store();
        self.waits_for_the_store.set(false);
        steps();
        self.waits_for_the_store.set(true);
        drop(hold_up);
        self.wait(0);
    }

    /// Closes the window, and says what could not be saved.
    pub fn loss_on_closing(mut self) -> Option<String> {
        self.ui().hide().unwrap();
        self.session.close().map(|loss| loss.to_string())
    }

    /// Waits for another thread's work to show.
    #[track_caller]
    pub fn until(&self, done: impl Fn(&Self) -> bool) {
        let began = Instant::now();
        while !done(self) {
            assert!(began.elapsed() < LONGEST_WAIT, "it never happened");
            std::thread::sleep(Duration::from_millis(2));
            self.wait(10);
        }
    }

    /// Repaints what has changed, and returns how many pixels that was.
    pub fn draw(&self) -> u32 {
        self.wants_artwork.set(true);
        let panel = turned(self.window().size(), self.degrees);
        let mut screen = self.screen.borrow_mut();
        screen.take_if(|screen| screen.panel != panel);
        screen.get_or_insert_with(|| Screen::new(panel, self.degrees)).show(&self.adapter)
    }

    /// Waits until all the artwork on show has been turned into pixels.
    pub fn finish_artwork(&self) {
        self.draw();
        while self.session.painter.is_busy() {
            std::thread::sleep(Duration::from_millis(1));
            self.wait(0);
            if !self.session.painter.is_busy() {
                self.draw();
            }
        }
    }

    pub fn picture(&self) -> image::RgbImage {
        self.finish_artwork();
        self.picture_as_it_stands()
    }

    pub fn picture_as_it_stands(&self) -> image::RgbImage {
        self.draw();
        let turned = self.screen.borrow().as_ref().unwrap().picture();
        (0..self.degrees / 90).fold(turned, |picture, _| image::imageops::rotate270(&picture))
    }
}
