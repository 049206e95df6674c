-- From this schema on, seats.excused and excused_since count in every game, and not only in a tournament's.
ALTER TABLE seats ADD COLUMN timed_out_until REAL NOT NULL DEFAULT 0;    -- the end of its player's latest known time-out
ALTER TABLE seats ADD COLUMN has_waited      INTEGER NOT NULL DEFAULT 0; -- has given the player to act more time for this move

ALTER TABLE votes ADD COLUMN refused INTEGER NOT NULL DEFAULT 0; -- a no that leaves the question open
ALTER TABLE votes ADD COLUMN due     REAL;                       -- when silence counts as yes

-- So that each game works out its last call and its excuses, and puts its open questions anew.
REPLACE INTO timers SELECT id, 0 FROM games WHERE status = 'playing';
