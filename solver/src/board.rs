//! An arrangement of tiles, and the goal that it can reach.

use serde::{Deserialize, Serialize};

pub const GAP: u8 = 0;
const MOST_PLACES: usize = 25;
const RING: [u8; 9] = [1, 2, 3, 8, GAP, 4, 7, 6, 5];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Size {
    #[default]
    Three = 3,
    Four = 4,
    Five = 5,
}

impl Size {
    pub const ALL: [Self; 3] = [Self::Three, Self::Four, Self::Five];

    pub fn from_side(side: usize) -> Option<Self> {
        Self::ALL.into_iter().find(|size| size.side() == side)
    }

    pub const fn side(self) -> usize {
        self as usize
    }

    pub const fn places(self) -> usize {
        self.side() * self.side()
    }

    /// Steps from one place to another, along rows and columns.
    pub const fn steps(self, from: usize, to: usize) -> usize {
        (from / self.side()).abs_diff(to / self.side()) + (from % self.side()).abs_diff(to % self.side())
    }

    pub fn next_to(self, place: usize, direction: Direction) -> Option<usize> {
        let side = self.side();
        match direction {
            Direction::Up => place.checked_sub(side),
            Direction::Down => Some(place + side).filter(|&below| below < self.places()),
            Direction::Left => (!place.is_multiple_of(side)).then(|| place - 1),
            Direction::Right => (place % side < side - 1).then_some(place + 1),
        }
    }

    pub fn neighbours(self, place: usize) -> impl Iterator<Item = usize> {
        [Direction::Up, Direction::Left, Direction::Right, Direction::Down]
            .into_iter()
            .filter_map(move |direction| self.next_to(place, direction))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Up,
    Down,
    Left,
    Right,
}

impl Direction {
    pub const fn opposite(self) -> Self {
        match self {
            Self::Up => Self::Down,
            Self::Down => Self::Up,
            Self::Left => Self::Right,
            Self::Right => Self::Left,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum BoardError {
    NotANumber(String),
    WrongCount(usize),
    UnevenRows,
    TooHigh { tile: u32, highest: usize },
    Repeated(u8),
    Unsolvable,
    AlreadySolved,
}

/// Always holds each tile once, and can always be solved.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Board {
    size: Size,
    tiles: [u8; MOST_PLACES],
    gap: u8,
}

impl Board {
    /// From the tiles row by row.
    pub fn new(numbers: &[u32]) -> Result<Self, BoardError> {
        let count = numbers.len();
        let size = Size::ALL.into_iter().find(|size| size.places() == count).ok_or(BoardError::WrongCount(count))?;
        let mut board = Self { size, tiles: [GAP; MOST_PLACES], gap: 0 };
        for (place, &number) in numbers.iter().enumerate() {
            let tile = u8::try_from(number).ok().filter(|&tile| usize::from(tile) < count);
            let tile = tile.ok_or(BoardError::TooHigh { tile: number, highest: count - 1 })?;
            if board.tiles[..place].contains(&tile) {
                return Err(BoardError::Repeated(tile));
            }
            board.tiles[place] = tile;
            if tile == GAP {
                board.gap = place as u8;
            }
        }
        if size == Size::Three || board.reaches_rows() { Ok(board) } else { Err(BoardError::Unsolvable) }
    }

    /// The goal with the tiles in order and the gap last.
    pub fn in_rows(size: Size) -> Self {
        let last = size.places() - 1;
        let tiles = std::array::from_fn(|place| if place < last { place as u8 + 1 } else { GAP });
        Self { size, tiles, gap: last as u8 }
    }

    /// The goal of the 3×3 boards that cannot reach [`Self::in_rows`].
    pub fn ring() -> Self {
        let tiles = std::array::from_fn(|place| RING.get(place).copied().unwrap_or(GAP));
        Self { size: Size::Three, tiles, gap: 4 }
    }

    pub const fn size(&self) -> Size {
        self.size
    }

    pub fn tiles(&self) -> &[u8] {
        &self.tiles[..self.size.places()]
    }

    pub const fn gap(&self) -> usize {
        self.gap as usize
    }

    pub fn place_of(&self, tile: u8) -> Option<usize> {
        self.tiles().iter().position(|&other| other == tile)
    }

    /// Each tile's place, indexed by tile.
    pub fn places(&self) -> Vec<usize> {
        let mut places = vec![0; self.size.places()];
        for (place, &tile) in self.tiles().iter().enumerate() {
            places[usize::from(tile)] = place;
        }
        places
    }

    pub fn goal(&self) -> Self {
        if self.reaches_rows() { Self::in_rows(self.size) } else { Self::ring() }
    }

    pub fn solved(&self) -> bool {
        *self == Self::in_rows(self.size) || *self == Self::ring()
    }

    /// The board after `tile` slides into the gap, if it is next to it.
    pub fn slide(&self, tile: u8) -> Option<Self> {
        let place = self.place_of(tile).filter(|&place| self.size.steps(place, self.gap()) == 1)?;
        Some(self.with_gap_at(place))
    }

    /// Every tile that can move, with the board that it leads to.
    pub fn moves(self) -> impl Iterator<Item = (u8, Self)> {
        self.size.neighbours(self.gap()).map(move |place| (self.tiles[place], self.with_gap_at(place)))
    }

    fn with_gap_at(mut self, place: usize) -> Self {
        self.tiles.swap(self.gap.into(), place);
        Self { gap: place as u8, ..self }
    }

    /// No move changes whether this sum is even, and it is even at the goal.
    fn reaches_rows(&self) -> bool {
        let tiles = self.tiles();
        let inversions: usize = (0..tiles.len())
            .map(|place| tiles[place + 1..].iter().filter(|&&later| later != GAP && later < tiles[place]).count())
            .sum();
        let side = self.size.side();
        let rows_below_gap = side - 1 - self.gap() / side;
        (inversions + rows_below_gap * (side - 1)).is_multiple_of(2)
    }
}
