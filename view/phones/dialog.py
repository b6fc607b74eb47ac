"""Invite Phones: the QR code, who has joined, and what the guests are allowed."""

from collections.abc import Callable, Sequence
from io import BytesIO
from typing import NamedTuple

import segno
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QPixmap
from PySide6.QtWidgets import QBoxLayout, QCheckBox, QGridLayout, QMenu, QWidget

from model.language import _
from view.controls.dialogs import FormDialog
from view.controls.widgets import (
    Button,
    Card,
    Choice,
    Label,
    Line,
    SeatMarble,
    clear_layout,
    column,
    grid,
    row,
)
from view.paint.marbles import SeatStyle
from view.paint.theme import look

_CODE_PIXELS = 296
_CHECKS = {
    _("Wi-Fi"): _("Put the phone on this computer's Wi-Fi, not on mobile data or a guest network."),
    _("Firewall"): _(
        "Let Plyground (it may be listed as Python) through this computer's firewall, at port {port}. "
        "On Windows, set the network to Private."
    ),
    _("VPN"): _("Turn it off, here and on the phone. If there is a list of networks above, try another."),
    _("Hotel or campus"): _("Their Wi-Fi keeps devices apart. Put everyone on one phone's hotspot."),
}


class GuestRow(NamedTuple):
    title: str
    style: SeatStyle | None  # None for a guest with no seat in this game
    status: str
    role: str  # of the status's label
    actions: tuple[tuple[str, Callable[[], object]], ...]


class QrCode(Label):
    """Black on white in either theme, with whole pixels to a module, since cameras read that best."""

    def __init__(self) -> None:
        super().__init__(role="code")
        self.link = ""
        side = min(look.pixels(_CODE_PIXELS), self.screen().availableSize().height() // 2)
        self.setFixedSize(side, side)
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setAccessibleName(_("QR code of the invitation"))

    def show_link(self, link: str) -> None:
        if link != self.link:
            self.link, code, png, picture = link, segno.make_qr(link), BytesIO(), QPixmap()
            code.save(png, "png", scale=self.width() // code.symbol_size()[0], border=0)
            picture.loadFromData(png.getvalue())
            self.setPixmap(picture if link else QPixmap())


class InviteDialog(FormDialog):
    """It is not modal, and closing it leaves the phones at the table."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, _("Invite phones"), QWidget(), _("Done"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose, False)
        self.code = QrCode()
        self.network = Choice(_("Network"))
        self.hints = QCheckBox(_("Phones may ask for hints"))
        self.undo = QCheckBox(_("Phones may take a move back"))
        self._advice = {text: Label(wrap=True) for text in _CHECKS.values()}
        words = _("A hand leaves this screen when a phone takes its seat. If it was seen, deal a new game.")
        self.hands = Label(words, "muted", wrap=True)
        self.stop = Button(_("Stop and Revoke Links"))
        self.checks = Card(_("If phones cannot connect"), self._listed_checks())
        self._ask_help = Button(_("Cannot Connect?"), lambda: self.checks.setVisible(self.checks.isHidden()))
        self._copy = Button(_("Copy Link"), lambda: QGuiApplication.clipboard().setText(self.code.link))
        self._guests = Card()
        self._rows: list[tuple[object, ...]] = []
        self.body.setLayout(self._arranged())
        self.checks.hide()
        self.buttons.insertWidget(0, self.stop)
        self.rows.setSizeConstraint(QBoxLayout.SizeConstraint.SetFixedSize)
        self.setTabOrder(self.stop, self.confirm)

    def show_link(self, link: str, port: int) -> None:
        self.code.show_link(link)
        self._copy.setEnabled(bool(link))
        for text, label in self._advice.items():
            label.setText(text.format(port=port))

    def show_guests(self, rows: Sequence[GuestRow], key: object) -> None:
        """They are left alone, with any open menu, unless their words or `key` have changed."""
        words = [(key, *guest[:-1], *(text for text, _act in guest.actions)) for guest in rows]
        if words != self._rows:
            self._rows = words
            clear_layout(self._guests.body)
            for guest in rows:
                self._guests.body.addWidget(guest_row := _guest_row(guest))
                guest_row.show()  # now, or the list would be empty until Qt's next turn

    def _listed_checks(self) -> QGridLayout:
        layout = grid(across=14, down=5)
        for number, (topic, text) in enumerate(_CHECKS.items()):
            layout.addWidget(Label(topic, "strong"), number, 0, Qt.AlignmentFlag.AlignTop)
            layout.addWidget(self._advice[text], number, 1)
        layout.setColumnStretch(1, 1)
        return layout

    def _arranged(self) -> QBoxLayout:
        advice = _("Scan the code with a phone on the same Wi-Fi, type a name, and take a seat.")
        self._guests.setFixedWidth(look.pixels(380))
        left = column(self.code, row(self._copy, self._ask_help), self.network, None)
        right = column(self._guests, self.hints, self.undo, self.hands, None)
        return column(Label(advice, "muted"), row(left, right, spacing=18), self.checks, spacing=12)


def _guest_row(guest: GuestRow) -> QWidget:
    marble = SeatMarble(guest.style)
    marble.lines_high = 1.8
    change = Button(_("Change"))
    change.setAccessibleName(_("Change {name}").format(name=guest.title))
    menu = QMenu(change)
    for text, act in guest.actions:
        menu.addAction(text).triggered.connect(lambda *_checked, act=act: act())
    change.clicked.connect(lambda: menu.popup(change.mapToGlobal(change.rect().bottomLeft())))
    name = Line(guest.title, "strong")
    layout = row(marble, column(name, Line(guest.status, guest.role), spacing=0), change, spacing=10)
    layout.setStretch(1, 1)
    widget = QWidget()
    widget.setLayout(layout)
    return widget
