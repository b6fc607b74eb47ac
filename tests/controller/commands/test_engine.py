import io
import json
import re
import tracemalloc
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from controller.commands import engine
from model import __version__, limits
from model.games import GAME_NAMES, game_named, write_position

BLOCK = {"game": "blocks", "size": [3, 2, 1]}
OPENINGS = [write_position(game, game.opening(Random(1))) for game in map(game_named, GAME_NAMES)]
CHAOS = {"game": "triad", "edition": "ffxiv", "rules": ["chaos"], "blue": ["1234"] * 5, "red": ["4321"] * 5}


def ask(**request):
    return engine.answer(json.dumps(request).encode())


def test_it_answers_line_for_line_and_ends_with_its_input(run):
    typed = b'\xff\x00\n\n[1]\n{"op": "hello", "id": 7}\r\n{"op": "hello"}'
    ran = run("engine", typed=typed)
    *refusals, hello, last = map(json.loads, ran.out.splitlines())
    assert (ran.status, ran.err, [list(reply) for reply in refusals]) == (0, "", [["error"]] * 3)
    assert hello == {"id": 7, **last}
    assert (hello["name"], hello["version"], hello["protocol"]) == ("Plyground", __version__, 1)


@pytest.mark.parametrize("value", [0, -1.5, "007", None, True, [1, {"a": 2}], 10**30])
def test_an_id_comes_back_as_it_was_sent_even_with_an_error(value):
    for reply in (ask(op="moves", position=BLOCK, id=value), ask(op="nonsense", id=value)):
        assert repr(reply["id"]) == repr(value)


@pytest.mark.parametrize("position", [*OPENINGS, CHAOS], ids=lambda position: position["game"])
def test_a_game_can_be_played_through_its_replies(position):
    for _turn in range(12):
        moves = ask(op="moves", position=position)["moves"]
        assert len(set(moves)) == len(moves) == ask(op="perft", position=position, depth=1)["count"]
        move = ask(op="analyse", position=position, player="greedy", seed=1)["move"]
        assert move in moves
        reply = ask(op="apply", position=position, move=move)
        position = reply["position"]
        if reply["over"]:
            assert ask(op="moves", position=position) == {"moves": []}
            assert "over" in ask(op="analyse", position=position)["error"]
            break


def test_apply_names_the_winner():
    reply = ask(op="apply", position={**BLOCK, "moves": ["x2", "x1"]}, move="y1")
    assert (reply["over"], reply["winners"]) == (True, ["blue"])


def test_perft_counts_whole_sequences_only():
    assert [ask(op="perft", position=BLOCK, depth=depth)["count"] for depth in range(5)] == [1, 2, 3, 3, 0]


def test_all_gives_every_value():
    assert ask(op="analyse", position={"game": "tree", "tree": [[3, 12], [2, 4]]}, all=True)["values"] == {
        "1": 3,
        "2": 2,
    }


@pytest.mark.parametrize(
    ("sent", "words"),
    [
        ({}, "'op' is missing"),
        ({"op": "analyze"}, "Did you mean 'analyse'?"),
        ({"op": "moves"}, "position: Give a position"),
        ({"op": "moves", "position": BLOCK, "dept": 1}, "'dept'"),
        ({"op": "moves", "position": {"game": "blocks", "size": [10**9, 1, 1]}}, "at most"),
        ({"op": "apply", "position": BLOCK, "move": "x9"}, "move: "),
        ({"op": "perft", "position": BLOCK, "depth": -1}, "depth: "),
        ({"op": "analyse", "position": BLOCK, "seconds": "soon"}, "seconds: "),
        ({"op": "analyse", "position": BLOCK, "player": "bot:mine"}, "only take a seat"),
    ],
)
def test_a_bad_request_is_told_why(sent, words):
    assert words in ask(**sent)["error"]


def test_an_overlong_request_is_skipped_without_being_held():
    stream = io.BytesIO(b"x" * (20 * limits.REQUEST_BYTES) + b'\n{"op": "moves"}\n')
    tracemalloc.start()
    replies = [engine.answer(line) for line in engine._lines(stream)]
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert [reply["error"][:21] for reply in replies] == ["The request is longer", "position: Give a posi"]
    assert peak < 4 * limits.REQUEST_BYTES


@pytest.mark.parametrize(
    "line",
    [
        b"[" * 50_000,
        b'{"id":' + b"[" * 900 + b"]" * 900 + b"}",
        b'{"id": NaN}',
        b'{"id":' + b"9" * 9000 + b"}",
    ],
    ids=range(4),
)
def test_awkward_json_is_refused_in_strict_json(line):
    assert "error" in json.loads(json.dumps(engine.answer(line), allow_nan=False))


_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters(), max_size=6),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=3),
    max_leaves=6,
)


@settings(max_examples=200)
@given(st.data())
def test_no_damage_to_a_request_raises(data):
    position = dict(data.draw(st.sampled_from([*OPENINGS, CHAOS])))
    request = {"op": "apply", "position": position, "move": "1"}
    keys = game_named(position["game"]).position_keys
    position[data.draw(st.sampled_from([*keys, "moves", "seats", "chance"]))] = data.draw(_values)
    line = bytearray(json.dumps(request).encode())
    at = data.draw(st.integers(0, len(line)))
    line[at:at] = data.draw(st.just(b"") | st.binary(max_size=3))
    assert engine.answer(bytes(line)).keys() & {"error", "position"}


def test_the_documented_exchanges_hold():
    page = (Path(__file__).parents[3] / "docs" / "engine-protocol.md").read_text(encoding="utf-8")
    exchanges = re.findall(r"(?m)^→ (.*)\n← (.*)$", page)
    assert len(exchanges) >= 4
    for sent, shown in exchanges:
        assert {**engine.answer(sent.encode()), "seconds": 0} == {**json.loads(shown), "seconds": 0}
