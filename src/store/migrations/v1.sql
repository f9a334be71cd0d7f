-- Version 1 of parlour.db. docs/data.md describes it.
CREATE TABLE state (
    key TEXT PRIMARY KEY,
    value TEXT NOT NULL
) STRICT;

CREATE TABLE players (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL UNIQUE
) STRICT;

CREATE TABLE results (
    id INTEGER PRIMARY KEY,
    finished INTEGER NOT NULL,
    game TEXT NOT NULL,
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    opponent INTEGER REFERENCES players ON DELETE SET NULL,
    verdict TEXT NOT NULL CHECK (verdict IN ('won', 'drawn', 'lost')),
    assisted INTEGER NOT NULL,
    size INTEGER,
    level TEXT,
    moves INTEGER,
    par INTEGER,
    seconds INTEGER,
    misses INTEGER
) STRICT;

CREATE INDEX results_by_player ON results (player, game);

CREATE TABLE lists (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL UNIQUE,
    language TEXT NOT NULL,
    words INTEGER NOT NULL,
    entries TEXT NOT NULL
) STRICT;
