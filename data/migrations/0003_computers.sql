ALTER TABLE seats ADD COLUMN computer TEXT;                    -- its level; a seat with neither this nor a player is open
ALTER TABLE games ADD COLUMN hints INTEGER NOT NULL DEFAULT 0;
