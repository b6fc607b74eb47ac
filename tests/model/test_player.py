from random import Random

import pytest

from model.analysis import Limits
from model.checkers import GAME
from model.errors import InputError
from model.files.field import Field
from model.files.saved_game import parse_record, read_record, write_record
from model.player import experiment_of, parse_player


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
    ("text", "limits", "plies", "evaluation", "width"),
    [
        ("opps:depth=3", Limits(), 3, "distance", "all"),
        ("opps", Limits(depth=3), 3, "distance", "all"),
        ("opps", Limits(), None, "blended", "tuned"),
        ("opps:depth=3", Limits(seconds=1), 3, "distance", "all"),
        ("paranoid:evaluation=distance", Limits(depth=2), 2, "distance", "all"),
        ("paranoid:evaluation=learned", Limits(depth=2), 2, "learned", "all"),
        ("brs:depth=3:width=4", Limits(), 3, "distance", 4),
        ("opps:ahead=3", Limits(depth=2), 13, "blended", "tuned"),
        ("opps:depth=2", Limits(ahead=3), 2, "distance", "all"),
        ("brs:ahead=3", Limits(), 5, "learned", "tuned"),
        ("alphabeta", Limits(seconds=1), None, "distance", "all"),
        ("easy", Limits(depth=6), 1, "distance", "all"),
    ],
)
def test_an_option_changes_only_what_it_names(text, limits, plies, evaluation, width):
    search = experiment_of(GAME, GAME.opening(Random()), parse_player(GAME, text), limits)
    assert (search.depth, search.evaluation.name, search.width) == (plies, evaluation, width)


def test_depth_and_ahead_are_refused_together():
    with pytest.raises(InputError, match="not both"):
        parse_player(GAME, "opps:depth=3:ahead=2")


@pytest.mark.parametrize(
    ("stored", "meant"),
    [
        ("opps:depth=3", "opps:depth=3"),
        ("opps:depth=3:evaluation=learned", "opps:ahead=3:evaluation=learned"),
        ("opps:seconds=1:depth=3", "opps:seconds=1:ahead=3"),
        ("minimax:depth=2:width=4", "minimax:ahead=2:width=4"),
        ("minimax:depth=2:evaluation=shaped", "minimax:depth=2:evaluation=shaped"),
        ("paranoid:depth=2:width=all", "paranoid:depth=2:evaluation=learned:width=all"),
        ("master:depth=4", "master:ahead=4"),
        ("lookahead:depth=2", "lookahead:depth=2"),
    ],
)
def test_a_seat_stored_when_depth_could_count_own_moves_keeps_its_meaning(stored, meant):
    for version, expected in ((2, meant), (3, stored)):
        record = parse_record(f"version: {version}\ngame: checkers\nseats: {{north: '{stored}'}}")
        assert str(record.seats["north"].player) == expected


def test_a_saved_game_holds_the_weights_of_a_score():
    score = "{name: mine, terms: {distance: 1, own-ladder: 0.5}, holes: {i5: -0.5}}"
    record = parse_record(
        f"game: checkers\nseats: {{north: {{player: opps, ahead: 1, evaluation: {score}}}}}"
    )
    player = read_record(Field.of(write_record(record))).seats["north"].player
    assert player == record.seats["north"].player
    assert str(player) == "opps:ahead=1:evaluation=mine"
    assert player.evaluation.weights() == {"terms": {"distance": 1, "own-ladder": 0.5}, "holes": {"i5": -0.5}}
