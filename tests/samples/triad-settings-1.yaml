version: 1
triad_kit:
  ff8:
    loaded: {}
    collection: [levels 1-2]
    own_hands:
    - [Geezard, Funguar, Bite Bug, Red Bat, Blobra]
    opposing_hands: []
  ffxiv:
    loaded:
      "4234 (Dodo)": 1
    collection: []
    own_hands: []
    opposing_hands: []
  regions:
    Balamb: [open, plus]
triad_companion:
  match:
    deal:
      edition: ff8
      rules: [same, elemental]
      blue: [Geezard, Funguar, Bite Bug, Red Bat, Blobra]
      red: [Gayla, unknown, unknown, unknown, unknown]
      to_move: blue
      elements: {7: fire}
    laid:
    - [A, 7, blue]
    moves:
    - [V, 8]
  hand: [Geezard, Funguar, Bite Bug, Red Bat, Blobra]
triad_companion_on_top: true
