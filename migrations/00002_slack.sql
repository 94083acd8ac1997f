-- +goose Up

-- From this version on, documents may hold secrets, such as hidden NPCs, that an
-- earlier program would show to everyone. It refuses the file instead.

-- Zeros that keep a row one size while its body grows and shrinks. SQLite then
-- overwrites it in place, and a commit writes about half as many pages.
ALTER TABLE documents ADD COLUMN slack BLOB NOT NULL DEFAULT x'';
