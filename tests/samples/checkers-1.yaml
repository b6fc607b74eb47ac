version: 1
game: checkers
players: 4
to_move: north
rules: {marbles: 10, corners: open, hops: long, finish: all-marbles, goal_lock: true, play_on: false}
teams:
- [north, south]
- [northeast, southwest]
seats:
  north: human
  northeast: {player: minimax, name: "007", colour: teal, depth: 2}
  south: {player: human, name: Red team}
  southwest: {player: master, seconds: 0.5}
moves: [d1-e5, e10-e9, n1-m5]
variations:
- line: 0
  after: 0
  moves: [d4-e9, e10-f9]
- line: 1
  after: 1
  moves: [h10-i9]
at: 2
