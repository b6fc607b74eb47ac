version: 2
game: checkers
players: 2
head_start: {south: 2}
seats:
  north: easy
  south: {player: human, name: Red team}
moves: [d1-e5]
id: "0123456789ab"
date: "2026-12-24T19:30:00+01:00"
apart: [hint, undo]
resigned: {south: 1}
ended: 1
