"""How to play, and the list of keys."""

import re
from collections.abc import Iterable
from typing import Any

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QMenu, QTreeWidget, QTreeWidgetItem, QWidget

from model.language import _
from view.board import Picture
from view.controls.widgets import Button, Label, column, row
from view.game_view import GameView
from view.paint.theme import look


class HowToPlay(QWidget):
    def __init__(self, view: GameView[Any, Any]) -> None:
        super().__init__()
        self._view, self._pages, self._index = view, view.help_pages(), 0
        self._picture = Picture()
        self._picture.setMinimumSize(400, 400)
        self.title, self._text, self._count = (
            Label(role="heading", wrap=True),
            Label(wrap=True),
            Label(role="muted"),
        )
        self._text.setFixedWidth(300)
        self.back = Button(_("Back"), lambda: self._turn(-1), icon_name="previous")
        self.onward = Button(_("Next"), lambda: self._turn(1), icon_name="next")
        words = column(
            None, self.title, self._text, None, row(self.back, None, self._count, None, self.onward)
        )
        self.setLayout(row(self._picture, words, spacing=22))
        self._turn(0)

    def _turn(self, by: int) -> None:
        self._index += by
        page = self._pages[self._index]
        self._picture.show_scene(self._view, page.scene, page.advice)
        self.title.setText(page.title)
        self._text.setText(page.text)
        self._count.setText(_("{page} of {pages}").format(page=self._index + 1, pages=len(self._pages)))
        self.back.setEnabled(self._index > 0)
        self.onward.setEnabled(self._index < len(self._pages) - 1)


class ShortcutList(QTreeWidget):
    """Read from the menus, so that it cannot fall out of date."""

    def __init__(self, menus: Iterable[QMenu]) -> None:
        super().__init__()
        self.setAccessibleName(_("Keyboard shortcuts"))
        self.setHeaderLabels([_("Command"), _("Keys")])
        self.setMinimumSize(look.pixels(560), 420)
        self.setRootIsDecorated(False)
        board = (
            (_("Choose a piece or a place"), _("Arrow keys")),
            (_("Pick it up or put it down"), _("Enter or Space")),
            (_("Stop after a hop that could go on"), _("Enter again")),
            (_("Put it back"), _("Esc")),
        )
        self._add_group(_("On the board"), board)
        for menu in menus:
            native = QKeySequence.SequenceFormat.NativeText
            keyed = [action for action in menu.actions() if not action.shortcut().isEmpty()]
            self._add_group(
                _plain(menu.title()),
                [(_plain(a.text()), a.shortcut().toString(native)) for a in keyed],
            )
        self.expandAll()
        self.setColumnWidth(0, max(self.sizeHintForColumn(0) + 20, 300))

    def _add_group(self, title: str, entries: Iterable[tuple[str, str]]) -> None:
        group = QTreeWidgetItem(self, [title])
        font = group.font(0)
        font.setBold(True)
        group.setFont(0, font)
        for entry in entries:
            QTreeWidgetItem(group, list(entry))


def _plain(text: str) -> str:
    """Without its menu's letter, which Chinese gives in brackets."""
    return re.sub(r"\(&.\)|&", "", text)
