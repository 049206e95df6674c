-- A block is the blocker's. It knows the other by a digest of their Discord id, so that it outlives their erasure.
CREATE TABLE blocks (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    player_id INTEGER NOT NULL REFERENCES players,
    blocked   TEXT NOT NULL,
    name      TEXT,                                  -- as the blocker saw it; NULL once the other has erased their data
    made_at   REAL NOT NULL,
    UNIQUE (player_id, blocked)
);
CREATE INDEX blocks_by_blocked ON blocks (blocked);
