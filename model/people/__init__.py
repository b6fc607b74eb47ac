"""The people who play: their results, their ratings, and keeping their games close."""
