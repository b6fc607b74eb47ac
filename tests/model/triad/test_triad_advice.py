import pytest

from model.analysis import Odds
from model.triad.advice import Assessment, Basis, grounds, verdict


@pytest.mark.parametrize(
    ("basis", "deals", "words"),
    [(Basis.ESTIMATE, 1, "perhaps a win"), (Basis.ESTIMATE, 9, "win 100%"), (Basis.SECURED, 1, "win 100%")],
)
def test_an_estimate_from_a_deal_or_two_gives_no_percentage(basis, deals, words):
    advice = Assessment("A7", 2, odds={"A7": Odds(1, 0, 0)}, basis=basis, samples=deals)
    assert verdict(advice, "A7") == words


@pytest.mark.parametrize(
    ("sure", "odds", "words", "why"),
    [
        (0, Odds(0.91, 0.09, 0), "at least a draw", "Proven. Wins 9 times in 10 against them."),
        (0, Odds(1, 0, 0), "at least a draw", "Proven. Nearly always wins against them."),
        (
            -1,
            Odds(0.1, 0, 0.9),
            "wins 1 time in 10",
            "Best play would beat it. Against them: win 10%, loss 90%.",
        ),
    ],
)
def test_a_forecast_keeps_what_is_proven_apart_from_what_is_likely(sure, odds, words, why):
    advice = Assessment("A7", 2 * sure, proven=True, chances=odds, against="them", sure=sure)
    assert (verdict(advice, "A7"), grounds(advice)) == (words, why)
