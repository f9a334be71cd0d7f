//! Drives the real forms on the software renderer: the time of each frame, and a long soak.

#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../tests/ui/rig/mod.rs"]
mod rig;

use std::thread;
use std::time::{Duration, Instant};

use parlour::internals::launch::Launch;
use parlour::internals::platform::bare::canvas::Pixel;
use parlour::internals::rules::{Game, Random};
use rand::SeedableRng;
use rig::{App, on_board, on_word, seeded};
use slint::LogicalPosition;
use slint::platform::software_renderer::RepaintBufferType;
use slint::platform::{PointerEventButton, WindowEvent};

const RUNS: usize = 7;
const SOAK_INPUTS: u32 = 100_000;

/// A name, how to start, the keys that set the scene, and the keys that start the animation.
type Animation = (&'static str, fn() -> Launch, &'static str, &'static str);

const ANIMATIONS: [Animation; 11] = [
    ("number reveal", || seeded(Game::Guess), "Enter 5", "Enter"),
    ("guessing win", || seeded(Game::Guess), "Enter 9 Enter 8 Enter 2", "Enter"),
    ("tile slides", || on_board("726548103"), "Left", "Down"),
    ("tile is dragged", || on_board("726548103"), "Left", "shift"),
    ("picture slides", || on_board("726548103"), "pictures picture-balloon Left Left Right", "Left"),
    ("5×5 is dealt", || on_board("726548103"), "alt+g s 5 Tab", "alt+g n"),
    ("puzzle win", || on_board("123456078"), "Left", "Left"),
    ("snowman melts", || on_word("happy"), "p", "z"),
    ("hangman win", || on_word("happy"), "h a p", "y"),
    ("mark is drawn", || seeded(Game::TicTacToe), "1", "5"),
    ("winning line", || seeded(Game::TicTacToe), "1 2 5 3", "9"),
];

fn main() {
    if std::env::args().any(|argument| argument == "soak") {
        return soak();
    }
    if std::env::args().any(|argument| argument == "attract") {
        return attract();
    }
    println!("{:16}      size  frames  median ms  first ms  worst ms  repainted  at most  whole ms  quicker", "");
    for size in [(800, 480), (1920, 1080)] {
        for animation in ANIMATIONS {
            report(animation, size);
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Repaint {
    /// As a bare display does it, with the copy to its buffers.
    Changes,
    /// For comparison, and with no copy.
    Whole,
}

fn report(animation: Animation, (width, height): (u16, u16)) {
    // Glyphs are cached for each thread, and a player's first win finds none of its own there.
    let run = |repaint| thread::spawn(move || frames(animation, width, height, repaint)).join().expect("the run ends");
    let runs: Vec<_> = (0..RUNS).map(|_| run(Repaint::Changes)).collect();
    let count = runs.iter().map(Vec::len).min().unwrap_or(0);
    // Each frame's median over the runs, so that the worst is the program's and not the machine's.
    let times: Vec<_> = (0..count).map(|frame| median(runs.iter().map(|run| run[frame].0))).collect();
    let usual = median(times.iter().copied());
    let worst = times.iter().copied().fold(0.0, f64::max);
    let percents = || runs[0].iter().map(|frame| 100.0 * f64::from(frame.1) / f64::from(width) / f64::from(height));
    let whole = median(run(Repaint::Whole).into_iter().map(|frame| frame.0));
    println!(
        "{:16}{:>10}{count:8}{usual:11.2}{:10.2}{worst:10.2}{:10.0}%{:8.0}%{whole:10.2}{:8.1}×",
        animation.0,
        format!("{width}×{height}"),
        times[0],
        median(percents()),
        percents().fold(0.0, f64::max),
        whole / usual,
    );
}

/// Each frame's milliseconds and repainted pixels.
fn frames((name, launch, scene, keys): Animation, width: u16, height: u16, repaint: Repaint) -> Vec<(f64, u32)> {
    let app = App::start(launch());
    app.resize(width, height);
    app.steps(scene);
    for _ in 0..20 {
        app.wait(16);
        app.finish_artwork();
    }
    app.keys(keys);
    let held = name.ends_with("dragged").then(|| app.control("cell-6").area.center());
    let below = |down: u8| {
        held.map(|at| LogicalPosition::new(at.x, at.y + f32::from(down.min(20)) * f32::from(height) / 100.0))
    };
    if let Some(position) = below(0) {
        app.send(WindowEvent::PointerPressed { position, button: PointerEventButton::Left });
    }
    let mut whole: Vec<Pixel> = bytemuck::zeroed_vec(usize::from(width) * usize::from(height));
    let frame = |number| {
        let began = Instant::now();
        if let Some(position) = below(number) {
            app.send(WindowEvent::PointerMoved { position });
        }
        app.wait(16);
        let painted = if repaint == Repaint::Whole { draw_whole(&app, &mut whole) } else { app.draw() };
        (painted > 0).then(|| (began.elapsed().as_secs_f64() * 1000.0, painted))
    };
    let frames = (0..120).filter_map(frame).collect();
    app.close();
    frames
}

fn draw_whole(app: &App, pixels: &mut [Pixel]) -> u32 {
    let has_drawn = app.adapter.draw_if_needed(|renderer| {
        renderer.set_repaint_buffer_type(RepaintBufferType::NewBuffer);
        renderer.render(pixels, app.window().size().width as usize);
    });
    if has_drawn { pixels.len() as u32 } else { 0 }
}

fn median(figures: impl Iterator<Item = f64>) -> f64 {
    let mut sorted: Vec<_> = figures.collect();
    sorted.sort_by(f64::total_cmp);
    sorted[sorted.len() / 2]
}

/// The share of one core that the attract screen takes on a bare display, over a minute of its own clock.
fn attract() {
    for (width, height) in [(800, 480), (1920, 1080)] {
        let idle_reset = Some(Duration::from_secs(1));
        let app = App::start(Launch { kiosk: true, attract: true, idle_reset, ..Launch::default() });
        app.resize(width, height);
        app.until(|app| app.has("attract"));
        app.finish_artwork();
        let began = Instant::now();
        for _ in 0..60_000 / 16 {
            app.wait(16);
            app.draw();
        }
        println!("{width}×{height}: {:.1}% of one core", 100.0 * began.elapsed().as_secs_f64() / 60.0);
        app.close();
    }
}

fn soak() {
    let (app, mut random) = (App::start(Launch { seed: Some(1), ..Launch::default() }), Random::seed_from_u64(1));
    // The solver's tables stay once they are made, so they are made first and not at some random point.
    app.keys("ctrl+2 alt+g s 4 alt+g l a");
    app.until(|app| {
        app.name("par").starts_with("Par: ") && app.name("par").ends_with(|end: char| end.is_ascii_digit())
    });
    let speaker = parlour::internals::platform::speaker();
    for input in 1..=SOAK_INPUTS {
        let (had_it, action) = (app.focused(), app.poke(&mut random));
        assert_ne!(app.focused(), "", "{had_it} lost the focus at input {input}: {action}");
        app.draw();
        app.sounds().into_iter().for_each(&speaker);
        if input % (SOAK_INPUTS / 10) == 0 {
            let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
            let line = |name| status.lines().find(|line| line.starts_with(name)).unwrap_or_default();
            let descriptors = std::fs::read_dir("/proc/self/fd").map_or(0, Iterator::count);
            println!("{input:7} inputs  {}  {}  {descriptors} descriptors", line("VmRSS"), line("VmSize"));
        }
    }
}
