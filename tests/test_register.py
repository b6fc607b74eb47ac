import pytest

from ai.engine import Engine
from ai.puzzles import Kind
from controller.window.tools import Tool
from model.coach.coach import Coach
from model.evaluation import Evaluation
from model.games import GAME_NAMES, REGISTER, offered
from view.game_view import GameView


@pytest.mark.parametrize("name", GAME_NAMES)
def test_a_registration_names_what_it_promises(name):

    game = REGISTER[name]
    assert offered(game.game).name == name
    for reference, kind in (
        (game.coach, Coach),
        (game.engine, Engine),
        (game.view, GameView),
        *((one, Evaluation) for one in game.evaluations),
    ):
        assert not reference or isinstance(offered(reference), kind)
    for reference, kind in ((game.puzzles, Kind), (game.tools, Tool)):
        assert all(isinstance(one, kind) for one in offered(reference) or ())
    assert not game.marks or callable(offered(game.marks))
