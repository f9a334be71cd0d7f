-- Version 5 of parlour.db: there is one pair of seats. v5.rs then hands over what was begun under no name.

CREATE TABLE seating (
    seat INTEGER PRIMARY KEY CHECK (seat IN (0, 1)),
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE
) STRICT;

-- The player is the home screen's, or else the first name that any game has.
INSERT INTO seating SELECT 0, player FROM seats
ORDER BY instr('home guess puzzle hangman tictactoe', screen), seat LIMIT 1;

-- Their friend is the first other name in tic-tac-toe, or else in the guessing game.
INSERT INTO seating SELECT 1, player FROM seats
WHERE screen IN ('tictactoe', 'guess') AND player NOT IN (SELECT player FROM seating)
ORDER BY screen DESC, seat LIMIT 1;

-- A choice of opponent was a robot or null for each seat, and is now just one. Who has X is kept with the pair's game.
INSERT INTO belongings
SELECT robot, first, game, 'play', 0, '{"starter":"first","moves":{"played":[],"undone":[]},"assisted":false,"uid":null}'
FROM (SELECT first, game, substr(value, 3, length(value) - 9) AS robot FROM belongings
      WHERE game = 'tictactoe' AND part = 'choices' AND value LIKE '["%",null]') AS choice
WHERE NOT EXISTS (SELECT 1 FROM belongings WHERE game = 'tictactoe' AND part = 'play'
                  AND robot IN (first, second) AND choice.first IN (first, second));

UPDATE belongings
SET value = iif(value LIKE '%,null]', substr(value, 2, length(value) - 7), rtrim(substr(value, instr(value, ',') + 1), ']'))
WHERE game IN ('guess', 'tictactoe') AND part = 'choices';

-- A round that came through the class folder has the id of the computer whose file it was in.
ALTER TABLE rounds ADD sender TEXT;
CREATE INDEX own_rounds ON rounds (uid) WHERE is_own;

-- A word in progress has the place of its last guess in the order of the rounds.
ALTER TABLE turns ADD stamp INTEGER NOT NULL DEFAULT 0;
UPDATE turns SET stamp = (SELECT coalesce(max(stamp), 0) + 1 FROM rounds);
