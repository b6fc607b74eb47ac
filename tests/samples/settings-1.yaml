version: 1
game: checkers
theme: dark
speed: fast
reduced_motion: true
show_line: true
recent_files: ["games/ours.yaml"]
bots: {mine: "python3 bot.py"}
checkers_table:
  version: 1
  game: checkers
  players: 2
  to_move: south
  rules: {marbles: 15, corners: open, hops: short, finish: full-goal, goal_lock: false, play_on: true}
  seats: {north: hard, south: human}
  moves: []
