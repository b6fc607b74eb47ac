version: 1
game: triad
edition: ffxiv
rules: [three-open, chaos, swap, sudden-death]
blue:
- "5555"
- "5555"
- "5555"
- "5555"
- "5555 primal (Dodo, 2nd)"
red:
- "5555"
- "5555"
- "5555"
- "5555"
- unknown
to_move: blue
shown: [A, B, C, V, W, Z]
max_rounds: 4
pool:
- "5555"
- A111
swapped: [A, V]
seats: {blue: human, red: hard}
moves:
- A1
- V2
- B3
- W4
- C5
- X6
- D7
- "Z8=5555"
- E9
- V7
chance: [pick A, pick V, pick B, pick W, pick C, pick X, pick D, pick Z, redeal, pick
    V]
variations:
- line: 0
  after: 19
  moves: [V5]
