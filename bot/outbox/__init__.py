"""Everything that the bot sends unasked. docs/developers/discord.md has the rules."""
