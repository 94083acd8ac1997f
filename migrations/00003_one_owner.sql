-- +goose Up

-- From this version on, a campaign's tables hold no copies of its characters, and
-- an earlier program would take their seats for empty. It refuses the file instead.

-- The program rewrites each older document as it starts, and finds them by this.
CREATE INDEX documents_by_version ON documents (version);
