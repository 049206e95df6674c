-- The length of the log when a restore last gave the game a new secret. NULL while it has the one that it began with.
ALTER TABLE games ADD COLUMN dice_after INTEGER;
