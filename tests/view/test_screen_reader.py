"""Each board can be read and played without sight: by keys, and through Linux's accessibility bus."""

import json
import os
import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLineEdit, QWidget

from tests.driving import PATIENCE, record_of
from view.controls import widgets
from view.game_view import view_of

ROOT = Path(__file__).parents[2]
SYSTEM_PYTHON = "/usr/bin/python3"
TRIAD = "triad, blue: [Geezard, Funguar, Grat, Buel, Blobra], red: [Gayla, Gesper, Shiva, Odin, Ifrit]"


class Blind:
    """Somebody at a board who has only the keys, and what is said."""

    def __init__(self, board):
        self.board, self.heard, self.moves = board, [], []

    def press(self, key, modifier=Qt.KeyboardModifier.NoModifier):
        QTest.keyClick(self.board, Qt.Key[f"Key_{key}"], modifier)
        return self.heard[-1] if self.heard else ""

    def read(self, arrow):
        return self.press(arrow, Qt.KeyboardModifier.ShiftModifier)

    def choose(self, start):
        assert any(self.read("Right").startswith(start) for _place in self.board.places()), self.heard
        self.press("Return")


@pytest.fixture
def sit(qtbot, monkeypatch):
    def sit(text):
        record = record_of(text)
        view = view_of(record.game)
        board = view.board()
        qtbot.addWidget(board)
        board.resize(600, 600)
        board.show_scene(replace(view.scene(record, viewers=record.people), interactive=True))
        blind = Blind(board)
        board.move_chosen.connect(
            lambda move: blind.moves.append(record.game.format_move(record.state, move))
        )
        monkeypatch.setattr(
            widgets.QAccessible, "updateAccessibility", lambda event: blind.heard.append(event.message())
        )
        return blind

    return sit


@pytest.mark.parametrize(
    ("game", "places", "move", "position"),
    [
        (
            "checkers, players: 2",
            ["d1, Red", "Move to e5, 1 row forward"],
            "d1-e5",
            "Red, 0 in the goal: a1, b1",
        ),
        ("blocks, size: [6, 5, 4]", ["side y cut to 3, leaving 6"], "y3", "The block is 6"),
        ("tree, tree: [[3, 12], [2, 4]]", ["Child 2, leading to 2, 4"], "2", "Child 1, leading to 3, 12."),
        (f"{TRIAD}, rules: [open]", ["Blue's card B", "Centre, empty"], "B5", "Score: Blue 5, Red 5."),
        ("tictactoe", ["Row 2, column 2: empty"], "5", "Row 1: empty. Row 2: empty."),
    ],
    ids=["checkers", "blocks", "tree", "triad", "grid"],
)
def test_a_board_is_read_and_played_by_keys(sit, game, places, move, position):
    blind = sit(f"{{game: {game}}}")
    assert position in blind.press("Question")
    for place in places:
        blind.choose(place)
    assert blind.moves == [move]


def test_reading_follows_the_star_and_says_what_a_marble_can_do(sit):
    blind = sit("{game: checkers, players: 2}")
    blind.board.turn(-blind.board.star.sixths)
    assert [blind.read(arrow) for arrow in ("Right", "Up", "Down", "Right", "Down", "Down")] == [
        *("a1, Red", "a1, Red", "b1, Red", "b2, Red", "c2, Red", "d2, Red")
    ]
    assert blind.press("Return") == "d2, 2 destinations"
    assert blind.read("Down") == "Move to e6, 1 row forward"
    assert (blind.press("Escape"), blind.heard[-2]) == ("d2, Red", "The marble is put back.")
    assert blind.board.places()[-1].name == "q1, Blue, in Red's goal"


def test_a_huge_block_offers_few_cuts_and_the_winning_ones_when_asked(sit):
    blind = sit("{game: blocks, size: [92768, 23714, 81752]}")
    assert len(blind.board.places()) == 36
    blind.board.winning_action.trigger()
    assert sum(place.name.endswith("a winning cut") for place in blind.board.places()) == 3


def test_a_card_that_the_viewer_may_not_see_is_not_read(sit):
    blind = sit(f"{{game: {TRIAD}, rules: [], seats: {{red: easy}}}}")
    position = blind.press("Question")
    assert ("Geezard" in position, "Ifrit" in position, position.count("Unknown card")) == (True, False, 5)


@pytest.mark.skipif(sys.platform != "linux", reason="Orca runs on Linux")
def test_an_old_orca_hears_a_description_that_is_given_back(qtbot, tmp_path, monkeypatch):
    (orca := tmp_path / "orca").write_text("#!/bin/sh\necho 43.1\n")
    orca.chmod(0o700)
    monkeypatch.setenv("PATH", str(tmp_path))
    first, second = QLineEdit(accessibleDescription="Its own"), QLineEdit()
    window = QWidget()
    window.setLayout(widgets.row(first, second))
    qtbot.addWidget(window)
    with qtbot.waitActive(window):
        window.show()
        window.activateWindow()
    voice = widgets._OldOrca()
    voice.say("Red wins")
    qtbot.waitUntil(lambda: first.accessibleDescription() == "Red wins", timeout=PATIENCE)
    voice.say("Red wins")
    assert first.accessibleDescription() == "Red wins "
    second.setFocus()
    qtbot.waitUntil(lambda: first.accessibleDescription() == "Its own", timeout=PATIENCE)
    voice.deleteLater()


def test_a_tooltip_has_no_markup_to_spell_out_and_takes_no_text_for_markup():
    assert widgets.tooltip("Ann & Bob") == "Ann & Bob"
    assert widgets.tooltip("<b>Ann") == "<qt>&lt;b&gt;Ann</qt>"


def has_the_bus():
    tools = all(map(shutil.which, ("xvfb-run", "dbus-run-session", SYSTEM_PYTHON)))
    probe = "import importlib.util as u, sys; sys.exit(not u.find_spec('pyatspi'))"
    return tools and subprocess.run([SYSTEM_PYTHON, "-c", probe], check=False).returncode == 0


def test_a_turn_is_played_and_every_drop_down_is_named_on_the_real_bus(tmp_path, lacking):
    if not has_the_bus():
        lacking("needs Debian's xvfb, xauth, dbus, at-spi2-core and python3-pyatspi")
    (tmp_path / "game.yaml").write_text("{game: checkers, players: 2}")
    private = {
        name: value for name, value in os.environ.items() if not name.startswith(("AT_SPI", "WAYLAND"))
    }
    private |= {
        "QT_QPA_PLATFORM": "xcb",
        "QT_LINUX_ACCESSIBILITY_ALWAYS_ON": "1",
        "XDG_RUNTIME_DIR": str(tmp_path),
        "GSETTINGS_BACKEND": "memory",
        "PYTHONPATH": str(ROOT),
    }
    listener = [SYSTEM_PYTHON, "-I", Path(__file__).with_name("listener.py")]
    window = [sys.executable, "-m", "controller.main", "game.yaml"]
    session = ["xvfb-run", "-a", "dbus-run-session", "--", *listener, *window]
    subprocess.run(session, cwd=tmp_path, env=private, check=True)
    met = json.loads((tmp_path / "met.json").read_text())
    assert len(met["holes"]) == 121
    assert {"d1, Red", "i5, empty", "q1, Blue, in Red's goal"} <= set(met["holes"])
    assert met["heard"][-2:] == ["d1, 2 destinations", "Red: d1 to e5. Your turn, Blue"]
    assert len(met["labels"]) >= 3
    assert all(met["labels"])
    assert met["renamed"] < 20  # New Game is built in silence, or there would be some 200
