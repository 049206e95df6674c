"""Measuring the computer player. docs/developers/computer.md gives the methods and the figures."""
