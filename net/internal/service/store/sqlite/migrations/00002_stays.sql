-- A member's own time in a match. The defaults are a player who was there throughout.

-- +goose Up
ALTER TABLE members ADD COLUMN missed_ticks INTEGER NOT NULL DEFAULT 0;
ALTER TABLE members ADD COLUMN left_early INTEGER NOT NULL DEFAULT 0;
