"""Learning the evaluation by self-play. docs/developers/computer.md gives the method."""
