-- +goose Up

-- Recent requests, so that a repeat changes nothing.
CREATE TABLE actions (id INTEGER PRIMARY KEY) STRICT;

CREATE TABLE documents (
    key     TEXT PRIMARY KEY,
    version INTEGER NOT NULL,
    body    BLOB NOT NULL
) STRICT;

-- Apart from the documents, so that a backup can leave them out.
CREATE TABLE secrets (
    key  TEXT PRIMARY KEY,
    body BLOB NOT NULL
) STRICT, WITHOUT ROWID;

-- Times are Unix nanoseconds.
CREATE TABLE timers (
    key TEXT PRIMARY KEY,
    at  INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
CREATE INDEX timers_by_time ON timers (at);

CREATE TABLE seats (
    key  TEXT NOT NULL,
    user TEXT NOT NULL,
    PRIMARY KEY (key, user)
) STRICT, WITHOUT ROWID;
CREATE INDEX seats_by_user ON seats (user);

CREATE TABLE journal (
    key    TEXT NOT NULL,
    seq    INTEGER NOT NULL,
    undone INTEGER NOT NULL,
    body   BLOB NOT NULL,
    PRIMARY KEY (key, seq)
) STRICT;

CREATE TABLE undo (
    key    TEXT NOT NULL,
    height INTEGER NOT NULL,
    body   BLOB NOT NULL,
    PRIMARY KEY (key, height)
) STRICT;

-- An id is never reused, so the outcome of a purged message can't be
-- recorded against a later one.
CREATE TABLE outbox (
    id     INTEGER PRIMARY KEY AUTOINCREMENT,
    key    TEXT NOT NULL,
    lane   TEXT NOT NULL,
    merges INTEGER NOT NULL,
    state  BLOB,
    body   BLOB NOT NULL
) STRICT;
CREATE INDEX outbox_by_lane ON outbox (key, lane);

-- What delivery remembers between messages.
CREATE TABLE notes (
    key  TEXT NOT NULL,
    name TEXT NOT NULL,
    body BLOB NOT NULL,
    PRIMARY KEY (key, name)
) STRICT, WITHOUT ROWID;

-- The count makes every beat a real write.
CREATE TABLE heartbeat (
    id    INTEGER PRIMARY KEY CHECK (id = 1),
    at    INTEGER NOT NULL,
    beats INTEGER NOT NULL
) STRICT;

-- Has a row from an erasure until its last traces are overwritten.
CREATE TABLE unwiped (id INTEGER PRIMARY KEY CHECK (id = 1)) STRICT;
