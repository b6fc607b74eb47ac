"""Playing a tournament, and the statistics of its results."""
