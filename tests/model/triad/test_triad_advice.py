import pytest

from model.analysis import Odds
from model.triad.advice import Assessment, Basis, verdict


@pytest.mark.parametrize(
    ("basis", "deals", "words"),
    [(Basis.ESTIMATE, 1, "perhaps a win"), (Basis.ESTIMATE, 9, "win 100%"), (Basis.SECURED, 1, "win 100%")],
)
def test_an_estimate_from_a_deal_or_two_gives_no_percentage(basis, deals, words):
    advice = Assessment("A7", 2, odds={"A7": Odds(1, 0, 0)}, basis=basis, samples=deals)
    assert verdict(advice, "A7") == words
