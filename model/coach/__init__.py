"""Verdicts on moves, the sentences that explain them, and the review of a whole game."""
