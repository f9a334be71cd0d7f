//! What each key of the settings file takes.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use toml::de::DeValue;

use super::values::{Value, fields, get, hex, language, one_of, seconds, some_of, texts, word};
use super::{Config, Depth, SAMPLE, logo};
use crate::launch::{GivenList, OwnersPicture, UI_LANGUAGES};
use crate::rules::Game;
use crate::rules::players::Skill;
use crate::rules::puzzle::Size;
use crate::words::{self, Input, ReadingChoices};
use crate::{pictures, platform};

const LONGEST_NAME: usize = 40;
const LONGEST_CAPTION: usize = 120;
const LONGEST_FACT: usize = 160;
const LONGEST_CREDITS: usize = 500;
const MOST_PICTURES: usize = 500;
const MOST_LISTS: usize = 100;

/// Takes in one item of a list, or gives the cause of its fault.
type Add<Reader> = fn(&mut Reader, Value<'_>) -> Result<(), String>;

pub struct Reader<'a> {
    pub folder: &'a Path,
    pub depth: Depth,
    pub config: Config,
}

impl Reader<'_> {
    /// Gives the cause of each fault, with its place in the text if that is not the key's.
    pub fn take(&mut self, key: &str, value: Value<'_>) -> Vec<(Option<usize>, String)> {
        let (add, most): (Add<Self>, _) = match key {
            "puzzle.pictures" => (Self::add_picture, MOST_PICTURES),
            "hangman.lists" => (Self::add_list, MOST_LISTS),
            _ => return self.set(key, value).err().map(|cause| (None, cause)).into_iter().collect(),
        };
        let DeValue::Array(items) = value.into_inner() else { return vec![(None, "it takes a list, in [ ]".into())] };
        if items.len() > most {
            return vec![(None, format!("it takes {most} at most"))];
        }
        items.into_iter().filter_map(|item| Some((Some(item.span().start), add(self, item).err()?))).collect()
    }

    fn set(&mut self, key: &str, value: Value<'_>) -> Result<(), String> {
        let launch = &mut self.config.launch;
        match key {
            "name" => launch.branding.name = Some(texts(value, 1, LONGEST_NAME)?),
            "credits" => launch.branding.credits = texts(value, 0, LONGEST_CREDITS)?,
            "logo" => {
                let file = self.folder.join(get::<PathBuf>(value)?);
                launch.branding.logo = Some(Arc::new(logo::load(&file).map_err(of(&file))?));
            }
            "kiosk" => launch.kiosk = get(value)?,
            "games" => launch.games = some_of(value, Game::ALL.iter().map(|&game| (game.id(), game)))?,
            "languages" => launch.branding.languages = some_of(value, UI_LANGUAGES.map(|tag| (tag, tag.to_owned())))?,
            "idle-reset" => self.config.idle_seconds = Some(seconds(value)?),
            "sleep-after" => {
                launch.sleep_after = Some(Duration::from_secs(seconds(value)?.into())).filter(|it| !it.is_zero());
            }
            "attract" => launch.attract = get(value)?,
            "rotate" => {
                let degrees =
                    u16::try_from(get::<i64>(value)?).ok().filter(|degrees| [0, 90, 180, 270].contains(degrees));
                launch.rotation = Some(degrees.ok_or("it takes 0, 90, 180 or 270")?);
            }
            "menus" => launch.restrictions.no_menus = !get::<bool>(value)?,
            "free-text" => launch.restrictions.free_text = Some(get(value)?),
            "locked" => launch.restrictions.locked = get(value)?,
            "pupil-mode" => launch.pupil_mode = get::<bool>(value)?.then_some(true),
            "sound" => launch.branding.sound = Some(get(value)?),
            "theme.mode" => launch.branding.look = Some(word(value)?),
            "theme.background" => launch.branding.background = Some(hex(value)?),
            "theme.accent" => launch.branding.accent = Some(hex(value)?),
            "theme.bar" => launch.branding.bar = Some(hex(value)?),
            "puzzle.size" => {
                let size = usize::try_from(get::<i64>(value)?).ok().and_then(Size::from_side);
                launch.puzzle.size = Some(size.ok_or("it takes 3, 4 or 5")?);
            }
            "puzzle.level" => launch.puzzle.level = Some(word(value)?),
            "hangman.rules" => launch.hangman.rules = Some(word(value)?),
            "hangman.built-in" => launch.hangman.without_built_in = !get::<bool>(value)?,
            "tictactoe.opponent" => {
                let skills = [("easy", Skill::Easy), ("medium", Skill::Medium), ("perfect", Skill::Perfect)];
                let opponents: Vec<_> =
                    [("person", None)].into_iter().chain(skills.map(|it| (it.0, Some(it.1)))).collect();
                launch.opponent = Some(one_of(&get::<String>(value)?, &opponents)?);
            }
            _ => return Err(unknown(key)),
        }
        Ok(())
    }

    fn add_picture(&mut self, value: Value<'_>) -> Result<(), String> {
        let (file, [caption, fact]) = fields(value, ["caption", "fact"])?;
        let file = self.folder.join(file);
        let caption = caption.map(|it| texts(it, 0, LONGEST_CAPTION)).transpose()?.unwrap_or_default();
        let fact = fact.map(|it| texts(it, 0, LONGEST_FACT)).transpose()?.unwrap_or_default();
        match self.depth {
            Depth::Headers => drop(pictures::open(&file).map_err(of(&file))?),
            Depth::Whole => drop(pictures::load(&file, u32::MAX / 4).map_err(of(&file))?),
        }
        self.config.launch.puzzle.pictures.push(OwnersPicture { file, caption, fact });
        Ok(())
    }

    fn add_list(&mut self, value: Value<'_>) -> Result<(), String> {
        let (file, [tag, title]) = fields(value, ["language", "name"])?;
        let title = title.map(|title| texts(title, 1, LONGEST_NAME)).transpose()?;
        let tag = tag.map(|tag| language(&get::<String>(tag)?)).transpose()?;
        let file = self.folder.join(file);
        let launch = &mut self.config.launch;
        let usual = launch.branding.languages.first().map_or("en", |it| it);
        let likely_languages = words::likely_languages(tag.unwrap_or(usual), &platform::locales());
        let choices = ReadingChoices { likely_languages, ..ReadingChoices::default() };
        let reading = Input::load(&file).and_then(|input| words::read(&input, &choices)).map_err(of(&file))?;
        let name = words::name_from_path(&file);
        if reading.list.entries().is_empty() {
            return Err(of(&file)("no word was found"));
        }
        if launch.hangman.lists.iter().any(|list| list.name == name) {
            return Err(of(&file)("another list has the same name"));
        }
        launch.hangman.lists.push(GivenList { name, words: Arc::new(reading.list), language: tag, title });
        self.config.remarks.push((file, reading.warnings, reading.left_out));
        Ok(())
    }
}

fn of<Cause: std::fmt::Display>(file: &Path) -> impl Fn(Cause) -> String {
    move |cause| format!("{}: {cause}", file.display())
}

/// A key that is right in itself has most often been put under the wrong heading.
fn unknown(key: &str) -> String {
    let name = key.rsplit('.').next().unwrap_or(key);
    match SAMPLE.find(&format!("\n#{name} = ")).map(|at| SAMPLE[..at].lines().rfind(|line| line.starts_with('['))) {
        Some(Some(heading)) => format!("it belongs under {heading}"),
        Some(None) => "it belongs at the top, above the first [heading]".into(),
        None => "there is no such key; `parlour config sample` prints them all".into(),
    }
}
