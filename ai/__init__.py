"""Searches, levels and tournaments."""
