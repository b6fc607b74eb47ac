from random import Random

import pytest

from ai.checkers.matches import Match
from ai.players import analyse
from ai.runtime.control import Control
from model.analysis import Limits
from model.checkers import GAME
from model.player import parse_player


@pytest.mark.parametrize(
    ("challenger", "opponent"),
    [("hard", "medium"), ("easy", "opps:ahead=1:evaluation=ladders"), ("medium", "lookahead")],
)
def test_both_players_of_a_compiled_game_move_as_they_would_in_a_seat(challenger, opponent):
    state = GAME.opening_for(3, Random())
    [game] = Match(state, parse_player(GAME, challenger), parse_player(GAME, opponent)).play(
        1, [1], Control()
    )
    for ply, move in enumerate(game.moves):
        player, text = (
            challenger if GAME.to_move(state) == game.seat else opponent,
            GAME.format_move(state, move),
        )
        if ply >= 3 and player == "lookahead":  # its ties are drawn otherwise
            values = analyse(GAME, state, player, Limits(all_moves=True)).values
            assert values[text] == max(values.values())
        elif ply >= 3:
            assert analyse(GAME, state, player).move == text
        state = GAME.apply(state, move)
    assert game.won == (GAME.outcome(state).winners == (game.seat,))
    assert state.finished
