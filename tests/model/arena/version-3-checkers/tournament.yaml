version: 3
game: checkers
players: [master, easy]
games: 1
seed: 0
nodes: 2000
random_rounds: 1
players_version: 3
rules: {marbles: 10, corners: open, hops: short, finish: near-goal, goal_lock: false,
  play_on: true}
