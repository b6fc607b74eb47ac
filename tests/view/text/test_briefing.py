"""What a phone is told, in words."""

import re
from pathlib import Path
from random import Random

import pytest

from model.checkers.state import FINISH_RULES
from model.games import GAME_NAMES, game_named
from model.record import Record
from model.seats import Seat
from model.triad.cards import KIND_TITLES
from model.triad.rules import RULES, TITLES
from tests.driving import record_of
from view.paint.marbles import PALETTE
from view.phones.files import INDEX, WORDS, page_files, seat_looks
from view.text.briefing import Briefing, Rights


def told(record, seat, **table):
    record = record_of(record) if isinstance(record, str) else record
    record.settle_chance(Random(1))
    mover = None if record.is_over else record.game.to_move(record.state)
    return Briefing(record, seat_looks(record), mover, **table).for_seat(seat, "", Rights())


def triad(rules, blue="5555", red="5555", edition="ffxiv", moves=""):
    hands = f"blue: {[blue] * 5}, red: {[red] * 5}"
    return f"{{game: triad, edition: {edition}, rules: [{rules}], {hands}, moves: [{moves}]}}"


@pytest.mark.parametrize("name", GAME_NAMES)
def test_every_game_has_an_aim_and_says_its_last_move(name):
    game = game_named(name)
    record = Record(game, game.opening(Random(1)))
    seat = game.to_move(record.state)
    move = record.play(game.moves(record.state)[0]).text
    state = told(record, seat)
    assert state["aim"].endswith(".")
    assert len(state["recent"][-1]["words"].partition(": ")[2].split()) > len(move.split())


def test_each_finish_is_told_by_its_own_conditions():
    finishes = {}
    for finish in FINISH_RULES:
        state = told(f"{{game: checkers, players: 2, rules: {{finish: {finish}}}}}", "north")
        words = f"{state['aim']} {dict(state['rules'])['Finishing']}"
        finishes[finish] = [part in words for part in ("all your marbles", "half the goal", "two steps")]
    assert finishes == {
        "near-goal": [True, True, True],
        "full-goal": [False, True, False],
        "all-marbles": [True, False, False],
    }


def test_the_checkers_rules_in_force_are_listed_and_no_others():
    options = "{corners: closed, goal_lock: true, play_on: false}"
    teams = "[[north, south], [northeast, southwest], [southeast, northwest]]"
    rules = dict(told(f"{{game: checkers, players: 6, rules: {options}, teams: {teams}}}", "north")["rules"])
    assert list(rules) == ["Moving", "Other corners", "Goal lock", "Finishing", "Teams", "Places", "Stalling"]
    assert rules["Teams"].startswith("Red and Blue; Yellow and Orange; Green and Purple.")
    assert rules["Places"] == "The first to finish ends the game."


@pytest.mark.parametrize("edition", RULES)
def test_every_triad_rule_is_explained(edition):
    for rule in RULES[edition]:
        rules = dict(told(triad(rule, edition=edition), "blue")["rules"])
        assert rules[TITLES[rule]]
        assert ("Closed hands" in rules, "lower" in rules["Taking"]) == (
            "open" not in rule,
            rule == "reverse",
        )


@pytest.mark.parametrize(
    ("game", "causes"),
    [
        (triad("reverse", "7777", "2222", moves="A7, V8"), ["2 beats 7"]),
        (triad("fallen-ace", "AAAA", "1111", moves="A7, V8"), ["1 beats A"]),
        (triad("ascension", "4444", "4444 primal", moves="A1, V9, B7, W8"), ["5 beats 4"]),
        (triad("same", moves="A7, V1, B9, W8"), ["Same", "Same"]),
    ],
)
def test_both_sides_are_told_why_a_card_flipped(game, causes):
    for seat in ("blue", "red"):
        assert [flip["cause"] for flip in told(game, seat)["recent"][-1]["flips"]] == causes


def test_chaos_names_its_pick_to_the_mover_alone():
    record = record_of(triad("chaos", "1234"))
    assert told(record, "blue")["detail"] == "Chaos has picked 1234, so you must play it. Tap a cell."
    assert "1234" not in str(told(record, "red"))


def test_a_drawn_round_of_sudden_death_says_so():
    state = told(triad("sudden-death", moves="A7, V8, B9, W4, C5, X6, D1, Y2, E3"), "red")
    assert state["recent"][-1]["words"].startswith("Blue: 5555 to bottom right. Round 1 is drawn. By Sudden")
    assert state["picture"]["round"] == 2


def test_a_latecomer_is_not_told_that_they_won():
    record = record_of("{game: tictactoe, moves: [1, 4, 2, 5, 3]}")
    assert (told(record, "x")["headline"], told(record, "x")["won"]) == ("You win!", True)
    record.waiting["x"] = Seat(name="Cy", person="cy")
    state = told(record, "x")
    assert (state["headline"], state["detail"], state["won"]) == (
        "X wins",
        "You play in the next game.",
        False,
    )


def test_the_page_has_every_symbol_badge_and_word():
    files = page_files()
    shapes = set(re.findall(r' id="(\w+)"', files[INDEX][1]))
    assert shapes >= {symbol for _title, _colour, symbol in PALETTE.values()} | set(KIND_TITLES)
    scripts = " ".join(text for name, (_type, text) in files.items() if Path(name).suffix == ".js")
    assert set(re.findall(r"\bwords\.(\w+)", scripts)) <= set(WORDS)
