"""A board with the coach beside it, which the review and the puzzles share."""
