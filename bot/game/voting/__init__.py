"""What the players decide together: ending a game, taking a move back, and an absent player's seat."""
