from ai.players import analyse
from model.tree import GAME
from model.tree.text import parse_tree


def test_easy_falls_for_a_good_average_and_master_does_not():
    state = parse_tree("[[-1, 99], [2, 3]]")
    assert analyse(GAME, state, "easy").move == "1"
    master = analyse(GAME, state)
    assert (master.move, master.value, master.proven) == ("2", 2, True)


def test_with_three_players_master_expects_each_to_serve_itself():
    analysis = analyse(GAME, parse_tree("[[(9, 5, 0), (0, 4, 0)], [(3, 1, 1)]]"))
    assert (analysis.line, analysis.value) == (("1", "1"), 9)
