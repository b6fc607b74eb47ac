import json

import pytest


@pytest.mark.parametrize(
    ("arguments", "search"),
    [
        (
            "--player opps:ahead=3",
            {"algorithm": "opps", "plies": 13, "evaluation": "blended", "width": "tuned"},
        ),
        (
            "--player paranoid --depth 2",
            {"algorithm": "paranoid", "plies": 2, "evaluation": "distance", "width": "all"},
        ),
        (
            "--player paranoid:evaluation=shaped --depth 2",
            {"algorithm": "paranoid", "plies": 2, "evaluation": "shaped", "width": "all"},
        ),
        ("--player easy", {"algorithm": "minimax", "plies": 1, "evaluation": "distance", "width": "all"}),
        ("--player master --nodes 2000", {"algorithm": "mcts"}),
        ("--player greedy", {"algorithm": "greedy"}),
    ],
)
def test_a_reply_says_what_really_ran(run, arguments, search):
    ran = run("analyse", "checkers", "--json", *arguments.split())
    assert (json.loads(ran.out)["search"], ran.err) == (search, "")


@pytest.mark.parametrize(
    ("arguments", "remark"),
    [
        ("--player easy --depth 6", "--depth 6 changes nothing for easy (looks 1 move ahead)."),
        ("--player easy:depth=6", "'depth' changes nothing for easy"),
        ("--player greedy --seconds 2", "--seconds 2 changes nothing for greedy."),
        ("--player opps:ahead=1 --depth 3", "--depth 3 changes nothing for opps"),
        ("--player easy --evaluation mine=mine.yaml", "--evaluation mine is not used"),
    ],
)
def test_an_option_that_no_player_heeds_is_pointed_out(run, tmp_path, arguments, remark):
    (tmp_path / "mine.yaml").write_text("score: checkers\nterms: {distance: 1}")
    ran = run("analyse", "checkers", *arguments.split())
    assert ran.status == 0
    assert remark in ran.err


def test_depth_and_ahead_together_are_refused(run):
    assert "not both" in run("analyse", "checkers", "--depth", "2", "--ahead", "2").refusal


@pytest.mark.parametrize("file", ["zero.py", "zero.yaml"])
@pytest.mark.parametrize("options", ["depth=1", "ahead=1"])
def test_a_users_score_that_says_nothing_gets_no_help_in_choosing(run, tmp_path, file, options):
    (tmp_path / "zero.py").write_text("def evaluate(position, seat):\n    return 0\n")
    (tmp_path / "zero.yaml").write_text("score: checkers\nterms: {distance: 0}")
    (tmp_path / "table.yaml").write_text("game: checkers\nplayers: 1\nmoves: [d1-e6, e6-f6, f6-g5]")
    player = f"--player=opps:{options}:evaluation=zero"
    replies = (
        run("analyse", "table.yaml", "--json", player, f"--evaluation=zero={file}", f"--seed={seed}")
        for seed in range(30)
    )
    moves = {json.loads(reply.out)["move"] for reply in replies}
    assert len(moves) > 12
    assert any(move[0] > move.partition("-")[2][0] for move in moves)  # some go backwards
