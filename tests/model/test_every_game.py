"""What every game owes the protocol. A new game inherits these tests by its registration."""

import json
import pickle
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from model.files.document import parse_document, parse_json
from model.files.saved_game import read_record, write_record
from model.files.writing import format_document
from model.games import GAME_NAMES, game_named
from model.limits import NAME_LENGTH
from model.player import level
from model.position import write_position
from model.record import Record
from model.seats import Seat

pytestmark = pytest.mark.parametrize("game", [game_named(name) for name in GAME_NAMES], ids=GAME_NAMES)
seeds = st.integers(0, 10**6)


def random_record(game, rng, moves, undo_chance=0.0):
    record = Record(game, game.opening(rng))
    for _ in range(moves):
        if rng.random() < undo_chance:
            record.go_to(rng.choice([record.root, *record.main_line()]))
        record.settle_chance(rng)
        if not game.is_over(record.state):
            record.play(rng.choice(game.moves(record.state)))
    return record


def shape(node):
    return node.text, node.state, [shape(child) for child in node.children]


@settings(max_examples=8)
@given(seeds)
def test_moves_and_states_keep_the_contract(game, seed):
    for node in random_record(game, Random(seed), 12).root.onward():
        state, moves = node.state, game.moves(node.state)
        texts = [game.format_move(state, move) for move in moves]
        assert len(set(texts)) == len(texts)
        assert [game.parse_move(state, text) for text in texts] == list(moves)
        assert bool(moves) == (not game.is_over(state) and not game.is_chance(state))
        assert game.outcome(state).over == game.is_over(state)
        assert hash(pickle.loads(pickle.dumps(state))) == hash(state)
        assert read_record(parse_json(json.dumps(write_position(game, state)))).state == state
        for seat in game.seats(state):
            if parts := game.evaluation.parts(state, seat):
                assert sum(parts.values()) == pytest.approx(game.evaluation.score(state, seat))


def test_random_play_ends_with_every_seat_placed(game):
    record = random_record(game, Random(1), 5000)
    outcome = game.outcome(record.state)
    assert outcome.over
    assert sorted(seat for group in outcome.places for seat in group) == sorted(record.seats)


@given(seeds, st.text(st.characters(exclude_categories=["Cs"]), max_size=NAME_LENGTH))
def test_a_game_round_trips_through_its_file(game, seed, name):
    rng = Random(seed)
    record = random_record(game, rng, 25, undo_chance=0.25)
    record.go_to(rng.choice([record.root, *record.main_line()]))
    record.seats[rng.choice(list(record.seats))] = Seat(level("hard"), name, "teal")
    again = read_record(parse_document(format_document(write_record(record))))
    assert shape(again.root) == shape(record.root)
    assert again.seats == record.seats
    assert len(again.current.path()) == len(record.current.path())
