"""Learning the game: the tutorial and the help."""
