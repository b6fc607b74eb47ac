"""Puzzles, attempts at them, and the tally of those solved."""
