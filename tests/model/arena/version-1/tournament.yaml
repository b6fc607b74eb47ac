version: 1
game: blocks
players:
- "alphabeta:depth=2"
- random
games: 2
seed: 3
random_rounds: 1
