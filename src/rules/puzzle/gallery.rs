//! Whose turn it is among the settings file's pictures. The turns go on from one visitor to the next.

use std::cell::Cell;

use super::Picture;

#[derive(Debug)]
pub struct Gallery {
    count: usize,
    next: Cell<usize>,
}

impl Gallery {
    pub const fn new(count: usize) -> Self {
        Self { count, next: Cell::new(0) }
    }

    /// The numbers, if there is no picture.
    pub fn take_next(&self) -> Picture {
        let Some(place) = self.next.get().checked_rem(self.count) else { return Picture::None };
        self.next.set(place + 1);
        Picture::Given(place)
    }
}
