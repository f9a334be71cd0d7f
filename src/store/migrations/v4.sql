-- Version 4 of parlour.db: every game has an owner, and ids last. v4.rs then moves the old data in.

-- A robot, or a seat with no name.
ALTER TABLE players ADD stand_in TEXT;
CREATE UNIQUE INDEX players_by_stand_in ON players (stand_in);

UPDATE players SET stand_in = CASE name
    WHEN 'Player 1' THEN '1' WHEN 'Player 2' THEN '2' WHEN 'Player X' THEN 'x' WHEN 'Player O' THEN 'o'
    WHEN 'Computer' THEN 'guesser' WHEN 'Computer (Easy)' THEN 'easy' WHEN 'Computer (Medium)' THEN 'medium'
    WHEN 'Computer (Perfect)' THEN 'perfect' END;

CREATE INDEX results_by_opponent ON results (opponent);

-- The uids of records that were deleted, and of games that are never to be recorded.
CREATE TABLE deletions (
    id INTEGER PRIMARY KEY
) STRICT;

CREATE TABLE deleted_players (
    id INTEGER PRIMARY KEY
) STRICT;

-- A record's uid is its own. Its play is the uid of the game that made it here, which copies of the file may share.
ALTER TABLE results ADD play INTEGER;
UPDATE results SET play = uid;
DROP INDEX results_by_uid;
CREATE UNIQUE INDEX results_by_play ON results (play);

-- A word that was left, while it can be brought back or since it was, with the uid of its round.
CREATE TABLE left_words (
    play INTEGER PRIMARY KEY,
    uid INTEGER NOT NULL
) STRICT;

-- The screen is a game, or 'home'.
CREATE TABLE seats (
    screen TEXT NOT NULL,
    seat INTEGER NOT NULL CHECK (seat IN (0, 1)),
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    PRIMARY KEY (screen, seat)
) STRICT;

-- An owner is a player's id, 'nameless', a robot or 'class'. Only a pair has a second, which is otherwise ''.
CREATE TABLE belongings (
    first ANY NOT NULL,
    second ANY NOT NULL,
    game TEXT NOT NULL,
    part TEXT NOT NULL,
    begun INTEGER NOT NULL,
    value TEXT NOT NULL,
    PRIMARY KEY (first, second, game, part)
) STRICT;

-- A list's id is this file's own, and its uid is the same in every copy. Only a built-in one has a subject.
ALTER TABLE lists ADD uid INTEGER;
ALTER TABLE lists ADD subject TEXT;
CREATE UNIQUE INDEX lists_by_uid ON lists (uid);

-- The uid that a list has in another file.
CREATE TABLE list_aliases (
    uid INTEGER PRIMARY KEY,
    list INTEGER NOT NULL REFERENCES lists
) STRICT;

UPDATE lists SET subject = substr(name, 1, length(name) - 5), language = substr(name, -3, 2) WHERE kind = 'built-in';

ALTER TABLE rounds RENAME TO old_rounds;

-- A round's stamp is its place in the order of play: its time in milliseconds, or one more than the latest stamp if that
-- is later. It is this computer's own unless it came through the class folder.
CREATE TABLE rounds (
    id INTEGER PRIMARY KEY,
    uid INTEGER NOT NULL,
    finished INTEGER NOT NULL,
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    list INTEGER NOT NULL REFERENCES lists,
    word TEXT NOT NULL,
    verdict TEXT NOT NULL CHECK (verdict IN ('won', 'lost')),
    misses INTEGER NOT NULL,
    assisted INTEGER NOT NULL,
    was_left INTEGER NOT NULL,
    stamp INTEGER NOT NULL,
    play INTEGER,
    is_own INTEGER NOT NULL DEFAULT 1
) STRICT;

INSERT INTO rounds
SELECT *, finished * 1000 + row_number() OVER (PARTITION BY finished ORDER BY id) - 1, uid, 1 FROM old_rounds;

DROP TABLE old_rounds;

-- A secret word waits in the list that was up when it was typed.
ALTER TABLE turns ADD secret INTEGER NOT NULL DEFAULT 0;
UPDATE turns SET secret = 1 WHERE list IS NULL;
