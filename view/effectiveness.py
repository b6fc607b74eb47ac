"""How effective is minimax? Two sentences above one chart, and any of the chart's games to watch."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QProgressBar, QSlider, QWidget

from model.checkers import GAME
from model.checkers.effectiveness import AHEADS, CHANCE, HEADLINE, Study, ahead_of, opponents
from model.language import _, ngettext, pgettext
from model.player import Player
from model.record import AnyRecord
from model.wording import short_count
from view.controls.chart import Axis, Chart, Series
from view.controls.widgets import Button, Card, Choice, Label, column, keep_room, row, set_role, tooltip
from view.game_view import view_of
from view.paint.theme import look
from view.text.analysis import player_title
from view.text.effectiveness import (
    ALGORITHM_NOTES,
    findings,
    is_settled,
    line_title,
    method,
    rating,
    study_title,
)

_SHARES = Axis(_("Came first"), ticks={n / 4: f"{n / 4:.0%}" for n in range(5)}, span=(-0.02, 1.04))
_AHEADS = Axis(
    _("Its own moves looked ahead"), ticks={n: str(n) for n in AHEADS}, span=(0.6, AHEADS[-1] + 0.3)
)
_POSITIONS = Axis(
    _("Positions looked at for each move"),
    log=True,
    ticks={10**power: short_count(10**power) for power in range(1, 6)},
    span=(7, 70_000),
)
_DODGE = 0.022  # of a move, between one line's points and the next's, so that their bars stand apart
_LABEL_HEIGHT = 0.06  # of the axis of shares
_BEAT_MS = 450


class StudyChart(Chart):
    player_chosen = Signal(object)

    def __init__(self) -> None:
        super().__init__(_("First places against moves ahead"))
        self._study = Study({})
        self.setMouseTracking(True)
        self._players: list[list[Player]] = []  # by series, then point
        self.point_clicked.connect(lambda line, point: self.player_chosen.emit(self._players[line][point]))

    def show_study(self, study: Study) -> None:
        self._study = study
        x = _POSITIONS if study.compares_algorithms else _AHEADS
        self._players = [
            [p for p in line if study.measured(p)] for line in (*study.lines.values(), study.levels)
        ]
        *lines, levels = self._players
        series = [
            self._series(line_title(study, name), players, _plies(players))
            for name, players in zip(study.lines, lines, strict=True)
        ]
        if study.levels:
            series.append(
                self._series(_("The levels"), levels, _level_labels(study, levels), are_levels=True)
            )
        series.append(Series(_("Chance"), [(end, CHANCE) for end in x.span or ()], is_guide=True))
        self.show_series(series, x, _SHARES)
        self.setAccessibleDescription(" ".join(findings(study)))

    def picture_for(self, path: Path, heading: Sequence[str] = ()) -> bytes:
        study = self._study
        return super().picture_for(
            path, heading or (study_title(study), " ".join(findings(study)), method(study))
        )

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = self.point_near(event.position())
        player = point and self._players[point[0]][point[1]]
        result = player and self._study.measured(player)
        self.setCursor(Qt.CursorShape.PointingHandCursor if point else Qt.CursorShape.ArrowCursor)
        self.setToolTip(tooltip(f"{player_title(player)}: {rating(result)}") if player and result else "")

    def _series(
        self, name: str, players: Sequence[Player], labels: Sequence[str], are_levels: bool = False
    ) -> Series:
        shares = [result.share for result in map(self._study.measured, players) if result]
        return Series(
            name,
            [(self._across(player), share.value) for player, share in zip(players, shares, strict=True)],
            intervals=[(share.low, share.high) for share in shares],
            joined=not are_levels,
            is_guide=are_levels,
            labels=labels,
        )

    def _across(self, player: Player) -> float:
        study, player = self._study, self._study.playing_for(player)
        if study.compares_algorithms:
            return study.results[player].positions
        place = next((n for n, line in enumerate(study.lines.values()) if player in line), -2)
        return ahead_of(player) + _DODGE * (place - (len(study.lines) - 1) / 2)


def _level_labels(study: Study, levels: Sequence[Player]) -> list[str]:
    """Levels that stand too close for a label each share one."""
    shares = [result.share.value for result in map(study.measured, levels) if result]
    labels = list(map(player_title, levels))
    for one, other in pairwise(range(len(levels))):
        is_close = abs(shares[one] - shares[other]) < _LABEL_HEIGHT
        if is_close and ahead_of(levels[one]) == ahead_of(levels[other]):
            labels[one], labels[other] = "", f"{labels[one]}, {labels[other]}"
    return labels


def _plies(players: Sequence[Player]) -> list[str]:
    """The textbook's points say how deep they are, since none comes round to its second move."""
    depths = filter(None, (player.limits.depth for player in players))
    return [ngettext("{count} turn", "{count} turns", depth).format(count=depth) for depth in depths]


class EffectivenessPage(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.title, self.headline, self.cause = Label(role="title"), Label(wrap=True), Label(wrap=True)
        self.headline.setMinimumHeight(look.pixels(26))
        self.chart, self.method = StudyChart(), Label(role="muted", wrap=True)
        self.opponent = Choice(
            _("Opponent"), [(_("Against {name}").format(name=player_title(p)), p) for p in opponents()]
        )
        self.compare = Button(_("Compare the Algorithms"))
        self.compare.setCheckable(True)
        self.progress = QProgressBar()
        self.progress.setAccessibleName(_("Games played"))
        keep_room(self.progress)
        self.run = Button("")
        self.watch = Button(_("Watch a Game"))
        self.export = Button(_("Export…"), icon_name="export")
        self._notes = _algorithm_notes()
        self.back = Button(_("Back to the Game"), role="primary")
        self.workshop = Button(_("Make a Score of Your Own"))
        middle = row(Card("", self.chart), self._notes)
        middle.setStretch(0, 1)
        layout = column(
            row(self.title, None, self.opponent, self.run, self.export, self.back),
            self.headline,
            self.cause,
            middle,
            self.progress,
            self.method,
            row(self.watch, self.compare, self.workshop, None),
            margin=14,
        )
        layout.setStretch(3, 1)
        self.setLayout(layout)

    def show_study(self, study: Study, running: bool) -> None:
        waiting = _("Getting the games ready…"), ""
        headline, cause = waiting if running and not study.measured(HEADLINE) else findings(study)
        self.title.setText(study_title(study))
        self.headline.setText(headline)
        set_role(self.headline, "heading" if is_settled(study) else "muted")
        self.cause.setText(cause)
        self.method.setText(
            _("{method} Click a point to watch one of its games.").format(method=method(study))
        )
        self._notes.setVisible(study.compares_algorithms)
        self.progress.setMaximum(sum(study.plan().values()))
        self.progress.setValue(sum(result.games for result in study.results.values()))
        self.progress.setVisible(running)
        self.run.relabel(*((_("Stop"), "stop") if running else (_("Measure Again"), "play")))
        self.watch.setEnabled(HEADLINE in study.results)
        self.export.setEnabled(bool(study.results))
        self.chart.show_study(study)


def _algorithm_notes() -> Card:
    card, study = Card(), Study.of_algorithms(opponents()[0])
    for name, note in ALGORITHM_NOTES.items():
        card.body.addLayout(
            column(Label(line_title(study, name), "caption"), Label(note, wrap=True), spacing=1)
        )
        card.body.addStretch(1)
    card.body.addWidget(Label(_("All on the Shaped score, from one to three moves ahead."), "muted", True))
    card.setFixedWidth(look.pixels(290))
    return card


class Replay(QWidget):
    """A finished game, a round at a time. The one seat's marble flies, and the others leave their trails."""

    def __init__(self, record: AnyRecord, seat: str) -> None:
        super().__init__()
        self._record, self._view, self._seat = record, view_of(GAME), seat
        *steps, end = record.root.onward()
        self._stops = [*(node for node in steps if node.mover in (None, seat)), end]
        self.board, self.position = self._view.board(), QSlider(Qt.Orientation.Horizontal)
        self.board.setMinimumSize(380, 380)
        self.position.setAccessibleName(_("Round"))
        self.position.setMaximum(len(self._stops) - 1)
        self.position.valueChanged.connect(self._show)
        self.position.actionTriggered.connect(lambda _action: self._set_playing(False))
        self._beat = QTimer(self, interval=_BEAT_MS)
        self._beat.timeout.connect(self._advance)
        self.toggle = Button("", lambda: self._set_playing(not self._beat.isActive()), "flat", "play", True)
        words = _("Watch {colour}, which comes first. Its search is {player}.")
        if seat not in record.outcome.winners:
            words = _("Watch {colour}, which does not come first. Its search is {player}.")
        colour, player = self._view.titles(record)[seat], player_title(record.seats[seat].player)
        self.caption = Label(words.format(colour=colour, player=player), wrap=True)
        self.setLayout(column(self.caption, self.board, row(self.toggle, self.position)))
        self._show()
        self._set_playing(True)

    def _set_playing(self, playing: bool) -> None:
        if playing and self.position.value() == self.position.maximum():
            self.position.setValue(0)
        self._beat.start() if playing else self._beat.stop()
        self.toggle.relabel(*((_("Pause"), "pause") if playing else (pgettext("a replay", "Play"), "play")))

    def _advance(self) -> None:
        if self.position.value() == self.position.maximum():
            self._set_playing(False)
        elif not self.board.motion.running:
            self.position.setValue(self.position.value() + 1)

    def _show(self) -> None:
        scene = self._view.scene(self._record, self._stops[self.position.value()])
        scene = replace(scene, viewer=self._seat, subject=self._seat)
        self.board.show_scene(scene, animate=self._beat.isActive() and bool(scene.recent))
