"""The page on which every game is played."""
