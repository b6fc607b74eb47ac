"""An evaluation for two-player Chinese Checkers. Change it, then see whether it got better:

plyground arena checkers --evaluation mine=examples/evaluation.py --depth 2 --games 20 --out mine
    --players alphabeta:evaluation=mine,alphabeta:evaluation=distance
"""


def evaluate(position, seat):
    """Higher is better for `seat`. A hole is a row, a to q from the top, and a place in that row."""
    score = 0
    for colour, holes in position["marbles"].items():
        goal = "q" if colour == "north" else "a"
        rows_to_go = [abs(ord(goal) - ord(hole[0])) for hole in holes]
        cost = sum(rows_to_go) + max(rows_to_go)  # the last marble counts twice
        score += -cost if colour == seat else cost
    return score
