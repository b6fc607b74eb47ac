"""An evaluation for Chinese Checkers. Change it, then see whether it got better:

plyground arena checkers --evaluation mine=examples/evaluation.py --depth 2 --games 20 --out mine
    --players alphabeta:evaluation=mine,alphabeta:evaluation=distance
"""

from math import dist

ROW_LENGTHS = (1, 2, 3, 4, 13, 12, 11, 10, 9, 10, 11, 12, 13, 4, 3, 2, 1)
GOALS = {
    "north": "q1",
    "northeast": "m1",
    "southeast": "e1",
    "south": "a1",
    "southwest": "e13",
    "northwest": "m13",
}


def point(hole):
    """A hole is a row, a to q from the top, and a place in that row. Neighbours are 1 apart."""
    row = ord(hole[0]) - ord("a")
    return int(hole[1:]) - ROW_LENGTHS[row] / 2, row * 0.866


def evaluate(position, seat):
    """Higher is better for `seat`: its lead over the best of the others, in distance still to go."""
    to_go = {}
    for colour, holes in position["marbles"].items():
        distances = [dist(point(hole), point(GOALS[colour])) for hole in holes]
        to_go[colour] = sum(distances) + max(distances)  # the last marble counts twice
    own = to_go.pop(seat)
    return min(to_go.values(), default=0) - own
