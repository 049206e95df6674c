"""Looking back at a game: history, replay, analysis and export."""
