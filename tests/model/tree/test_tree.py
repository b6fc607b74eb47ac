from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from model.errors import IllegalMoveError, InputError
from model.files.document import parse_document
from model.files.saved_game import read_record, write_record
from model.files.writing import format_document
from model.record import Record
from model.tree import GAME
from model.tree.making import random_tree, reordered
from model.tree.state import format_tree
from model.tree.text import parse_tree


@given(st.integers(1, 4), st.integers(1, 4), st.integers(2, 6), st.integers())
def test_a_tree_survives_its_text(branching, depth, players, seed):
    tree = random_tree(branching, depth, players, Random(seed))
    assert parse_tree(format_tree(tree)).root == tree


@pytest.mark.parametrize(
    "text",
    [
        "[[3,-1.5],[2]]",
        "[ [3, −1.5],  # left (the first)\n  [+2], ]",
        "game: tree\ntree:\n- [3, -1.5]\n- [2]",
        '{"game": "tree", "tree": [[3, -1.5], [2]]}',
    ],
)
def test_trees_as_people_paste_them(text):
    assert format_tree(parse_tree(text).root) == "[[3, -1.5], [2]]"


def test_round_brackets_give_each_player_a_value():
    state = parse_tree("[(1, 2, 3), [(4, 9, 4), (0, 0, 0)]]")
    assert GAME.seats(state) == ("p1", "p2", "p3")
    assert GAME.outcome(state.child(1).child(0)).places == (("p2",), ("p1", "p3"))
    assert GAME.write_position(state) == {"players": 3, "tree": [[1, 2, 3], [[4, 9, 4], [0, 0, 0]]]}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[[3, 12], [2, 4]", "line 1, column 1: This bracket is never closed"),
        ("[[3, 12],\n [2, 4]]]", "line 2, column 9: This bracket closes nothing"),
        ("[3,5 2,5]", "column 6: Commas part some numbers"),
        ("[[1,000, 2], [3, 4]]", "column 5: Commas part some numbers"),
        ("[3 12 8; 2 4 6]", "column 8: ';' does not belong"),
        ("[[3, 12], [x, 4]]", "column 12: Give a number"),
        ("[1, 2]\n[3, 4]", "line 2, column 1: There is more than one tree"),
        ("{A: [B, C], B: [1, A], C: [2], D: [3]}", "is no node's child|Give a number"),
        ("max(min(1, 2), max(3, 4))", "one level max, min or chance alike"),
        ("leaves: [1, 2, 3, 4, 5, 6]\nbranching: 2", "branching: 6 leaves do not fill"),
        ("leaves: [1, 2, 3, 4]", "branching: Say how many"),
        ("tree: [1, 2]\nleaves: [1, 2]", "either 'tree'"),
        ("tree: [[1, 2], 3]\nlevels: min", "Name each level"),
        ("tree: [1, 2]\nlevels: [chance, max]", "Nobody chooses"),
        ("tree: [[1, 2], 3]\nodds: [0.5, 0.5]", "need a level of chance"),
        ("tree: [[1, 2], 3]\nlevels: [max, chance]\nodds: [0.5, 0.4]", "add up to 0.9"),
        (
            "tree: [[1, 2, 3]]\nlevels: [max, chance]\nodds: [0.5, 0.5]",
            "give 3 chances, not 2",
        ),
        ("tree: [[inf, -inf]]\nlevels: [max, chance]", "cannot average"),
        ("[[3,, 12]]", "line 1, column 5: A value is missing"),
        ("[[3, 12], [2, four]]", "line 1, column 15: Give a number"),
        ("[[3, nan]]", "column 6: Give a number"),
        ("tree: [[3, ~]]", r"\[1\]\[2\]: A value is missing"),
        ("[[3], []]", r"\[2\]: This list is empty"),
        ("[(1, 2, 3), (4, 5)]", "column 13: With 3 players, give each leaf 3 values"),
        ("[(1, 2, 3), 4]", "column 13: With 3 players"),
        ("[(1, 2), (4, 5)]", "column 2: Round brackets inside"),
        ("{A: 3}", "single leaf"),
        ("A -> B C\nB -> 1 2", "line 1, column 8: 'C' has neither children nor a value"),
        ("A -> B C\nB -> D 2\nC -> D 3\nD = 4", "'D' has two parents"),
        ("{0: [1, 2], 1: [3, 4], 2: [5, 6], 3: 7, 4: 9, 5: 8, 7: 12}", "'7' is no node's child"),
        ("tree = [[3, 12], [2, 4]]\ndepth = 2", "'depth' is no node's child"),
        ('tree: {"depth": 2, "values": [3, 12, 2, 4]}', "'depth' is not known in a node"),
        ('{"id": 0, "children": [{"id": 1, "cost": 3}, {"id": 2, "cost": 4}]}', "'cost' is not known"),
        ('tree: {"n": 0, "c": [{"n": 1, "c": [3, 4]}, {"n": 2, "c": [5, 6]}]}', "not known in a node"),
        ("Node(0, [Node(1, 5), Node(2, 7)])", "has two of these"),
        ("[B: 3 12, C: 2 4]", "Put the children of 'B' in brackets"),
        ("A\n    B\n      3\n  C\n      4", "line 4: This line is indented like none"),
        ("A\n  B\n    3\n  C", "'C' has neither"),
        ("tree:\n  5 11 9\n  7 8 20", "YAML joins the lines"),
        ("3,5;2,5;1,5", "decimal"),
        ("7", "nested lists"),
        ("", "empty"),
        ("[" * 50 + "1" + "]" * 50, "nested more than 40"),
        ("tree: [1, 2]\npath: [1, 1]", r"path\[2\]: The path has reached a leaf"),
    ],
)
def test_a_malformed_tree_is_refused_with_its_place(text, message):
    with pytest.raises(InputError, match=message):
        parse_tree(text)


@given(st.text("[](){},12->|.# \n:e'\"=;A", max_size=20))
def test_any_text_is_a_tree_or_a_clear_refusal(text):
    try:
        state = parse_tree(text)
    except InputError:
        return
    assert state.root.children


def test_a_tree_too_large_is_refused_before_it_is_made():
    with pytest.raises(InputError, match="limit is 100,000"):
        random_tree(9, 9, 2, Random(0))
    with pytest.raises(InputError, match="limit is 25,000"):
        random_tree(4, 8, 3, Random(0))


def test_the_deepest_tree_can_be_saved_and_opened():
    record = Record(GAME, parse_tree("[" * 32 + "(1, 2, 3)" + "]" * 32))
    assert read_record(parse_document(format_document(write_record(record)))).state == record.state
    with pytest.raises(InputError, match="at most 32 moves deep"):
        parse_tree("[" * 33 + "1" + "]" * 33)


def test_values_are_for_the_seat_asked_about():
    state = read_record(parse_document("game: tree\ntree: [[3, -2], 0]\nmoves: [1, 2]")).state
    assert (GAME.evaluation.score(state, "max"), GAME.evaluation.score(state, "min")) == (-2, 2)
    assert GAME.outcome(state).winners == ("min",)
    assert GAME.write_position(state)["path"] == [1, 2]


@pytest.mark.parametrize("text", ["0", "4", "a", "1.0", "²", "9" * 5000])
def test_only_a_childs_number_is_a_move(text):
    with pytest.raises(IllegalMoveError, match="from 1 to 3"):
        GAME.parse_move(GAME.opening(Random()), text)


def test_reordering_puts_each_movers_best_move_first_or_last():
    tree = GAME.opening(Random())
    assert format_tree(reordered(tree, best_first=True).root) == "[[3, 8, 12], [2, 4, 6], [2, 5, 14]]"
    assert format_tree(reordered(tree, best_first=False).root) == "[[6, 4, 2], [14, 5, 2], [12, 8, 3]]"


def test_nested_lists_alone_open_as_a_tree():
    record = read_record(parse_document("[[-3, 12], [2]]"))
    assert (record.game, format_tree(record.state.root)) == (GAME, "[[-3, 12], [2]]")
    with pytest.raises(InputError, match="key: value"):
        read_record(parse_document("- milk\n- eggs"))
