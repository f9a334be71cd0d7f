//! Shows the album: the pictures that can be chosen, each with its stars, and the one that is on the tiles.

use slint::ComponentHandle;

use crate::gui::context::Context;
use crate::gui::models::{Rows, int};
use crate::gui::ui::{AlbumPage, Legend, Puzzle};
use crate::rules::puzzle::{Picture, PuzzleChoices};
use crate::rules::shelf::{Frame, Shelf};

pub struct AlbumView {
    pages: Rows<AlbumPage>,
    legends: Rows<Legend>,
}

impl AlbumView {
    pub fn new(form: &Puzzle<'_>) -> Self {
        Self {
            pages: Rows::shown_by(|rows| form.set_album(rows)),
            legends: Rows::shown_by(|rows| form.set_legends(rows)),
        }
    }

    pub fn show(&self, context: &Context, shelf: &Shelf, on_the_tiles: Picture) {
        let PuzzleChoices { size, level, .. } = context.room().puzzle_choices();
        let page = |picture: Picture| AlbumPage {
            picture: picture.into(),
            stars: int(shelf.stars(Frame::new(size, level, picture))),
            chosen: picture == on_the_tiles,
            number: if let Picture::Given(place) = picture { int(place + 1) } else { 0 },
        };
        self.pages.set(pages(context, on_the_tiles).into_iter().map(page));
        context.ui.global::<Puzzle>().set_page(page(on_the_tiles));
        self.legends.set(context.launch.puzzle.pictures.iter().map(|picture| Legend {
            caption: context.in_language(&picture.caption).into(),
            fact: context.in_language(&picture.fact).into(),
        }));
    }
}

/// The album's pictures, in their order.
pub fn pages(context: &Context, on_the_tiles: Picture) -> Vec<Picture> {
    let mut pages = vec![Picture::None];
    if context.room().has_given_pictures() {
        pages.extend(context.gallery.places().into_iter().map(Picture::Given));
    } else {
        let has_photo = context.may().use_files || on_the_tiles == Picture::Photo;
        pages.extend(Picture::drawings().chain(has_photo.then_some(Picture::Photo)));
    }
    pages
}
