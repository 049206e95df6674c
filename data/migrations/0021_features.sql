-- A row for each setting that a server has, so that a new setting needs no migration.
CREATE TABLE server_settings (
    guild_id INTEGER NOT NULL,
    name     TEXT NOT NULL,
    value    TEXT NOT NULL, -- JSON
    PRIMARY KEY (guild_id, name)
) WITHOUT ROWID;
INSERT INTO server_settings
SELECT guild_id, 'language', '"' || language || '"' FROM servers WHERE language IS NOT NULL
UNION ALL SELECT guild_id, 'allow', '[' || replace(channels, ' ', ', ') || ']' FROM servers WHERE channels != ''
UNION ALL SELECT guild_id, 'club_channel', club_channel FROM servers WHERE club_channel
UNION ALL SELECT guild_id, 'pace', pace FROM servers WHERE pace
UNION ALL SELECT guild_id, 'threads', 'true' FROM servers WHERE threads;
DROP TABLE servers;

-- A game carries its terms. Only its pairing says which tournament it belongs to.
ALTER TABLE games ADD COLUMN strict INTEGER NOT NULL DEFAULT 0;
UPDATE games SET strict = 1 WHERE tournament_id IS NOT NULL;
ALTER TABLE games DROP COLUMN tournament_id;
ALTER TABLE thread_orders ADD COLUMN strict INTEGER NOT NULL DEFAULT 0;
UPDATE thread_orders SET strict = 1 WHERE tournament_id IS NOT NULL;
ALTER TABLE thread_orders DROP COLUMN tournament_id;
CREATE INDEX pairings_by_game ON pairings (game_id) WHERE game_id IS NOT NULL;

-- This fact now names the tables that wait to be scrubbed.
UPDATE facts SET value = 'identities notes' WHERE name = 'scrub_owed';
