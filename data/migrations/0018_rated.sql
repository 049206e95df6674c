-- For a game under way: whether it began rated. For a finished one: whether it was rated.
ALTER TABLE games ADD COLUMN rated INTEGER NOT NULL DEFAULT 0;

UPDATE games SET rated = 1 WHERE id IN (SELECT game_id FROM ratings);

-- However few its rounds, since short games were rated when it began.
UPDATE games SET rated = 1
WHERE status IN ('playing', 'dormant') AND NOT hints AND imported IS NULL
    AND NOT EXISTS (SELECT 1 FROM seats WHERE game_id = games.id AND starter_id IS NULL)
    AND NOT EXISTS (
        SELECT 1 FROM log WHERE game_id = games.id AND kind = 'seat' AND body NOT IN ('opened', 'resigned', 'taken'));

-- Up to schema 4, the reason for parking a game was stored as a sentence.
UPDATE games SET parked = CASE parked
    WHEN 'the channel was deleted' THEN 'deleted'
    WHEN 'the thread is locked' THEN 'locked'
    WHEN 'the bot is no longer in the server' THEN 'removed'
    WHEN 'the bot cannot see the channel' THEN 'hidden'
    WHEN 'the bot lacks Send Messages or Attach Files there' THEN 'forbidden'
    ELSE 'refused' END
WHERE parked LIKE '% %';
