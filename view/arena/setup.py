"""The form that sets up a tournament."""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from PySide6.QtWidgets import QCheckBox, QFormLayout, QSpinBox, QWidget

from model.analysis import Limits
from model.arena.tournament import (
    MARGINS,
    MOST_ENTRANTS,
    MOST_GAMES,
    MOST_RANDOM_ROUNDS,
    USUAL_MARGIN,
    Tournament,
)
from model.game import AnyGame
from model.games import evaluations_of
from model.language import _
from model.player import GREEDY, LEVELS, Player, algorithm, computer_players, level, options_of
from view.controls.panels import Scrolling
from view.controls.widgets import Button, Card, Choice, Label, announce, column, grid, row
from view.paint.theme import look
from view.text.analysis import limits_title, player_title

_LIMITS = (
    *(Limits(seconds=seconds) for seconds in (0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 5)),
    *(Limits(depth=depth) for depth in range(1, 10)),
    *(Limits(ahead=ahead) for ahead in range(1, 6)),
    *(Limits(nodes=10**power) for power in range(2, 8)),
)
_FORMATS = {
    "pairs": _("Each pair meets"),
    "sampled": _("Random pairs, round by round"),
    "table": _("One player a seat"),
    "orders": _("One a seat, in every order"),
}
_WIDTHS = (
    (_("default width"), None),
    (_("every move"), "all"),
    (_("tuned width"), "tuned"),
    *((_("best {count} moves").format(count=count), count) for count in (2, 3, 4, 6, 8, 12, 16, 24)),
)
_INDENT = 22
_LARGEST_SPIN = 2**31 - 1


class Preset(NamedTuple):
    """A ready-made tournament, which answers a question that people ask."""

    question: str
    lineup: tuple[Player, ...]
    games: int
    limits: Limits = Limits()
    round_robin: bool = False
    margin: int | None = None


_BY_DEPTH = tuple(algorithm("alphabeta").limited(Limits(depth=depth)) for depth in (1, 2, 3))
_BY_TIME = tuple(
    algorithm(player).limited(Limits(seconds=s)) for player in ("alphabeta", "mcts") for s in (0.01, 0.05)
)
_QUICK = Limits(seconds=0.01)

PRESETS = (
    Preset(_("How do the levels compare?"), tuple(map(level, LEVELS)), 200, _QUICK, round_robin=True),
    Preset(_("Does looking deeper help?"), _BY_DEPTH, 60, round_robin=True),
    Preset(_("Minimax or Monte Carlo?"), _BY_TIME, 120, round_robin=True),
    Preset(_("Is A stronger than B?"), (level("master"), GREEDY), 2000, _QUICK, margin=USUAL_MARGIN),
)


def _limit_choice(name: str, none_title: str) -> Choice:
    return Choice(name, [(none_title, Limits()), *((limits_title(limits), limits) for limits in _LIMITS)])


def _spin(name: str, least: int, most: int, value: int) -> QSpinBox:
    spin = QSpinBox(minimum=least, maximum=most)
    spin.setValue(value)
    spin.setAccessibleName(name)
    return spin


class _EntrantRow(QWidget):
    def __init__(self, game: AnyGame, players: Sequence[Player], entrant: Player) -> None:
        super().__init__()
        self.player = Choice(_("Player"), [(player_title(player), player) for player in players])
        self.limit = _limit_choice(_("Own limit"), _("common limit"))
        self.remove = Button(_("Remove this player"), None, "flat", "close", icon_only=True)
        scores = [(_("{name} score").format(name=one.title), one) for one in evaluations_of(game).values()]
        self.evaluation = Choice(_("Evaluation"), [(_("default score"), None), *scores])
        self.width_choice = Choice(_("Width"), [one for one in _WIDTHS if one[1] != "tuned" or game.tunings])
        self.choices = (self.player, self.limit, self.evaluation, self.width_choice)
        wanted = (entrant.bare, entrant.limits, entrant.evaluation, entrant.width)
        for choice, value in zip(self.choices, wanted, strict=True):
            if choice.offers(value):
                choice.value = value
        layout = grid(6, 4)  # the options are indented under their player
        layout.addWidget(self.player, 0, 0, 1, 2)
        layout.addWidget(self.limit, 0, 2)
        layout.addWidget(self.remove, 0, 3)
        layout.addWidget(self.evaluation, 1, 1)
        layout.addWidget(self.width_choice, 1, 2)
        layout.setColumnMinimumWidth(0, _INDENT)
        layout.setColumnStretch(1, 3)
        layout.setColumnStretch(2, 2)
        layout.setContentsMargins(0, 0, 0, 4)
        self.setLayout(layout)
        self.player.currentIndexChanged.connect(self._show_options)
        self._show_options()

    def entrant(self) -> Player:
        player: Player = self.player.value
        options = {key: choice.value for key, choice in self._options().items() if key in options_of(player)}
        return replace(player, limits=self.limit.value, **options)

    def _options(self) -> dict[str, Choice]:
        return {"evaluation": self.evaluation, "width": self.width_choice}

    def _show_options(self) -> None:
        for key, choice in self._options().items():
            choice.setVisible(key in options_of(self.player.value))


class ArenaSetup(QWidget):
    def __init__(self, cores: int) -> None:
        super().__init__()
        self.rows: list[_EntrantRow] = []
        self._game: AnyGame
        self._position: Hashable = None
        self._players: Sequence[Player] = ()
        self._title = Label(role="title")
        self._rows = column(spacing=6)
        self.presets = [Button(preset.question, partial(self.show_idea, preset)) for preset in PRESETS]
        self.add = Button(_("Add a Player"), self._add_another, "flat", "plus")
        self.format = Choice(_("Format"), [(title, key) for key, title in _FORMATS.items()])
        self.start = Choice(
            _("Start from"), [(_("The usual opening"), False), (_("The position on the table"), True)]
        )
        self.limit = _limit_choice(_("Common limit"), _("each player's usual effort"))
        self.games = _spin(_("Games"), 1, MOST_GAMES, 100)
        self.seed = _spin(_("Seed (repeats if no limit is a time)"), 0, _LARGEST_SPIN, 0)
        self.rounds = _spin(_("Random first moves each"), 0, MOST_RANDOM_ROUNDS, 1)
        self.workers = _spin(_("Games at a time"), 1, cores, cores)
        self.first_place_only = QCheckBox(_("End each game once it has a winner"))
        self.overtime_forfeits = QCheckBox(_("A bot that overruns its time loses the game"))
        self.sequential = QCheckBox(_("Stop once sure whether the first is stronger by"))
        self.margin = _spin(_("Margin in Elo"), *MARGINS, USUAL_MARGIN)
        self.margin.setSuffix(_(" Elo"))
        self.margin.setEnabled(False)
        self.sequential.toggled.connect(self.margin.setEnabled)
        self.problem = Label(role="bad", wrap=True)
        self.earlier = Button(_("Earlier Tournaments"))
        self.back = Button(_("Back to the Results"))
        self.begin = Button(_("Start the Tournament"), None, "primary", "play")
        self._lay_out()

    def show_game(self, game: AnyGame, position: Hashable, bots: Sequence[Player]) -> None:
        """`position` is the one on the table. The players chosen so far stay, as far as they can."""
        first_time = not self._players
        self._game, self._position, self._players = game, position, (*computer_players(game), *bots)
        self._title.setText(_("A tournament of {game}").format(game=game.title))
        self.overtime_forfeits.setVisible(bool(bots))
        if first_time:
            self.show_idea(PRESETS[0])
        else:
            self.show_lineup([one.entrant() for one in self.rows])

    def show_idea(self, preset: Preset) -> None:
        self.show_lineup(preset.lineup)
        self.format.value, self.limit.value = "pairs" if preset.round_robin else "table", preset.limits
        self.games.setValue(preset.games)
        self.sequential.setChecked(preset.margin is not None)

    def show_lineup(self, lineup: Sequence[Player]) -> None:
        for one in list(self.rows):
            self._remove(one)
        for entrant in lineup:
            self._add(entrant)

    def show_problem(self, text: str) -> None:
        self.problem.setText(text)
        if text:
            announce(self, text)

    def tournament(self) -> Tournament:
        """Raises InputError with what to change."""
        return Tournament(
            self._game,
            tuple(one.entrant() for one in self.rows),
            games=self.games.value(),
            start=self._position if self.start.value else None,
            seed=self.seed.value(),
            limits=self.limit.value,
            round_robin=self.format.value == "pairs",
            sampled=self.format.value == "sampled",
            overtime_forfeits=self.overtime_forfeits.isChecked() and not self.overtime_forfeits.isHidden(),
            every_seating=self.format.value == "orders",
            random_rounds=self.rounds.value(),
            first_place_only=self.first_place_only.isChecked(),
            margin=self.margin.value() if self.sequential.isChecked() else None,
        )

    def _add_another(self) -> None:
        self._add(self.rows[-1].entrant() if self.rows else GREEDY)
        self.rows[-1].player.setFocus()

    def _add(self, entrant: Player) -> None:
        added = _EntrantRow(self._game, self._players, entrant)
        added.remove.clicked.connect(lambda: self._remove(added))
        self.rows.append(added)
        self._rows.addWidget(added)
        self._rows_changed()

    def _remove(self, removed: _EntrantRow) -> None:
        self.rows.remove(removed)
        removed.hide()
        removed.deleteLater()
        self._rows_changed()

    def _rows_changed(self) -> None:
        self.add.setEnabled(len(self.rows) < MOST_ENTRANTS)
        self.show_problem("")
        controls = [part for one in self.rows for part in (*one.choices, one.remove)]
        for before, after in zip([self.presets[-1], *controls], [*controls, self.add], strict=True):
            self.setTabOrder(before, after)

    def _lay_out(self) -> None:
        scroller = Scrolling(column(self._rows, row(self.add, None), None, spacing=6))
        terms = QFormLayout(horizontalSpacing=14, verticalSpacing=6)
        terms.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        for control in (
            self.format,
            self.start,
            self.limit,
            self.games,
            self.seed,
            self.rounds,
            self.workers,
        ):
            control.setMinimumWidth(look.pixels(150))  # and not its longest option's
            terms.addRow(Label(control.accessibleName(), "muted"), control)
        terms.addRow(self.first_place_only)
        terms.addRow(self.overtime_forfeits)
        terms.addRow(row(self.sequential, self.margin, None))
        cards = row(Card(_("Players"), scroller), Card(_("Terms"), Scrolling(terms)), spacing=12)
        cards.setStretch(0, 1)
        cards.setStretch(1, 1)
        buttons = row(self.problem, self.back, self.begin)
        buttons.setStretch(0, 1)
        lead = Label(_("Choose a question to fill in the form, or set your own terms."), "muted")
        heading = row(column(self._title, lead, spacing=0), None, self.earlier)
        form = QWidget()
        form.setMaximumWidth(look.pixels(1080))
        form.setLayout(column(heading, row(*self.presets), cards, buttons, None, spacing=12))
        layout = row(None, form, None, margin=14, spacing=0)
        layout.setStretch(1, 100)
        self.setLayout(layout)
