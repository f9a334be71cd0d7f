//! Puts the owner's name, logo and accent on the window, and takes away what the players are not given.

use image::imageops::{self, FilterType};
use image::{Rgba, RgbaImage};
use slint::{Color, ComponentHandle, Image, Model, SharedPixelBuffer};

use crate::colour::{self, Rgb};
use crate::gui::context::Context;
use crate::gui::models::listed;
use crate::gui::ui::{Accent, Brand, Input, Material, Theme};
use crate::launch::UI_LANGUAGES;
use crate::platform;

pub fn apply(context: &Context) {
    let shell = context.shell();
    let input = context.ui.global::<Input>();
    let launch = &context.launch;
    shell.set_kiosk(launch.kiosk);
    shell.set_menus(!launch.restrictions.no_menus);
    shell.set_free_text(launch.house_rules().has_free_text);
    shell.set_version(env!("CARGO_PKG_VERSION").into());
    shell.set_authors(env!("CARGO_PKG_AUTHORS").replace(':', ", ").into());
    shell.set_fault(launch.fault.clone().unwrap_or_default().into());
    shell.set_offered(listed(launch.games.iter().map(|&game| game as i32)));
    input.set_touch_only(launch.kiosk);
    input.set_five_buttons(launch.kiosk || launch.restrictions.no_menus);
    input.set_draws_pointer(!platform::HAS_WINDOWS);

    let brand = context.ui.global::<Brand>();
    let branding = &launch.branding;
    let languages = branding
        .languages
        .iter()
        .map(String::as_str)
        .chain(UI_LANGUAGES.into_iter().filter(|_| branding.languages.is_empty()));
    shell.set_languages(listed(languages.map(Into::into)));
    if let Some(logo) = branding.logo.clone() {
        brand.set_logo(image(&logo));
        brand.set_logo_ground(ground(&logo));
        // The software renderer does not smooth what it scales. A sharper filter would leave a colour above its alpha.
        shell.on_logo_at(move |_, width, height| {
            let [width, height] = [width, height].map(|side| u32::try_from(side).unwrap_or(0).clamp(1, 4096));
            image(&imageops::resize(&*logo, width, height, FilterType::Triangle))
        });
    }
    let colour = |[red, green, blue]: Rgb| Color::from_rgb_u8(red, green, blue);
    if let Some(accent) = branding.accent.map(colour).map(|it| Accent { deep: it, pale: it }) {
        brand.set_accents(listed(vec![accent.clone(); brand.get_accents().row_count()]));
        brand.set_accent(accent);
    }
    if let Some(bar) = branding.bar {
        let paint = context.ui.global::<Theme>().invoke_paint_on(colour(bar));
        brand.set_bar(Material { day: paint.clone(), night: paint });
    }
}

/// They follow the language.
pub fn show_texts(context: &Context) {
    let branding = &context.launch.branding;
    if let Some(name) = &branding.name {
        context.ui.global::<Brand>().set_name(context.in_language(name).into());
    }
    context.shell().set_credits(context.in_language(&branding.credits).into());
}

/// A pale logo stands on a dark ground, and any other on white.
fn ground(logo: &RgbaImage) -> Color {
    let paleness = |&Rgba([red, green, blue, alpha]): &Rgba<u8>| {
        let whole = [red, green, blue].map(|part| (u16::from(part) * 255 / u16::from(alpha.max(1))) as u8);
        (colour::luminance(whole) - 0.7) * f32::from(alpha)
    };
    if logo.pixels().map(paleness).sum::<f32>() > 0.0 {
        Color::from_rgb_u8(0x2d, 0x2a, 0x3a)
    } else {
        Color::from_rgb_u8(255, 255, 255)
    }
}

fn image(pixels: &RgbaImage) -> Image {
    Image::from_rgba8_premultiplied(SharedPixelBuffer::clone_from_slice(pixels, pixels.width(), pixels.height()))
}
