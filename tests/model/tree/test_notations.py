import json
from math import inf

import pytest

from ai.players import analyse
from model.errors import InputError
from model.files.document import parse_json
from model.files.saved_game import parse_record, read_record, write_record
from model.files.writing import format_document
from model.tree import GAME
from model.tree.readings import readings_of
from model.tree.text import format_state, format_tree, parse_tree

PLAIN = "[[3, -12], [2, 4]]"
NAMED = "A: [B: [3, -12], C: [2, 4]]"
NOTATIONS = {
    "((3,-12),(2,4))": PLAIN,
    "((3 -12)\n (2 4))  ; from the notes": PLAIN,
    "[[3 -12] [2 4]]": PLAIN,
    "[[3 -12], [2 4]]": PLAIN,
    "([3, -12], [2, 4])": PLAIN,
    "tree = [[3, −12], [2, 4]]": PLAIN,
    "```python\nT=[[3, – 12],  # left\n   [2, 4],]\n```": PLAIN,
    "int[][] tree = {{3, -12}, {2, 4}};": PLAIN,
    "(define tree '((3 -12) (2 4)))": PLAIN,
    "array([[  3, -12],\n       [  2,   4]])": PLAIN,
    ">>> t = np.array([[3, -12], [2, 4]])": PLAIN,
    "`[[3, -12], [2, 4]]`.": PLAIN,
    "$⟨⟨3, -12⟩, ⟨2, 4⟩⟩$": PLAIN,
    "A([B([3, -12]), C(2, 4)])": NAMED,
    "A:\n  B: [3, -12]\n  C: [2, 4]": NAMED,
    "{A: {B: [3, -12], C: [2, 4]}}": NAMED,
    "tree = {'A': {'B': [3, -12], 'C': [2, 4]}}": NAMED,
    "(A (B 3 -12) (C 2 4))": NAMED,
    "(A(B 3 -12)(C 2 4))": NAMED,
    "A(B(3, -12), C(2, 4))": NAMED,
    "A(B(3 -12) C(2 4))": NAMED,
    "{A: [B, C], B: [3, -12], C: [2, 4]}": NAMED,
    "['A', ['B', ('D', 3), ('E', 5)], ('C', 2)]": "A: [B: [D: 3, E: 5], C: 2]",
    "[[∞, -inf], [float('-inf'), math.inf], [+Infinity, -.inf]]": "[[inf, -inf], [-inf, inf], [inf, -inf]]",
    "[[(1, 2, 3), (4, 5, 6)], (0, 0, 0)]": "[[(1, 2, 3), (4, 5, 6)], (0, 0, 0)]",
    "3 5 -6 9": "[3, 5, -6, 9]",
}
POSITIONS = {
    '"[[3, -12], [2, 4]]"': PLAIN,
    "leaves = [3, -12, 2, 4]\nbranching_factor = 2": PLAIN,
    "leaves: 3 -12 2 4\nbranching: 2": PLAIN,
    "game: tree\nleaves: [1, 2, 3, 4, 5, 6]\nbranching: [2, 3]": "[[1, 2, 3], [4, 5, 6]]",
    "game: tree\ntree: [(1,2,3), (4,5,6)]": "[(1, 2, 3), (4, 5, 6)]",
    "game: tree\ntree: [[3 −12], [2 4]]": PLAIN,
    "tree: T = [[3, -12], [2, 4]]\ngame: tree": PLAIN,
    "game: tree\ntree: [Top, [Leaf 1, 3], [f(x), 4]]": 'Top: ["Leaf 1": 3, "f(x)": 4]',
    "game: tree\ntree: ((3, -12), (2, 4))": PLAIN,
}
WITH_LEVELS = {
    "tree: [[3, 12], [2, 4]]\nlevels: [min, max]": 4,
    "min(max(3, 12), max(2, 4))": 4,
    "min([max([3, 12]), max([2, 4])])": 4,
    "tree: [[16, 3], [4, 12]]\nlevels: max, chance": 9.5,
    "tree: [[[8, 19], [13, 15]], [[12, 14], 2]]\nlevels: [max, chance, min]\nodds: [75%, 1/4]": 9.5,
    "tree: [[10, 0], [0, 5, 10]]\nlevels: [max, chance]\nodds: [[0.1, 0.9], [0.2, 0.2, 0.6]]": 7,
    "tree: {'a b': [8, {'1': [2, 4]}]}\nlevels: [chance, min]": 5,
    "[[-inf, 1], [-inf, 2]]": -inf,
}


@pytest.mark.parametrize("text", NOTATIONS)
def test_a_notation_reads_alike_when_pasted_in_a_file_and_in_a_request(text):
    request = parse_json(json.dumps({"game": "tree", "tree": text}))
    states = parse_tree(text), parse_record(text).state, read_record(request).state
    assert [format_tree(state.root) for state in states] == [NOTATIONS[text]] * 3


@pytest.mark.parametrize("text", POSITIONS)
def test_positions_as_people_type_them(text):
    assert format_tree(parse_record(text).state.root) == format_tree(parse_tree(text).root) == POSITIONS[text]


@pytest.mark.parametrize("text", [*NOTATIONS, *WITH_LEVELS])
def test_whatever_is_read_can_be_written_and_read_again(text):
    record = parse_record(text)
    assert parse_record(format_document(write_record(record))).state == record.state
    assert parse_tree(format_state(record.state)) == record.state


@pytest.mark.parametrize("player", ["minimax", "alphabeta", "maxn", "master"])
@pytest.mark.parametrize("text", WITH_LEVELS)
def test_values_are_shown_for_max(text, player):
    state = parse_tree(text)
    assert GAME.as_shown(state, analyse(GAME, state, player).value) == pytest.approx(WITH_LEVELS[text])


@pytest.mark.parametrize("text", ["size: [5, 4, 4]", "blue: ['1111', '2222']\nred: ['3333']", "players: 6"])
def test_another_games_position_is_not_taken_for_a_tree(text):
    with pytest.raises(InputError, match="'game' is missing"):
        parse_record(text)


@pytest.mark.parametrize(("text", "words"), [("3;5;6;9", "';' does not belong"), ("3 12 | 2 4", "not '|'")])
def test_a_paste_that_is_no_notation_is_refused_as_a_tree(text, words):
    with pytest.raises(InputError) as refusal:
        parse_record(text)
    assert words in str(refusal.value)


def test_a_tree_says_how_it_was_read_and_offers_the_other_ways():
    two = readings_of(parse_tree("((3,12,8),(2,4,6),(14,5,2))"))
    assert two.sentence == "Read as Max and Min, 2 levels, 9 leaves."
    assert [other.title for other in two.others] == ["Min first", "3 players"]
    three = readings_of(two.others[1].state)
    assert three.sentence == "Read as 3 players, 1 level, 3 leaves."
    assert three.others == [("Max and Min", two.state)]
    row = dict(readings_of(parse_tree("3, 5, 6, 9")).others)
    assert format_tree(row["2 children each"].root) == "[[3, 5], [6, 9]]"
