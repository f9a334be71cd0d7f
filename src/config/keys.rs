//! What each key of the settings file takes.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use serde::Deserialize;
use serde::de::{DeserializeOwned, IntoDeserializer};
use toml::Spanned;
use toml::de::DeValue;

use super::{Config, SAMPLE};
use crate::colour::{self, Rgb};
use crate::launch::LANGUAGES;
use crate::rules::Game;
use crate::rules::players::Skill;
use crate::rules::puzzle::Size;
use crate::words::{self, Choices};
use crate::{pictures, platform};

const LONGEST_NAME: usize = 40;
const LONGEST_CAPTION: usize = 120;
const LONGEST_WAIT: i64 = 86_400;
/// In pixels: enough for the home screen at 4K.
const LOGO_HEIGHT: u32 = 320;

type Value<'text> = Spanned<DeValue<'text>>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a picture, such as { file = \"ship.jpg\", caption = \"A ship\" }")]
struct Picture {
    file: PathBuf,
    #[serde(default)]
    caption: String,
}

pub struct Reader<'a> {
    pub folder: &'a Path,
    pub config: Config,
}

impl Reader<'_> {
    /// Gives the cause of each fault, with its place in the text if that is not the key's.
    pub fn take(&mut self, key: &str, value: Value<'_>) -> Vec<(Option<usize>, String)> {
        let add = match key {
            "puzzle.pictures" => Self::add_picture,
            "hangman.lists" => Self::add_list,
            _ => return self.set(key, value).err().map(|cause| (None, cause)).into_iter().collect(),
        };
        let DeValue::Array(items) = value.into_inner() else { return vec![(None, "it takes a list, in [ ]".into())] };
        items.into_iter().filter_map(|item| Some((Some(item.span().start), add(self, item).err()?))).collect()
    }

    pub fn leaves_no_words(&self) -> bool {
        self.config.launch.hangman.without_built_in && self.config.launch.hangman.lists.is_empty()
    }

    fn set(&mut self, key: &str, value: Value<'_>) -> Result<(), String> {
        let launch = &mut self.config.launch;
        match key {
            "name" => launch.branding.name = Some(tidy(&get::<String>(value)?, 1, LONGEST_NAME)?),
            "logo" => {
                let file = self.folder.join(get::<PathBuf>(value)?);
                launch.branding.logo =
                    Some(Arc::new(pictures::load(&file, LOGO_HEIGHT).map_err(of(&file))?.into_rgba8()));
            }
            "kiosk" => launch.kiosk = get(value)?,
            "games" => launch.games = some_of(value, Game::ALL.iter().map(|&game| (game.id(), game)))?,
            "languages" => launch.branding.languages = some_of(value, LANGUAGES.map(|tag| (tag, tag.to_owned())))?,
            "idle-reset" => self.config.idle_seconds = Some(seconds(value)?),
            "sleep-after" => {
                launch.sleep_after = Some(Duration::from_secs(seconds(value)?.into())).filter(|it| !it.is_zero());
            }
            "rotate" => {
                let degrees =
                    u16::try_from(get::<i64>(value)?).ok().filter(|degrees| [0, 90, 180, 270].contains(degrees));
                launch.rotation = Some(degrees.ok_or("it takes 0, 90, 180 or 270")?);
            }
            "menus" => launch.restrictions.no_menus = !get::<bool>(value)?,
            "free-text" => launch.restrictions.no_free_text = !get::<bool>(value)?,
            "locked" => launch.restrictions.locked = get(value)?,
            "pupil-mode" => launch.pupil_mode = get::<bool>(value)?.then_some(true),
            "sound" => launch.branding.sound = Some(get(value)?),
            "theme.mode" => launch.branding.look = Some(word(value)?),
            "theme.background" => launch.branding.background = Some(hex(value)?),
            "theme.accent" => launch.branding.accent = Some(hex(value)?),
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
                launch.tictactoe = Some([None, one_of(&get::<String>(value)?, &opponents)?]);
            }
            _ => return Err(unknown(key)),
        }
        Ok(())
    }

    fn add_picture(&mut self, value: Value<'_>) -> Result<(), String> {
        let Picture { file, caption } = get(value)?;
        let (file, caption) = (self.folder.join(file), tidy(&caption, 0, LONGEST_CAPTION)?);
        // It is read again when its deal comes, so that only one is in memory at a time.
        pictures::load(&file, u32::MAX / 4).map_err(of(&file))?;
        self.config.launch.puzzle.pictures.push((file, caption));
        Ok(())
    }

    fn add_list(&mut self, value: Value<'_>) -> Result<(), String> {
        let (file, launch) = (self.folder.join(get::<PathBuf>(value)?), &mut self.config.launch);
        let likely_languages =
            words::likely_languages(launch.branding.languages.first().map_or("en", |it| it), &platform::locales());
        let choices = Choices { likely_languages, ..Choices::default() };
        let reading = words::load(&file).and_then(|bytes| words::read(&bytes, &choices)).map_err(of(&file))?;
        let name = words::name_from_path(&file);
        if reading.list.entries().is_empty() {
            return Err(of(&file)("no word was found"));
        }
        if launch.hangman.lists.iter().any(|list| list.0 == name) {
            return Err(of(&file)("another list has the same name"));
        }
        launch.hangman.lists.push((name, Arc::new(reading.list)));
        self.config.remarks.push((file, reading.warnings, reading.left_out));
        Ok(())
    }
}

fn of<Cause: std::fmt::Display>(file: &Path) -> impl Fn(Cause) -> String {
    move |cause| format!("{}: {cause}", file.display())
}

fn get<T: DeserializeOwned>(value: Value<'_>) -> Result<T, String> {
    T::deserialize(value.into_deserializer())
        .map_err(|error| error.message().replace("expected i64", "expected a number"))
}

/// One of an enum's names, in any letter case.
fn word<T: DeserializeOwned>(value: Value<'_>) -> Result<T, String> {
    T::deserialize(get::<String>(value)?.to_lowercase().into_deserializer())
        .map_err(|error: serde::de::value::Error| error.to_string().replace("unknown variant", "there is no"))
}

fn one_of<T: Clone>(name: &str, choices: &[(&str, T)]) -> Result<T, String> {
    let chosen = choices.iter().find(|choice| choice.0.eq_ignore_ascii_case(name)).map(|choice| choice.1.clone());
    let names: Vec<_> = choices.iter().map(|choice| format!("`{}`", choice.0)).collect();
    chosen.ok_or_else(|| format!("there is no `{name}`, expected one of {}", names.join(", ")))
}

fn some_of<T: Clone + PartialEq>(
    value: Value<'_>,
    choices: impl IntoIterator<Item = (&'static str, T)>,
) -> Result<Vec<T>, String> {
    let (choices, mut chosen) = (Vec::from_iter(choices), Vec::new());
    for name in get::<Vec<String>>(value)? {
        chosen.extend(Some(one_of(&name, &choices)?).filter(|choice| !chosen.contains(choice)));
    }
    if chosen.is_empty() { Err("it needs at least one".into()) } else { Ok(chosen) }
}

fn seconds(value: Value<'_>) -> Result<u32, String> {
    let seconds = Some(get::<i64>(value)?).filter(|&seconds| seconds <= LONGEST_WAIT).and_then(|it| it.try_into().ok());
    seconds.ok_or_else(|| format!("it takes 0 to {LONGEST_WAIT} seconds"))
}

fn hex(value: Value<'_>) -> Result<Rgb, String> {
    colour::from_hex(&get::<String>(value)?).ok_or_else(|| "a colour is 3 or 6 hex digits, such as \"#8a1c1c\"".into())
}

fn tidy(text: &str, shortest: usize, longest: usize) -> Result<String, String> {
    let text = text.replace(char::is_control, " ").trim().to_owned();
    let fits = (shortest..=longest).contains(&text.chars().count());
    fits.then_some(text).ok_or_else(|| format!("the text must have {shortest} to {longest} characters"))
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
