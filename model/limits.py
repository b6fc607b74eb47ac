"""How much input is accepted. Each limit lies well above real use; docs/files.md lists them."""

FILE_BYTES = 2_000_000
REQUEST_BYTES = 2_000_000
NESTING = 40
VALUES = 120_000  # scalars, lists and mappings in one document, aliases expanded
ALIASES = 100
MOVES = 10_000  # in one game, variations included
NAME_LENGTH = 40
COMMAND_LENGTH = 1000  # of a bot
SEARCH_SECONDS = 86_400.0
SEARCH_DEPTH = 64
SEARCH_NODES = 10**15
SEARCH_THREADS = 64
SEED = 2**63 - 1
