"""Invite Phones: the QR code, who has joined, and what the guests are allowed."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import segno
from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QGuiApplication, QPainter, QPaintEvent
from PySide6.QtWidgets import QBoxLayout, QCheckBox, QDialog, QMenu, QWidget

from model.language import _
from view.controls.widgets import Button, Card, Choice, Label, Line, clear_layout, column, row
from view.paint.marbles import marble_icon

_CODE_PIXELS = 296
_QUIET_ZONE = 4  # modules, as the standard asks


class GuestRow(NamedTuple):
    title: str
    colour_name: str  # empty for a guest with no seat in this game
    status: str
    role: str  # of the status's label
    actions: tuple[tuple[str, Callable[[], object]], ...]


class QrCode(QWidget):
    """Black on white in either theme, with whole pixels to a module, since cameras read that best."""

    def __init__(self) -> None:
        super().__init__()
        self.text = ""
        self._modules: Sequence[Sequence[int]] = ()
        self.setFixedSize(_CODE_PIXELS, _CODE_PIXELS)
        self.setAccessibleName(_("QR code of the invitation"))

    def show_text(self, text: str) -> None:
        if text != self.text:
            self.text, self._modules = text, segno.make_qr(text).matrix if text else ()
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        count = len(self._modules)
        size = _CODE_PIXELS // (count + 2 * _QUIET_ZONE)
        margin = (_CODE_PIXELS - size * count) // 2
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(Qt.GlobalColor.white)
            painter.drawRoundedRect(self.rect(), 12, 12)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
            for y, modules in enumerate(self._modules):
                for x in (x for x, is_dark in enumerate(modules) if is_dark):
                    painter.fillRect(
                        QRect(margin + x * size, margin + y * size, size, size), Qt.GlobalColor.black
                    )


class InviteDialog(QDialog):
    """It is not modal, and closing it leaves the phones at the table."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Invite Phones"))
        self.code = QrCode()
        self.network = Choice(_("Network"))
        self.hints = QCheckBox(_("Phones may ask for hints"))
        self.undo = QCheckBox(_("Phones may take a move back"))
        self.checks = Label(wrap=True)
        self.problem = Label(role="bad", wrap=True)
        self.stop = Button(_("Stop and Revoke Links"))
        self._help = Card(_("If phones cannot connect"), self.checks)
        self._ask_help = Button(_("Cannot Connect?"), lambda: self.show_checks(self._help.isHidden()), "flat")
        self._copy = Button(
            _("Copy Link"), lambda: QGuiApplication.clipboard().setText(self.code.text), "flat"
        )
        self._guests = Card()
        self._rows: list[tuple[object, ...]] = []
        layout = self._arranged()
        layout.setSizeConstraint(QBoxLayout.SizeConstraint.SetFixedSize)
        self.setLayout(layout)
        self.show_checks(False)

    def show_link(self, link: str) -> None:
        self.code.show_text(link)
        self._copy.setEnabled(bool(link))

    def show_checks(self, wanted: bool = True) -> None:
        self._help.setVisible(wanted)

    def show_problem(self, text: str) -> None:
        self.problem.setText(text)
        self.problem.setVisible(bool(text))

    def show_guests(self, rows: Sequence[GuestRow], key: object) -> None:
        """They are left alone, with any open menu, unless their words or `key` have changed."""
        words = [(key, *guest[:-1], *(text for text, _act in guest.actions)) for guest in rows]
        if words != self._rows:
            self._rows = words
            clear_layout(self._guests.body)
            for guest in rows:
                self._guests.body.addWidget(_guest_row(guest))

    def _arranged(self) -> QBoxLayout:
        advice = _("Scan the code with a phone on the same Wi-Fi, type a name, and take a seat.")
        done = Button(_("Done"), self.accept, "primary")
        done.setDefault(True)
        self._guests.setFixedWidth(380)
        left = column(self.code, row(self._copy, None, self._ask_help), self.network, None, spacing=4)
        right = column(self._guests, self.hints, self.undo, None)
        heading = column(Label(_("Invite phones"), "title"), Label(advice, "muted"), spacing=2)
        body = row(left, right, spacing=18)
        return column(
            heading, self.problem, body, self._help, row(self.stop, None, done), margin=20, spacing=12
        )


def _guest_row(guest: GuestRow) -> QWidget:
    marble = Label()
    marble.setFixedSize(28, 28)
    if guest.colour_name:
        marble.setPixmap(marble_icon(guest.colour_name).pixmap(28, 28))
    change = Button(_("Change"))
    change.setAccessibleName(_("Change {name}").format(name=guest.title))
    menu = QMenu(change)
    for text, act in guest.actions:
        menu.addAction(text).triggered.connect(lambda *_checked, act=act: act())
    change.clicked.connect(lambda: menu.popup(change.mapToGlobal(change.rect().bottomLeft())))
    name = Line(guest.title)
    font = name.font()
    font.setBold(True)
    name.setFont(font)
    layout = row(marble, column(name, Line(guest.status, guest.role), spacing=0), change, spacing=10)
    layout.setStretch(1, 1)
    widget = QWidget()
    widget.setLayout(layout)
    return widget
