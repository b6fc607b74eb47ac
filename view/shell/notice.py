"""A message laid over the foot of the window, which never takes the keyboard or blocks play."""

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtWidgets import QFrame, QWidget

from model.language import _
from view.controls.widgets import Button, Label, announce, row, set_role

_MILLISECONDS = 4000
_MOST_AT_ONCE = 3
_WIDEST = 38  # in heights of its text


class Notice(QFrame):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self._host = parent
        self.label = Label(wrap=True)
        self.label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.dismiss = Button(_("Dismiss"), self.hide, "flat", "close", icon_only=True)
        layout = row(self.label, self.dismiss)
        layout.setContentsMargins(16, 8, 8, 8)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self._timer = QTimer(self, singleShot=True, interval=_MILLISECONDS)
        self._timer.timeout.connect(self._has_been_read)
        self._is_error = False
        parent.installEventFilter(self)
        self.hide()

    def show_message(self, text: str, error: bool) -> None:
        if error and self._is_error and self._timer.isActive() and not self.isHidden():
            # There has been no time to read the last one.
            text = "\n".join(list(dict.fromkeys([*self.label.text().split("\n"), text]))[-_MOST_AT_ONCE:])
        self.label.setText(text)
        set_role(self, "error" if error else "notice")
        self._is_error = error
        self._timer.start()
        self._place()
        self.show()
        self.raise_()
        announce(self, text)

    def retire(self) -> None:
        """The user has gone on with their game. Hide, if there has been time to read."""
        if not self._timer.isActive():
            self.hide()

    def _has_been_read(self) -> None:
        if not self._is_error:
            self.hide()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._place()
        return False

    def _place(self) -> None:
        self.ensurePolished()
        natural = self.label.fontMetrics().horizontalAdvance(self.label.text()) + 90
        width = min(natural, _WIDEST * self.label.fontMetrics().height(), self._host.width() - 40)
        height = max(self.heightForWidth(width), self.minimumSizeHint().height())
        self.setGeometry((self._host.width() - width) // 2, self._host.height() - height - 20, width, height)
