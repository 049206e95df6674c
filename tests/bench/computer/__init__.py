"""Measuring the computer player. docs/computer.md gives the methods and the figures."""
