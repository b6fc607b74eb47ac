"""The one reader and writer behind every stored format."""
