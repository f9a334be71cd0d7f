//! Shows the album: the pictures that can be chosen, each with its stars.

use crate::gui::context::Context;
use crate::gui::models::{Rows, int};
use crate::gui::ui::{AlbumPage, Puzzle};
use crate::rules::puzzle::{Picture, PuzzleChoices};
use crate::rules::shelf::{Frame, Shelf};

pub struct AlbumView(Rows<AlbumPage>);

impl AlbumView {
    pub fn new(form: &Puzzle<'_>) -> Self {
        Self(Rows::shown_by(|rows| form.set_album(rows)))
    }

    pub fn show(&self, context: &Context, shelf: &Shelf, on_the_tiles: Picture) {
        let PuzzleChoices { size, level, .. } = context.room().puzzle_choices();
        let page = |picture: Picture| {
            let stars = int(shelf.stars(Frame::new(size, level, picture)));
            let plain =
                AlbumPage { picture: picture.into(), stars, chosen: picture == on_the_tiles, ..AlbumPage::default() };
            let Picture::Given(place) = picture else { return plain };
            let caption = context.in_language(&context.launch.puzzle.pictures[place].caption).into();
            AlbumPage { number: int(place + 1), caption, ..plain }
        };
        self.0.set(pages(context, on_the_tiles).into_iter().map(page));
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
