"""The levels at two facing seats: principal variation search."""
