"""The user's own Python: evaluations and games. Only the command line and the settings name such files."""
