from random import Random

import pytest

from model.errors import IllegalMoveError
from model.files.field import Field
from model.files.saved_game import read_record, write_record
from model.record import Record
from model.triad import GAME
from model.triad.captures import flips
from model.triad.cards import KEYPAD, UNKNOWN
from model.triad.hidden import all_guesses, candidates, chosen_hands, count_guesses, deal
from model.triad.library import built_in
from model.triad.state import BLUE, RED, Table

CARDS = built_in("ff8").cards


def position(**keys):
    return read_record(Field.of({"game": "triad", **keys})).state


def taken(edition, rules, move, red=None, blue=None, **keys):
    """Blue plays `move`, a card and a cell, among the given cards. Returns the cause by cell."""
    sides = {"red": red or {}, "blue": blue or {}}
    board = {
        cell: {"card": card, "owner": side} for side, cards in sides.items() for cell, card in cards.items()
    }
    card, cell = move
    own = [card, *["1111"] * (4 - len(board) // 2)]
    other = ["1111"] * (10 - len(board) - len(own))
    state = position(edition=edition, rules=rules.split(), blue=own, red=other, board=board, **keys)
    return {KEYPAD[flip.cell]: flip.cause for flip in flips(state, state.hands[0], KEYPAD.index(cell))}


O, S, W, P, C = "ordinary", "same", "same-wall", "plus", "combo"  # noqa: E741
CHAIN = {6: "1182", 3: "2222"}  # a weak right-hand neighbour that would take the card below it
PAIRS = {8: "2262", 2: "6222", 4: "2822", 6: "2228"}
CAPTURES = {
    "higher takes, a tie does not": ("ff8", "", ("5552", 5), {8: "9949", 6: "9995", 4: "9399"}, {}, {8: O}),
    "nothing chains without Same or Plus": ("ff8", "", ("2722", 5), CHAIN, {}, {6: O}),
    "one match is no Same": ("ff8", "same", ("3222", 5), {8: "2232"}, {}, {}),
    "own cards count for Same": ("ff8", "same", ("3226", 5), {8: "2232"}, {4: "2622"}, {8: S}),
    "a matched own card starts no chain": (
        "ff8",
        "same",
        ("3226", 5),
        {8: "2232", 7: "2222"},
        {4: "9622"},
        {8: S},
    ),
    "FF8: Same takes a lower card": ("ff8", "same", ("3726", 5), CHAIN, {8: "2232", 4: "2622"}, {6: S, 3: C}),
    "FFXIV: it does not": ("ffxiv", "same", ("3726", 5), CHAIN, {8: "2232", 4: "2622"}, {6: O}),
    "FF8: an ordinary flip chains with Plus": (
        "ff8",
        "plus",
        ("3725", 5),
        {8: "2292", 4: "2722", **CHAIN},
        {},
        {8: P, 4: P, 6: O, 3: C},
    ),
    "FFXIV: it never does": (
        "ffxiv",
        "plus",
        ("3725", 5),
        {8: "2292", 4: "2722", **CHAIN},
        {},
        {8: P, 4: P, 6: O},
    ),
    "Plus on own cards starts nothing": ("ff8", "plus", ("3725", 5), CHAIN, {8: "2292", 4: "2722"}, {6: O}),
    "FF8: of two sums, not the right-hand one": ("ff8", "plus", ("2222", 5), PAIRS, {}, {8: P, 2: P}),
    "FFXIV: both sums": ("ffxiv", "plus", ("2222", 5), PAIRS, {}, dict.fromkeys(PAIRS, P)),
    "Same and Plus together": (
        "ff8",
        "same plus",
        ("6242", 5),
        {**PAIRS, 2: "4222"},
        {},
        {8: S, 2: S, 4: P, 6: P},
    ),
    "a wall completes Same": ("ff8", "same same-wall", ("2A23", 6), {5: "2322"}, {}, {5: W}),
    "Same Wall needs Same": ("ff8", "same-wall", ("2A23", 6), {5: "2322"}, {}, {}),
    "walls do not count for Plus": ("ff8", "plus same-wall", ("2123", 6), {5: "2822"}, {}, {}),
    "two walls in a corner": ("ff8", "same same-wall", ("AA72", 9), {6: "2282", 3: "2222"}, {}, {6: W, 3: C}),
    "Reverse": ("ffxiv", "reverse", ("5555", 5), {8: "2262", 6: "2224", 2: "5222"}, {}, {8: O}),
    "Reverse in a combo": (
        "ffxiv",
        "reverse same",
        ("3622", 5),
        {8: "2232", 6: "2216", 3: "2222"},
        {},
        {8: S, 6: S, 3: C},
    ),
    "Fallen Ace both ways": ("ffxiv", "fallen-ace", ("1A22", 5), {8: "22A2", 6: "2221"}, {}, {8: O, 6: O}),
    "and under Reverse": (
        "ffxiv",
        "fallen-ace reverse",
        ("1A22", 5),
        {8: "22A2", 6: "2221"},
        {},
        {8: O, 6: O},
    ),
    "and in a combo": (
        "ffxiv",
        "fallen-ace same",
        ("3622", 5),
        {8: "2232", 6: "2216", 3: "A222"},
        {},
        {8: S, 6: S, 3: C},
    ),
    "Ascension counts the board": (
        "ffxiv",
        "ascension",
        ("5555 scion", 5),
        {8: "2252"},
        {1: "2222 scion"},
        {8: O},
    ),
    "but not the card placed": ("ffxiv", "ascension", ("5555 scion", 5), {8: "2252"}, {}, {}),
    "nor cards without a type": (
        "ffxiv",
        "ascension",
        ("5555", 5),
        {8: "2262 primal"},
        {1: "2222", 3: "2222"},
        {},
    ),
    "ranks stop at A": ("ffxiv", "ascension", ("A555 scion", 5), {8: "22A2"}, {1: "2222 scion"}, {}),
    "Descension weakens": ("ffxiv", "descension", ("5555", 5), {8: "2252 primal"}, {}, {8: O}),
    "Same uses the changed ranks": (
        "ffxiv",
        "descension same",
        ("4422", 5),
        {8: "2252 primal", 6: "2224"},
        {},
        {8: S, 6: S},
    ),
}


@pytest.mark.parametrize("case", CAPTURES)
def test_captures(case):
    *given, expected = CAPTURES[case]
    assert taken(*given) == expected


@pytest.mark.parametrize(
    ("rules", "card", "neighbour", "elements", "expected"),
    [
        ("", "5222 fire", "2252", {5: "fire"}, {8: O}),
        ("", "6222", "2252", {5: "fire"}, {}),
        ("", "5222", "2252 ice", {8: "fire"}, {8: O}),
        ("", "A222 fire", "22A2", {5: "fire"}, {8: O}),
        ("same same-wall", "5222", "2252", {5: "fire"}, {}),
    ],
)
def test_elements_change_ordinary_captures(rules, card, neighbour, elements, expected):
    assert taken("ff8", f"elemental {rules}", (card, 5), {8: neighbour}, elements=elements) == expected


def test_same_reads_printed_ranks_under_elemental():
    red = {8: "2252", 4: "2322"}
    assert taken("ff8", "elemental same", ("5223", 5), red, elements={5: "ice"}) == {8: S, 4: S}


def played_out(**keys):
    """Nine moves without a capture."""
    record = Record(GAME, position(blue=["5555"] * 5, red=["5555"] * 4 + ["5555 (Spare)"], **keys))
    for move in ("A1", "V2", "B3", "W4", "C5", "X6", "D7", "Y8", "E9"):
        record.play_text(move)
    return record


def test_five_on_the_board_against_four_is_a_draw():
    outcome = GAME.outcome(played_out().state)
    assert outcome.over
    assert not outcome.winners


def test_sudden_death_deals_by_colour_and_the_other_side_begins():
    record = played_out(rules=["sudden-death", "elemental"])
    assert not GAME.is_over(record.state)
    record.settle_chance(Random(4))
    state = record.state
    assert (state.round, state.turn, state.hands[9].name) == (2, RED, "Spare")
    assert any(state.elements)
    assert GAME.view(state, "blue").unknown_slots == [9]  # only the unplayed card was never seen
    assert read_record(Field.of(write_record(record))).state == state


def test_sudden_death_ends_at_its_last_round():
    assert GAME.outcome(played_out(rules=["sudden-death"], max_rounds=1).state).over


def ffxiv(*rules, **keys):
    hands = {"blue": ["1111", "2222", "3333", "4444", "5555"], "red": ["6666"] * 5}
    return position(edition="ffxiv", rules=rules, **hands | keys)


def test_order_forces_the_first_card():
    state = ffxiv("order")
    assert {move.slot for move in GAME.moves(state)} == {0}
    with pytest.raises(IllegalMoveError, match="Under Order, card A"):
        GAME.parse_move(state, "B5")


def test_chaos_picks_before_each_move():
    record = Record(GAME, ffxiv("chaos"))
    assert [chance for _pick, chance in GAME.chances(record.state)] == [0.2] * 5
    record.play_text("C5")
    assert [node.text for node in record.main_line()] == ["pick C", "C5"]
    assert {move.slot for move in GAME.moves(ffxiv("chaos", pick="d"))} == {3}


@pytest.mark.parametrize(("rule", "hidden"), [("all-open", 0), ("three-open", 2), ("swap", 4), ("same", 5)])
def test_a_seat_sees_only_what_the_rules_show(rule, hidden):
    state = deal(Table("ffxiv", frozenset({rule})), ((), ()), Random(1))
    for side, seat in enumerate(GAME.seats(state)):
        seen = GAME.view(state, seat)
        assert seen.held(side) == state.held(side)
        assert list(seen.held(1 - side).values()).count(UNKNOWN) == hidden


def test_swap_trades_one_card_and_a_rematch_trades_it_back_first():
    hands = [list(CARDS[:5]), list(CARDS[5:10])]
    state = deal(Table("ffxiv", frozenset({"swap"})), hands, Random(2))
    assert len(set(state.held(BLUE).values()) & set(hands[RED])) == 1
    assert chosen_hands(GAME.rematch(state, Random(3))) == hands


def test_a_rematch_redraws_only_the_random_hand():
    first = deal(Table(pool=CARDS[20:60]), (CARDS[:5], ()), Random(1))
    second = GAME.rematch(first, Random(2))
    assert second.held(BLUE) == first.held(BLUE)
    assert second.held(RED) != first.held(RED)
    assert set(second.held(RED).values()) <= set(CARDS[20:60])


def test_an_unknown_card_is_named_as_it_is_played_and_leaves_the_pool():
    pool = [card.name for card in CARDS[:6]]
    record = Record(GAME, position(blue=["9999"] * 5, red=["unknown"] * 5, to_move="red", pool=pool))
    with pytest.raises(IllegalMoveError, match="V5=4452"):
        record.play_text("V5")
    record.play_text("v5=geezard")
    record.play_text("A8")  # takes it, but red still played it
    assert record.main_line()[0].text == "V5=Geezard"
    assert candidates(record.state, RED) == list(CARDS[1:6])
    assert count_guesses(record.state) == len(set(all_guesses(record.state, Random(0)))) == 5


@pytest.mark.parametrize("text", ["b7", "B 7", "b-7", "B,7"])
def test_moves_as_typed(text):
    assert GAME.format_move(ffxiv(), GAME.parse_move(ffxiv(), text)) == "B7"


@pytest.mark.parametrize(
    ("text", "cause"),
    [("V5", "holds no card"), ("A0", "not a move"), ("", "not a move"), ("A5=9999", "is 1111")],
)
def test_bad_moves_say_why(text, cause):
    with pytest.raises(IllegalMoveError, match=cause):
        GAME.parse_move(ffxiv(), text)
