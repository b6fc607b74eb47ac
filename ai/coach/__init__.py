"""The searches behind the review."""
