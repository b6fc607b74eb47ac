import numpy as np
import pytest

from ai.checkers.core.layouts import NETWORK, record, records
from ai.checkers.core.packing import pack_board, pack_rules
from ai.checkers.evaluation.network import WIDEST_LEAD
from ai.checkers.evaluation.stored import MOVE, STORED_FIELDS, VERSION, WEIGHTS
from ai.checkers.request import RankedRequest
from ai.checkers.training.__main__ import COURSES, GENERATION, make_starts, train
from ai.checkers.training.learner import Learner
from ai.checkers.training.selfplay import (
    LEAD,
    MOVES_TO_GO,
    SAMPLE,
    TRACE,
    TRAINEE,
    TWO_SEAT_LEAD,
    fill_samples,
    set_targets,
)
from ai.runtime.control import Control
from model.analysis import Limits
from tests.ai.checkers.tables import opening, placed, play_out

IN_GOAL = "q1 p1 p2 o1 o2 o3 n1 n2 n3"


def targets(state, aim, *moves):
    """For moves given as (corner, value chosen, best value), of which the last finishes."""
    samples = records(SAMPLE, len(moves))
    samples["corner"], samples["chosen"], samples["best"] = zip(*moves, strict=True)
    samples["finishes"][-1] = True
    board = pack_board(state)
    board["playing"] = 0
    set_targets(samples, board, pack_rules(state.table), aim)
    return samples["target"].tolist()


def test_each_move_costs_one_and_exploring_is_not_held_against_earlier_moves():
    found = targets(placed(f"{IN_GOAL} n4"), MOVES_TO_GO, (0, -9, -9), (0, -3, -2), (0, 0, 0))
    assert found == pytest.approx([-1 - 2 + TRACE * (-1 + 3), -1, 0])


def test_in_a_duel_the_rivals_value_is_negated():
    assert targets(placed(f"{IN_GOAL} n4"), TWO_SEAT_LEAD, (3, 0, 0), (0, 0, 0)) == [0.5, -0.5]


def test_for_a_lead_network_moves_are_free_and_the_winner_leads():
    earlier, last = targets(placed(f"{IN_GOAL} n4"), LEAD, (0, 2, 2), (0, 0, 0))
    assert earlier == last > 1


def test_a_game_that_nobody_wins_is_the_worst_result_for_all():
    state, samples = placed(f"{IN_GOAL} m8", "a1 b1 b2 c1 c2 c3 d1 d2 d3 k5"), records(SAMPLE, 2)
    samples["corner"] = 0, 3
    set_targets(samples, pack_board(state), pack_rules(state.table), LEAD)
    assert samples["target"].tolist() == [-WIDEST_LEAD / MOVE] * 2


def test_some_openings_have_head_starts(monkeypatch):
    monkeypatch.setattr("ai.checkers.training.__main__._STARTS", 40)
    starts = make_starts(COURSES["three-lead-10"], np.random.default_rng(1))
    assert 5 < len({int(start["board"]["key"]) for start in starts}) < 30


def test_fitting_lowers_the_error():
    random, trainee, samples = np.random.default_rng(1), record(TRAINEE), records(SAMPLE, 6000)
    learner = Learner(10, False, random)
    learner.round_into(trainee["network"])
    trainee["nudge"] = 60
    count, _games = fill_samples(trainee, make_starts(COURSES["six-moves-10"], random), 1, samples)
    errors = [learner.fit(samples, np.arange(count), 1e-3) for _ in range(12)]
    assert errors[-1] < 0.8 * errors[0]


def test_a_seed_repeats_a_training_run(tmp_path):
    def weights(seed, name):
        train(COURSES["race-10"], GENERATION, seed, tmp_path / name)
        with np.load(tmp_path / name) as stored:
            return stored["inputs"].tobytes()

    assert weights(1, "a.npz") == weights(1, "b.npz") != weights(2, "c.npz")


@pytest.mark.parametrize(
    ("seats", "rules"), [(3, {}), (3, {"marbles": 15}), (4, {}), (6, {}), (6, {"hops": "long"})]
)
def test_a_lead_network_does_not_think_that_everyone_is_ahead(seats, rules):
    states = play_out(opening(seats, **rules), ["opps:ahead=1:evaluation=learned"])[: 12 * seats]
    leads = [max(RankedRequest(state, Limits(), Control()).estimates.values()) for state in states]
    assert np.mean(leads) < MOVE / 2


def test_each_course_is_shipped_in_the_current_format_and_under_5_mb():
    files = list(WEIGHTS.iterdir())
    assert {file.stem for file in files} == set(COURSES)
    assert sum(file.stat().st_size for file in files) < 5_000_000
    for file in files:
        with np.load(file) as stored:
            assert stored["version"] == VERSION
            assert all(stored[field].shape == NETWORK[field].shape for field in STORED_FIELDS)
