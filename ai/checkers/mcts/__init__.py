"""Monte Carlo tree search with max^n back-ups, for every other table."""
