"""The moves of the main line, each followed by the variations that could have replaced it."""

from collections.abc import Iterator, Mapping

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QSizePolicy

from model.language import _, ngettext
from model.record import AnyNode, AnyRecord
from view.paint.marbles import SeatStyle, marble_icon

Entry = tuple[AnyNode, int]  # a node, and its number on the main line; 0 for a variation
_LEAST_ROWS, _MOST_ROWS = 2, 6


class MoveList(QListWidget):
    node_chosen = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._entries: list[Entry] = []
        self._styles: Mapping[str, SeatStyle] = {}
        self.setAccessibleName(_("Moves"))
        self.setUniformItemSizes(True)
        self.setTextElideMode(Qt.TextElideMode.ElideMiddle)  # a long name gives way to the move
        self.setIconSize(QSize(16, 16))
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.itemClicked.connect(self._choose_current)

    def sizeHint(self) -> QSize:
        return QSize(200, _MOST_ROWS * (self.fontMetrics().height() + 6))

    def minimumSizeHint(self) -> QSize:
        return QSize(100, _LEAST_ROWS * (self.fontMetrics().height() + 6))

    def show_record(self, record: AnyRecord, styles: Mapping[str, SeatStyle]) -> None:
        """Only the rows that changed are made again, so a long game costs no frames."""
        entries = list(_entries(record))
        pairs = enumerate(zip(self._entries, entries, strict=False))
        kept = next((i for i, (old, new) in pairs if old != new), min(len(entries), len(self._entries)))
        kept = kept if styles == self._styles else 0
        self._entries, self._styles = entries, styles
        self.model().removeRows(kept, self.count() - kept)
        for entry in entries[kept:]:
            self.addItem(self._item(*entry))
        last = record.last_move
        self.setCurrentRow(next(i for i, (node, _number) in enumerate(entries) if node is last))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.scrollTo(self.currentIndex())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space):
            self._choose_current()
        else:
            super().keyPressEvent(event)

    def _choose_current(self) -> None:
        if self.currentRow() >= 0:
            self.node_chosen.emit(self._entries[self.currentRow()][0])

    def _item(self, node: AnyNode, number: int) -> QListWidgetItem:
        if not node.mover:
            return QListWidgetItem(_("Start"))
        style = self._styles[node.mover]
        if number:
            text = f"{number}.  {style.title}  {node.text}"
        else:
            length = sum(1 for step in node.onward() if step.mover)
            words = ngettext("or {move}", "or {move} ({length} moves)", length)
            text = "      " + words.format(move=node.text, length=length)
        item = QListWidgetItem(marble_icon(style.colour_name), text)
        if not number:
            font = item.font()
            font.setItalic(True)
            item.setFont(font)
        return item


def _entries(record: AnyRecord) -> Iterator[Entry]:
    yield record.root, 0
    number = 0
    for node in record.main_line():
        if node.mover:
            number += 1
            yield node, number
        for other in node.parent.children[1:] if node.parent else ():
            if first_move := next((step for step in other.onward() if step.mover), None):
                yield first_move, 0
