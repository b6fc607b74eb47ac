"""What a position is worth, and how the other seats are expected to play."""
