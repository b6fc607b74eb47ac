version: 1
workshop_tries:
- score:
    version: 1
    score: checkers
    terms: {distance: 1}
  ahead: 1
  opponent: greedy
  games: 1200
  wins: 171
  positions: 12.993794373452067
  value: 0.1425
  low: 0.12383649117993503
  high: 0.16345156576854672
- score:
    version: 1
    score: checkers
    terms: {distance: 1, own-ladder: 0.57}
    holes: {j6: -0.5}
  ahead: 1
  opponent: greedy
  games: 1200
  wins: 668
  positions: 13.078321068734054
  value: 0.5566666666666666
  low: 0.528382357728671
  high: 0.5845882999111967
workshop:
  version: 1
  score: checkers
  terms: {distance: 1, own-ladder: 0.57}
  holes: {j6: -0.5}
