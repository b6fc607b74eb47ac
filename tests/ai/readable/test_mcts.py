from random import Random

import pytest

from ai.players import analyse
from ai.runtime.control import Control
from model.analysis import Limits
from model.files.field import Field
from model.files.saved_game import read_record
from model.games import GAME_NAMES, game_named


def readable_mcts(game, state, *arguments):
    return analyse(game, state, f"mcts:evaluation={game.evaluation.name}", *arguments)


def mcts(position, **limits):
    record = read_record(Field.of(position))
    return readable_mcts(record.game, record.state, Limits(seed=1, **limits))


@pytest.mark.parametrize("game", [*map(game_named, GAME_NAMES)], ids=GAME_NAMES)
@pytest.mark.parametrize("nodes", [1, 150])
def test_it_keeps_to_its_nodes_and_repeats_from_a_seed(game, nodes):
    state = game.opening(Random(2))
    state = game.view(state, game.to_move(state))
    first, second = (readable_mcts(game, state, Limits(nodes=nodes, seed=5)) for _run in range(2))
    assert (first.line, first.value, first.nodes) == (second.line, second.value, nodes)
    assert game.parse_move(state, first.move) in game.moves(state)


def test_it_sees_through_a_move_that_is_good_only_on_average():
    analysis = mcts({"game": "tree", "tree": [[90, 90, 90, -10], [20, 30]]}, nodes=3000, all_moves=True)
    assert (analysis.line, analysis.proven) == (("2", "1"), False)
    assert analysis.values["2"] == pytest.approx(20, abs=3)


def test_it_finds_the_one_winning_cut():
    assert mcts({"game": "blocks", "size": [6, 1, 1]}, nodes=2000).move == "x3"


def test_a_depth_alone_ends_it_repeatably():
    first, second = (mcts({"game": "blocks", "size": [9, 7, 5]}, depth=3) for _run in range(2))
    assert (first.line, first.nodes) == (second.line, second.nodes)
    assert len(first.line) <= 3


def test_it_plays_with_unknown_cards_and_under_chaos():
    position = {
        "game": "triad",
        "edition": "ffxiv",
        "rules": ["chaos"],
        "blue": ["1234"] * 5,
        "red": ["unknown"] * 5,
    }
    assert mcts(position, nodes=200).move[0] in "ABCDE"


def test_stopped_before_it_starts_it_still_moves():
    game, control = game_named("checkers"), Control()
    control.stop()
    state = game.opening(Random(0))
    assert game.parse_move(state, readable_mcts(game, state, None, control).move)
