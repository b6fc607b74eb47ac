"""The Triple Triad puzzle: win from here, against every defence."""

from collections.abc import Mapping
from dataclasses import replace
from random import Random

from ai.players import analyse
from ai.puzzles import Kind
from ai.runtime.control import Control
from ai.runtime.loading import load_player
from model.analysis import Limits
from model.language import _
from model.player import STRONGEST
from model.puzzles import Answer, Difficulty, Puzzle, PuzzleTurn
from model.triad import GAME
from model.triad.state import BLUE, State

# By difficulty. Blue moves first, and so has the last move too.
_CARDS_PLAYED = (6, 4, 4)
_RULES = ((), (), ("same", "plus"))


def win_from_here(rng: Random, difficulty: Difficulty, control: Control) -> Puzzle | None:
    """Just one move wins. Past the easy ones, it is not the move that turns the most cards."""
    load_player(GAME, STRONGEST)
    state = GAME.opening(rng)
    state = state._replace(
        table=replace(state.table, rules=frozenset({"open", *_RULES[difficulty]})), turn=BLUE
    )
    for _card in range(_CARDS_PLAYED[difficulty]):
        state = GAME.apply(state, rng.choice(GAME.moves(state)))
    winning = [move for move, margin in _margins(state).items() if margin > 0]
    if len(winning) != 1:
        return None
    most_turned = max(GAME.gain(state, move) for move in GAME.moves(state))
    if difficulty > Difficulty.EASY and GAME.gain(state, GAME.parse_move(state, winning[0])) == most_turned:
        return None
    detail = _("Only one move wins against every defence. The rules in play are named on the table.")
    return Puzzle(GAME, state, _("Blue to play and win."), _ways_to_win(state), detail)


def _ways_to_win(state: State) -> PuzzleTurn:
    answers, objections = {}, {}
    for move, margin in _margins(state).items():
        after = GAME.apply(state, GAME.parse_move(state, move))
        if margin > 0 and GAME.is_over(after):
            words = _("You win, {own}–{other}!")
            answers[move] = Answer(words.format(own=after.count(BLUE), other=after.count(1 - BLUE)))
        elif margin > 0:
            defences = _margins(after)
            reply = max(sorted(defences), key=defences.__getitem__)
            then = _ways_to_win(GAME.apply(after, GAME.parse_move(after, reply)))
            answers[move] = Answer(_("Right. Red has no defence against that."), reply, then)
        elif GAME.is_over(after):
            objections[move] = _("That loses.") if margin else _("That only draws.")
        else:
            objections[move] = (
                _("Red could win after that.") if margin else _("Red could hold a draw after that.")
            )
    return PuzzleTurn(dict(sorted(answers.items())), objections=objections)


def _margins(state: State) -> Mapping[str, float]:
    """Every move's final margin, solved exactly."""
    return analyse(GAME, state, STRONGEST, Limits(threads=1, seed=0, all_moves=True)).values


KINDS = (Kind("win", _("Win from Here"), _("Triple Triad: only one move wins."), win_from_here),)
