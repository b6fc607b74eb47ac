"""A search's figures as they change."""

from PySide6.QtGui import QAction

from model.analysis import Analysis
from model.language import _
from model.wording import short_count, signed
from view.controls.widgets import ActionButton, Card, Label, Line, grid, row, tooltip

_NOTHING = "–"


class ThinkingPanel(Card):
    def __init__(self, move_now: QAction, show_line: QAction) -> None:
        self.caption = Line(role="caption")
        self.plies, self.speed, self.value = (Line(_NOTHING, "heading") for _figure in range(3))
        self.line = Line(role="muted")
        self.note = Label(role="muted", wrap=True)
        figures = grid(8, 0)
        titles = (_("Depth"), _("Positions a second"), _("Value"))
        for index, (title, figure) in enumerate(
            zip(titles, (self.plies, self.speed, self.value), strict=True)
        ):
            figure.setAccessibleDescription(title)
            figures.addWidget(figure, 0, index)
            figures.addWidget(Line(title, "caption"), 1, index)
            figures.setColumnStretch(index, (2, 5, 3)[index])
        header = row(self.caption, *(ActionButton(a, "flat", True) for a in (move_now, show_line)), spacing=2)
        header.setStretch(0, 1)
        super().__init__("", header, figures, self.line, self.note)
        self.setAccessibleName(_("Thinking"))
        self.body.setContentsMargins(12, 4, 8, 10)
        self.body.setSpacing(3)
        self.show_search("", None)

    def show_search(self, caption: str, analysis: Analysis | None) -> None:
        self.caption.setText(caption or _("Thinking"))
        self.plies.setText(str(analysis.depth) if analysis else _NOTHING)
        self.speed.setText(short_count(analysis.speed) if analysis and analysis.speed else _NOTHING)
        self.value.setText(_value_text(analysis) if analysis else _NOTHING)
        line = "  ".join(analysis.line or (analysis.move,)) if analysis else ""
        self.line.setText(
            _("Expects {line}").format(line=line) if line else _("A computer's plan shows here.")
        )
        self.line.setToolTip(tooltip(line))
        self.note.setText(analysis.note if analysis else "")
        self.note.setVisible(bool(self.note.text()))


def _value_text(analysis: Analysis) -> str:
    value = signed(analysis.value)
    return _("{value} proven").format(value=value) if analysis.proven else value
