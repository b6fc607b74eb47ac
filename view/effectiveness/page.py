"""The page: what was found in two sentences, above the chart as it fills in."""

from PySide6.QtCore import QRectF, Signal
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QProgressBar, QSizePolicy, QWidget

from model.checkers.effectiveness import USUAL_SECONDS, Effectiveness
from model.language import _
from view.controls.widgets import Button, Card, Label, column, keep_room, row
from view.effectiveness.chart import paint_chart


class _Chart(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.found = Effectiveness({})
        self.setAccessibleName(_("First places against depth"))
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            paint_chart(painter, QRectF(self.rect()), self.found)


class EffectivenessPage(QWidget):
    run_toggled = Signal()
    export_wanted = Signal()
    back_wanted = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.chart = _Chart()
        self.headline, self.cause = Label(role="heading", wrap=True), Label(wrap=True)
        self.method = Label(role="muted", wrap=True)
        self.progress = QProgressBar(maximum=round(USUAL_SECONDS))
        self.progress.setAccessibleName(_("Time spent measuring"))
        keep_room(self.progress)
        self.run = Button("", self.run_toggled.emit)
        self.export = Button(_("Export…"), self.export_wanted.emit, icon_name="export")
        self.back = Button(_("Back to the Game"), self.back_wanted.emit, "primary")
        top = row(Label(_("How effective is minimax?"), "title"), None, self.run, self.export, self.back)
        self.setLayout(
            column(
                top, self.headline, self.cause, Card("", self.chart), self.progress, self.method, margin=14
            )
        )

    def show_found(self, found: Effectiveness, running: bool) -> None:
        waiting = _("Getting the searches ready…"), _("They then play for about three minutes.")
        headline, cause = waiting if running and not found.games else found.findings()
        self.headline.setText(headline)
        self.cause.setText(cause)
        self.method.setText(found.method())
        self.progress.setValue(min(round(found.seconds), self.progress.maximum()))
        self.progress.setVisible(running)
        self.run.relabel(*((_("Stop"), "stop") if running else (_("Measure Again"), "play")))
        self.export.setEnabled(bool(found.games))
        self.chart.found = found
        self.chart.setAccessibleDescription(f"{headline} {cause}")
        self.chart.update()
