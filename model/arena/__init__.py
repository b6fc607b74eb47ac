"""Tournaments: who plays what, the results, and the folder that keeps them."""
