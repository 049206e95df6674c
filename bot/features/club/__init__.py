"""Seeks, pairings and the club channel."""
