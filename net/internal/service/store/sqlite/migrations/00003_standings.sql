-- Standings, and what results are settled into. The defaults are a match with no winner.

-- +goose Up
ALTER TABLE results ADD COLUMN variant TEXT NOT NULL DEFAULT '';
ALTER TABLE results ADD COLUMN rated INTEGER NOT NULL DEFAULT 0;
CREATE INDEX results_by_variant ON results (game, variant, score DESC, ended, id, stage, difficulty, party, week, month) WHERE ranked = 1;

ALTER TABLE members ADD COLUMN seat INTEGER NOT NULL DEFAULT 0;
ALTER TABLE members ADD COLUMN team TEXT NOT NULL DEFAULT '';
ALTER TABLE members ADD COLUMN place INTEGER NOT NULL DEFAULT 0;
ALTER TABLE members ADD COLUMN verdict TEXT NOT NULL DEFAULT '';
ALTER TABLE members ADD COLUMN stats TEXT;  -- a JSON object of figures by name
ALTER TABLE members ADD COLUMN rating TEXT; -- a JSON object: Before and After, each with Mean, Deviation and Matches

-- A member whose record has yet to get the match.
CREATE TABLE unsettled (
    result TEXT NOT NULL REFERENCES results,
    player INTEGER NOT NULL,
    played TEXT NOT NULL, -- the seat's copy of the saved data: a JSON string in base64, or null
    UNIQUE (result, player)
) STRICT;

CREATE TABLE records (
    player        INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
    game          TEXT NOT NULL,
    revision      INTEGER NOT NULL,
    saved         BLOB,
    mean          REAL NOT NULL,
    deviation     REAL NOT NULL,
    rated_matches INTEGER NOT NULL,
    UNIQUE (player, game)
) STRICT;

CREATE TABLE tallies (
    player INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
    game   TEXT NOT NULL,
    board  TEXT NOT NULL,
    value  INTEGER NOT NULL,
    PRIMARY KEY (player, game, board)
) STRICT, WITHOUT ROWID;
CREATE INDEX tallies_by_board ON tallies (game, board, value DESC, player);
