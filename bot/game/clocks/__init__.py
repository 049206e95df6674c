"""Whose time runs, and what stops it."""
