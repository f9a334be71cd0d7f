//! What New Game, Reset or Clear threw away, kept until the next move.

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bin<Game>(Option<Game>);

impl<Game> Default for Bin<Game> {
    fn default() -> Self {
        Self(None)
    }
}

impl<Game> Bin<Game> {
    /// A game with nothing in it does not push out the one before, so a second slip costs nothing either.
    pub fn throw_in(&mut self, game: Game, is_worth_keeping: bool) {
        if is_worth_keeping {
            self.0 = Some(game);
        }
    }

    pub const fn holds_a_game(&self) -> bool {
        self.0.is_some()
    }

    pub const fn game_mut(&mut self) -> Option<&mut Game> {
        self.0.as_mut()
    }

    pub const fn take_back(&mut self) -> Option<Game> {
        self.0.take()
    }

    pub fn empty(&mut self) {
        self.0 = None;
    }
}
