"""What searches run on: compiled kernels and their cache, child processes, stop flags and bots."""
