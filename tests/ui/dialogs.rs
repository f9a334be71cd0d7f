//! Every dialog, as the markup's `if` lines have them, to be put up whatever the game's state.

use parlour::internals::gui::ui::{DialogName, Shell};
use parlour::internals::rules::Game;
use slint::ComponentHandle;

use crate::markup::files_in;
use crate::rig::App;

#[derive(Clone, Copy, Debug)]
pub enum Dialog {
    Result,
    Named(DialogName),
}

/// Every name but `none`.
pub fn all_names() -> impl Iterator<Item = DialogName> {
    (1..).map_while(DialogName::from_repr)
}

/// Those that have a line below `folder` of ui/, once for each line.
pub fn shown_in(folder: &str) -> Vec<DialogName> {
    let files = files_in(folder);
    let lines = files.iter().flat_map(|(_, text)| text.split("if Shell.dialog == DialogName.").skip(1));
    let written = lines.map(|rest| rest.split(':').next().unwrap().replace('-', ""));
    written.map(|it| all_names().find(|name| format!("{name:?}").eq_ignore_ascii_case(&it)).unwrap()).collect()
}

impl Dialog {
    pub fn of_shell() -> Vec<Self> {
        shown_in("shell").into_iter().map(Self::Named).collect()
    }

    pub fn of(game: Game) -> Vec<Self> {
        shown_in(&format!("games/{}", game.id())).into_iter().map(Self::Named).collect()
    }

    /// Runs `check` while it is up.
    pub fn during<T>(self, app: &App, check: impl FnOnce() -> T) -> T {
        self.set(app, true);
        let found = check();
        self.set(app, false);
        found
    }

    pub fn set(self, app: &App, is_up: bool) {
        let shell = app.ui().global::<Shell>();
        match self {
            Self::Result => shell.set_shows_result(is_up),
            Self::Named(name) => shell.invoke_show(if is_up { name } else { DialogName::None }),
        }
        app.wait(0);
        assert_eq!(app.has("dialog"), is_up, "{self:?}");
    }
}
