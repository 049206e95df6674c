"""Learning the evaluation by self-play. docs/computer.md gives the method."""
