from itertools import pairwise, product
from random import Random

import pytest

from ai.players import analyse
from model.analysis import Limits
from model.blocks import GAME
from model.blocks.state import LONGEST_SIDE, State, nim_sum
from model.errors import InputError
from model.player import LEVELS


def play_out(state, players, rng):
    turns = 0
    while not GAME.is_over(state):
        move = analyse(GAME, state, players[state.turn], Limits(seed=rng.getrandbits(30))).move
        state, turns = GAME.apply(state, GAME.parse_move(state, move)), turns + 1
    return 1 - state.turn, turns


def test_master_wins_the_cube_that_halving_loses():
    analysis = analyse(GAME, State((8, 8, 8)), limits=Limits(all_moves=True))
    assert (analysis.value, analysis.proven) == (1, True)
    assert [move for move, value in analysis.values.items() if value == 1] == ["x7", "y7", "z7"]


def test_master_wins_every_won_block_up_to_20_by_its_move():
    for size in product(range(1, 21), repeat=3):
        if nim_sum(size):
            state = State(size)
            assert not nim_sum(GAME.apply(state, GAME.parse_move(state, analyse(GAME, state).move)).size)


def test_masters_finish_a_huge_block_soon_and_as_the_theory_says():
    rng = Random(1)
    for size in [(LONGEST_SIDE, LONGEST_SIDE, 1), (LONGEST_SIDE,) * 3, (92768, 23714, 81752)]:
        winner, turns = play_out(State(size), ["master"] * 2, rng)
        assert winner == (0 if nim_sum(size) else 1)
        assert turns < 300


@pytest.mark.parametrize(("weaker", "stronger"), list(pairwise(LEVELS)))
def test_each_level_beats_the_one_below(weaker, stronger):
    rng = Random(2)
    starts = [State(tuple(rng.randint(4, 12) for _ in range(3)), game % 2) for game in range(200)]
    assert sum(play_out(start, [weaker, stronger], rng)[0] for start in starts) > 120


def test_every_value_of_a_huge_block_is_refused():
    with pytest.raises(InputError, match="at most 10,000"):
        analyse(GAME, State((LONGEST_SIDE, 1, 1)), limits=Limits(all_moves=True))
