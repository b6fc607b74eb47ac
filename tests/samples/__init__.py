"""A kept file of each stored format and version."""

from pathlib import Path

SAMPLES = Path(__file__).parent
