ALTER TABLE entrants ADD COLUMN played     INTEGER NOT NULL DEFAULT 0;  -- has taken a turn in one of its finished games
ALTER TABLE entrants ADD COLUMN removed_by INTEGER REFERENCES players;  -- a moderator who is an entrant too
ALTER TABLE pairings ADD COLUMN forfeit    INTEGER NOT NULL DEFAULT 0;  -- its game was opened, and ended by a forfeit

-- Whatever has been announced stands: a winner, and who came first in a pool that is over.
UPDATE entrants SET played = 1 WHERE (tournament_id, player_id) IN (
    SELECT tournament_id, iif(seat = 1, first_id, second_id)
    FROM (SELECT *, sum(first_points IS NULL) OVER (PARTITION BY tournament_id, stage, pool) AS undecided FROM pairings) p
    CROSS JOIN (SELECT 1 AS seat UNION SELECT 2) s
    WHERE undecided = 0
       OR EXISTS (SELECT 1 FROM log WHERE game_id = p.game_id AND seat = s.seat AND kind = 'move' AND body LIKE '% turn %')
);

UPDATE pairings SET forfeit = 1 WHERE first_points + second_points > 0 AND EXISTS (
    SELECT 1 FROM log WHERE game_id = pairings.game_id AND kind = 'end' AND origin = 'tournament'
);
