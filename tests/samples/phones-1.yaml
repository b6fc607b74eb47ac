version: 1
address: "127.0.0.1"
port: 8642
links:
  invitation: sample-invitation-0000
  guests:
  - token: sample-guest-000000001
    name: Ann
    seats: {triad: blue, checkers: south}
    left: false
  - token: sample-guest-000000002
    name: ""
    seats: {checkers: north}
    left: true
  offered:
  - {game: triad, seat: red}
  hints: true
  undo: false
game:
  version: 1
  game: checkers
  players: 2
  moves: [d1-e5]
