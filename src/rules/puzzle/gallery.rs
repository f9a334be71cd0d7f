//! Whose turn it is among the settings file's pictures. The turns go on from one visitor to the next.

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;

use super::Picture;

#[derive(Debug)]
pub struct Gallery {
    /// The places of all but those that have turned out to be damaged.
    intact: RefCell<BTreeSet<usize>>,
    next: Cell<usize>,
}

impl Gallery {
    pub fn new(count: usize) -> Self {
        Self { intact: RefCell::new((0..count).collect()), next: Cell::new(0) }
    }

    pub fn places(&self) -> Vec<usize> {
        self.intact.borrow().iter().copied().collect()
    }

    pub fn lacks(&self, picture: Picture) -> bool {
        matches!(picture, Picture::Given(place) if !self.intact.borrow().contains(&place))
    }

    pub fn strike_out(&self, place: usize) {
        self.intact.borrow_mut().remove(&place);
    }

    pub fn turn_to(&self, place: usize) {
        self.next.set(place);
    }

    /// The numbers, if there is no picture.
    pub fn take_next(&self) -> Picture {
        let intact = self.intact.borrow();
        let Some(&place) = intact.range(self.next.get()..).next().or(intact.first()) else { return Picture::None };
        self.next.set(place + 1);
        Picture::Given(place)
    }
}
