import pytest

from ai.players import analyse
from model.analysis import Limits
from model.errors import InputError
from model.files.document import parse_document
from model.files.saved_game import read_record
from model.player import ALGORITHMS

EVEN_HANDS = """
game: triad
edition: ffxiv
blue: [1111, 1111, 1111, 1111, 1111]
red: [1111, 1111, 1111, 1111, {last}]
"""


def test_a_typed_move_implies_a_new_round_and_its_pick():
    text = (
        EVEN_HANDS.format(last=1111)
        + "rules: [chaos, sudden-death]\nmoves: [A1, V2, B3, W4, C5, X6, D7, Y8, E9"
    )
    loaded, played = read_record(parse_document(text + ", W5]")), read_record(parse_document(text + "]"))
    played.play_text("W5")
    for record in (loaded, played):
        assert [node.text for node in record.main_line()[-3:]] == ["redeal", "pick W", "W5"]


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_an_algorithm_plays_against_unknown_cards_but_not_with_them(algorithm):
    record = read_record(parse_document(EVEN_HANDS.format(last="unknown")))
    record.play_text(analyse(record.game, record.state, algorithm, Limits(nodes=50)).move)
    with pytest.raises(InputError, match="own cards"):
        analyse(record.game, record.state, algorithm, Limits(nodes=50))
