"""The Arena in the window."""
