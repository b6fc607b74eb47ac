"""The board in bit sets, its moves, and the records that every kernel shares."""
