-- The length of the log when a restore last gave the game a new secret. NULL while it has the one that it began with.
ALTER TABLE games ADD COLUMN dice_after INTEGER;

-- So that finding a player's unfinished games does not go through all that they have ever played.
ALTER TABLE seats ADD COLUMN finished INTEGER NOT NULL DEFAULT 0;
UPDATE seats SET finished = 1 WHERE game_id IN (SELECT id FROM games WHERE status IN ('over', 'cancelled'));
DROP INDEX seats_by_player;
CREATE INDEX seats_by_player ON seats (player_id, finished);
CREATE TRIGGER seats_finish_with_their_game AFTER UPDATE OF status ON games WHEN new.status IN ('over', 'cancelled')
BEGIN UPDATE seats SET finished = 1 WHERE game_id = new.id; END;
CREATE TRIGGER seats_of_a_finished_game AFTER INSERT ON seats
WHEN (SELECT status FROM games WHERE id = new.game_id) IN ('over', 'cancelled')
BEGIN UPDATE seats SET finished = 1 WHERE game_id = new.game_id AND seat = new.seat; END;

-- A change to a player that is still being carried into their games, one transaction at a time.
CREATE TABLE follow_ups (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    player_id INTEGER NOT NULL REFERENCES players,
    erasure   INTEGER NOT NULL
);

-- Threads whose names may be out of date. They were rows of the outbox, where a retry would hold up the game's posts.
CREATE TABLE renamings (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    game_id     TEXT NOT NULL REFERENCES games,
    left_thread INTEGER NOT NULL,           -- one that the game has left, or 0 for the one that it is in
    failures    INTEGER NOT NULL DEFAULT 0,
    due_at      REAL NOT NULL DEFAULT 0,
    UNIQUE (game_id, left_thread)
);
CREATE INDEX renamings_by_time ON renamings (due_at);
REPLACE INTO renamings (game_id, left_thread) SELECT game_id, CAST(detail AS INTEGER) FROM outbox WHERE kind = 'retitle';
DELETE FROM outbox WHERE kind = 'retitle';
DELETE FROM sqlite_sequence WHERE name = 'renamings' AND seq = 0; -- Nothing was moved.
