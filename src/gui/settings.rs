//! The theme, the background colour, motion, sound and the language.

use std::rc::Rc;

use serde::{Deserialize, Serialize};
use slint::{Color, ComponentHandle, Model, ModelRc, VecModel};

use super::context::Context;
use super::models::mirror;
use super::ui::{self, Games, Theme};
use crate::launch::{LANGUAGES, Look};

const KEY: &str = "settings";

mirror!(Look, ui::Look: System, Light, Dark, HighContrast);

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Settings {
    theme: Look,
    still: bool,
    silent: bool,
    colour: Option<[u8; 3]>,
    /// None follows the system.
    language: Option<String>,
}

pub fn connect(context: &Rc<Context>) {
    let shell = context.shell();
    shell.on_choose_look(setter(context, |settings, look: ui::Look| settings.theme = look.into()));
    shell.on_set_motion(setter(context, |settings, motion: bool| settings.still = !motion));
    shell.on_set_sound(setter(context, |settings, sound: bool| settings.silent = !sound));
    shell.on_choose_colour(setter(context, |settings, colour: Color| {
        settings.colour = Some([colour.red(), colour.green(), colour.blue()]);
    }));
    let clear_colour = setter(context, |settings, ()| settings.colour = None);
    shell.on_clear_colour(move || clear_colour(()));
}

/// A callback that stores one setting, and puts it into effect.
fn setter<T: Copy + Send + Sync + 'static>(context: &Rc<Context>, set: fn(&mut Settings, T)) -> impl Fn(T) + use<T> {
    let context = Rc::downgrade(context);
    move |value| {
        if let Some(context) = context.upgrade() {
            context.storage.amend(KEY, move |settings| set(settings, value));
            context.storage.commit();
            show(&context);
        }
    }
}

fn show(context: &Context) {
    let settings: Settings = context.storage.get(KEY).unwrap_or_default();
    let theme = context.ui.global::<Theme>();
    theme.set_look(settings.theme.into());
    theme.set_motion(!settings.still);
    theme.set_coloured(settings.colour.is_some());
    if let Some([red, green, blue]) = settings.colour {
        theme.set_colour(Color::from_rgb_u8(red, green, blue));
    }
    context.shell().set_sound(!settings.silent);
}

/// Puts the stored settings into effect. The owner's, and a language from the command line, hold for this run only.
pub fn apply(context: &Context) {
    let (launch, house) = (&context.launch, &context.launch.house);
    let mut settings: Settings = context.storage.get(KEY).unwrap_or_default();
    settings.theme = house.look.unwrap_or(settings.theme);
    settings.silent = house.sound.map_or(settings.silent, |sound| !sound);
    settings.colour = house.background.or(settings.colour);
    context.storage.pretend(KEY, &settings);
    show(context);
    let mut wishes = launch.language.iter().chain(&house.languages).chain(&settings.language).chain(&launch.locales);
    let known = |tag: &String| LANGUAGES.into_iter().find(|&language| tag.split(['-', '_']).next() == Some(language));
    speak(context, wishes.find_map(known).unwrap_or(LANGUAGES[0]));
}

pub fn choose_language(context: &Context, language: &str) {
    speak(context, language);
    let language = language.to_owned();
    context.storage.amend(KEY, move |settings: &mut Settings| settings.language = Some(language.clone()));
    context.storage.commit();
}

fn speak(context: &Context, language: &str) {
    // This fails only under live-preview, which bundles no translations.
    drop(slint::select_bundled_translation(language));
    context.shell().set_language(language.into());
    let all = context.ui.global::<Games>().get_all();
    let offered = context.launch.games.iter().filter_map(|game| all.iter().find(|card| card.id == game.id()));
    context.shell().set_games(ModelRc::new(offered.collect::<VecModel<_>>()));
}
