//! The texts that are drawn in the window, and the room that they need.

use std::pin::Pin;

use i_slint_core::item_rendering::{PlainOrStyledText, RenderText};
use i_slint_core::item_tree::ItemRc;
use i_slint_core::items::{AccessibleRole, ComplexText, SimpleText, TextVerticalAlignment, TextWrap};
use i_slint_core::lengths::{LogicalLength, LogicalRect, LogicalSize};
use i_slint_core::window::WindowInner;
use slint::Color;

use super::App;
use super::controls::{ancestors, area};

#[derive(Debug)]
pub struct Text {
    pub words: String,
    pub area: LogicalRect,
    pub font_size: f32,
    pub colour: Color,
    /// It is part of a picture, and not there to be read.
    pub in_picture: bool,
    pub wraps: bool,
    item: ItemRc,
}

impl Text {
    pub fn is_slints_own(&self) -> bool {
        self.words.contains("slint.dev") || self.words.contains("#MadeWithSlint")
    }
}

fn as_text<T>(item: &ItemRc, read: impl Fn(Pin<&dyn RenderText>) -> T) -> Option<T> {
    let simple = || item.downcast::<SimpleText>().map(|text| read(text.as_pin_ref()));
    item.downcast::<ComplexText>().map(|text| read(text.as_pin_ref())).or_else(simple)
}

impl App {
    pub fn texts(&self) -> Vec<Text> {
        self.gather(|item| {
            let text = as_text(item, |text| {
                let PlainOrStyledText::Plain(words) = text.text() else { return None };
                (!words.is_empty() && item.is_visible()).then(|| Text {
                    words: words.into(),
                    area: area(item),
                    font_size: text.font_request(item).pixel_size.unwrap_or_default().get(),
                    colour: text.color().color(),
                    in_picture: ancestors(Some(item.clone()))
                        .any(|it| it.is_accessible() && it.accessible_role() == AccessibleRole::Image),
                    wraps: text.wrap() != TextWrap::NoWrap,
                    item: item.clone(),
                })
            });
            text.flatten()
        })
    }

    /// The width of its longest word, and its height when wrapped in its box.
    pub fn room_for(&self, Text { item, area, font_size, .. }: &Text) -> LogicalSize {
        let adapter = WindowInner::from_pub(self.window()).window_adapter();
        let (renderer, width) = (adapter.renderer(), LogicalLength::new(area.width()));
        let measure = |text: Pin<&dyn RenderText>| {
            let longest_word = renderer.text_content_widths(text, item).unwrap().min.get();
            // A label's box is higher than its room, by what its close-set lines overhang.
            let overhang = if text.alignment().1 == TextVerticalAlignment::Center { 0.2 * font_size } else { 0.0 };
            LogicalSize::new(longest_word, renderer.text_size(text, item, Some(width), text.wrap()).height + overhang)
        };
        as_text(item, measure).unwrap()
    }
}
