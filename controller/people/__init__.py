"""Keeps people's results, and shows how they are getting on."""
