"""Edition, region, opponent, rules and pool: a form that New Game, the companion and the picker share."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox, QLineEdit, QSpinBox, QWidget

from model.errors import InputError
from model.language import _
from model.triad.library import Library
from model.triad.opponents import Opponent, built_in_opponents, listed_opponent, pool_text
from model.triad.profile import Profile, Store, keep_profile, recall_profile
from model.triad.rules import EDITIONS, EXPLANATIONS, FF8, FFXIV, OPEN_RULE, RIVALS, RULES, TITLES
from model.triad.state import MOST_ROUNDS, Table
from view.controls.widgets import Button, Choice, Label, column, grid, keep_room, no_mnemonic, row, tooltip
from view.paint.theme import look

_COLUMNS = 4
_EXAMPLES = {FF8: "levels 1-2, 4-5, Ifrit", FFXIV: "stars 1-3, Ifrit"}


class TableEditor(QWidget):
    edition_changed = Signal()
    opponent_changed = Signal()

    def __init__(self, *, for_unknown: bool = False) -> None:
        """The pool is of the opponent's unknown cards, or else of the hands that are dealt at random."""
        super().__init__()
        self.profile, self._for_unknown = Profile(), for_unknown
        self._memory: Store
        self.edition = Choice(_("Edition"), [(title, name) for name, title in EDITIONS.items()])
        self.region = Choice(
            _("Region"), [(_("No region"), None), *((name, name) for name in self.profile.regions)]
        )
        self.opponent = Choice(_("Opponent"))
        self.opponent.setMaximumWidth(look.pixels(230))
        self._own_opponent: tuple[str, Opponent | None] = FF8, None  # as the table had it, with its edition
        self._pools: dict[str, str] = {}  # by edition, while the other is shown
        self._shown = ""
        self.save_region = Button(_("Keep for Region"), self._save_region)
        self.save_region.setToolTip(
            tooltip(_("Rules spread as you travel. Keep these as the region's rules."))
        )
        self.boxes = {rule: QCheckBox(no_mnemonic(TITLES[rule])) for rule in EXPLANATIONS}
        self.rounds = QSpinBox(minimum=1, maximum=MOST_ROUNDS, prefix=_("Rounds at most: "))
        self.rounds.setAccessibleName(_("Most rounds of Sudden Death"))
        self._caption = Label(role="caption")
        self.listed = QLineEdit()
        self.listed.setAccessibleName(_("List of possible cards"))
        self.listed.setMaxLength(200_000)
        keep_room(self.save_region)
        keep_room(self.rounds)
        self._grid = grid(14, 7)
        self.setLayout(
            column(
                row(self.edition, self.region, self.opponent, self.save_region, None),
                self._grid,
                self._caption,
                self.listed,
                None,
            )
        )
        for rule, box in self.boxes.items():
            box.setToolTip(tooltip(EXPLANATIONS[rule]))
            box.toggled.connect(partial(self._toggled, rule))
        self.edition.currentIndexChanged.connect(self._show_edition)
        self.region.activated.connect(self._take_region)
        self.opponent.activated.connect(self._take_opponent)
        self._show_edition()

    @property
    def library(self) -> Library:
        return self.profile.library(self.edition.value)

    def use_memory(self, memory: Store) -> None:
        self._memory, self.profile = memory, recall_profile(memory)

    def use_kept_pools(self) -> None:
        """After `show_table`. A change of edition then brings back the companion's pool for it."""
        self._pools = {
            name: pool_text(kept.pool, self.profile.library(name))
            for name, kept in self.profile.editions.items()
        }

    def show_table(self, table: Table) -> None:
        self._own_opponent = table.edition, table.opponent
        self.edition.value = table.edition
        self._show_opponents()
        self._show_rules(table.rules)
        self.rounds.setValue(table.most_rounds)
        self.region.value = next(
            (name for name, rules in self.profile.regions.items() if rules == table.rules), None
        )
        self.listed.setText(pool_text(table.pool, self.library))
        self._show_extras()

    def show_opponent(self, name: str) -> None:
        self.opponent.setCurrentIndex(self.opponent.findText(name))
        self._take_opponent()

    def table(self) -> Table:
        """InputError says what is wrong with the list of cards."""
        edition, library = self.edition.value, self.library
        pool = library.parse_several(self.listed.text())
        if self.listed.text().strip() and not pool:
            raise InputError(_("The list names no card."))
        if not pool and not self._for_unknown and self.profile.editions[edition].loaded:
            pool = library.cards
        return Table(
            edition, self.rules(), pool, most_rounds=self.rounds.value(), opponent=self.opponent.value
        )

    def rules(self) -> frozenset[str]:
        return frozenset(rule for rule in RULES[self.edition.value] if self.boxes[rule].isChecked())

    def _show_rules(self, rules: frozenset[str]) -> None:
        for rule, box in self.boxes.items():
            box.setChecked(rule in rules)

    def _show_edition(self) -> None:
        edition = self.edition.value
        was_open = any(self.boxes[rule].isChecked() for rule in OPEN_RULE.values())
        self._show_rules(self.rules() | ({OPEN_RULE[edition]} if was_open else set()))
        for box in self.boxes.values():
            self._grid.removeWidget(box)
            box.hide()
        earlier: QWidget = self.save_region
        for place, rule in enumerate(RULES[edition]):
            self._grid.addWidget(self.boxes[rule], *divmod(place, _COLUMNS), Qt.AlignmentFlag.AlignTop)
            self.boxes[rule].show()
            self.setTabOrder(earlier, earlier := self.boxes[rule])
        self._grid.removeWidget(self.rounds)
        line, place = divmod(len(RULES[edition]), _COLUMNS)
        self._grid.addWidget(self.rounds, line, place, 1, _COLUMNS - place, Qt.AlignmentFlag.AlignLeft)
        self.region.setVisible(edition == FF8)
        if self._shown:
            self._pools[self._shown] = self.listed.text()
        self._shown = edition
        self.listed.setText(self._pools.get(edition, ""))
        self._show_opponents()
        self._show_extras()
        self.edition_changed.emit()

    def _show_pool_source(self) -> None:
        edition, opponent = self.edition.value, self.opponent.value
        has_list = bool(self._for_unknown and opponent and opponent.cards)
        caption = _("Their unknown cards come from") if self._for_unknown else _("Random cards come from")
        if has_list:
            caption = _("Their unknown cards come from {name}'s own list").format(name=opponent.name)
        self._caption.setText(caption)
        self.listed.setVisible(not has_list)
        is_judged = self._for_unknown and edition == FF8
        words = (
            _("The levels that they have shown. Or type: {example}")
            if is_judged
            else _("Any card. Or type: {example}")
        )
        self.listed.setPlaceholderText(words.format(example=_EXAMPLES[edition]))

    def _show_opponents(self) -> None:
        edition, own = self._own_opponent
        own = own if edition == self.edition.value else None
        opponents = dict(built_in_opponents()) if self.edition.value == FFXIV else {}
        opponents |= {own.name: own} if own else {}
        by_name = sorted(opponents.items(), key=lambda pair: pair[0].casefold())
        self.opponent.offer([(_("Any opponent"), None), *by_name])
        self.opponent.value = own
        self.opponent.setVisible(bool(opponents))
        self._show_pool_source()

    def _take_opponent(self) -> None:
        if (one := self.opponent.value) and (listed := listed_opponent(self.edition.value, one.name)):
            self._show_rules(listed.rules)
        self._show_pool_source()
        self.opponent_changed.emit()

    def _toggled(self, rule: str, checked: bool) -> None:
        for pair in RIVALS:
            if checked and rule in pair:
                self.boxes[pair[1 - pair.index(rule)]].setChecked(False)
        self._show_extras()

    def _show_extras(self) -> None:
        region = self.region.value if self.edition.value == FF8 else None
        self.save_region.setVisible(bool(region) and self.profile.regions[region or ""] != self.rules())
        self.rounds.setVisible("sudden-death" in self.rules())

    def _take_region(self) -> None:
        if self.region.value:
            self._show_rules(self.profile.regions[self.region.value])
        self._show_extras()

    def _save_region(self) -> None:
        self.profile = recall_profile(self._memory).with_region(self.region.value, self.rules())
        keep_profile(self._memory, self.profile)
        self._show_extras()
