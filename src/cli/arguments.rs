//! The command line's grammar.

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Arg, Args, CommandFactory, FromArgMatches, Parser, Subcommand, value_parser};

use super::wording;
use crate::launch::UI_LANGUAGES;
use crate::rules::Game;
use crate::rules::hangman::{Entry, Rules};
use crate::rules::puzzle::{Board, Level, Size, read_deal};
use crate::words::{Encoding, Lines};

/// Every command accepts these, but only those that open the window have a use for them.
const WINDOW_FLAGS: [&str; 7] = ["seed", "config", "kiosk", "unlock", "games", "idle_reset", "rotate"];

/// Four classic games in one window: guessing, the sliding puzzle, hangman and tic-tac-toe.
#[derive(Debug, Parser)]
#[command(name = "parlour", version)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Option<Command>,
    /// The game that the command names.
    #[arg(skip)]
    pub game: Option<Game>,
    /// Start afresh, with the same numbers, deals and words on every run
    #[arg(long, global = true, value_name = "N")]
    pub seed: Option<u64>,
    /// The language of the window [default: the one last chosen, or the system's]
    #[arg(long, global = true, value_parser = UI_LANGUAGES, ignore_case = true)]
    pub language: Option<String>,
    /// The folder of parlour.db [default: the system's data folder]
    #[arg(long, global = true, value_name = "FOLDER")]
    pub data_dir: Option<PathBuf>,
    /// Take the name, the look and what is offered from this settings file
    #[arg(long, global = true, value_name = "FILE", overrides_with = "config")]
    pub config: Option<PathBuf>,
    /// Fill the screen, offer no way out and no files, and keep nothing of the visitors
    #[arg(long, global = true)]
    pub kiosk: bool,
    /// End pupil mode without its PIN
    #[arg(long, global = true)]
    pub unlock: bool,
    /// Offer only these games
    #[arg(long, global = true, value_delimiter = ',', value_parser = one_of(Game::ALL.iter().map(|&game| (game.id(), game))))]
    pub games: Vec<Game>,
    /// In a kiosk, forget the visitor after this long without input; 0 never does [default: 120]
    #[arg(long, global = true, value_name = "SECONDS", value_parser = value_parser!(u32).range(..=86_400))]
    pub idle_reset: Option<u32>,
    /// Turn the picture clockwise, on a bare display
    #[arg(long, global = true, value_name = "DEGREES", value_parser = one_of([("0", 0_u16), ("90", 90), ("180", 180), ("270", 270)]))]
    pub rotate: Option<u16>,
}

impl Arguments {
    /// Each game has a command. Only one with options or words of its own needs a place in [`Command`].
    pub fn grammar() -> clap::Command {
        let plain = Game::ALL.iter().map(|game| game.id()).filter(|id| !Command::has_subcommand(id));
        let mut grammar =
            Self::command().subcommands(plain.map(|id| clap::Command::new(id).about(format!("Play {id}"))));
        // A command's own copy of a global flag takes the place of the one that it would inherit.
        let is_windows = |flag: &&Arg| WINDOW_FLAGS.contains(&flag.get_id().as_str());
        let hidden: Vec<_> = grammar.get_arguments().filter(is_windows).map(|flag| flag.clone().hide(true)).collect();
        for command in grammar.get_subcommands_mut().filter(|command| Game::from_id(command.get_name()).is_none()) {
            *command = std::mem::take(command).args(&hidden);
        }
        grammar
    }

    pub fn read() -> Result<Self, clap::Error> {
        let mut matches = Self::grammar().try_get_matches()?;
        let game = matches.subcommand_name().and_then(Game::from_id);
        if game.is_some_and(|game| !Command::has_subcommand(game.id())) {
            matches.remove_subcommand();
        }
        Ok(Self { game, ..Self::from_arg_matches(&matches)? })
    }
}

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Play the guessing game
    Guess,
    /// Play the sliding puzzle
    Puzzle {
        /// Play this deal, such as '7 2 6/5 4 8/1 0 3'; 0 or _ is the gap
        #[arg(long, value_parser = deal)]
        board: Option<Board>,
        /// How far a deal is from its goal
        #[arg(long, value_parser = one_of([("beginner", Level::Beginner), ("advance", Level::Advance)]))]
        level: Option<Level>,
        /// Tiles along each side
        #[arg(long, value_parser = size)]
        size: Option<Size>,
    },
    /// Play hangman
    Hangman {
        /// The word for the first round
        #[arg(long, value_parser = word)]
        word: Option<Entry>,
        /// When a round is lost
        #[arg(long, value_parser = one_of([
            ("ten-guesses", Rules::TenGuesses), ("ten-misses", Rules::TenMisses), ("until-solved", Rules::UntilSolved),
        ]))]
        rules: Option<Rules>,
        /// Play this word list without keeping it
        #[arg(long, value_name = "FILE")]
        words: Option<PathBuf>,
        #[command(flatten)]
        reading: ReadingFlags,
    },
    /// Play tic-tac-toe
    Tictactoe,
    /// Print a sliding puzzle's solution: its length, then the tiles to move
    Solve {
        /// A board, or - for one board a line on standard input
        board: String,
    },
    /// Print every finished game as CSV, or add those of another computer
    Records {
        #[command(subcommand)]
        command: Option<RecordsCommand>,
        /// Print each round of hangman with its list and word instead
        #[arg(long)]
        words: bool,
    },
    /// Check, keep, export and remove hangman word lists
    #[command(subcommand)]
    Words(WordsCommand),
    /// Keep a computer room in step, through a folder that its computers share
    #[command(subcommand)]
    Class(ClassCommand),
    /// Check a settings file, or print one to start from
    #[command(subcommand)]
    Config(ConfigCommand),
    /// Print the manual page
    #[command(hide = true)]
    Manual,
    /// Print completions for a shell
    #[command(hide = true)]
    Completions { shell: clap_complete::Shell },
}

#[derive(Debug, Subcommand)]
pub enum WordsCommand {
    /// Print each word of a file, a tab and its clue
    Check {
        file: PathBuf,
        #[command(flatten)]
        reading: ReadingFlags,
    },
    /// Keep a file's words as a list
    Add {
        file: PathBuf,
        /// What to call the list [default: the file's name]
        #[arg(long)]
        name: Option<String>,
        #[command(flatten)]
        reading: ReadingFlags,
    },
    /// Print each kept list's name, number of words and language
    List,
    /// Print a kept list as CSV
    Export { name: String },
    /// Remove a kept list
    Remove { name: String },
}

#[derive(Debug, Subcommand)]
pub enum RecordsCommand {
    /// Add the players, results and rounds of another parlour.db, which is left as it is
    Import { file: PathBuf },
}

#[derive(Debug, Subcommand)]
pub enum ClassCommand {
    /// Make this the teacher's computer, remember the folder, and exchange
    Share {
        folder: PathBuf,
        /// Take in the class of the folder's present teacher, and take their place
        #[arg(long)]
        take_over: bool,
    },
    /// Make this a pupils' computer, remember the folder, and exchange
    Join { folder: PathBuf },
    /// Exchange now
    Sync,
}

#[derive(Debug, Subcommand)]
pub enum ConfigCommand {
    /// Read a settings file and every picture and list that it names, and report each fault
    Check { file: PathBuf },
    /// Print a settings file with every key explained
    Sample,
}

#[derive(Debug, Args)]
pub struct ReadingFlags {
    /// What stands between a word and its clue: any text, or none, tab, spaces, () or style
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub separator: Option<String>,
    /// The column that holds the words, counted from 1
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=32))]
    pub column: Option<u8>,
    /// The column that holds the clues, counted from 1; 0 takes none
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(0..=32))]
    pub clue_column: Option<u8>,
    /// Whether the first row, titles apart, names the columns
    #[arg(long, value_parser = one_of([("yes", true), ("no", false)]))]
    pub header: Option<bool>,
    /// The sheet of a workbook
    #[arg(long, value_name = "NAME")]
    pub sheet: Option<String>,
    /// The file's encoding, such as utf-8, windows-1252 or windows-1251
    #[arg(long, value_parser = encoding)]
    pub encoding: Option<&'static Encoding>,
    /// What each line holds: a word and its clue, several words, also the rest of the clue above, or a word and then its clue
    #[arg(long, value_parser = one_of(Lines::ALL.map(|lines| (wording::lines_flag(lines), lines))))]
    pub lines: Option<Lines>,
    /// The language whose alphabet the words are in, such as sv or tr
    #[arg(long, value_name = "LANGUAGE", value_parser = alphabet)]
    pub alphabet: Option<String>,
}

fn one_of<T: Copy + Send + Sync + 'static>(
    choices: impl IntoIterator<Item = (&'static str, T)>,
) -> impl TypedValueParser<Value = T> {
    let choices: Vec<_> = choices.into_iter().collect();
    PossibleValuesParser::new(choices.iter().map(|choice| choice.0))
        .try_map(move |name| choices.iter().find(|choice| choice.0 == name).map(|choice| choice.1).ok_or(name))
}

fn deal(text: &str) -> Result<Board, String> {
    read_deal(text).map_err(|error| wording::board_error(&error))
}

fn size(text: &str) -> Result<Size, &'static str> {
    let spelled =
        |size: &Size| ["N", "NxN", "N×N"].iter().any(|form| form.replace('N', &size.side().to_string()) == text);
    Size::ALL.into_iter().find(spelled).ok_or("the sizes are 3, 4 and 5")
}

fn word(text: &str) -> Result<Entry, String> {
    Entry::new(text, "").map_err(wording::word_error)
}

fn encoding(label: &str) -> Result<&'static Encoding, &'static str> {
    Encoding::for_label_no_replacement(label.as_bytes()).ok_or("no such encoding; try utf-8, utf-16 or windows-1252")
}

fn alphabet(tag: &str) -> Result<String, &'static str> {
    let parsed = tag.parse::<icu_locale::LanguageIdentifier>();
    parsed.map(|language| language.to_string()).map_err(|_| "a language is given by its code, such as sv or tr")
}
