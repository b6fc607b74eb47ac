"""Which games are open, and their files and autosaves."""
