//! What the command line and the settings file ask of the window.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use image::RgbaImage;
use serde::{Deserialize, Serialize};

use crate::colour::Rgb;
use crate::rules::Game;
use crate::rules::hangman::{Entry, Rules, Secret, WordList};
use crate::rules::permissions::HouseRules;
use crate::rules::players::Skill;
use crate::rules::puzzle::{Board, Level, Picture, Size};
use crate::rules::room::{PuzzleFlags, ThisRun};

/// The languages that the interface is translated into.
pub const UI_LANGUAGES: [&str; 4] = ["en", "de", "es", "fr"];

#[derive(Clone, Debug, Default)]
pub struct Launch {
    /// None for the home screen.
    pub game: Option<Game>,
    pub games: Vec<Game>,
    pub seed: Option<u64>,
    pub language: Option<String>,
    /// The system's languages, best first, as tags such as `de-AT`.
    pub locales: Vec<String>,
    pub data_folder: PathBuf,
    pub cache_folder: PathBuf,
    pub kiosk: bool,
    /// How long a kiosk waits for its visitor.
    pub idle_reset: Option<Duration>,
    pub sleep_after: Option<Duration>,
    pub attract: bool,
    pub rotation: Option<u16>,
    /// Why a kiosk cannot start, to be shown in place of the games.
    pub fault: Option<String>,
    pub branding: Branding,
    pub restrictions: Restrictions,
    /// On for this run, or off for good. None leaves it as it was.
    pub pupil_mode: Option<bool>,
    pub puzzle: PuzzleLaunch,
    pub hangman: HangmanLaunch,
    /// Tic-tac-toe's opponent, where that is set. The inner none is a friend.
    #[allow(clippy::option_option, reason = "the friend may be asked for too")]
    pub opponent: Option<Option<Skill>>,
}

impl Launch {
    /// What a kiosk opens on, and goes back to: its game if it has only one, and otherwise the home screen.
    pub fn resting_place(&self) -> Option<Game> {
        match self.games[..] {
            [game] if self.kiosk => Some(game),
            _ => None,
        }
    }

    pub fn house_rules(&self) -> HouseRules {
        HouseRules {
            is_kiosk: self.kiosk,
            has_free_text: self.restrictions.free_text.unwrap_or(!self.kiosk),
            is_locked: self.restrictions.locked,
        }
    }

    pub fn this_run(&self) -> ThisRun {
        let is_seeded = |game| self.seed.is_some() && self.game.is_none_or(|launched| launched == game);
        // A kiosk's visitor has no stored way through the words.
        let is_afresh = |&game: &Game| is_seeded(game) || self.kiosk && game == Game::Hangman;
        ThisRun {
            afresh: Game::ALL.iter().copied().filter(is_afresh).collect(),
            opponent: self.opponent.map(|skill| skill.map(Into::into)),
            puzzle: PuzzleFlags {
                board: self.puzzle.board,
                size: self.puzzle.board.map(|board| board.size()).or(self.puzzle.size),
                level: self.puzzle.level,
                picture: self.puzzle.pictures.first().map(|_| Picture::Given(0)),
            },
            rules: self.hangman.rules,
            secret: self.hangman.word.clone().map(|entry| Secret { entry, is_kept: false }),
            ..ThisRun::default()
        }
    }
}

/// The owner's own style. It goes before the stored settings, and is never stored itself.
#[derive(Clone, Debug, Default)]
pub struct Branding {
    pub name: Option<Texts>,
    pub credits: Texts,
    /// Its alpha is premultiplied.
    pub logo: Option<Arc<RgbaImage>>,
    /// Empty for all of them.
    pub languages: Vec<String>,
    pub sound: Option<bool>,
    pub look: Option<Look>,
    pub background: Option<Rgb>,
    pub accent: Option<Rgb>,
    pub bar: Option<Rgb>,
}

/// One text for each language that has its own. One that is for them all goes under no language.
#[derive(Clone, Debug, Default)]
pub struct Texts(pub Vec<(String, String)>);

impl Texts {
    /// The first text stands in for one that is missing.
    pub fn get(&self, language: &str) -> &str {
        self.0.iter().find(|text| text.0 == language).or(self.0.first()).map_or("", |text| &text.1)
    }
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Look {
    #[default]
    System,
    Light,
    Dark,
    HighContrast,
}

/// What the players are not given.
#[derive(Clone, Copy, Debug, Default)]
pub struct Restrictions {
    pub no_menus: bool,
    /// Unless it is set, a kiosk has none and any other window has.
    pub free_text: Option<bool>,
    /// Lists and records cannot be changed.
    pub locked: bool,
}

#[derive(Clone, Debug, Default)]
pub struct PuzzleLaunch {
    pub board: Option<Board>,
    pub level: Option<Level>,
    pub size: Option<Size>,
    /// Each deal takes the next.
    pub pictures: Vec<OwnersPicture>,
}

#[derive(Clone, Debug)]
pub struct OwnersPicture {
    pub file: PathBuf,
    pub caption: Texts,
    pub fact: Texts,
}

/// A list that is played without being kept.
#[derive(Clone, Debug)]
pub struct GivenList {
    /// Its file's, by which the records know it.
    pub name: String,
    pub words: Arc<WordList>,
    /// The one language in which it is offered, and what it is called there.
    pub language: Option<&'static str>,
    pub title: Option<Texts>,
}

impl GivenList {
    pub fn new(name: impl Into<String>, words: WordList) -> Self {
        Self { name: name.into(), words: Arc::new(words), language: None, title: None }
    }
}

#[derive(Clone, Debug, Default)]
pub struct HangmanLaunch {
    pub word: Option<Entry>,
    pub rules: Option<Rules>,
    /// From the command line.
    pub list: Option<GivenList>,
    /// The owner's topics.
    pub lists: Vec<GivenList>,
    pub without_built_in: bool,
}
