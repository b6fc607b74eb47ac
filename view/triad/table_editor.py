"""Edition, region, rules and pool: the part of a form that New Game, the companion and the picker share."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QLineEdit, QSpinBox, QWidget

from model.errors import InputError
from model.language import _
from model.triad.library import Library, built_in
from model.triad.profile import Profile
from model.triad.rules import EDITIONS, EXPLANATIONS, FF8, OPEN_RULE, RIVALS, RULES, TITLES
from model.triad.state import MOST_ROUNDS, Table
from view.controls.widgets import Button, Choice, Label, column, grid, keep_room, no_mnemonic, row, tooltip

_COLUMNS = 4


class TableEditor(QWidget):
    edition_changed = Signal()
    region_saved = Signal(str, object)  # a region's name, and its new rules

    def __init__(self, profile: Profile, pool_caption: str) -> None:
        super().__init__()
        self.profile = profile
        self.edition = Choice(_("Edition"), [(title, name) for name, title in EDITIONS.items()])
        self.region = Choice(
            _("Region"), [(_("No region"), None), *((name, name) for name in profile.regions)]
        )
        self.save_region = Button(_("Keep for Region"), self._save_region)
        self.save_region.setToolTip(
            tooltip(_("Rules spread as you travel. Keep these as the region's rules."))
        )
        self.editions = {rule: QCheckBox(no_mnemonic(TITLES[rule])) for rule in EXPLANATIONS}
        self.rounds = QSpinBox(minimum=1, maximum=MOST_ROUNDS, prefix=_("Rounds at most: "))
        self.rounds.setAccessibleName(_("Most rounds of Sudden Death"))
        self.lowest, self.highest = Choice(_("Lowest level")), Choice(_("Highest level"))
        self.listed = QLineEdit(placeholderText=_("Or a list: Geezard, funguar, 4452"))
        self.listed.setAccessibleName(_("List of possible cards"))
        self.listed.setMaxLength(200_000)
        keep_room(self.save_region)
        keep_room(self.rounds)
        self._grid = grid(14, 7)
        self._levels = row(spacing=6)
        self.setLayout(
            column(
                row(self.edition, self.region, self.save_region, None),
                self._grid,
                row(self.rounds, None),
                Label(pool_caption, "caption"),
                row(self._levels, self.listed),
                None,
            )
        )
        for rule, box in self.editions.items():
            box.setToolTip(tooltip(EXPLANATIONS[rule]))
            box.toggled.connect(partial(self._toggled, rule))
        self.edition.currentIndexChanged.connect(self._show_edition)
        self.region.activated.connect(self._take_region)
        self._show_edition()

    @property
    def library(self) -> Library:
        return self.profile.library(self.edition.value)

    def use_profile(self, profile: Profile) -> None:
        self.profile = profile
        self._show_levels()

    def show_table(self, table: Table) -> None:
        self.edition.value = table.edition
        self._show_rules(table.rules)
        self.rounds.setValue(table.most_rounds)
        self.region.value = next(
            (name for name, rules in self.profile.regions.items() if rules == table.rules), None
        )
        levels = self.library.levels
        span = sorted(levels.get(card, -1) for card in table.pool or levels) or [-1]
        by_level = span[0] >= 0 and table.pool in ((), self.library.of_levels(span[0], span[-1]))
        if by_level:
            self.lowest.value, self.highest.value = span[0], span[-1]
        self.listed.setText("" if by_level else ", ".join(map(self.library.format, table.pool)))
        self._toggled("", False)

    def table(self) -> Table:
        """InputError says what is wrong with the list of cards."""
        edition, library = self.edition.value, self.library
        pool = library.parse_several(self.listed.text())
        if not pool and library.cards:
            pool = library.of_levels(*sorted((self.lowest.value, self.highest.value)))
        if self.listed.text().strip() and not pool:
            raise InputError(_("The list names no card."))
        pool = () if pool == built_in(edition).cards else pool
        return Table(edition, self._rules(), pool, most_rounds=self.rounds.value())

    def _rules(self) -> frozenset[str]:
        return frozenset(rule for rule in RULES[self.edition.value] if self.editions[rule].isChecked())

    def _show_rules(self, rules: frozenset[str]) -> None:
        for rule, box in self.editions.items():
            box.setChecked(rule in rules)

    def _show_edition(self) -> None:
        edition = self.edition.value
        was_open = any(self.editions[rule].isChecked() for rule in OPEN_RULE.values())
        self._show_rules(self._rules() | ({OPEN_RULE[edition]} if was_open else set()))
        for box in self.editions.values():
            self._grid.removeWidget(box)
            box.hide()
        earlier: QWidget = self.save_region
        for place, rule in enumerate(RULES[edition]):
            self._grid.addWidget(self.editions[rule], *divmod(place, _COLUMNS))
            self.editions[rule].show()
            self.setTabOrder(earlier, earlier := self.editions[rule])
        self.region.setVisible(edition == FF8)
        self.listed.clear()
        self._show_levels()
        self._toggled("", False)
        self.edition_changed.emit()

    def _show_levels(self) -> None:
        levels = sorted(set(self.library.levels.values()))
        words = {
            "lowest": _("From level {level}") if self.edition.value == FF8 else _("From {level} ★"),
            "highest": _("to level {level}") if self.edition.value == FF8 else _("to {level} ★"),
        }
        for (key, text), choice in zip(words.items(), (self.lowest, self.highest), strict=True):
            choice.offer((text.format(level=level), level) for level in levels)
            choice.setCurrentIndex(0 if key == "lowest" else len(levels) - 1)
            self._levels.addWidget(choice)
            choice.setVisible(bool(levels))

    def _toggled(self, rule: str, checked: bool) -> None:
        for pair in RIVALS:
            if checked and rule in pair:
                self.editions[pair[1 - pair.index(rule)]].setChecked(False)
        region = self.region.value if self.edition.value == FF8 else None
        self.save_region.setVisible(bool(region) and self.profile.regions[region or ""] != self._rules())
        self.rounds.setVisible("sudden-death" in self._rules())

    def _take_region(self) -> None:
        if self.region.value:
            self._show_rules(self.profile.regions[self.region.value])
        self._toggled("", False)

    def _save_region(self) -> None:
        self.profile = self.profile.with_region(self.region.value, self._rules())
        self.region_saved.emit(self.region.value, self._rules())
        self._toggled("", False)
