-- Version 3 of parlour.db: players and lists are known by their ids. v3.rs then moves the old data in.
ALTER TABLE players ADD face INTEGER NOT NULL DEFAULT 0;
UPDATE players SET face = abs(id - 1) % 12;

-- An id that was merged into another, or that a second window made for the same name.
CREATE TABLE aliases (
    id INTEGER PRIMARY KEY,
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE
) STRICT;

ALTER TABLE results ADD uid INTEGER;
ALTER TABLE results ADD picture TEXT;
ALTER TABLE results ADD shown INTEGER NOT NULL DEFAULT 0;
CREATE UNIQUE INDEX results_by_uid ON results (uid);

ALTER TABLE lists RENAME TO old_lists;

-- A list that is not the user's own has only a name, and a negative id.
CREATE TABLE lists (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    kind TEXT NOT NULL CHECK (kind IN ('kept', 'removed', 'built-in', 'given')),
    name TEXT NOT NULL,
    language TEXT NOT NULL DEFAULT '',
    words INTEGER NOT NULL DEFAULT 0,
    entries TEXT NOT NULL DEFAULT ''
) STRICT;

CREATE UNIQUE INDEX lists_by_name ON lists (kind, name) WHERE kind != 'removed';

INSERT INTO sqlite_sequence SELECT 'lists', seq FROM sqlite_sequence WHERE name = 'old_lists';
INSERT INTO lists SELECT id, 'kept', name, language, words, entries FROM old_lists;
DROP TABLE old_lists;

ALTER TABLE rounds RENAME TO old_rounds;
DROP INDEX rounds_by_word;

CREATE TABLE rounds (
    id INTEGER PRIMARY KEY,
    uid INTEGER NOT NULL UNIQUE,
    finished INTEGER NOT NULL,
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    list INTEGER NOT NULL REFERENCES lists,
    word TEXT NOT NULL,
    verdict TEXT NOT NULL CHECK (verdict IN ('won', 'lost')),
    misses INTEGER NOT NULL,
    assisted INTEGER NOT NULL,
    was_left INTEGER NOT NULL
) STRICT;

-- The class view is read from this alone.
CREATE INDEX rounds_by_word ON rounds (list, word, player, finished, id, verdict, misses, assisted);
CREATE INDEX rounds_by_player ON rounds (player);

-- Hangman's rounds in progress. In this table and the next, no player stands for whoever has given no name.
CREATE TABLE turns (
    id INTEGER PRIMARY KEY,
    uid INTEGER NOT NULL UNIQUE,
    player INTEGER REFERENCES players ON DELETE CASCADE,
    list INTEGER REFERENCES lists,
    word TEXT NOT NULL,
    begun INTEGER NOT NULL,
    round TEXT NOT NULL
) STRICT;

CREATE TABLE progress (
    id INTEGER PRIMARY KEY,
    player INTEGER REFERENCES players ON DELETE CASCADE,
    list INTEGER NOT NULL REFERENCES lists,
    word TEXT NOT NULL,
    standing TEXT NOT NULL CHECK (standing IN ('found', 'missed', 'again'))
) STRICT;

CREATE INDEX progress_by_player ON progress (player, list, word);
