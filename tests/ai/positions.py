"""Positions for the tests of the readable searches and the Lab."""

from random import Random

from hypothesis import strategies as st

from model.files.document import parse_document
from model.files.saved_game import read_record

TRIAD = """game: triad
edition: ffxiv
blue: [played, played, played, "4452", "A646"]
red: [played, played, "6316", "7513", {last}]
board:
  7: {{card: "1883", owner: red}}
  5: {{card: "6749", owner: blue}}
  3: {{card: "2255", owner: red}}
  1: {{card: "9134", owner: blue}}
  8: {{card: "5533", owner: blue}}
to_move: red
rules: [{rules}]
"""

nested = st.recursive(
    st.integers(-4, 4), lambda below: st.lists(below, min_size=1, max_size=4), max_leaves=40
)
trees = st.lists(nested, min_size=1, max_size=4)


def position(text):
    record = read_record(parse_document(text))
    return record.game, record.state


def triad(rules="same, plus", last='"3377"'):
    return position(TRIAD.format(rules=rules, last=last))


def midgame(table, seed=0, moves=12):
    (game, state), rng = position(f"game: checkers\n{table}"), Random(seed)
    for _ in range(moves):
        state = game.apply(state, rng.choice(game.moves(state)))
    return game, state
