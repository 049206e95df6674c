-- A private game has no server and no channel: both are 0. It is told in the direct messages of each of its people.
-- A game in a direct message had the negative of that channel's id as its server, and so had its player's names.
ALTER TABLE identities ADD COLUMN direct_channel INTEGER; -- the same in all the rows of one player
ALTER TABLE identities ADD COLUMN spoken TEXT;            -- outside any server: the language of their last reply

UPDATE identities SET direct_channel = (
    SELECT max(-guild_id) FROM identities i WHERE i.player_id = identities.player_id AND guild_id < 0
);
-- The name that was stored there may be a server's nickname. Their next tap brings their Discord name.
INSERT OR IGNORE INTO identities (player_id, guild_id, discord_id, name, username, direct_channel)
SELECT player_id, 0, discord_id, username, username, direct_channel FROM identities WHERE guild_id < 0;
DELETE FROM identities WHERE guild_id < 0;

-- Where the next board begins for each person of a private game, since not every board goes to all of them.
CREATE TABLE readers (
    player_id INTEGER NOT NULL REFERENCES players,
    game_id   TEXT NOT NULL REFERENCES games,
    unposted  INTEGER NOT NULL,
    PRIMARY KEY (player_id, game_id)
) WITHOUT ROWID;
INSERT INTO readers SELECT opener_id, id, unposted FROM games WHERE guild_id < 0 AND status IN ('playing', 'dormant');

DELETE FROM outbox WHERE guild_id < 0 AND kind IN ('reopening', 'access');
UPDATE outbox SET guild_id = 0, channel_id = 0, refused_at = NULL,
    player_id = (SELECT opener_id FROM games WHERE id = game_id),
    lane = lane || '/' || (SELECT opener_id FROM games WHERE id = game_id)
WHERE guild_id < 0 AND game_id IS NOT NULL;

-- A private game is never parked. Its timer starts its clock again.
REPLACE INTO timers SELECT id, 0 FROM games WHERE guild_id < 0 AND status = 'playing' AND parked IS NOT NULL;

DROP INDEX one_game_to_a_channel;
UPDATE games SET guild_id = 0, channel_id = 0, lobby_message = NULL, parked = NULL WHERE guild_id < 0;
CREATE UNIQUE INDEX one_game_to_a_channel ON games (nullif(channel_id, 0)) WHERE status IN ('lobby', 'playing');
