"""Using the window as a person does, for the tests that open it."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox, QDialog, QFileDialog, QLineEdit

from model.checkers.board import HOLE_NAMED
from model.files.document import parse_document
from model.files.saved_game import read_record

PATIENCE = 60_000  # milliseconds; only a fault waits this long
LEFT = Qt.MouseButton.LeftButton


def record_of(text):
    return read_record(parse_document(text))


def moves_of(app):
    return [node.text for node in app.record.current.path()]


def click(widget, name=None):
    """Click a widget, or its visible button of that name."""
    if name:
        [widget] = [
            b for b in widget.findChildren(QAbstractButton) if b.isVisible() and b.accessibleName() == name
        ]
    assert widget.isEnabled()
    QTest.mouseClick(widget, LEFT)


def pick_from_menu(app, title):
    [action] = [action for action in app.window.actions() if action.text() == title]
    action.trigger()


def spot(board, hole):
    return board.star.pixel(HOLE_NAMED.get(hole, hole)).toPoint()


def click_holes(app, *holes):
    for hole in holes:
        QTest.mouseClick(app.presenter.board, LEFT, pos=spot(app.presenter.board, hole))


def move_by_clicks(app, start, end):
    """A hop that could go on takes one more click."""
    click_holes(app, start, end)
    if app.presenter.board.chain:
        click_holes(app, end)


def press(app, keys):
    app.window.activateWindow()
    assert QTest.qWaitForWindowActive(app.window)
    QTest.keySequence(app.window.focusWidget() or app.window, keys)


def choose(choice, text):
    """Pick from a drop-down list with the arrow keys."""
    target = choice.findText(text)
    assert target >= 0
    while choice.currentIndex() != target:
        QTest.keyClick(choice, Qt.Key.Key_Down if choice.currentIndex() < target else Qt.Key.Key_Up)


def adjust(editor, *texts):
    """Pick these in a computer's options."""
    click(editor.more)
    for text in texts:
        [choice] = [one for one in editor.options.findChildren(QComboBox) if one.findText(text) >= 0]
        choose(choice, text)
    editor.options.close()


def open_dialog(kind=QDialog):
    [dialog] = [w for w in QApplication.topLevelWidgets() if isinstance(w, kind) and w.isVisible()]
    return dialog


def answer_file_dialog(path):
    field = open_dialog(QFileDialog).findChild(QLineEdit, "fileNameEdit")
    field.setText(str(path))  # typed keys would go to the completer's popup
    QTest.keyClick(field, Qt.Key.Key_Return)


def notice(app):
    return app.window.notice.label.text() if app.window.notice.isVisible() else ""
