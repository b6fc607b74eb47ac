version: 3
game: checkers
players: 2
to_move: north
rules: {marbles: 10, corners: open, hops: short, finish: near-goal, goal_lock: false, play_on: true}
seats:
  north: {player: medium, name: Ann, id: a1}
  south: {player: human, name: Ben, id: b2}
moves: [d4-e9]
by:
  "@a1": [1]
variations:
- line: 0
  after: 0
  moves: [d1-e5, n1-m5, d2-e6]
  by:
    "@a1": [1]
id: "0123456789abcdef"
date: "2026-12-24T19:30:00+01:00"
log:
- act: hint
  seat: south
  step: 1
  who: {player: human, name: Ben, id: b2}
- act: left
  seat: north
  step: 2
  who: {player: human, name: Ann, id: a1}
waiting:
  south: {player: human, name: Cy, id: c3}
resigned:
  south: {line: 1, after: 3}
ended: {line: 1, after: 3}
head: {line: 1, after: 3}
