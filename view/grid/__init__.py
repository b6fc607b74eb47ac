"""The stock board, for any game that has only rules."""
