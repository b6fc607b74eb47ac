version: 1
plugins: [code/connect4.py]
evaluations: {mine: code/mine.py}
puzzles:
  solved: {blocks: 3}
  last_daily: 2026-12-28
  days_running: 2
