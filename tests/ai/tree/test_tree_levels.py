import pytest

from ai.players import analyse
from model.analysis import Limits
from model.errors import InputError
from model.tree import GAME
from model.tree.text import parse_tree
from tests.driving import record_of


def test_easy_falls_for_a_good_average_and_master_does_not():
    state = parse_tree("[[-1, 99], [2, 3]]")
    assert analyse(GAME, state, "easy").move == "1"
    master = analyse(GAME, state)
    assert (master.move, master.value, master.proven) == ("2", 2, True)


def test_with_three_players_master_expects_each_to_serve_itself():
    analysis = analyse(GAME, parse_tree("[[(9, 5, 0), (0, 4, 0)], [(3, 1, 1)]]"))
    assert (analysis.line, analysis.value) == (("1", "1"), 9)


@pytest.mark.parametrize("player", ["random", "greedy", "mcts", "minimax", "beginner"])
def test_a_move_is_found_though_chance_may_end_the_game_first(player):
    record = record_of("{game: tree, tree: [[1, 2], [3, [4, 5]]], levels: [chance, chance, max]}")
    found = [analyse(record.game, record.state, player, Limits(nodes=100, seed=seed)) for seed in range(8)]
    assert {each.value for each in found} <= {2.75, 4, 5}
    left_to_chance = GAME.apply(record.state, GAME.chances(record.state)[0][0])
    with pytest.raises(InputError, match="Only chance is left"):
        analyse(GAME, left_to_chance, player)
