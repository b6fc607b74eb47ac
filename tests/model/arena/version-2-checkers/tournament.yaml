version: 2
game: checkers
players: [greedy, random]
games: 2
seed: 0
random_rounds: 1
players_version: 2
first_place_only: true
