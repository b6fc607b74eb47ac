"""A move repaints only part of the board, and must leave no stale pixel."""

from dataclasses import replace
from random import Random

import numpy as np
import pytest
from PySide6.QtCore import QEvent, QObject, QPoint, QRectF
from PySide6.QtGui import QColor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from ai.players import analyse
from model.analysis import Limits
from model.checkers import GAME
from tests.driving import click_holes, record_of, spot
from view.checkers.canvas import Canvas
from view.scene import Advice

ROUNDING = 2  # of 255


class Repaints(QObject):
    def __init__(self, widget):
        super().__init__(widget)
        self.shares = []
        widget.installEventFilter(self)

    def eventFilter(self, widget, event):  # noqa: N802
        if event.type() == QEvent.Type.Paint:
            area = sum(part.width() * part.height() for part in event.region())
            self.shares.append(area / (widget.width() * widget.height()))
        return False


def on_screen(board):
    window = board.window()
    shown = window.screen().grabWindow(window.winId()).toImage()
    image = shown.copy(board.rect().translated(board.mapTo(window, QPoint())))
    return np.frombuffer(image.constBits(), np.uint8).astype(int)


def is_up_to_date(board):
    """Whether painting everything again changes nothing but rounding.

    Qt blends a span with the processor's vector instructions and its last pixels without, so the edge of a
    clip may round the other way.
    """
    QApplication.sendPostedEvents()
    shown = on_screen(board)
    board.repaint()
    return np.abs(shown - on_screen(board)).max() <= ROUNDING


def test_one_faintly_stale_pixel_is_noticed(open_app, monkeypatch):
    board = open_app().presenter.board
    assert is_up_to_date(board)
    draw_goal = Canvas.draw_goal

    def with_a_speck(canvas, painter, star, scene):
        draw_goal(canvas, painter, star, scene)
        painter.fillRect(painter.transform().inverted()[0].mapRect(QRectF(2, 2, 1, 1)), QColor(255, 0, 0, 12))

    monkeypatch.setattr(Canvas, "draw_goal", with_a_speck)
    assert not is_up_to_date(board)


@pytest.mark.parametrize(
    "table", ["players: 6", "players: 1", "players: 2, rules: {marbles: 15, hops: long}"]
)
def test_a_move_repaints_a_part_and_leaves_nothing_stale(open_app, table):
    app, rng = open_app(record_of(f"{{game: checkers, {table}}}"), speed="slow"), Random(1)
    app.window.resize(780, 640)
    board = app.presenter.board
    repaints, shares = Repaints(board), []
    for number in range(24):
        state = app.record.state
        start, end = max(GAME.moves(state), key=lambda move: GAME.gain(state, move) + rng.uniform(0, 3))
        if by_hand := number % 2:
            click_holes(app, start)
            QTest.mouseMove(board, spot(board, end))
        QApplication.processEvents()
        repaints.shares.clear()
        if by_hand:
            click_holes(app, end)
            if board.chain:  # a hop that could go on
                QApplication.processEvents()
                repaints.shares.clear()
                click_holes(app, end)
        else:  # as a computer's move arrives
            app.turns.play((start, end))
        assert is_up_to_date(board)
        if not board.motion.running:
            continue
        shares.append(repaints.shares[0])
        board.motion.progress = 0.6
        board.motion.advanced.emit()
        assert is_up_to_date(board)
        board.motion.stop()
        board.repaint()
    assert len(shares) > 16
    assert sum(shares) / len(shares) < 0.5


@pytest.mark.parametrize("rules", ["{}", "{hops: long}"])
def test_advice_repaints_a_part_and_leaves_nothing_stale(open_app, rules):
    app = open_app(record_of(f"{{game: checkers, players: 6, rules: {rules}}}"))
    board = app.presenter.board
    repaints = Repaints(board)
    for _move in range(12):
        analysis = analyse(GAME, app.record.state, "hard", Limits(seed=1))
        for advice in (Advice(analysis), Advice(analysis, is_hint=False), None):
            QApplication.processEvents()
            repaints.shares.clear()
            board.show_advice(advice)
            assert is_up_to_date(board)
            assert repaints.shares[0] < 1
        for shown in (analysis, replace(analysis, weighed=analysis.weighed[::-1], feared=None), None):
            board.show_thinking(shown)
            assert is_up_to_date(board)
        app.turns.play(GAME.parse_move(app.record.state, analysis.move))
