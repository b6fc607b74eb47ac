"""The game on the table: its turns, its page and its hints."""
