"""The pages of the puzzles and the tutorial."""
