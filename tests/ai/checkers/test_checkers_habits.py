from itertools import pairwise

from ai.checkers.habits import Habits, leave_note, recall
from ai.checkers.job import Job
from ai.checkers.styles import GREEDY, HOLE_GAIN, PLANNING, SHREWD
from ai.control import Control
from model.analysis import Limits
from model.checkers import GAME
from tests.ai.checkers.tables import opening, play_out


def watch(states):
    """What North knows at the last of its turns in these states, and the search that it was told to."""
    for state, after in pairwise(states):
        if state.turn == 0:
            search = Job(state, Limits(), Control()).search
            habits = recall(state, search)
            move = next(move for move in GAME.moves(state) if GAME.apply(state, move) == after)
            leave_note(state, move, habits)
    habits.write_into(search, 0)
    return habits, search


def test_watching_tells_a_greedy_seat_from_one_that_plans():
    states = play_out(opening(3), ["medium", "greedy", "lookahead"], nodes=10**6)
    habits, search = watch(states[:66])
    assert habits.misses[2, GREEDY] == 0
    assert search["styles"][[0, 2, 4]].tolist() == [SHREWD, GREEDY, PLANNING]
    assert search["spreads"][2] < 0.1 * HOLE_GAIN < search["spreads"][4]


def test_a_position_that_does_not_follow_the_last_move_starts_afresh():
    states = play_out(opening(3), ["medium", "greedy", "greedy"], seed=1)
    assert watch(states[:19])[0].hits.any()
    elsewhere = states[18]._replace(marbles=(states[18].marbles[0], *states[3].marbles[1:]))
    habits = recall(elsewhere, Job(states[18], Limits(), Control()).search)
    assert (habits.hits == Habits().hits).all()
