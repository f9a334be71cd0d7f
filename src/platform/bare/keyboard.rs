//! Turns key codes into Slint's keys, by the system's layout, and repeats the one that is held.

use std::collections::BTreeMap;
use std::rc::Rc;
use std::time::Duration;
use std::{env, fs};

use slint::platform::software_renderer::MinimalSoftwareWindow;
use slint::platform::{Key, WindowEvent};
use slint::{SharedString, Timer, TimerMode};
use xkbcommon::xkb::{self, KeyDirection, Keycode, Keysym, compose};

use super::layout::Layout;
use crate::platform::log;

const SYSTEM_LAYOUT: &str = "/etc/default/keyboard";
const REPEAT_DELAY: Duration = Duration::from_millis(500);
const REPEAT_PERIOD: Duration = Duration::from_millis(40);
/// Linux's codes for the top row's keys, from 1 to 0.
const DIGIT_KEYS: std::ops::RangeInclusive<u32> = 2..=11;

pub struct Keyboard {
    window: Rc<MinimalSoftwareWindow>,
    state: xkb::State,
    /// None where no table of dead keys is installed.
    composer: Option<compose::State>,
    /// What each key sent when it went down. Shift may have changed by the time that it comes up.
    held: BTreeMap<u32, Option<SharedString>>,
    repeating: Option<(u32, Rc<Timer>)>,
}

impl Keyboard {
    pub fn new(window: Rc<MinimalSoftwareWindow>) -> Result<Self, String> {
        let is_overruled = env::var_os("XKB_DEFAULT_LAYOUT").is_some();
        let file = if is_overruled { String::new() } else { fs::read_to_string(SYSTEM_LAYOUT).unwrap_or_default() };
        let keymap = keymap(&Layout::read(&file)).or_else(|| {
            log("the keyboard layout that the system names is not installed, so the US one is used");
            keymap(&Layout { name: "us".into(), ..Layout::default() })
        });
        let keymap = keymap.ok_or("no keyboard layouts were found: install xkb-data")?;
        Ok(Self {
            window,
            state: xkb::State::new(&keymap),
            composer: composer(),
            held: BTreeMap::new(),
            repeating: None,
        })
    }

    /// Whether `code` completes Ctrl+Alt+Backspace or Ctrl+Alt+Del.
    pub fn is_quit_chord(&self, code: u32) -> bool {
        let is_last_key = matches!(self.state.key_get_one_sym(keycode(code)), Keysym::BackSpace | Keysym::Delete);
        is_last_key && self.is_down(xkb::MOD_NAME_CTRL) && self.is_down(xkb::MOD_NAME_ALT)
    }

    pub fn press(&mut self, code: u32, keys_are_commands: bool) {
        // A second keyboard may have the same key down.
        if self.held.contains_key(&code) {
            return;
        }
        let is_command = keys_are_commands || self.is_down(xkb::MOD_NAME_CTRL);
        let text = if is_command && DIGIT_KEYS.contains(&code) {
            // A French keyboard wants Shift for its digits.
            Some(slint::format!("{}", (code - 1) % 10))
        } else {
            self.compose(self.state.key_get_one_sym(keycode(code)))
        };
        self.state.update_key(keycode(code), KeyDirection::Down);
        self.held.insert(code, text.clone());
        let Some(text) = text else { return };
        if self.state.get_keymap().key_repeats(keycode(code)) {
            self.repeating = Some((code, self.repeat(text.clone())));
        }
        self.window.dispatch_event(WindowEvent::KeyPressed { text });
    }

    pub fn release(&mut self, code: u32) {
        let Some(sent) = self.held.remove(&code) else { return };
        self.state.update_key(keycode(code), KeyDirection::Up);
        self.repeating.take_if(|(repeated, _)| *repeated == code);
        if let Some(text) = sent {
            self.window.dispatch_event(WindowEvent::KeyReleased { text });
        }
    }

    /// A dead key sends nothing, and the key after it sends what the two make. Where they make nothing, it is itself.
    fn compose(&mut self, symbol: Keysym) -> Option<SharedString> {
        let Some(composer) = &mut self.composer else { return text_of(symbol) };
        match (composer.feed(symbol), composer.status()) {
            (compose::FeedResult::Accepted, compose::Status::Composing) => None,
            (compose::FeedResult::Accepted, compose::Status::Composed) => composer.utf8().map(Into::into),
            _ => text_of(symbol),
        }
    }

    fn is_down(&self, modifier: &str) -> bool {
        self.state.mod_name_is_active(modifier, xkb::STATE_MODS_EFFECTIVE)
    }

    /// The key repeats for as long as the timer is kept.
    fn repeat(&self, text: SharedString) -> Rc<Timer> {
        let timer = Rc::new(Timer::default());
        let own_timer = Rc::downgrade(&timer);
        let window = Rc::clone(&self.window);
        timer.start(TimerMode::Repeated, REPEAT_DELAY, move || {
            if let Some(timer) = own_timer.upgrade() {
                timer.set_interval(REPEAT_PERIOD);
            }
            window.dispatch_event(WindowEvent::KeyPressRepeated { text: text.clone() });
        });
        timer
    }
}

fn keymap(layout: &Layout) -> Option<xkb::Keymap> {
    let context = xkb::Context::new(xkb::CONTEXT_NO_FLAGS);
    // With no layouts installed at all, the library gives a null pointer for a context.
    if context.get_raw_ptr().is_null() {
        return None;
    }
    let options = (!layout.options.is_empty()).then(|| layout.options.clone());
    xkb::Keymap::new_from_names(
        &context,
        "",
        &layout.model,
        &layout.name,
        &layout.variant,
        options,
        xkb::COMPILE_NO_FLAGS,
    )
}

/// Nearly every locale shares this table, and a service may have no locale at all.
fn composer() -> Option<compose::State> {
    let context = xkb::Context::new(xkb::CONTEXT_NO_FLAGS);
    let table = compose::Table::new_from_locale(&context, "en_US.UTF-8".as_ref(), compose::COMPILE_NO_FLAGS).ok()?;
    Some(compose::State::new(&table, compose::STATE_NO_FLAGS))
}

/// XKB's codes are eight more than the kernel's.
const fn keycode(code: u32) -> Keycode {
    Keycode::new(code + 8)
}

/// Tab, Backspace, Delete and Escape are their own characters.
fn text_of(symbol: Keysym) -> Option<SharedString> {
    let key = match symbol {
        Keysym::Return | Keysym::KP_Enter => Key::Return,
        Keysym::ISO_Left_Tab => Key::Backtab,
        Keysym::Up | Keysym::KP_Up => Key::UpArrow,
        Keysym::Down | Keysym::KP_Down => Key::DownArrow,
        Keysym::Left | Keysym::KP_Left => Key::LeftArrow,
        Keysym::Right | Keysym::KP_Right => Key::RightArrow,
        Keysym::Home | Keysym::KP_Home => Key::Home,
        Keysym::End | Keysym::KP_End => Key::End,
        Keysym::Page_Up | Keysym::KP_Page_Up => Key::PageUp,
        Keysym::Page_Down | Keysym::KP_Page_Down => Key::PageDown,
        Keysym::KP_Delete => Key::Delete,
        Keysym::Shift_L => Key::Shift,
        Keysym::Shift_R => Key::ShiftR,
        Keysym::Control_L => Key::Control,
        Keysym::Control_R => Key::ControlR,
        Keysym::Alt_L | Keysym::Alt_R | Keysym::Meta_L | Keysym::Meta_R => Key::Alt,
        Keysym::ISO_Level3_Shift => Key::AltGr,
        Keysym::Super_L => Key::Meta,
        Keysym::Super_R => Key::MetaR,
        _ if (Keysym::F1..=Keysym::F12).contains(&symbol) => {
            return char::from_u32(u32::from(char::from(Key::F1)) + symbol.raw() - Keysym::F1.raw()).map(Into::into);
        }
        _ => return symbol.key_char().map(Into::into),
    };
    Some(key.into())
}
