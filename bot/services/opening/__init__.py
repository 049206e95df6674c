"""Giving a game its players and its place."""
