"""Colours, marbles, icons and motion: what every picture is drawn with."""
