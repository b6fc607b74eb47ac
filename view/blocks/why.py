"""The working behind a block's value: its Grundy values, added in binary without carrying."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QBoxLayout, QGridLayout

from model.blocks.grundy import explanation, grundy, nim_sum
from model.blocks.state import AXES, Size
from model.language import _
from view.controls.widgets import Card, Label, column, row, set_role

_MOST_BITS_BESIDE = 12  # past this, the words go under the table


class WhyCard(Card):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(_("Why the block is won or lost"))
        grid = QGridLayout()
        grid.setHorizontalSpacing(16)
        grid.setVerticalSpacing(0)
        grid.setContentsMargins(0, 0, 12, 0)
        titles = (_("Side"), _("Grundy value"), _("In binary"))
        self._cells = [[Label(role="heading" if line == 3 else "") for _title in titles] for line in range(4)]
        for line, labels in enumerate([[Label(title, "caption") for title in titles], *self._cells]):
            for place, label in enumerate(labels):
                grid.addWidget(label, line, place, Qt.AlignmentFlag.AlignRight)
        for *_numbers, bits in self._cells:
            set_role(bits, "")
            bits.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        self.verdict = Label(wrap=True)
        rule = Label(_("g(1) = 0,  g(2k) = k,  g(2k + 1) = g(k)"), "muted", wrap=True)
        self._halves = row(grid, column(None, self.verdict, rule, None, spacing=2), spacing=12)
        self._halves.setStretch(1, 1)
        self.body.addLayout(self._halves)

    def show_size(self, size: Size) -> None:
        names = [*(f"{axis} = {side:,}" for axis, side in zip(AXES, size, strict=True)), _("xor")]
        values = [*map(grundy, size), nim_sum(size)]
        width = max(values).bit_length()
        direction = QBoxLayout.Direction
        self._halves.setDirection(
            direction.TopToBottom if width > _MOST_BITS_BESIDE else direction.LeftToRight
        )
        for labels, name, value in zip(self._cells, names, values, strict=True):
            for label, text in zip(labels, (name, f"{value:,}", f"{value:0{width}b}"), strict=True):
                label.setText(text)
        self.verdict.setText(explanation(size))
