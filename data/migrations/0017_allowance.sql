-- What each member has lately drawn on their allowance. A row is deleted when it stops counting, within a day.
CREATE TABLE draws (
    id      INTEGER PRIMARY KEY,
    member  TEXT NOT NULL,                           -- a digest of their Discord id, so that erasure can leave the row
    kind    TEXT NOT NULL,
    subject TEXT NOT NULL,                           -- a game, or a digest of inviter and invitee together
    until   REAL NOT NULL
);
CREATE INDEX draws_by_member ON draws (member, kind, subject, until);
CREATE INDEX draws_by_time ON draws (until);

-- A lobby whose players a moderator has chosen. Only there can the opener's own seat still be kept.
ALTER TABLE games ADD COLUMN arranged INTEGER NOT NULL DEFAULT 0;
UPDATE games SET arranged = 1
WHERE status = 'lobby' AND EXISTS (SELECT 1 FROM seats WHERE game_id = games.id AND player_id = opener_id AND kept);

-- Since when a seek has rested, because its player is away. It does not lapse meanwhile.
ALTER TABLE seekers ADD COLUMN resting_since REAL;
