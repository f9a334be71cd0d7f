//! Any bytes are refused, or give words that can be kept and finished; nor does any text upset the board reader.

#![no_main]

use parlour::internals::rules::hangman::{Entry, Round, Rules};
use parlour::internals::rules::puzzle::Board;
use parlour::internals::words::{self, ReadingChoices};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    drop(String::from_utf8_lossy(bytes).parse::<Board>());
    let Ok(reading) = words::read(&words::Input::pasted(bytes), &ReadingChoices::default()) else { return };
    let entries = reading.list.entries();
    assert_eq!(Entry::from_lines(&Entry::to_lines(entries)), entries);
    for entry in entries.iter().take(3) {
        let mut round = Round::new(entry.clone(), reading.list.alphabet().clone(), Rules::UntilSolved);
        assert!(!round.solved());
        for key in round.keyboard().to_vec() {
            _ = round.guess(key);
        }
        assert!(round.solved());
    }
});
