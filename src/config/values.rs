//! The kinds of value that the settings file's keys take, and plain words for one of the wrong kind.

use std::path::PathBuf;

use serde::de::{DeserializeOwned, IntoDeserializer};
use toml::Spanned;
use toml::de::DeValue;

use crate::colour::{self, Rgb};
use crate::launch::{Texts, UI_LANGUAGES};

const LONGEST_WAIT: i64 = 86_400;

pub type Value<'text> = Spanned<DeValue<'text>>;

pub fn get<T: DeserializeOwned>(value: Value<'_>) -> Result<T, String> {
    let plainly = |kind: &str| match kind.trim_start_matches("a ").split(' ').next().unwrap_or_default() {
        "map" => "a table, in { }",
        "sequence" => "a list, in [ ]",
        "boolean" => "true or false",
        "string" | "path" => "a text, in quotes",
        "floating" => "a fraction",
        _ => "a whole number",
    };
    T::deserialize(value.into_deserializer()).map_err(|error| {
        let kinds = error.message().strip_prefix("invalid type: ").and_then(|rest| rest.rsplit_once(", expected "));
        let worded = |(given, wanted)| format!("it takes {}, and not {}", plainly(wanted), plainly(given));
        kinds.map_or_else(|| error.message().into(), worded)
    })
}

/// One of an enum's names, in any letter case.
pub fn word<T: DeserializeOwned>(value: Value<'_>) -> Result<T, String> {
    T::deserialize(get::<String>(value)?.to_lowercase().into_deserializer())
        .map_err(|error: serde::de::value::Error| error.to_string().replace("unknown variant", "there is no"))
}

pub fn one_of<T: Clone>(name: &str, choices: &[(&str, T)]) -> Result<T, String> {
    let chosen = choices.iter().find(|choice| choice.0.eq_ignore_ascii_case(name)).map(|choice| choice.1.clone());
    let names: Vec<_> = choices.iter().map(|choice| format!("`{}`", choice.0)).collect();
    chosen.ok_or_else(|| format!("there is no `{name}`, expected one of {}", names.join(", ")))
}

pub fn some_of<T: Clone + PartialEq>(
    value: Value<'_>,
    choices: impl IntoIterator<Item = (&'static str, T)>,
) -> Result<Vec<T>, String> {
    let choices = Vec::from_iter(choices);
    let mut chosen = Vec::new();
    for name in get::<Vec<String>>(value)? {
        chosen.extend(Some(one_of(&name, &choices)?).filter(|choice| !chosen.contains(choice)));
    }
    if chosen.is_empty() { Err("it needs at least one".into()) } else { Ok(chosen) }
}

pub fn language(tag: &str) -> Result<&'static str, String> {
    one_of(tag, &UI_LANGUAGES.map(|tag| (tag, tag)))
}

pub fn seconds(value: Value<'_>) -> Result<u32, String> {
    let seconds = Some(get::<i64>(value)?).filter(|&seconds| seconds <= LONGEST_WAIT).and_then(|it| it.try_into().ok());
    seconds.ok_or_else(|| format!("it takes 0 to {LONGEST_WAIT} seconds"))
}

pub fn hex(value: Value<'_>) -> Result<Rgb, String> {
    colour::from_hex(&get::<String>(value)?).ok_or_else(|| "a colour is 3 or 6 hex digits, such as \"#8a1c1c\"".into())
}

/// One text, or a table with one for each language.
pub fn texts(value: Value<'_>, shortest: usize, longest: usize) -> Result<Texts, String> {
    let tidy = |value| {
        let text = get::<String>(value)?.replace(char::is_control, " ").trim().to_owned();
        let fits = (shortest..=longest).contains(&text.chars().count());
        fits.then_some(text).ok_or_else(|| format!("the text must have {shortest} to {longest} characters"))
    };
    let DeValue::Table(table) = value.get_ref().clone() else { return Ok(Texts(vec![(String::new(), tidy(value)?)])) };
    let texts = table.into_iter().map(|(tag, text)| Ok((language(tag.get_ref())?.to_owned(), tidy(text)?)));
    let texts = texts.collect::<Result<Vec<_>, String>>()?;
    if texts.is_empty() { Err("it needs a text for at least one language".into()) } else { Ok(Texts(texts)) }
}

/// A file's name by itself, or a table with it as `file` and any of the `others`.
pub fn fields<'text, const N: usize>(
    value: Value<'text>,
    others: [&str; N],
) -> Result<(PathBuf, [Option<Value<'text>>; N]), String> {
    let DeValue::Table(mut table) = value.get_ref().clone() else { return Ok((get(value)?, [const { None }; N])) };
    let file = table.remove("file");
    let found = others.map(|name| table.remove(name));
    if let Some(stray) = table.keys().next() {
        return Err(format!("there is no `{stray}`, expected `file` or `{}`", others.join("` or `")));
    }
    Ok((get(file.ok_or("it needs a `file`")?)?, found))
}
