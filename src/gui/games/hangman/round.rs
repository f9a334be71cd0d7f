//! Shows one round of hangman on its form.

use slint::ComponentHandle;

use crate::gui::context::Context;
use crate::gui::models::{Rows, int, mirror};
use crate::gui::ui::{self, Art, Hangman, HangmanStatus as Status, LetterKey, LetterState, WordFault, WordSlot};
use crate::rules::hangman::{News, Outcome, Play, Refusal, Round, Rules, Slot, WordError};
use crate::words;

mirror!(Rules, ui::HangmanRules: TenGuesses, TenMisses, UntilSolved);
mirror!(@one WordError, WordFault: NoLetters, TooLong, Unreadable);

pub struct RoundView {
    slots: Rows<WordSlot>,
    keys: Rows<LetterKey>,
}

impl RoundView {
    pub fn new(form: &Hangman<'_>) -> Self {
        Self { slots: Rows::shown_by(|rows| form.set_slots(rows)), keys: Rows::shown_by(|rows| form.set_keys(rows)) }
    }

    /// With no round the form is blank, as it is while the words are being read.
    pub fn show(&self, context: &Context, play: Option<&Play>, rules: Rules) {
        let form = context.ui.global::<Hangman>();
        let round = play.and_then(Play::round);
        let news = play.and_then(Play::news);
        let slots: Vec<_> = round.into_iter().flat_map(Round::slots).collect();
        let over = round.filter(|round| round.is_over());
        let shown = |slot: &Slot<'_>| WordSlot {
            text: if over.is_some() { slot.answer } else { slot.text }.into(),
            is_letter: slot.is_letter,
            revealed: slot.revealed,
        };
        self.slots.set(slots.iter().map(shown));
        form.set_right_to_left(round.is_some_and(|round| round.alphabet().is_right_to_left()));
        form.set_mask(round.map(Round::mask).unwrap_or_default().into());
        form.set_spelled_mask(slots.iter().map(|slot| slot.text).collect::<Vec<_>>().join(",").into());
        form.set_clue(round.map(|round| round.entry().riddle()).unwrap_or_default().into());
        let drawing = play.zip(round).and_then(|(play, round)| words::drawing_for(play.source(), round.entry()));
        form.set_clue_picture(Art { name: drawing.unwrap_or_default().into(), ..Art::default() });
        self.keys.set(round.into_iter().flat_map(keys));
        form.set_guesses_left(round.and_then(Round::guesses_left).map_or(-1, int));
        form.set_score(int(round.map_or(0, Round::score)));
        form.set_melted(int(round.map_or(0, Round::melted)));
        form.set_rules_in_force(round.map_or(rules, Round::rules).into());
        let (status, key) = status(news, round.is_some_and(Round::is_eased));
        let lacks_font = news.is_none() && round.is_some_and(|round| !context.can_draw(round.entry().word().chars()));
        form.set_status(if lacks_font { Status::NoFont } else { status });
        form.set_letter(round.zip(key).map(|(round, key)| round.alphabet().capital(key)).unwrap_or_default().into());
        form.set_cannot_finish(round.is_some_and(Round::cannot_finish));
        form.set_assisted(round.is_some_and(Round::assisted));
        form.set_is_over(over.is_some());
        form.set_word(over.map_or("", |round| round.entry().word()).into());
        form.set_perfect(round.is_some_and(Round::is_perfect));
        form.set_solved(round.is_some_and(Round::solved));
    }
}

fn keys(round: &Round) -> impl Iterator<Item = LetterKey> {
    round.keyboard().iter().map(|&key| LetterKey {
        letter: key.into(),
        face: round.key_face(key).into(),
        capital: round.alphabet().capital(key).into(),
        state: match round.outcome_of(key) {
            None => LetterState::Untried,
            Some(Outcome::Correct(_)) => LetterState::Correct,
            Some(Outcome::Incorrect(_)) => LetterState::Incorrect,
        },
    })
}

/// The status, and the key that it speaks of.
const fn status(news: Option<News>, is_eased: bool) -> (Status, Option<char>) {
    match news {
        Some(News::Guessed(Outcome::Correct(key))) => (Status::Correct, Some(key)),
        Some(News::Guessed(Outcome::Incorrect(key))) => (Status::Incorrect, Some(key)),
        Some(News::Hinted(key)) => (Status::Hinted, Some(key)),
        Some(News::Refused(Refusal::AlreadyTried(key))) => (Status::AlreadyTried, Some(key)),
        Some(News::Refused(Refusal::NotOnTheKeys)) => (Status::NotOnTheKeys, None),
        Some(News::Refused(Refusal::NotALetter | Refusal::RoundOver)) => (Status::NotALetter, None),
        Some(News::Refused(Refusal::CannotFinish)) => (Status::NoHint, None),
        Some(News::RulesWait) => (Status::RulesWait, None),
        Some(News::Overtaken) => (Status::Overtaken, None),
        None if is_eased => (Status::Eased, None),
        None => (Status::Begun, None),
    }
}
