"""The puzzles and the tutorial, as tools of the window."""
