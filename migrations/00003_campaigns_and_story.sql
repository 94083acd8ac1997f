-- +goose Up

-- From this version on, a campaign's tables hold no copies of its characters, and
-- an earlier program would take their seats for empty. It refuses the file instead.

-- The program rewrites each older document as it starts, and finds them by this.
CREATE INDEX documents_by_version ON documents (version);

-- Whose words an entry holds. It is never exported, and goes when they are forgotten.
ALTER TABLE journal ADD COLUMN credits BLOB;

-- Files that documents refer to by id, such as portraits. They are apart, so that
-- reading a document doesn't read them.
CREATE TABLE files (
    id   TEXT PRIMARY KEY,
    body BLOB NOT NULL
) STRICT;

-- What refers to each file: a key's document, or its undo step of that height.
CREATE TABLE file_uses (
    key    TEXT NOT NULL,
    height INTEGER,
    id     TEXT NOT NULL,
    FOREIGN KEY (key, height) REFERENCES undo (key, height) ON DELETE CASCADE
) STRICT;
CREATE INDEX file_uses_by_key ON file_uses (key, height);
CREATE INDEX file_uses_by_id ON file_uses (id);

-- Files that may have lost their last use. It is empty between commits. A file is not
-- removed at once, because a later change of the same commit may take it up.
CREATE TABLE loose_files (id TEXT NOT NULL) STRICT;

-- +goose StatementBegin
CREATE TRIGGER loosen_file AFTER DELETE ON file_uses BEGIN
    INSERT INTO loose_files (id) VALUES (old.id);
END;
-- +goose StatementEnd
