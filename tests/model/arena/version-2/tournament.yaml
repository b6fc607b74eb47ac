version: 2
game: blocks
players:
- "bot:example"
- "alphabeta:depth=2"
- random
games: 2
seed: 3
seconds: 0.5
random_rounds: 1
players_version: 2
sampled: true
overtime: forfeit
