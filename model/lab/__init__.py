"""What the Search Lab shows: traces of searches, their layout, comparisons and lessons."""
