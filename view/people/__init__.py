"""People's records on screen."""
