"""The common controls. They show text as text, never as markup; `role` picks a style in style.qss."""

import ctypes
import html
import re
import shutil
import sys
import textwrap
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from datetime import datetime
from functools import cache
from typing import Any

from PySide6.QtCore import (
    QDate,
    QEvent,
    QLocale,
    QModelIndex,
    QObject,
    QPersistentModelIndex,
    QPointF,
    QProcess,
    QRectF,
    QSize,
    Qt,
)
from PySide6.QtGui import (
    QAccessible,
    QAccessibleAnnouncementEvent,
    QAction,
    QColor,
    QFont,
    QPainter,
    QPaintEvent,
    QStandardItemModel,
)
from PySide6.QtWidgets import (
    QApplication,
    QBoxLayout,
    QComboBox,
    QFrame,
    QGridLayout,
    QHBoxLayout,
    QLabel,
    QLayout,
    QListView,
    QPushButton,
    QSizePolicy,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QVBoxLayout,
    QWidget,
)
from shiboken6 import isValid

from model.language import LANGUAGES, _, spoken
from view.paint.drawing import smooth_painter
from view.paint.marbles import SeatStyle, icon, paint_marble
from view.paint.theme import look

Part = QWidget | QLayout | None  # None is a stretch
_TOOLTIP_LETTERS = 60
_MOST_IN_TWO_LINES = 600  # letters, on the widest screen
_INSTALL_HANDLER = "_ZN11QAccessible20installUpdateHandlerEPFvP16QAccessibleEventE"
_IGNORE = ctypes.CFUNCTYPE(None, ctypes.c_void_p)(lambda _event: None)
_NOTE = Qt.ItemDataRole.AccessibleDescriptionRole


def set_role(widget: QWidget, role: str) -> None:
    if widget.property("role") != role:
        widget.setProperty("role", role)
        if widget.testAttribute(Qt.WidgetAttribute.WA_WState_Polished):
            widget.style().unpolish(widget)
            widget.style().polish(widget)


def keep_room(widget: QWidget) -> None:
    """Hiding or showing the widget then moves nothing else."""
    policy = widget.sizePolicy()
    policy.setRetainSizeWhenHidden(True)
    widget.setSizePolicy(policy)


def tooltip(text: str) -> str:
    """Tooltips guess at markup, and screen readers spell it out, so settle the guess only where needed."""
    if "<" in text or "&lt;" in text:
        return f"<qt>{html.escape(text)}</qt>"
    return "\n".join(textwrap.fill(line, _TOOLTIP_LETTERS) for line in text.splitlines())


def no_mnemonic(text: str) -> str:
    """The user's text for a button or menu, where an ampersand would mark a shortcut."""
    return text.replace("&", "&&")


def date_text(date: datetime) -> str:
    return QLocale().toString(QDate(date.year, date.month, date.day), _("d MMM yyyy"))


def announce(widget: QWidget, text: str) -> None:
    """Have a screen reader say `text`."""
    QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(widget, text))
    if text and QAccessible.isActive():
        _old_orca().say(text)


@contextmanager
def unannounced() -> Iterator[None]:
    """For building a large form. Qt would report hundreds of changes, and Orca take seconds over them."""
    with ExitStack() as undo:
        if sys.platform == "linux" and QAccessible.isActive():
            with suppress(OSError, AttributeError):  # PySide does not wrap QAccessible::installUpdateHandler
                install = ctypes.CDLL("libQt6Gui.so.6")[_INSTALL_HANDLER]
                install.argtypes, install.restype = [ctypes.c_void_p], ctypes.c_void_p
                undo.callback(install, install(_IGNORE))
        yield


class _OldOrca(QObject):
    """Orca 43, as in Debian 12, ignores announcements, but speaks a new description of the focused widget.

    So that widget lends its description until the keyboard leaves it. A recent Orca would say both.
    """

    def __init__(self) -> None:
        super().__init__(application := QApplication.instance())
        assert isinstance(application, QApplication)
        self._is_installed = False
        self._waiting = ""
        self._lent: tuple[QWidget, str, str] | None = None  # with its own description, and ours
        # Queued, so that Orca has moved on and does not speak the description that returns.
        application.focusChanged.connect(self._give_back, Qt.ConnectionType.QueuedConnection)
        self._asking = QProcess(self)
        self._asking.finished.connect(self._read_version)
        if orca := shutil.which("orca"):
            self._asking.start(orca, ["--version"])

    def say(self, text: str) -> None:
        if not self._is_installed:
            self._waiting = text
        elif widget := QApplication.focusWidget():
            self._give_back()
            shown = widget.accessibleDescription()
            own = self._lent[1] if self._lent and self._lent[2] == shown else shown
            self._lent = widget, own, text + " " * (text == shown)  # only a change is spoken
            widget.setAccessibleDescription(self._lent[2])

    def _read_version(self) -> None:
        version = re.match(rb"\d+(?=\.)", bytes(self._asking.readAllStandardOutput().data()))
        self._is_installed = version is not None and int(version[0]) < 46
        self.say(self._waiting)

    def _give_back(self) -> None:
        if self._lent and self._lent[0] is not QApplication.focusWidget():
            (widget, own, ours), self._lent = self._lent, None
            if isValid(widget) and widget.accessibleDescription() == ours:
                widget.setAccessibleDescription(own)


_old_orca = cache(_OldOrca)


class Label(QLabel):
    """Roles: title, heading, strong, caption, muted, good, bad."""

    def __init__(self, text: str = "", role: str = "", wrap: bool = False) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setText(text)
        self.setWordWrap(wrap)
        set_role(self, role)


class Line(Label):
    """A label of one line that shortens its text rather than widen its parent."""

    def __init__(self, text: str = "", role: str = "") -> None:
        super().__init__(text, role)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def paintEvent(self, event: QPaintEvent) -> None:
        text = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, self.width())
        with QPainter(self) as painter:
            painter.drawText(self.rect(), self.alignment() | Qt.TextFlag.TextSingleLine, text)


class TwoLines(Label):
    """Always two lines high, so that a change of text moves nothing else."""

    def __init__(self, text: str = "", role: str = "") -> None:
        super().__init__(text, role, wrap=True)
        self.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def hasHeightForWidth(self) -> bool:
        return False

    def paintEvent(self, event: QPaintEvent) -> None:
        """What does not fit ends in an ellipsis."""
        text, flags = self.text()[:_MOST_IN_TWO_LINES], self.alignment() | Qt.TextFlag.TextWordWrap
        with QPainter(self) as painter:
            while (
                len(text) > 4 and painter.boundingRect(self.rect(), flags, text).height() > self.height() + 4
            ):
                text = text[:-4].rstrip() + "…"
            painter.drawText(self.rect(), flags, text)

    def sizeHint(self) -> QSize:
        sample = LANGUAGES[spoken()]  # Chinese comes from another font, with taller lines
        return QSize(0, self.fontMetrics().size(0, f"{sample}\n{sample}").height() + 2)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()


class Button(QPushButton):
    """Roles: primary, flat, tab. With `icon_only`, the text becomes the tooltip."""

    def __init__(
        self,
        text: str,
        on_click: Callable[[], object] | None = None,
        role: str = "",
        icon_name: str = "",
        icon_only: bool = False,
    ) -> None:
        super().__init__()
        self._icon_only = icon_only
        self._icon_name = ""
        set_role(self, role)
        self.setAutoDefault(False)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # a click leaves the keyboard with the board
        self.relabel(text, icon_name)
        if on_click:
            self.clicked.connect(lambda: on_click())

    def relabel(self, text: str, icon_name: str = "") -> None:
        self._icon_name = icon_name
        self.setText("" if self._icon_only else no_mnemonic(text))
        self.setAccessibleName(text)
        if self._icon_only:
            self.setToolTip(tooltip(text))
        self._tint_icon()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() in (QEvent.Type.PaletteChange, QEvent.Type.StyleChange, QEvent.Type.EnabledChange):
            self._tint_icon()
        super().changeEvent(event)

    def _tint_icon(self) -> None:
        self.setIconSize(QSize(look.pixels(18), look.pixels(18)))
        if self._icon_name:
            primary = self.property("role") == "primary" and self.isEnabled()
            self.setIcon(icon(self._icon_name, look.theme.on_accent if primary else look.theme.text))


class ActionButton(Button):
    """A button that follows an action: its text, `icon_name` property, and enabled and checked states."""

    def __init__(self, action: QAction, role: str = "", icon_only: bool = False) -> None:
        super().__init__("", None, role, icon_only=icon_only and bool(action.property("icon_name")))
        self._action = action
        self.clicked.connect(action.trigger)
        action.changed.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        action = self._action
        self.relabel(action.iconText(), action.property("icon_name") or "")
        keys = action.shortcut().toString(action.shortcut().SequenceFormat.NativeText)
        self.setToolTip(tooltip(f"{action.toolTip()} ({keys})" if keys else action.toolTip()))
        self.setEnabled(action.isEnabled())
        self.setCheckable(action.isCheckable())
        self.setChecked(action.isChecked())


def make_action(
    parent: QWidget, text: str, keys: Any = None, icon_name: str = "", checkable: bool = False
) -> QAction:
    """An action whose shortcut works while `parent` is on screen. `keys`: a text, a list or a StandardKey."""
    action = QAction(text, parent)
    if isinstance(keys, str):
        action.setShortcut(keys)
    elif keys is not None:
        action.setShortcuts(keys)
    action.setProperty("icon_name", icon_name)
    action.setCheckable(checkable)
    parent.addAction(action)
    return action


class _Heading:
    """The value of a row that cannot be chosen."""


class _Noted(QStyledItemDelegate):
    TEXT_WIDTH = 120

    def initStyleOption(
        self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        super().initStyleOption(option, index)
        if index.flags() & Qt.ItemFlag.ItemIsEnabled:
            option.text = "  " + option.text
        else:
            option.font = QFont(option.font.family(), option.font.pointSize() - 1, QFont.Weight.Bold)

    def paint(
        self, painter: QPainter, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        super().paint(painter, option, index)
        start = max(look.pixels(self.TEXT_WIDTH), option.fontMetrics.horizontalAdvance(index.data()) + 24)
        painter.setPen(QColor(look.theme.muted))
        painter.drawText(
            option.rect.adjusted(start, 0, 0, 0), Qt.AlignmentFlag.AlignVCenter, index.data(_NOTE) or ""
        )


class Choice(QComboBox):
    """A drop-down list of (text, value) pairs. The values are any Python objects."""

    def __init__(self, name: str, options: Iterable[tuple[str, Any]] = ()) -> None:
        super().__init__()
        self._values: list[Any] = []
        # On Linux and macOS, Qt gives the chosen text as a drop-down's name, and readers look for its label.
        self._label = Label()
        self._label.setParent(self)
        self._label.setBuddy(self)
        self._label.hide()
        self.setParent(None)  # PySide takes a label for its buddy's parent, and would circle for ever
        self.setView(QListView())
        self.setAccessibleName(name)
        self.setMaxVisibleItems(24)
        self.offer(options)

    def setAccessibleName(self, name: str) -> None:
        super().setAccessibleName(name)
        self._label.setText(no_mnemonic(name))

    def add(self, text: str, value: Any, note: str = "") -> None:
        """The `note` stands beside the text in the open list."""
        self._values.append(value)
        self.addItem(text)
        if note:
            self.setItemData(self.count() - 1, note, _NOTE)

    def add_heading(self, text: str) -> None:
        self.add(text, _Heading)
        model = self.model()
        assert isinstance(model, QStandardItemModel)
        model.item(self.count() - 1).setEnabled(False)

    def showPopup(self) -> None:
        self.view().setAccessibleName(self.accessibleName())
        if notes := [note for row in range(self.count()) if (note := self.itemData(row, _NOTE))]:
            widest = max(map(self.fontMetrics().horizontalAdvance, notes))
            self.view().setItemDelegate(_Noted(self.view()))
            self.view().setMinimumWidth(look.pixels(_Noted.TEXT_WIDTH + 30) + widest)
        super().showPopup()

    def offer(self, options: Iterable[tuple[str, Any]]) -> None:
        """Replace all the options."""
        self.clear()
        self._values = []
        for text, value in options:
            self.add(text, value)

    def choose(self, value: Any, text: str) -> None:
        """Add it first, if it is not on offer."""
        if not self.offers(value):
            self.add(text, value)
        self.value = value

    def offers(self, value: Any) -> bool:
        return value in self._values

    @property
    def value(self) -> Any:
        return self._values[self.currentIndex()]

    @value.setter
    def value(self, value: Any) -> None:
        self.setCurrentIndex(self._values.index(value))


class SeatMarble(QWidget):
    lines_high = 1.35

    def __init__(self, style: SeatStyle | None = None) -> None:
        super().__init__()
        self.seat_style = style
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)

    def show_seat(self, style: SeatStyle | None) -> None:
        self.setVisible(style is not None)
        if style != self.seat_style:
            self.seat_style = style
            self.update()

    def sizeHint(self) -> QSize:
        side = round(self.fontMetrics().height() * self.lines_high)
        return QSize(side, side)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.seat_style:
            with smooth_painter(self) as painter:
                painter.translate(QRectF(self.rect()).center())
                self._paint(painter, min(self.width(), self.height()) / 2, self.seat_style)

    def _paint(self, painter: QPainter, radius: float, style: SeatStyle) -> None:
        paint_marble(painter, QPointF(), 0.94 * radius, style)


class Card(QFrame):
    """A panel with an optional caption. Add its content to `body`."""

    def __init__(self, caption: str = "", *parts: Part) -> None:
        super().__init__()
        set_role(self, "card")
        self.setAccessibleName(caption)
        self.body = column(*([Label(caption, "caption")] if caption else []), *parts, margin=12, spacing=6)
        self.setLayout(self.body)


class Fold(Button):
    """A caption that shows or hides `content`, as a checkable action says. `content` needs a parent first."""

    def __init__(self, action: QAction, content: QWidget, text: str) -> None:
        super().__init__(text, action.trigger, "fold")
        self._action, self._content = action, content
        action.toggled.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        self._content.setVisible(self._action.isChecked())
        self.relabel(self.accessibleName(), "down" if self._action.isChecked() else "next")
        self.setAccessibleDescription(_("unfolded") if self._action.isChecked() else _("folded"))


def row(*parts: Part, spacing: int = 8, margin: int = 0) -> QBoxLayout:
    return _filled(QHBoxLayout(), parts, spacing, margin)


def column(*parts: Part, spacing: int = 8, margin: int = 0) -> QBoxLayout:
    return _filled(QVBoxLayout(), parts, spacing, margin)


def grid(across: int = 8, down: int = 8) -> QGridLayout:
    layout = QGridLayout()
    layout.setHorizontalSpacing(across)
    layout.setVerticalSpacing(down)
    return layout


def clear_layout(layout: QLayout) -> None:
    while item := layout.takeAt(0):
        if widget := item.widget():
            widget.setEnabled(False)  # or a click that began on it could still end there
            widget.hide()
            widget.deleteLater()
        elif inner := item.layout():
            clear_layout(inner)


def _filled(layout: QBoxLayout, parts: Iterable[Part], spacing: int, margin: int) -> QBoxLayout:
    layout.setSpacing(spacing)
    layout.setContentsMargins(margin, margin, margin, margin)
    for part in parts:
        if part is None:
            layout.addStretch(1)
        elif isinstance(part, QWidget):
            layout.addWidget(part)
        else:
            layout.addLayout(part)
    return layout
