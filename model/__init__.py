"""Rules, positions, game records and their files."""

__version__ = "1.0.0"
