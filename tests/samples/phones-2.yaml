version: 2
address: "127.0.0.1"
port: 8642
links:
  invitation: sample-invitation-0000
  guests:
  - {token: sample-guest-000000001, name: Ann, id: a1}
  awaited: [b2]
  offered: []
  hints: true
  undo: false
game:
  version: 3
  game: tictactoe
  seats:
    x: {player: human, name: Ann, id: a1}
    o: {player: human, name: Ben, id: b2}
  moves: ["5"]
  id: "0123456789abcdef"
