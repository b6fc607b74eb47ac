"""The last plies, where most of the tree lies."""
