-- What lets someone into a private game. A code lasts as long as its lobby, or as long as its seat is open.
ALTER TABLE games ADD COLUMN code TEXT;
ALTER TABLE seats ADD COLUMN code TEXT;
UPDATE games SET code = hex(randomblob(6)) WHERE guild_id = 0 AND status = 'lobby';
CREATE UNIQUE INDEX lobbies_by_code ON games (code) WHERE code IS NOT NULL;
CREATE UNIQUE INDEX seats_by_code ON seats (code) WHERE code IS NOT NULL;
