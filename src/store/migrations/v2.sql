-- Version 2 of parlour.db: the word of each round of hangman.
CREATE TABLE rounds (
    id INTEGER PRIMARY KEY,
    finished INTEGER NOT NULL,
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    list TEXT NOT NULL,
    word TEXT NOT NULL,
    verdict TEXT NOT NULL CHECK (verdict IN ('won', 'lost')),
    misses INTEGER NOT NULL,
    assisted INTEGER NOT NULL
) STRICT;

-- The class view is read from this alone.
CREATE INDEX rounds_by_word ON rounds (list, word, player, verdict, assisted);
