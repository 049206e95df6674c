-- One outbox for all that the bot sends unasked. What waits in the old queues is set aside for the Python file.
UPDATE thread_orders SET key = 'tournament/' || tournament_id || '/' || key WHERE key LIKE 'lost/%' AND tournament_id;
UPDATE thread_orders SET greeting = iif(greeting = 'paired', 'tournament.', 'club.') || greeting;

CREATE TEMP TABLE old_game AS
SELECT o.*, guild_id, channel_id, parked, l.at FROM outbox o JOIN games g ON g.id = o.game_id
LEFT JOIN log l ON l.game_id = g.id AND seq = last_seq AND seq >= first_seq AND o.kind IN ('board', 'picture')
ORDER BY o.id;
CREATE TEMP TABLE old_parked AS SELECT id, guild_id, channel_id FROM games WHERE status = 'playing' AND parked IS NOT NULL;
CREATE TEMP TABLE old_name AS
SELECT game_id, guild_id, iif(left_thread, left_thread, channel_id) AS channel_id FROM renamings JOIN games g ON g.id = game_id;
CREATE TEMP TABLE old_archive AS
SELECT *, coalesce((SELECT guild_id FROM games WHERE channel_id = f.channel_id), 0) AS guild_id FROM finished_threads f;
CREATE TEMP TABLE old_order AS SELECT * FROM thread_orders WHERE due_at IS NOT NULL ORDER BY id;
CREATE TEMP TABLE old_club AS SELECT * FROM club_notices WHERE due_at IS NOT NULL ORDER BY id;
CREATE TEMP TABLE old_tournament AS
SELECT n.*, guild_id, channel_id FROM tournament_news n JOIN tournaments t ON t.id = tournament_id ORDER BY n.id;
CREATE TEMP TABLE old_puzzle AS SELECT * FROM daily_puzzles WHERE channel_id IS NOT NULL;

DROP TABLE outbox;
CREATE TABLE outbox (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    kind       TEXT NOT NULL,
    lane       TEXT NOT NULL,
    guild_id   INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,           -- 0 for a direct message
    player_id  INTEGER REFERENCES players, -- whose direct message
    made_at    REAL NOT NULL,
    json       TEXT NOT NULL,              -- its values
    game_id    TEXT REFERENCES games,
    due_at     REAL NOT NULL DEFAULT 0,
    refused_at REAL,                       -- since when its place has been shut
    nonce      TEXT NOT NULL
);
CREATE INDEX outbox_by_lane ON outbox (lane, id);
CREATE INDEX outbox_by_game ON outbox (game_id);
CREATE INDEX outbox_refused ON outbox (guild_id) WHERE refused_at IS NOT NULL;

-- The seeks and seats that a channel shows. A row stays for as long as its message may change.
CREATE TABLE adverts (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id   INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    language   TEXT,
    made_at    REAL NOT NULL,
    game_id    TEXT REFERENCES games,
    seek_id    INTEGER,
    held_until REAL NOT NULL,
    lapses_at  REAL,
    closed     INTEGER NOT NULL,
    message_id INTEGER
);
CREATE INDEX adverts_by_game ON adverts (game_id);
CREATE INDEX adverts_by_seek ON adverts (seek_id);
CREATE INDEX adverts_by_time ON adverts (lapses_at) WHERE lapses_at IS NOT NULL;
-- An advert's id is in its nonce and its button, so none is given twice.
INSERT INTO sqlite_sequence SELECT 'adverts', seq FROM sqlite_sequence WHERE name = 'club_notices';
INSERT INTO adverts
SELECT id, guild_id, channel_id, language, coalesce(tried_at, CAST(strftime('%s') AS REAL)), game_id, seek_id,
    iif(refused_at IS NULL, coalesce(due_at, 0), 0), lapses_at, closed, message_id
FROM club_notices WHERE kind IN ('seek', 'vacancy');
DELETE FROM sqlite_sequence WHERE name = 'adverts' AND seq = 0; -- Nothing was moved.

ALTER TABLE thread_orders ADD COLUMN bulk  INTEGER NOT NULL DEFAULT 0; -- other orders go first
ALTER TABLE thread_orders ADD COLUMN ended INTEGER NOT NULL DEFAULT 0;
UPDATE thread_orders SET bulk = tournament_id IS NOT NULL, ended = due_at IS NULL;

DROP INDEX thread_orders_waiting;
CREATE INDEX thread_orders_waiting ON thread_orders (ended) WHERE ended = 0;
ALTER TABLE thread_orders DROP COLUMN due_at;
ALTER TABLE thread_orders DROP COLUMN stuck_since;
DROP INDEX daily_puzzles_by_time;
ALTER TABLE daily_puzzles DROP COLUMN sending_since;
DROP TABLE renamings;
DROP TABLE finished_threads;
DROP TABLE club_notices;
DROP TABLE tournament_news;
