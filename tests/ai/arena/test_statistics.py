"""The statistics against simulated players: a short run of what the benchmark does at length."""

from random import Random

import pytest

from ai.arena.ratings import Mean, critical_value
from benchmarks.arena_statistics import SCENARIOS, A, B, class_coverage, coverage, simulate, verdicts
from model.arena.standings import Verdict
from model.arena.tournament import Tournament
from model.checkers import GAME


@pytest.mark.parametrize("name", SCENARIOS)
def test_intervals_cover_the_truth_as_often_as_they_claim(name):
    assert coverage(name, games=60, runs=200) == pytest.approx([0.95] * 3, abs=0.045)


def test_a_class_of_sixty_is_ranked_from_twenty_games_each():
    covered, agreement = class_coverage(60, rounds=10, runs=4)
    assert 0.92 < covered < 1
    assert agreement > 0.85


def test_the_sequential_test_errs_about_one_time_in_twenty():
    assert 1 <= verdicts(0, 150)[Verdict.STRONGER] <= 13
    assert 1 <= verdicts(100, 150)[Verdict.NOT_STRONGER] <= 13


def test_a_clean_sweep_is_finite_and_clear():
    best, worst = simulate(Tournament(GAME, (A, B), 12), {A: 9000, B: 0}, 0, Random(1)).rows
    assert (best.wins, worst.wins, best.win_share.high) == (12, 0, 1)
    assert 0 < best.elo.low < best.elo.value < best.elo.high < 2000
    assert worst.elo.value == pytest.approx(-best.elo.value)


def test_independent_tosses_get_wilsons_interval():
    mean = Mean()
    for number in range(1000):
        mean.add(number, number % 10 < 8)
    assert mean.estimate() == pytest.approx((0.8, 0.7741, 0.8236), abs=0.0002)


@pytest.mark.parametrize(("freedom", "tabled"), [(3, 3.182), (10, 2.228), (60, 2.000)])
def test_critical_values_are_students(freedom, tabled):
    assert critical_value(freedom - 1) == pytest.approx(tabled, rel=0.01)
