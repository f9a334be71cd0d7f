//! The theme, the background colour, motion, sound and the language.

use std::rc::Rc;

use serde::{Deserialize, Serialize};
use slint::{Color, ComponentHandle, Model};

use super::binding::{Shared, action};
use super::branding;
use super::context::Context;
use super::models::{listed, mirror};
use super::ui::{self, Games, Theme};
use crate::launch::{LANGUAGES, Look};
use crate::platform::Wishes;

const KEY: &str = "settings";

mirror!(Look, ui::Look: System, Light, Dark, HighContrast);

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Settings {
    theme: Look,
    still: bool,
    /// The player has turned motion on, whatever the system wishes.
    moving: bool,
    silent: bool,
    colour: Option<[u8; 3]>,
    /// None follows the system.
    language: Option<String>,
}

pub fn connect(context: &Rc<Context>) {
    let shell = context.shell();
    let handle = Shared::of(context);
    shell.on_choose_look(action!(handle, |context, look: ui::Look| change(context, move |it| it.theme = look.into())));
    shell.on_set_motion(action!(handle, |context, motion: bool| {
        change(context, move |it| (it.still, it.moving) = (!motion, motion));
    }));
    shell.on_set_sound(action!(handle, |context, sound: bool| change(context, move |it| it.silent = !sound)));
    shell.on_choose_colour(action!(handle, |context, colour: Color| {
        change(context, move |it| it.colour = Some([colour.red(), colour.green(), colour.blue()]));
    }));
    shell.on_clear_colour(action!(handle, |context| change(context, |it| it.colour = None)));
}

pub fn grant(context: &Context, wishes: Wishes) {
    context.wishes.set(wishes);
    show(context);
}

/// Stores one setting, and puts it into effect.
fn change(context: &Context, set: impl Fn(&mut Settings) + Send + Sync + 'static) {
    context.storage.amend(KEY, set);
    context.storage.commit();
    show(context);
}

fn show(context: &Context) {
    let settings: Settings = context.storage.get(KEY).unwrap_or_default();
    let theme = context.ui.global::<Theme>();
    theme.set_look(settings.theme.into());
    theme.set_motion(!settings.still && (settings.moving || !context.wishes.get().reduced_motion));
    theme.set_system_wants_contrast(context.wishes.get().high_contrast);
    theme.set_coloured(settings.colour.is_some());
    if let Some([red, green, blue]) = settings.colour {
        theme.set_colour(Color::from_rgb_u8(red, green, blue));
    }
    context.silent.set(settings.silent);
    context.shell().set_sound(!settings.silent);
}

/// Puts the stored settings into effect. The owner's, and a language from the command line, hold for this run only.
pub fn apply(context: &Context) {
    let (launch, branding) = (&context.launch, &context.launch.branding);
    let mut settings: Settings = context.storage.get(KEY).unwrap_or_default();
    settings.theme = branding.look.unwrap_or(settings.theme);
    settings.silent = branding.sound.map_or(settings.silent, |sound| !sound);
    settings.colour = branding.background.or(settings.colour);
    context.storage.set_for_this_run(KEY, &settings);
    show(context);
    let mut wishes = launch.language.iter().chain(&branding.languages).chain(&settings.language).chain(&launch.locales);
    let known = |tag: &String| LANGUAGES.into_iter().find(|&language| tag.split(['-', '_']).next() == Some(language));
    use_language(context, wishes.find_map(known).unwrap_or(LANGUAGES[0]));
}

pub fn choose_language(context: &Context, tag: &str) {
    let Some(language) = LANGUAGES.into_iter().find(|&language| language == tag) else { return };
    use_language(context, language);
    change(context, move |settings| settings.language = Some(language.into()));
}

fn use_language(context: &Context, language: &'static str) {
    // This fails only under live-preview, which bundles no translations.
    drop(slint::select_bundled_translation(language));
    context.language.set(language);
    branding::show_name(context);
    context.shell().set_language(language.into());
    let all = context.ui.global::<Games>().get_all();
    let offered = context.launch.games.iter().filter_map(|&game| all.row_data(game as usize));
    context.shell().set_games(listed(offered));
}
