"""The Search Lab in the window."""
