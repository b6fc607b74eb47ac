"""What every game owes the protocol. A new game inherits these tests by its registration."""

from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from model.contract import CHECKS, check_ending, check_saving, random_record
from model.games import GAME_NAMES, game_named
from model.grid.game import load_plugin
from model.limits import NAME_LENGTH
from model.player import level
from model.seats import Seat

GAMES = [*map(game_named, GAME_NAMES), load_plugin(Path(__file__).parents[2] / "examples/connect_four.py")]
pytestmark = pytest.mark.parametrize("game", GAMES, ids=lambda game: game.name)
seeds = st.integers(0, 10**6)


@settings(max_examples=8)
@given(seeds)
def test_moves_and_states_keep_the_contract(game, seed):
    record = random_record(game, Random(seed), 12)
    for check in CHECKS.values():
        if check is not check_ending:
            check(record)


def test_random_play_ends_with_every_seat_placed(game):
    check_ending(random_record(game, Random(1)))


@given(seeds, st.text(st.characters(exclude_categories=["Cs"]), max_size=NAME_LENGTH))
def test_a_game_round_trips_through_its_file(game, seed, name):
    rng = Random(seed)
    record = random_record(game, rng, 4)
    for _move in range(21):
        if rng.random() < 0.25:
            record.go_to(rng.choice([record.root, *record.main_line()]))
        record.settle_chance(rng)
        if not game.is_over(record.state):
            record.play(rng.choice(game.moves(record.state)))
    record.go_to(rng.choice([record.root, *record.main_line()]))
    record.seats[rng.choice(list(record.seats))] = Seat(level("hard"), name, "teal")
    check_saving(record)
