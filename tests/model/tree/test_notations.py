import json
from math import inf

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ai.players import analyse
from model.errors import InputError
from model.files.document import parse_json
from model.files.saved_game import parse_record, read_record, write_record
from model.files.writing import format_document
from model.record import Record
from model.tree import GAME
from model.tree.notations import AmbiguousTreeError
from model.tree.readings import readings_of
from model.tree.state import State, fork, format_tree, leaf
from model.tree.text import format_state, parse_tree

PLAIN = "[[3, -12], [2, 4]]"
NAMED = "A: [B: [3, -12], C: [2, 4]]"
LEAVES_NAMED = "A: [B: [D: 3, E: -12], C: [F: 2, G: 4]]"
NUMBERED = '"0": ["1": ["3": 3, "4": -12], "2": 2]'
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
    "[[3 -12] [2 4]] ; from the notes": PLAIN,
    "3;5;-6;9": "[3, 5, -6, 9]",
    "3\n5\n-6\n9\n": "[3, 5, -6, 9]",
    "3 -12 | 2 4": PLAIN,
    "3, -12; 2, 4": PLAIN,
    "const tree: number[][] = [[3, -12], [2, 4]];": PLAIN,
    "int t[2][2] = {{3, -12}, {2, 4}};": PLAIN,
    "[5, [3, -12], [2, 4]]": "[5, [3, -12], [2, 4]]",
    "('A', [('B', [3, -12]), ('C', [2, 4])])": NAMED,
    "[[('p', 3), ('q', -12)], [(2, 'r')]]": "[[p: 3, q: -12], [r: 2]]",
    # Objects
    "root = Node(0, [Node(0, [Node(3), Node(-12)]), Node(None, [Node(2), Node(4)])])": PLAIN,
    "Node t = new Node(0, new Node(0, new Node(3), new Node(-12)), new Node(0, [2, 4]));": PLAIN,
    "Node(Node(3, -12), Node(children=[Leaf(2), Leaf(value=4)]))": PLAIN,
    "Tree('A', [Tree('B', [3, -12]), Tree('C', 0, [2, 4])])": NAMED,
    '{"name": "A", "children": [{"name": "B", "children": [{"value": 3}, {"value": -12}]},\n'
    ' {"name": "C", "value": null, "children": [{"value": 2, "children": []}, 4]}]}': NAMED,
    "{'val': 0, 'left': {'val': 0, 'left': {'val': 3}, 'right': {'val': -12}}, 'right': [2, 4]}": PLAIN,
    "name: A\nchildren:\n- name: B\n  children: [3, -12]\n- name: C\n  children: [2, 4]": NAMED,
    "{id: 0, children: [{id: 1, children: [{id: 3, value: 3}, {id: 4, value: -12}]}, "
    "{id: 2, value: 2}]}": NUMBERED,
    # A statement for each node
    "{0: [1, 2], 1: [3, 4], 2: 2, 3: 3, 4: -12}": NUMBERED,
    "tree = {0: [1, 2], 1: [3, 4]}\nleaves = {2: 2, 3: 3, 4: -12}": NUMBERED,
    "edges = [(0, 1), (0, 2), (1, 3), (1, 4)]\nvalues = {2: 2, 3: 3, 4: -12}": NUMBERED,
    '{"graph": {"4": -12, "3": 3, "2": 2, "1": [3.0, 4.0], "0": [1.0, 2.0]}}': NUMBERED,
    "0 -> 1 2\n1 -> 3 4\n2 = 2\n3 = 3\n4 = -12": NUMBERED,
    "[{id: 0, children: [1, 2]}, {id: 1, children: [3, 4]}, {id: 2, value: 2}, {id: 3, value: 3}, "
    "{id: 4, value: -12}]": NUMBERED,
    "[{id: 0}, {id: 1, parent: 0}, {id: 2, parent: 0, value: 2}, {id: 3, parent: 1, value: 3}, "
    "{id: 4, parent: 1, value: -12}]": NUMBERED,
    "A: [B, C]\nB: [D, E]\nC: [F, G]\nD=3\nE=-12\nF = 2, G = 4": LEAVES_NAMED,
    "g = {'A': ['B', 'C'], 'B': ['D', 'E'], 'C': ['F', 'G'], 'D': []}\n"
    "v = {'D': 3, 'E': -12, 'F': 2, 'G': 4}\nroot = 'A'": LEAVES_NAMED,
    "A -> B C\nB -> D=3 E=-12\nC -> F=2 G=4": LEAVES_NAMED,
    "A: B C\nB: 3 -12\nC: 2, 4": NAMED,
    "A B C\nB 3 -12\nC 2 4": NAMED,
    "B = [3, -12]\nC = [2, 4]\nA = [B, C]": NAMED,
    "A → B, C\nB → 3, −12\nC → 2, 4": NAMED,
    "A->B; A->C; B->3; B->-12; C->2; C->4": NAMED,
    "digraph G {\n  A -> {B C};\n  B -> 3; B -> -12;\n  C -> {2 4}\n}": NAMED,
    "[('A', 'B'), ('A', 'C'), ('B', 3), ('B', -12), ('C', 2), ('C', 4)]": NAMED,
    # Outlines
    "A\n  B\n    3\n    -12\n  C\n    2\n    4": NAMED,
    "A\n\tB: 3 -12\n\tC\n\t\t2, 4": NAMED,
    "- A\n  - B\n    - 3\n    - -12\n  - C: [2, 4]": NAMED,
    "A\n├── B\n│   ├── D (3)\n│   └── E -12\n└── C\n    ├── F = 2\n    └── G: 4": LEAVES_NAMED,
    "0\n 1\n  3: 3\n  4: -12\n 2: 2": NUMBERED,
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
    "{(A,MIN),(B,MAX),(C,MAX)} {(A,B),(A,C),(B,3),(B,12),(C,2),(C,4)}": 4,
    '{"type": "min", "children": [{"children": [3, 12]}, {"children": [2, 4]}]}': 4,
    "MinNode([MaxNode(3, 12), MaxNode([2, 4])])": 4,
    "[max(3, 12), max(2, 4)]": 4,
    "min([3, 12], [2, 4])": 4,
    "(max (3 12) (2 4))": 3,
    "max(min(3, 12), B(2, 4))": 3,
    "tree: {min: [[3, 12], [2, 4]]}": 4,
    "A (min)\n  B (max): 3 12\n  C (max): 2 4": 4,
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


def test_a_root_that_is_named_for_one_level_and_marked_as_another_is_refused():
    with pytest.raises(InputError, match="line 1: Call all the nodes of one level"):
        parse_record("max (min)\n  B: 3 12\n  C: 2 4")


def test_a_paste_that_is_no_notation_is_refused_as_a_tree():
    with pytest.raises(InputError, match="not '/'"):
        parse_record("3 12 / 2 4")


@pytest.mark.parametrize(
    ("text", "readings"),
    [
        ("3 -12\n2 4", [PLAIN, "[3, -12, 2, 4]"]),
        ("3;-12\n2;4", [PLAIN, "[3, -12, 2, 4]"]),
        ("(0 (0 3 -12) (0 2 4))", [PLAIN, "[0, [0, 3, -12], [0, 2, 4]]"]),
        ("(2, [(-12, [3, -12]), (2, [2, 4])])", [PLAIN, "[2, [[-12, [3, -12]], [2, [2, 4]]]]"]),
        (
            "{0: [1, 2], 1: [8, 9], 2: 7}",
            ['"0": ["1": [8, 9], "2": 7]', '["0": [1, 2], "1": [8, 9], "2": 7]'],
        ),
    ],
)
def test_a_text_with_two_meanings_is_asked_about(text, readings):
    with pytest.raises(AmbiguousTreeError, match="Which tree is meant") as refusal:
        parse_record(text)
    trees = [tree for _title, tree in refusal.value.readings]
    assert list(map(format_tree, trees)) == readings
    assert [parse_tree(format_state(State.at_root(tree))).root for tree in trees] == trees


NAMES = st.sampled_from(
    ["", "", "", "0", "1", "id", "value", "children", "name", "tree", "B", "a b", "inf", "None"]
)
TREES = st.recursive(
    st.builds(lambda value, name: leaf(float(value), name=name), st.integers(0, 2), NAMES),
    lambda trees: st.builds(fork, st.lists(trees, min_size=1, max_size=3), NAMES),
    max_leaves=8,
)


@given(TREES.filter(lambda tree: tree.children))
def test_a_saved_tree_is_never_taken_for_another_notation(tree):
    record = Record(GAME, State.at_root(tree))
    assert parse_record(format_document(write_record(record))).state == record.state
    assert parse_tree(format_state(record.state)) == record.state


def test_a_tree_says_how_it_was_read_and_offers_the_other_ways():
    two = readings_of(parse_tree("((3,12,8),(2,4,6),(14,5,2))"))
    assert two.sentence == "Read as Max and Min, 2 levels, 9 leaves."
    assert [other.title for other in two.others] == ["Min first", "3 players"]
    three = readings_of(two.others[1].state)
    assert three.sentence == "Read as 3 players, 1 level, 3 leaves."
    assert three.others == [("Max and Min", two.state)]
    row = dict(readings_of(parse_tree("3, 5, 6, 9")).others)
    assert format_tree(row["2 children each"].root) == "[[3, 5], [6, 9]]"
