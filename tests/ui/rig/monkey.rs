//! Seeded random input, for soaking the forms.

use parlour::internals::gui::ui::Shell;
use parlour::internals::rules::Random;
use rand::RngExt;
use rand::seq::IndexedRandom;
use slint::ComponentHandle;

use super::App;

const KEYS: &str = "Tab shift+Tab Enter Enter Esc Esc Space Up Down Left Right Backspace F1 F10 alt+g alt+c alt+o alt+a \
    alt+r ctrl+1 ctrl+2 ctrl+3 ctrl+4 ctrl+z ctrl+y ctrl+a ctrl+v 1 2 3 4 5 6 7 8 9 a e i o n s t l r d m p é ж 字";

impl App {
    /// Does one thing at random, and says what it was.
    pub fn poke(&self, random: &mut Random) -> String {
        // The path box would write files wherever the random letters pointed.
        if self.ui().global::<Shell>().get_asks_for_path() {
            self.keys("Esc");
            return "Esc".into();
        }
        let action = match random.random_range(0..100) {
            0 => {
                self.resize(random.random_range(320..1400), random.random_range(320..900));
                "a resize".into()
            }
            1..6 => {
                self.wait(random.random_range(0..800));
                "a wait".into()
            }
            6..55 => {
                let chord = *KEYS.split_whitespace().collect::<Vec<_>>().choose(random).unwrap();
                self.keys(chord);
                chord.into()
            }
            kind => {
                let controls: Vec<_> = self.controls().into_iter().filter(|control| control.interactive).collect();
                let target = controls.choose(random).unwrap();
                if kind < 90 {
                    self.click_at(target.area.center());
                } else {
                    self.tap(&target.id);
                }
                target.id.clone()
            }
        };
        // Exit only hides a window that has no event loop.
        if !self.window().is_visible() {
            self.ui().show().unwrap();
        }
        action
    }
}
