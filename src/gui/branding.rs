//! Puts the owner's name, logo and accent on the window, and takes away what the players are not given.

use image::RgbaImage;
use image::imageops::{self, FilterType};
use slint::{Color, ComponentHandle, Image, Model, SharedPixelBuffer};

use super::context::Context;
use super::games;
use super::models::listed;
use super::ui::{Accent, Brand, Games, Input};
use crate::launch::LANGUAGES;
use crate::{colour, platform};

pub fn apply(context: &Context) {
    let (shell, input, launch) = (context.shell(), context.ui.global::<Input>(), &context.launch);
    shell.set_kiosk(launch.kiosk);
    shell.set_menus(!launch.restrictions.no_menus);
    shell.set_free_text(!launch.restrictions.no_free_text);
    shell.set_locked(launch.restrictions.locked);
    shell.set_fault(launch.fault.clone().unwrap_or_default().into());
    context.ui.global::<Games>().set_offered(listed(launch.games.iter().map(|&game| games::screen_of(Some(game)))));
    input.set_touch_only(launch.kiosk);
    input.set_five_buttons(launch.kiosk || launch.restrictions.no_menus);
    input.set_draws_pointer(!platform::HAS_WINDOWS);

    let (brand, branding) = (context.ui.global::<Brand>(), &launch.branding);
    let languages = branding
        .languages
        .iter()
        .map(String::as_str)
        .chain(LANGUAGES.into_iter().filter(|_| branding.languages.is_empty()));
    shell.set_languages(listed(languages.map(Into::into)));
    if let Some(name) = &branding.name {
        brand.set_name(name.into());
    }
    if let Some(logo) = branding.logo.clone() {
        brand.set_logo(image(&logo));
        // The software renderer does not smooth what it scales.
        shell.on_logo_at(move |_, width, height| {
            let [width, height] = [width, height].map(|side| u32::try_from(side).unwrap_or(0).clamp(1, 4096));
            image(&imageops::resize(&*logo, width, height, FilterType::CatmullRom))
        });
    }
    if let Some(accent) = branding.accent {
        let [deep, pale] = colour::deep_and_pale(accent).map(|[red, green, blue]| Color::from_rgb_u8(red, green, blue));
        brand.set_accent(Accent { deep, pale });
        brand.set_accents(listed(vec![Accent { deep, pale }; brand.get_accents().row_count()]));
    }
}

fn image(pixels: &RgbaImage) -> Image {
    Image::from_rgba8(SharedPixelBuffer::clone_from_slice(pixels, pixels.width(), pixels.height()))
}
