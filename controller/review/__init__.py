"""Game review in the window."""
