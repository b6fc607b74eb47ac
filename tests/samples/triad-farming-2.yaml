version: 1
triad_farming:
  version: 2
  opponents:
  - edition: ff8
    name: Trepe Groupie
    won: 2
    drawn: 1
    lost: 0
    seen: {Geezard: 3, Bomb: 1}
    since_new_card: 1
    rules: [open]
    evidence: {random: -9.5, "1, 10% slips": -4.25, "2, 10% slips": 0.0}
    deck: [Ifrit, Shiva, Siren, Odin, Pandemona]
    pool: [levels 1-2, levels 4-5]
  day: ""
  regional: {}
