"""Searches over one colour's own moves, while the others stand still."""
