version: 1
score: checkers
terms: {distance: 1, stragglers: 0.03, outside-goal: 1, own-ladder: 0.5, rivals-ladders: 0.25}
holes: {i5: -0.5}
