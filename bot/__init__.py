"""The Discord bot. Its interface is its commands, settings and stored data; it exports nothing."""
