version: 1
triad_farming:
  version: 1
  opponents:
  - edition: ffxiv
    name: Memeroon
    won: 2
    drawn: 1
    lost: 0
    seen: {Memeroon: 3, Dodo: 3, Bomb: 2, Coeurl: 1}
    since_new_card: 1
    rules: [all-open]
  day: "2026-12-26"
  regional:
    Foundation: [roulette, same]
