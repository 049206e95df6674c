-- Times are Unix seconds. A released migration is never edited: add the next number instead.

CREATE TABLE facts (
    name  TEXT PRIMARY KEY,
    value TEXT NOT NULL
) WITHOUT ROWID;

CREATE TABLE players (
    id INTEGER PRIMARY KEY AUTOINCREMENT
);

-- The only place for users' Discord ids and names, so that they can be erased. Names differ from server to server.
CREATE TABLE identities (
    player_id  INTEGER NOT NULL REFERENCES players,
    guild_id   INTEGER NOT NULL,
    discord_id INTEGER NOT NULL,
    name       TEXT NOT NULL,
    username   TEXT NOT NULL,
    PRIMARY KEY (player_id, guild_id)
) WITHOUT ROWID;
CREATE UNIQUE INDEX identities_by_user ON identities (discord_id, guild_id);

CREATE TABLE games (
    id            TEXT PRIMARY KEY,
    guild_id      INTEGER NOT NULL,
    channel_id    INTEGER NOT NULL,
    parent_id     INTEGER,
    opener_id     INTEGER NOT NULL REFERENCES players,
    players       INTEGER NOT NULL,
    rules         TEXT NOT NULL,
    format        INTEGER NOT NULL,
    dice_scheme   TEXT NOT NULL,
    secret        BLOB NOT NULL,
    setup         TEXT,                       -- the headers of a record
    status        TEXT NOT NULL CHECK (status IN ('lobby', 'playing', 'dormant', 'over', 'cancelled')),
    version       INTEGER NOT NULL DEFAULT 0, -- the length of the log
    to_act        INTEGER,
    result        TEXT,                       -- as in a record's "ended" header
    opened_at     REAL NOT NULL,
    ended_at      REAL,
    lobby_message INTEGER,
    unposted      INTEGER NOT NULL DEFAULT 0, -- the first log entry that no post covers; 0 is the set-up
    waiting_seq   INTEGER NOT NULL DEFAULT 0, -- the log entry after which the present decision fell due
    waiting_since REAL NOT NULL,
    ping_due      REAL,                       -- when a ping that was held back is owed
    parked        TEXT                        -- why Discord refuses this game's posts
);
CREATE UNIQUE INDEX one_game_to_a_channel ON games (channel_id) WHERE status IN ('lobby', 'playing');
CREATE INDEX games_by_channel ON games (channel_id, opened_at);
CREATE INDEX games_by_server ON games (guild_id, status);

-- In a lobby "seat" only tells the rows apart: seats are drawn when the game starts.
CREATE TABLE seats (
    game_id    TEXT NOT NULL REFERENCES games,
    seat       INTEGER NOT NULL,
    player_id  INTEGER REFERENCES players,
    starter_id INTEGER REFERENCES players,    -- who began the game in this seat
    team       INTEGER,
    kept       INTEGER NOT NULL DEFAULT 0,    -- for an invitee who has not joined yet
    draft      TEXT NOT NULL DEFAULT '',
    PRIMARY KEY (game_id, seat)
) WITHOUT ROWID;
CREATE INDEX seats_by_player ON seats (player_id);

CREATE TABLE log (
    game_id   TEXT NOT NULL REFERENCES games,
    seq       INTEGER NOT NULL,
    kind      TEXT NOT NULL,
    seat      INTEGER,
    body      TEXT NOT NULL,
    at        REAL NOT NULL,
    player_id INTEGER REFERENCES players,
    origin    TEXT NOT NULL,
    PRIMARY KEY (game_id, seq)
) WITHOUT ROWID;
CREATE TRIGGER log_is_not_changed BEFORE UPDATE ON log BEGIN SELECT RAISE(ABORT, 'the log is append-only'); END;
CREATE TRIGGER log_is_not_cut BEFORE DELETE ON log BEGIN SELECT RAISE(ABORT, 'the log is append-only'); END;

-- "subject" is the seat that a motion is about, or 0.
CREATE TABLE votes (
    game_id TEXT NOT NULL REFERENCES games,
    motion  TEXT NOT NULL,
    subject INTEGER NOT NULL,
    voter   INTEGER NOT NULL,
    PRIMARY KEY (game_id, motion, subject, voter)
) WITHOUT ROWID;

CREATE TABLE outbox (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    game_id   TEXT NOT NULL REFERENCES games,
    kind      TEXT NOT NULL,
    first_seq INTEGER NOT NULL,
    last_seq  INTEGER NOT NULL,
    detail    TEXT NOT NULL DEFAULT ''
);
CREATE INDEX outbox_by_game ON outbox (game_id, id);

-- When each game next needs attention. What is due then follows from the game itself.
CREATE TABLE timers (
    game_id TEXT PRIMARY KEY REFERENCES games,
    due_at  REAL NOT NULL
) WITHOUT ROWID;
CREATE INDEX timers_by_time ON timers (due_at);
