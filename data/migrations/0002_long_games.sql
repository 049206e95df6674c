-- Clocks, reminders, plans and what each player prefers.

ALTER TABLE games ADD COLUMN pace        INTEGER;                    -- seconds for a move
ALTER TABLE games ADD COLUMN clock_start REAL NOT NULL DEFAULT 0;    -- waiting_since, plus the time that does not count
ALTER TABLE games ADD COLUMN paused_at   REAL;
ALTER TABLE games ADD COLUMN grace       REAL NOT NULL DEFAULT 0;    -- seconds that the others have added to this move
ALTER TABLE games ADD COLUMN overdue     INTEGER NOT NULL DEFAULT 0; -- whether the missed deadline has been announced
ALTER TABLE games ADD COLUMN reminders   INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN told_at     REAL NOT NULL DEFAULT 0;    -- the last ping or reminder
ALTER TABLE games ADD COLUMN active_at   REAL NOT NULL DEFAULT 0;
UPDATE games SET clock_start = waiting_since, told_at = waiting_since, active_at = waiting_since;

-- A timer that is early does no harm: it only makes the bot work out the right one.
REPLACE INTO timers SELECT id, 0 FROM games WHERE status = 'playing';

ALTER TABLE seats ADD COLUMN plan      TEXT NOT NULL DEFAULT '';
ALTER TABLE seats ADD COLUMN ping_owed INTEGER NOT NULL DEFAULT 0;   -- a question for them came in their quiet hours

ALTER TABLE identities ADD COLUMN gone INTEGER NOT NULL DEFAULT 0;   -- has left this server

ALTER TABLE players ADD COLUMN remind_after INTEGER NOT NULL DEFAULT 86400; -- 0 for never
ALTER TABLE players ADD COLUMN remind_by_dm INTEGER NOT NULL DEFAULT 0;
ALTER TABLE players ADD COLUMN zone         TEXT;
ALTER TABLE players ADD COLUMN quiet_from   INTEGER NOT NULL DEFAULT 0;     -- minutes after midnight; equal for none
ALTER TABLE players ADD COLUMN quiet_until  INTEGER NOT NULL DEFAULT 0;
ALTER TABLE players ADD COLUMN away_until   REAL NOT NULL DEFAULT 0;
ALTER TABLE players ADD COLUMN away_year    INTEGER NOT NULL DEFAULT 0;
ALTER TABLE players ADD COLUMN away_used    REAL NOT NULL DEFAULT 0;        -- seconds of that year's allowance
