import json
from pathlib import Path


def review(run, text, *flags):
    Path("game.yaml").write_text(text)
    return run("review", "game.yaml", *flags)


def test_every_move_gets_a_verdict_and_a_comment(run):
    reply = json.loads(review(run, "game: blocks\nsize: [12, 1, 1]\nmoves: [x7, x6, x4, x3]", "--json").out)
    assert [(m["move"], m["seat"], m["best"], m["verdict"]) for m in reply["moves"]] == [
        ("x7", "blue", "x7", "best"),
        ("x6", "red", "x6", "best"),
        ("x4", "blue", "x3", "blunder"),
        ("x3", "red", "x3", "best"),
    ]
    assert reply["moves"][2]["comment"] == "It turned a win into a loss; x3 would have won."
    assert (reply["accuracy"], reply["turning_point"]) == ({"blue": 50, "red": 100}, 2)


def test_a_checkers_review_repeats_exactly_and_uses_peoples_names(run):
    game = "game: checkers\nplayers: 2\nseats: {north: {name: Ann}}\nmoves: [d1-e6, n1-m6, e6-d1]"
    ran = review(run, game)
    assert ran == review(run, game)
    assert "  3. Ann    e6-d1  " in ran.out
    assert "Accuracy: Ann " in ran.out


def test_a_game_with_no_moves_has_an_empty_review(run):
    assert json.loads(review(run, "game: checkers", "--json").out) == {
        "moves": [],
        "accuracy": {},
        "turning_point": None,
    }


def test_an_illegal_move_is_refused_with_its_place(run):
    assert "game.yaml" in review(run, "game: checkers\nmoves: [a1-q1]").refusal
