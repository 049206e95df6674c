"""Everything that the bot sends unasked. docs/discord.md has the rules."""
