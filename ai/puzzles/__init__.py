"""Making puzzles, each with the proof of its answers."""
