//! One open window, with the forms that it always has. They hear of each other only through events.

use std::rc::Rc;

use async_channel::Receiver;
use slint::PlatformError;

use super::artwork::Painter;
use super::binding::{Binding, Form, action};
use super::classroom::{ClassForm, FolderForm, RecordsForm};
use super::context::Context;
use super::events::Event;
use super::screens::ScreensForm;
use super::shelf::ShelfForm;
use super::shell::branding;
use super::shell::data_file::DataFileForm;
use super::shell::kiosk::KioskForm;
use super::shell::players::PlayersForm;
use super::shell::pupil_mode::PupilModeForm;
use super::shell::register::RegisterForm;
use super::shell::settings::SettingsForm;
use super::ui::AppWindow;
use super::{live_preview, tasks, text};
use crate::launch::Launch;
use crate::platform::{self, SystemPreferences};
use crate::rules::Cue;
use crate::store::Loss;

pub struct Session {
    context: Rc<Context>,
    #[cfg_attr(not(feature = "internals"), expect(dead_code, reason = "only the tests wait for it"))]
    pub painter: Rc<Painter>,
    settings: Rc<Binding<SettingsForm>>,
    class_folder: Rc<Binding<FolderForm>>,
    _others: Vec<Rc<Binding<dyn Form>>>,
}

impl Session {
    /// Makes the window, ready to be shown.
    pub fn start(launch: Launch, speaker: impl Fn(Cue) + 'static) -> Result<Self, PlatformError> {
        let first_screen = launch.game.or(launch.resting_place());
        let context = Rc::new(Context::new(new_window()?, launch, speaker));
        branding::apply(&context);
        let session = Self {
            painter: Painter::start(&context),
            settings: Binding::new(&context, SettingsForm::connect),
            class_folder: Binding::new(&context, FolderForm::connect),
            _others: vec![
                Binding::new(&context, DataFileForm::connect),
                Binding::new(&context, PupilModeForm::connect),
                Binding::new(&context, PlayersForm::connect),
                Binding::new(&context, RegisterForm::connect),
                Binding::new(&context, RecordsForm::connect),
                Binding::new(&context, ClassForm::connect),
                Binding::new(&context, KioskForm::connect),
                Binding::new(&context, ScreensForm::connect),
                Binding::new(&context, ShelfForm::connect),
            ],
            context,
        };
        session.context.events.after(|| session.context.start_over(first_screen));
        Ok(session)
    }

    /// Finishes what is being typed, saves all, and returns what could not be saved.
    pub fn close(self) -> Option<Loss> {
        self.context.announce(Event::Closing);
        let loss = self.context.storage.close();
        self.class_folder.read(FolderForm::exchange_on_closing);
        loss
    }

    pub fn window(&self) -> &AppWindow {
        &self.context.ui
    }

    pub(super) fn context(&self) -> &Context {
        &self.context
    }

    pub fn follow_the_system(&self, preferences: Receiver<SystemPreferences>) {
        let follow = action!(self.settings.handle(), |form, preferences| form.follow_the_system(preferences));
        tasks::listen(preferences, follow);
    }

    /// Lets a test wait until the store has answered.
    #[cfg(feature = "internals")]
    pub fn awaits_the_store(&self) -> bool {
        self.context.storage.awaits_an_answer() || self.class_folder.read(FolderForm::is_exchanging)
    }

    /// Lets a test run ahead of the store, which does nothing more until this is dropped.
    #[cfg(feature = "internals")]
    pub fn hold_up_the_store(&self) -> impl Sized + use<> {
        let (hold_up, released) = std::sync::mpsc::channel::<()>();
        self.context.storage.ask(crate::store::Access::Read, move |_| Ok(released.recv()), |_| ());
        hold_up
    }
}

fn new_window() -> Result<AppWindow, PlatformError> {
    platform::return_large_blocks();
    platform::add_typeface();
    let ui = AppWindow::new()?;
    text::bind(&ui);
    live_preview::start(&ui);
    Ok(ui)
}
