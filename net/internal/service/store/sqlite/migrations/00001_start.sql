-- A migration that has been released is never edited: add another.
-- Times are Unix milliseconds, with 0 for none.

-- +goose Up
CREATE TABLE accounts (
    id            INTEGER PRIMARY KEY,
    name          TEXT NOT NULL,
    name_key      TEXT NOT NULL UNIQUE,
    name_shape    TEXT NOT NULL UNIQUE,
    email         TEXT UNIQUE,
    password_hash TEXT NOT NULL,
    generation    INTEGER NOT NULL,
    created       INTEGER NOT NULL
) STRICT;

-- player is no foreign key, here and in members: a guest has no account.
CREATE TABLE tokens (
    digest     TEXT PRIMARY KEY,
    player     INTEGER NOT NULL,
    guest_name TEXT NOT NULL,
    generation INTEGER NOT NULL,
    remember   INTEGER NOT NULL,
    expires    INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
CREATE INDEX tokens_by_player ON tokens (player);
CREATE INDEX tokens_by_expiry ON tokens (expires);

CREATE TABLE bans (
    subject TEXT PRIMARY KEY,
    target  TEXT NOT NULL,
    reason  TEXT NOT NULL,
    until   INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

-- A stance is 0 for neutral, 1 for wants to be friends, 2 for blocks.
CREATE TABLE links (
    low         INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
    high        INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
    low_stance  INTEGER NOT NULL,
    high_stance INTEGER NOT NULL,
    PRIMARY KEY (low, high),
    CHECK (low < high)
) STRICT, WITHOUT ROWID;
CREATE INDEX links_by_high ON links (high);

CREATE TABLE messages (
    low       INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
    high      INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
    number    INTEGER NOT NULL,
    sender    INTEGER NOT NULL,
    recipient INTEGER NOT NULL,
    text      TEXT NOT NULL,
    sent      INTEGER NOT NULL,
    read      INTEGER NOT NULL,
    UNIQUE (low, high, number)
) STRICT;
CREATE INDEX messages_by_high ON messages (high);
CREATE INDEX messages_unread ON messages (recipient, sender, number) WHERE read = 0;

CREATE TABLE results (
    id           TEXT PRIMARY KEY,
    game         TEXT NOT NULL,
    rules        INTEGER NOT NULL,
    stage        TEXT NOT NULL,
    difficulty   TEXT NOT NULL,
    party        INTEGER NOT NULL,
    ranked       INTEGER NOT NULL,
    score        INTEGER NOT NULL,
    cleared      INTEGER NOT NULL,
    ticks        INTEGER NOT NULL,
    ended        INTEGER NOT NULL,
    replay_bytes INTEGER NOT NULL,
    -- When the week and the month of ended began. An index can give the best of
    -- one period at once, but not the best since some moment.
    week         INTEGER NOT NULL,
    month        INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
CREATE INDEX results_by_game ON results (game, score DESC, ended, id, stage, difficulty, party) WHERE ranked = 1;
CREATE INDEX results_by_week ON results (game, week, score DESC, ended, id, stage, difficulty, party) WHERE ranked = 1;
CREATE INDEX results_by_month ON results (game, month, score DESC, ended, id, stage, difficulty, party) WHERE ranked = 1;
CREATE INDEX results_by_board ON results (game, stage, difficulty, party, score DESC, ended, id, week, month) WHERE ranked = 1;

CREATE TABLE members (
    result       TEXT NOT NULL REFERENCES results,
    position     INTEGER NOT NULL,
    player       INTEGER NOT NULL,
    name         TEXT NOT NULL,
    guest        INTEGER NOT NULL,
    score        INTEGER NOT NULL,
    kills        INTEGER NOT NULL,
    hits         INTEGER NOT NULL,
    achievements TEXT NOT NULL, -- a JSON array of ids
    PRIMARY KEY (result, position)
) STRICT, WITHOUT ROWID;
CREATE INDEX members_by_player ON members (player);

CREATE TABLE replay_parts (
    result TEXT NOT NULL REFERENCES results,
    part   INTEGER NOT NULL,
    data   BLOB NOT NULL,
    UNIQUE (result, part)
) STRICT;
