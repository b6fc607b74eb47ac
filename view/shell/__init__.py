"""The frame round every page, and the dialogs that belong to no game."""
