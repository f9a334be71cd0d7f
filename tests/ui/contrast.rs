//! Every text stands out from its ground, in every look and on any colour.

use std::collections::HashMap;

use parlour::internals::gui::ui::{Accent, Brand, Games, Look, Material, Paint, Theme};
use parlour::internals::launch::Launch;
use parlour::internals::rules::Game;
use slint::{Color, ComponentHandle, Model};

use crate::look::SIZES;
use crate::rig::App;
use crate::rig::texts::Text;

const LOOKS: [Look; 3] = [Look::Light, Look::Dark, Look::HighContrast];

/// WCAG 2's ratio.
fn contrast(one: Color, other: Color) -> f64 {
    let luminance = |colour: Color| {
        let [red, green, blue] = [colour.red(), colour.green(), colour.blue()].map(|channel| {
            let share = f64::from(channel) / 255.0;
            if share <= 0.04045 { share / 12.92 } else { ((share + 0.055) / 1.055).powf(2.4) }
        });
        0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05
    };
    (luminance(one) / luminance(other)).max(luminance(other) / luminance(one))
}

#[test]
fn every_paint_contrasts_4_5_to_1_in_every_look_and_on_any_colour() {
    let app = App::start(Launch::default());
    let (theme, brand, games) = (app.ui().global::<Theme>(), app.ui().global::<Brand>(), app.ui().global::<Games>());
    let check = |Paint { ink, fill, .. }| assert!(contrast(ink, fill) >= 4.5, "{ink} on {fill}");
    for look in LOOKS {
        theme.set_look(look);
        let accents: Vec<_> = games.get_all().iter().map(|game| game.accent).chain([brand.get_accent()]).collect();
        let accents = accents.into_iter().map(|accent| theme.invoke_paint_of(accent));
        let seats = [0, 1].map(|seat| theme.invoke_seat(seat));
        accents
            .clone()
            .chain(seats)
            .chain([theme.get_bad()])
            .for_each(|it| check(Paint { ink: it.fill, ..theme.get_card() }));
        for paint in theme.get_paints().iter().chain(accents) {
            check(paint.clone());
            check(if paint == theme.get_disabled() { paint } else { theme.invoke_hovered(paint) });
        }
    }
    theme.set_coloured(true);
    for n in 0..4096_u32 {
        theme.set_colour(Color::from_argb_encoded(0xff00_0000 | ((n >> 8 << 16 | (n >> 4 & 15) << 8 | n & 15) * 17)));
        check(theme.get_page());
    }
}

#[test]
fn so_does_any_accent_that_an_owner_may_choose() {
    let app = App::start(Launch::default());
    let theme = app.ui().global::<Theme>();
    for (look, n) in LOOKS.into_iter().flat_map(|look| (0..4096_u16).map(move |n| (look, n))) {
        theme.set_look(look);
        let [red, green, blue] = [n >> 8, n >> 4 & 15, n & 15].map(|it| it as u8 * 17);
        let colour = Color::from_rgb_u8(red, green, blue);
        theme.set_hue(Accent { deep: colour, pale: colour });
        let (paint, hovered) = (theme.get_accent(), theme.invoke_hovered(theme.get_accent()));
        let pairs = [(paint.ink, colour), (hovered.ink, hovered.fill), (theme.get_accent_ink(), theme.get_card().fill)];
        assert!(
            paint.fill == colour && pairs.iter().all(|&(ink, fill)| contrast(ink, fill) >= 4.5),
            "{n:03x} in {look:?}"
        );
    }
}

/// The texts that do not stand out from the colours that fill much of their boxes.
fn unreadable_texts(app: &App) -> Vec<String> {
    let picture = app.picture();
    let is_unreadable = |text: &Text| {
        let inside = text.area.inflate(-0.1 * text.area.width(), -0.1 * text.area.height());
        let (area, mut counts) = (inside.round_in().to_u32(), HashMap::<_, u32>::new());
        for (x, y) in area.x_range().flat_map(|x| area.y_range().map(move |y| (x, y))) {
            let [red, green, blue] = picture.get_pixel(x, y).0;
            *counts.entry([red, green, blue]).or_default() += 1;
        }
        counts.into_iter().any(|([red, green, blue], count)| {
            let behind = Color::from_rgb_u8(red, green, blue);
            // The letters themselves never fill half of their box.
            let share = if behind == text.colour { 2 } else { 5 };
            count > area.area() / share && contrast(behind, text.colour) < 4.5
        })
    };
    app.texts().into_iter().filter(is_unreadable).map(|text| text.words).collect()
}

#[test]
fn every_text_contrasts_with_what_is_drawn_behind_it() {
    let app = App::start(Launch { seed: Some(1), ..Launch::default() });
    for (screen, look) in (0..=Game::ALL.len()).flat_map(|screen| LOOKS.map(|look| (screen, look))) {
        app.keys(&format!("ctrl+{screen}"));
        app.ui().global::<Theme>().set_look(look);
        for (width, height, ..) in &SIZES[..4] {
            app.resize(*width, *height);
            assert_eq!(unreadable_texts(&app), [""; 0], "screen {screen}, {look:?} at {width}×{height}");
        }
    }
}

#[test]
fn text_in_the_colour_of_its_ground_is_caught() {
    let app = App::start(Launch::default());
    let brand = app.ui().global::<Brand>();
    let paint = Paint { ink: brand.get_bar().day.fill, ..brand.get_bar().day };
    brand.set_bar(Material { day: paint.clone(), night: paint });
    assert!(unreadable_texts(&app).contains(&"Options".into()));
}
