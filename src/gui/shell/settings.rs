//! Binds the theme, the background colour, motion, sound and the language.

use std::rc::Rc;

use serde::{Deserialize, Serialize};
use slint::{Color, ComponentHandle, SharedString};

use super::branding;
use crate::gui::binding::{Form, Handle, action};
use crate::gui::context::Context;
use crate::gui::events::Event;
use crate::gui::live_preview;
use crate::gui::models::mirror;
use crate::gui::ui::{self, AppWindow, Theme};
use crate::launch::{Look, UI_LANGUAGES};
use crate::platform::{self, SystemPreferences};
use crate::rules::permissions::Role;

const KEY: &str = "settings";

mirror!(Look, ui::Look: System, Light, Dark, HighContrast);

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Settings {
    theme: Look,
    still: bool,
    /// The player has turned motion on, whatever the system prefers.
    moving: bool,
    silent: bool,
    colour: Option<[u8; 3]>,
    /// None follows the system.
    language: Option<String>,
}

pub struct SettingsForm {
    context: Rc<Context>,
    /// The stored ones, under those that hold for this run only.
    settings: Settings,
    preferences: SystemPreferences,
}

impl SettingsForm {
    pub fn connect(context: Rc<Context>, handle: &Handle<Self>) -> Self {
        let shell = context.shell();
        shell.on_choose_look(action!(handle, |form, look: ui::Look| form.change(move |it| it.theme = look.into())));
        shell.on_set_motion(action!(handle, |form, motion: bool| {
            form.change(move |it| (it.still, it.moving) = (!motion, motion));
        }));
        shell.on_set_sound(action!(handle, |form, sound: bool| {
            form.change(move |it| it.silent = !sound);
            form.context.post(Event::Sound(sound));
        }));
        shell.on_choose_language(action!(handle, |form, tag: SharedString| form.choose_language(&tag)));
        shell.on_choose_colour(action!(handle, |form, colour: Color| {
            form.change(move |it| it.colour = Some([colour.red(), colour.green(), colour.blue()]));
        }));
        shell.on_clear_colour(action!(handle, |form| form.change(|it| it.colour = None)));
        Self { context, settings: Settings::default(), preferences: SystemPreferences::default() }
    }

    /// Puts the stored settings into effect. The owner's, and a language from the command line, go before them.
    fn load(&mut self) {
        let branding = &self.context.launch.branding;
        let stored: Settings = self.context.storage.get(KEY).unwrap_or_default();
        self.settings = Settings {
            theme: branding.look.unwrap_or(stored.theme),
            silent: branding.sound.map_or(stored.silent, |sound| !sound),
            colour: branding.background.or(stored.colour),
            language: self.stored_language(),
            ..stored
        };
        self.load_language();
        self.context.post(Event::Sound(!self.settings.silent));
    }

    /// On a pupils' computer, the teacher's language takes the place of the stored one.
    fn stored_language(&self) -> Option<String> {
        match self.context.storage.membership() {
            Some(membership) if membership.role == Role::Pupils => membership.language,
            _ => self.context.storage.get::<Settings>(KEY)?.language,
        }
    }

    fn load_language(&self) {
        let launch = &self.context.launch;
        let stored = &self.settings.language;
        let mut wanted = launch.language.iter().chain(&launch.branding.languages).chain(stored).chain(&launch.locales);
        let known =
            |tag: &String| UI_LANGUAGES.into_iter().find(|&language| tag.split(['-', '_']).next() == Some(language));
        self.use_language(wanted.find_map(known).unwrap_or(UI_LANGUAGES[0]));
    }

    pub const fn follow_the_system(&mut self, preferences: SystemPreferences) {
        self.preferences = preferences;
    }

    fn choose_language(&mut self, tag: &str) {
        if let Some(language) = UI_LANGUAGES.into_iter().find(|&language| language == tag) {
            self.use_language(language);
            self.change(move |settings| settings.language = Some(language.into()));
        }
    }

    fn change(&mut self, set: impl Fn(&mut Settings) + Send + Sync + 'static) {
        set(&mut self.settings);
        self.context.storage.amend(KEY, set);
    }

    fn use_language(&self, language: &'static str) {
        // Live-preview bundles no translations.
        if !live_preview::IS_ON {
            platform::log_failure("the language cannot be changed", slint::select_bundled_translation(language));
        }
        self.context.post(Event::Language(language));
    }
}

impl Form for SettingsForm {
    fn hear(&mut self, event: &Event) {
        match event {
            Event::Loaded => self.load(),
            Event::Class(_) if self.stored_language() != self.settings.language => {
                self.settings.language = self.stored_language();
                self.load_language();
            }
            _ => {}
        }
    }

    fn show(&self, ui: &AppWindow) {
        let settings = &self.settings;
        let theme = ui.global::<Theme>();
        theme.set_look(settings.theme.into());
        theme.set_motion(!settings.still && (settings.moving || !self.preferences.reduced_motion));
        theme.set_system_wants_contrast(self.preferences.high_contrast);
        theme.set_coloured(settings.colour.is_some());
        if let Some([red, green, blue]) = settings.colour {
            theme.set_colour(Color::from_rgb_u8(red, green, blue));
        }
        self.context.shell().set_language(self.context.now().language.into());
        branding::show_texts(&self.context);
        self.context.shell().set_sound(!settings.silent);
    }
}
