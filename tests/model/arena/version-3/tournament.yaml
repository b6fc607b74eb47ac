version: 3
game: tictactoe
players:
- "bot:bo-ek-7"
- "bot:cy-1202"
- "bot:leeann-1201"
games: 4
seed: 0
random_rounds: 1
players_version: 3
sampled: true
contents:
  "bot:bo-ek-7": "45541b970a405c2c-e4a6a0577479b2b4"
  "bot:cy-1202": "45541b970a405c2c-e4a6a0577479b2b4"
  "bot:leeann-1201": "45541b970a405c2c-e4a6a0577479b2b4"
students:
  bo-ek-7:
    name: Bo Ek
    id: "7"
    file: "Bo Ek_7_assignsubmission_file_bot.py"
  cy-1202:
    name: cy
    id: "1202"
    file: "cy_LATE_1202_501_bot.py"
    late: true
  leeann-1201:
    name: leeann
    id: "1201"
    file: "leeann_1201_500_bot.py"
pairs:
- "3-1"
- "2-3"
late_games: 2
