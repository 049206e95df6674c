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

-- A seek across the bot has server 0 and channel 0, and one seeker.
ALTER TABLE seekers ADD COLUMN offered INTEGER NOT NULL DEFAULT 0; -- whether they were offered to look everywhere
ALTER TABLE seekers ADD COLUMN widens  INTEGER;                    -- the seeker in a server that this one goes with
CREATE INDEX seekers_by_origin ON seekers (widens) WHERE widens IS NOT NULL;
CREATE INDEX seekers_to_offer ON seekers (lapses_at) WHERE NOT offered;

-- Those who have asked to be shown on the leaderboard of private games.
CREATE TABLE shown_players (player_id INTEGER PRIMARY KEY REFERENCES players);
