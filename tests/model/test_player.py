import pytest

from model.analysis import Limits
from model.checkers import GAME
from model.errors import InputError
from model.lab.experiment import with_defaults
from model.player import parse_player


@pytest.mark.parametrize(
    "text",
    [
        "master",
        "bot:mine:seconds=0.1",
        "opps:depth=3:evaluation=learned:width=8",
        "alphabeta:width=all:strict=true",
        "greedy:epsilon=0.3",
    ],
)
def test_a_player_is_written_as_it_is_read(text):
    assert str(parse_player(GAME, text)) == text


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("master:width=3", "does not take this option"),
        ("opps:width=0", "from 1 to"),
        ("opps:width=2:width=3", "each option once"),
        ("greedy:epsilon=30", "from 0 to 1"),
    ],
)
def test_a_bad_option_is_refused_with_its_cause(text, message):
    with pytest.raises(InputError, match=message):
        parse_player(GAME, text)


@pytest.mark.parametrize(
    ("text", "limits", "evaluation", "width"),
    [
        ("opps:depth=3", Limits(), "distance", "all"),
        ("opps", Limits(depth=3), "distance", "all"),
        ("opps", Limits(), "blended", "tuned"),
        ("opps:depth=3", Limits(seconds=1), "blended", "tuned"),
        ("brs:depth=3:width=4", Limits(), "learned", 4),
        ("alphabeta", Limits(seconds=1), "distance", "all"),
    ],
)
def test_a_depth_alone_means_the_textbook_and_anything_more_the_tuning(text, limits, evaluation, width):
    player = with_defaults(GAME, parse_player(GAME, text), limits)
    assert (player.evaluation.name, player.width) == (evaluation, width)
