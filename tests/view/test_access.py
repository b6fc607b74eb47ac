"""Every screen can be translated, read aloud, and used on a small display."""

import ast
import re
from pathlib import Path

import pytest
from PySide6.QtGui import QFont
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSlider,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QDialog,
    QHeaderView,
    QLineEdit,
    QPlainTextEdit,
    QScrollBar,
    QWidget,
)

from model.games import GAME_NAMES
from tests.driving import PATIENCE, click_holes, record_of
from view.controls import widgets
from view.shell.main_window import PLAY

ROOT = Path(__file__).parents[2]
CONTROLS = (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSlider,
    QAbstractSpinBox,
    QComboBox,
    QLineEdit,
    QPlainTextEdit,
)
SHOWS_TEXT = re.compile(
    r"Label|Line|Button|Card|Choice|Q\w+Box|\w*Error|error|notify|announce|make_action|set\w*(Text|Tip|Title|bleName)"
)


def unnamed_controls(window):
    def is_part_of_another(control):
        return isinstance(control, QScrollBar | QHeaderView) or isinstance(control.parent(), CONTROLS)

    controls = [w for w in window.findChildren(QWidget) if isinstance(w, CONTROLS) and w.isVisible()]
    return [
        control
        for control in controls
        if not (
            is_part_of_another(control)
            or control.accessibleName()
            or (isinstance(control, QAbstractButton) and control.text())
        )
    ]


@pytest.fixture(params=["DejaVu Sans", "Noto Sans"], ids=["wide font", "tall font"])
def font(request, qapp):
    """Where a family is not installed, the system's own stands in."""
    usual = qapp.font()
    qapp.setFont(QFont(request.param, usual.pointSize()))
    yield
    qapp.setFont(usual)


@pytest.mark.parametrize("game", GAME_NAMES)
def test_every_screen_names_its_controls_and_fits_1024_by_640(qtbot, font, open_app, game):
    app = open_app()
    app.show_game(game)
    qtbot.waitUntil(lambda: app.record.game.name == game, timeout=PATIENCE)
    openers = [app.dialogs.new_game, app.dialogs.how_to_play]
    for name, opener in [*((name, None) for name in (PLAY, *app.tools)), *((o.__name__, o) for o in openers)]:
        opener() if opener else app.show_tool(name)
        QApplication.processEvents()
        for window in [w for w in QApplication.topLevelWidgets() if w.isVisible()]:
            assert unnamed_controls(window) == [], name
            least = window.minimumSizeHint()
            assert (least.width() <= 1024, least.height() <= 640) == (True, True), (name, least)
            if isinstance(window, QDialog):
                window.reject()


def test_moves_are_announced(open_app, monkeypatch):
    app = open_app(record_of("{game: checkers, players: 2}"))
    heard = []
    monkeypatch.setattr(
        widgets.QAccessible, "updateAccessibility", lambda event: heard.append(event.message())
    )
    click_holes(app, "d1", "e5")
    assert heard[-1] == "Red: d1 to e5. Your turn, Blue"
    app.window.play.undo.trigger()
    assert heard[-1] == "Looking back at the start"


def test_no_words_reach_the_user_untranslated():
    bare = []
    for path in (
        path for layer in ("ai", "controller", "model", "view") for path in (ROOT / layer).rglob("*.py")
    ):
        for call in (
            node for node in ast.walk(ast.parse(path.read_text("utf-8"))) if isinstance(node, ast.Call)
        ):
            name = getattr(call.func, "id", None) or getattr(call.func, "attr", "")
            first = call.args[0] if call.args else None
            parts = first.values if isinstance(first, ast.JoinedStr) else [first]
            text = "".join(str(part.value) for part in parts if isinstance(part, ast.Constant)).replace(
                "Plyground", ""
            )
            internal = name in ("ValueError", "RuntimeError", "TypeError") or "_log" in ast.unparse(call.func)
            if SHOWS_TEXT.fullmatch(name) and not internal and re.search(r"[A-Za-z]{3}", text):
                bare.append(f"{path.relative_to(ROOT)}:{call.lineno}")
    assert bare == []
