-- For an imported game: its record, without names, until its moves go into the log at the start; afterwards ''.
ALTER TABLE games ADD COLUMN imported TEXT;

CREATE INDEX seats_by_starter ON seats (starter_id);

-- Each player's rating in a server after each rated game, in order. It can be rebuilt from the logs.
CREATE TABLE ratings (
    id        INTEGER PRIMARY KEY,
    guild_id  INTEGER NOT NULL,
    player_id INTEGER NOT NULL REFERENCES players,
    game_id   TEXT NOT NULL REFERENCES games,
    mu        REAL NOT NULL,
    sigma     REAL NOT NULL
);
CREATE INDEX ratings_by_player ON ratings (guild_id, player_id, id);
