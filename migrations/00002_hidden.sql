-- +goose Up

-- No table changes. Documents may now hold secrets, such as hidden NPCs, that a
-- program of schema 1 would show to everyone. The version has it refuse the file.
SELECT 1;
