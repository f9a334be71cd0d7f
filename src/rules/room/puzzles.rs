//! Which puzzle a player finds, and what New Game deals: their own, unless this run asks for another.

use super::{OpenGame, PuzzleFlags, Room};
use crate::rules::belongings::{Belonging, Owner, Part};
use crate::rules::players::Player;
use crate::rules::puzzle::{Gallery, Level, Photo, Picture, Puzzle, PuzzleChoices, Size};
use crate::rules::{Game, Random};

impl Room {
    pub fn puzzle(&self) -> Option<Puzzle> {
        let Belonging::Puzzle(saved) = self.get(Game::Puzzle, Part::Play)? else { return None };
        Puzzle::from_saved(saved)
    }

    pub fn photo(&self) -> Option<&Photo> {
        let key = self.key(Game::Puzzle, Part::Picture);
        let Belonging::Photo(photo) = self.belongings.get(&key)? else { return None };
        Some(photo)
    }

    pub fn keep_photo(&mut self, player: Player, photo: Photo) {
        self.keep(Game::Puzzle, Owner::One(player), Belonging::Photo(photo));
    }

    fn own_puzzle_choices(&self) -> PuzzleChoices {
        match self.get(Game::Puzzle, Part::Choices) {
            Some(Belonging::PuzzleChoices(choices)) => choices,
            _ => PuzzleChoices::default(),
        }
    }

    pub fn puzzle_choices(&self) -> PuzzleChoices {
        let own = self.own_puzzle_choices();
        let flags = self.this_run.puzzle;
        PuzzleChoices {
            size: flags.size.unwrap_or(own.size),
            level: flags.level.unwrap_or(own.level),
            picture: flags.picture.unwrap_or(own.picture),
            ..own
        }
    }

    /// The settings file's pictures take the place of Parlour's own.
    pub const fn has_given_pictures(&self) -> bool {
        self.this_run.puzzle.picture.is_some()
    }

    pub fn toggle_numbers(&mut self) {
        self.choose_for_puzzle(|choices| choices.hide_numbers ^= true);
    }

    pub fn choose_size(&mut self, size: Size) {
        self.this_run.puzzle.size = None;
        self.choose_for_puzzle(|choices| choices.size = size);
    }

    pub fn choose_level(&mut self, level: Level) {
        self.this_run.puzzle.level = None;
        self.choose_for_puzzle(|choices| choices.level = level);
    }

    pub fn choose_picture(&mut self, picture: Picture) {
        if self.has_given_pictures() {
            self.this_run.puzzle.picture = Some(picture);
        } else {
            self.choose_for_puzzle(|choices| choices.picture = picture);
        }
    }

    /// Nothing that this run has asked for holds after this.
    pub fn choose_puzzle(&mut self, size: Size, level: Level, picture: Picture) {
        self.this_run.puzzle = PuzzleFlags::default();
        self.choose_for_puzzle(|choices| *choices = PuzzleChoices { size, level, picture, ..*choices });
    }

    fn choose_for_puzzle(&mut self, choose: impl FnOnce(&mut PuzzleChoices)) {
        let mut choices = self.own_puzzle_choices();
        choose(&mut choices);
        self.keep(Game::Puzzle, self.owner(Game::Puzzle, Part::Choices), Belonging::PuzzleChoices(choices));
    }

    pub fn picture_for_a_deal(&self, gallery: &Gallery) -> Picture {
        match self.puzzle_choices().picture {
            Picture::Given(_) => gallery.take_next(),
            other => other,
        }
    }

    pub fn deal_puzzle(&self, gallery: &Gallery, random: &mut Random) -> Puzzle {
        let PuzzleChoices { size, level, .. } = self.puzzle_choices();
        Puzzle::new_game(size, level, self.picture_for_a_deal(gallery), random)
    }

    /// The puzzle for whoever is seated. One that this run has put `on_the_form`, and that nobody has touched, is for
    /// anyone who has none of their own.
    pub fn open_puzzle(
        &self,
        on_the_form: Option<(&Puzzle, &OpenGame)>,
        gallery: &Gallery,
        random: &mut Random,
    ) -> (Puzzle, OpenGame) {
        let key = self.key(Game::Puzzle, Part::Play);
        let flags = self.this_run.puzzle;
        if let Some(own) = self.puzzle().filter(|own| flags.allow(own)) {
            let last = Some(Belonging::Puzzle(own.save()));
            return (own, OpenGame { key, last, waits_for_a_move: false });
        }
        let untouched = on_the_form.filter(|(_, open)| open.waits_for_a_move).map(|(puzzle, _)| puzzle.clone());
        let puzzle = match untouched.or_else(|| flags.board.map(Puzzle::from_board)) {
            Some(puzzle) if matches!(puzzle.picture(), Picture::Given(_)) => puzzle,
            Some(puzzle) => puzzle.with_picture(self.picture_for_a_deal(gallery)),
            None => self.deal_puzzle(gallery, random),
        };
        let waits_for_a_move = flags != PuzzleFlags::default() || self.this_run.starts_afresh(key);
        (puzzle, OpenGame { key, last: None, waits_for_a_move })
    }
}
