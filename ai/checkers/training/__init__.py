"""The trainer that made the shipped networks: `python -m ai.checkers.training NAME OUT.npz`."""
