"""A class's hand-ins, from the school's zip to the report."""

import csv
import json
import re
from pathlib import Path

from model.arena.folder import load_record, load_tournament
from tests.controller.commands.test_arena import EXAMPLE, ONE_SIDED, SECOND_MOVE_FAILS, rows_of
from tests.model.arena.test_hand_ins import write_all, zipped
from view.text.sketch import sketch

BOT = EXAMPLE.read_text("utf-8")
TERMS = ("arena", "tictactoe", "--out", "t", "--workers", 1, "--depth", 2, "--json", "--bots-from")


def doing(statement):
    return BOT.replace("    if position[", f"    {statement}\n    if position[")


def report_data():
    return json.loads(
        re.search(r'application/json">(.*?)</script>', Path("t/report.html").read_text("utf-8"))[1]
    )


def test_an_export_gives_standings_for_a_gradebook_and_names_what_was_left_out(run, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")  # as pipes are on Windows
    files = {
        "José O'Neil & <b>_11_assignsubmission_file_/bot.py": "1 / 0",
        "José O'Neil & <b>_11_assignsubmission_file_/bot (1).py": "print('Hi')\n" + doing("print(position)"),
        "leeann_1201_500_mine.py": ONE_SIDED,
        "crash_1202_501_hw.zip": zipped({"hw/bot.py": doing("import aid"), "hw/aid.py": "\n{}['<b>']"}),
        "loop_LATE_1203_502_mine.py": "def evaluate(position, seat):\n    while True: pass",
        "zoë.py": "\ndef (:",
    }
    Path("class.zip").write_bytes(zipped(files))
    ran = run(*TERMS, "class.zip", "--seconds", 0.5)
    assert [(one["file"], one["line"], one["cause"][:15]) for one in json.loads(ran.out)["left_out"]] == [
        ("crash_1202_501_hw.zip/hw/aid.py", 2, "KeyError: '<b>'"),
        ("loop_LATE_1203_502_mine.py", 2, "It had not fini"),
        ("zoë.py", 2, "SyntaxError: in"),
    ]
    rows = csv.DictReader(Path("t/standings.csv").read_text("utf-8-sig").splitlines())
    assert {row["name"]: (row["id"], row["forfeits"], bool(row["mean_depth"])) for row in rows} == {
        "José O'Neil & <b>": ("11", "0", False),
        "leeann": ("1201", "0", True),
    }
    assert len(Path("t/hand-ins.csv").read_text("utf-8-sig").splitlines()) == 1 + 5
    assert "with your rights" in ran.err
    assert "bot (1).py plays, and not" in ran.err
    page = Path("t/report.html").read_text("utf-8")
    assert "José O&#39;Neil &amp; &lt;b&gt; 11" in page
    assert "leeann: mine.py: evaluate gives every seat the same number" in page
    assert not re.search(r"<b>|src=|href=\"[^#]", page)
    assert {path.name for path in Path().iterdir()} == {"class.zip", "t"}


def test_a_late_or_mended_hand_in_joins_and_the_others_games_stand(run):
    write_all(Path("class"), {"random.py": BOT, "ann/unzipped/main.py": BOT, "bo.py": BOT, "cy.py": "1 / 0"})
    assert len(rows_of(run(*TERMS, "class"))) == 3
    played = Path("t/results.jsonl").read_text()
    write_all(Path("class"), {"cy.py": BOT})
    joined = run(*TERMS, "class")
    assert "bot:cy joins" in joined.err
    assert rows_of(joined)["bot:cy"]["games"] == 4
    assert Path("t/results.jsonl").read_text().startswith(played)
    assert run(*TERMS, "class").out == joined.out
    write_all(Path("class"), {"bo (1).py": doing("return moves[0]")})
    assert f"bot:bo has changed, so {rows_of(joined)['bot:bo']['games']} games" in run(*TERMS, "class").err
    Path("class/random.py").unlink()
    assert set(rows_of(run(*TERMS, "class"))) == {"bot:ann", "bot:bo", "bot:cy"}


def test_the_report_draws_every_position_and_credits_each_move_to_its_chooser(run):
    write_all(Path("class"), {"ann.py": BOT, "bo.py": doing(SECOND_MOVE_FAILS)})
    Path("three.yaml").write_text("game: checkers\nplayers: 3")
    run("arena", "three.yaml", *TERMS[2:], "class", "--games", 2, "--first-place-only")
    data, terms = report_data(), load_tournament(Path("t"))
    game, texts = data["games"][0], data["texts"]
    assert sorted(game["marks"].values()) == ["forfeited", "won"]
    assert "bo forfeits as" in game["why"]
    choosers = [texts[step[0]] for step in game["steps"]]
    assert all(chooser.startswith("Random opening move") for chooser in choosers[1:4])
    assert choosers[4] in ("ann", "bo")
    pieces = set()
    for node, step in zip(load_record(Path("t"), terms, 0).root.onward(), game["steps"], strict=True):
        pieces ^= {texts[piece] for piece in step[2:]}
        assert pieces == set(sketch(terms.game, node.state).pieces)


SCORE = "version: 1\nscore: checkers\nterms: {{distance: {}}}\n"
QUICK = ("--ahead", 1, "--games", 2, "--first-place-only", "--workers", 1, "--json", "--out", "t")


def test_a_score_file_is_an_entry_and_a_faulty_one_is_named(run):
    files = {"ann.yaml": SCORE.format(1), "distance.yaml": SCORE.format(-1), "cy.yaml": SCORE.format("x")}
    ran = run("arena", "checkers", "--bots-from", write_all(Path("class"), files), *QUICK)
    assert [(one["file"], one["line"]) for one in json.loads(ran.out)["left_out"]] == [("cy.yaml", 3)]
    assert rows_of(ran)["bot:ann"]["wins"] == 2
    assert load_tournament(Path("t")).students["distance"].score.weights()["terms"] == {"distance": -1}


def test_a_tournament_holds_a_scores_weights_and_plays_again_when_they_change(run):
    def wins(weight):
        Path("mine.yaml").write_text(SCORE.format(weight))
        players = ("--evaluation", "mine=mine.yaml", "--players", "opps:evaluation=mine,random")
        row = rows_of(run("arena", "checkers", *players, *QUICK))["opps:evaluation=mine"]
        assert row["search"] == {"algorithm": "opps", "plies": 1, "evaluation": "mine", "width": "tuned"}
        assert load_tournament(Path("t")).lineup[0].evaluation.weights()["terms"] == {"distance": weight}
        return row["wins"]

    assert (wins(1), wins(-1)) == (2, 0)
