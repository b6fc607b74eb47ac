"""The Arena: setting up a tournament, and its results."""
