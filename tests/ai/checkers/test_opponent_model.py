from itertools import pairwise

from ai.checkers.evaluation.opponent_model import GREEDY, HOLE_GAIN, LEARNED, PLANNING, model_opponents
from ai.checkers.request import RankedRequest
from ai.players import analyse
from ai.runtime.control import Control
from model.analysis import Limits
from model.checkers import GAME
from tests.ai.checkers.tables import opening, play_out


def history_of(states):
    return [
        (GAME.to_move(state), next(move for move in GAME.moves(state) if GAME.apply(state, move) == after))
        for state, after in pairwise(states)
    ]


def test_watching_tells_a_greedy_seat_from_one_that_plans():
    states = play_out(opening(3), ["medium", "greedy", "lookahead"], nodes=10**6)[:64]
    search = RankedRequest(states[-1], Limits(), Control()).search
    before = search["board"].copy()
    opponents = model_opponents(search, history_of(states))
    opponents.write_into(search, 0)
    assert search["board"] == before
    assert opponents.misses[2, GREEDY] == 0
    assert search["styles"][[0, 2, 4]].tolist() == [LEARNED, GREEDY, PLANNING]
    assert search["spreads"][2] < 0.1 * HOLE_GAIN < search["spreads"][4]


def test_the_master_foresees_greedy_seats_once_it_has_watched_them():
    states = play_out(opening(6), ["medium", *["greedy"] * 5], seed=2)

    def greedy_replies_expected(ply, history):
        reports = []
        control = Control(lambda report: (reports.append(report), len(reports) > 2 and control.stop()))
        limits = Limits(seconds=3600, threads=1, seed=1)
        state, count = states[ply], 0
        for text in analyse(GAME, state, "master", limits, control, history).line[:6]:
            move = GAME.parse_move(state, text)
            count += state.turn and GAME.gain(state, move) == max(
                GAME.gain(state, m) for m in GAME.moves(state)
            )
            state = GAME.apply(state, move)
        return count

    plies = range(60, 108, 6)
    watched = sum(greedy_replies_expected(ply, history_of(states[: ply + 1])) for ply in plies)
    assert watched == 5 * len(plies)
    assert sum(greedy_replies_expected(ply, ()) for ply in plies) < 0.8 * watched
