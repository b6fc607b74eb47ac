"""The module that scripts and notebooks come in by."""

import subprocess
import sys
from pathlib import Path
from random import Random
from xml.etree import ElementTree

import pytest

import plyground
from model.games import GAME_NAMES
from tests.student_code import CONNECT_FOUR, written


def middle(position, seat):
    return position["board"][1][1] == seat


def first(position, moves):
    return moves[0]


@pytest.mark.parametrize("name", GAME_NAMES)
def test_a_game_is_saved_by_a_string_and_shows_as_its_board(name, tmp_path):
    game = plyground.game_named(name)
    plyground.save_game(plyground.Record(game, start := game.opening(Random(0))), str(tmp_path / "g.yaml"))
    record = plyground.load_game(str(tmp_path / "g.yaml"))
    assert repr(record) == game.diagram(start)
    assert len(ElementTree.fromstring(record._repr_svg_())) > 0


def test_a_function_or_a_file_serves_as_an_evaluation_and_a_function_as_a_player(tmp_path):
    game = plyground.game_named("tictactoe")
    start, limits = game.opening(Random(0)), plyground.Limits(depth=2)
    file = written(tmp_path, "def evaluate(position, seat):\n    return position['board'][2][2] == seat")
    assert plyground.analyse(game, start, limits=limits, evaluation=middle).move == "5"
    assert plyground.analyse(game, start, plyground.player("minimax", str(file)), limits).move == "3"
    assert plyground.analyse(game, start, first).move == game.moves(start)[0]
    with pytest.raises(plyground.InputError, match=r"test_plyground\.py, line \d+: KeyError"):
        plyground.analyse(game, start, evaluation=lambda position, seat: position["bord"])


def test_a_match_repeats_and_tells_functions_of_one_name_apart():
    def play():
        players = ["master", lambda position, moves: moves[0], lambda position, moves: moves[-1]]
        return plyground.match("tictactoe", players, 12, plyground.Limits(nodes=2000))

    played = play()
    assert set(played.wins) == {"master", "lambda", "lambda-2"}
    assert sum(played.wins.values()) + played.draws == len(played.records) == 12
    assert (repr(played), len(repr(played).splitlines())) == (repr(play()), 4)


def test_a_match_takes_a_plugin_and_doubts_a_one_sided_evaluation():
    one_sided = plyground.player("alphabeta:depth=1", lambda position, seat: str(position).count("r"))
    assert "from one side" in repr(plyground.match(plyground.load_rules(CONNECT_FOUR), [one_sided, first], 2))


def test_a_users_own_model_is_named_with_the_cure(tmp_path):
    written(tmp_path, "", "model.py")
    script = f"import sys; sys.path.append({str(Path(plyground.__file__).parent)!r}); import plyground"
    ran = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True, text=True)
    assert "model.py has the same name as Plyground's package 'model'. Rename yours" in ran.stderr
