"""Loading the user's own cards."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QWidget

from controller.settings import Settings
from controller.triad.match_input import Entered
from controller.window.tools import Workspace
from model.files.field import Field
from model.language import _, ngettext
from model.triad.card_file import MOST_CARDS, load_cards
from model.triad.cards import Card
from model.triad.farming import Farming, read_farming, write_farming
from model.triad.library import Library, built_in
from model.triad.match import Match, read_match, write_match
from model.triad.profile import keep_profile, recall_profile
from model.triad.rules import EDITIONS, REGIONS
from model.triad.state import HAND, NO_HAND, Table
from view.controls.dialogs import FormDialog, choose_file
from view.triad.collection import CardPreview

_MATCH, _FARMING = "triad_companion", "triad_farming"


def recall_entered(settings: Settings) -> Entered:
    match, own_hand = settings.get(_MATCH, _read, (Match(Table(rules=REGIONS["Balamb"])), NO_HAND))
    return Entered(match, own_hand, settings.get(_FARMING, read_farming, Farming()))


def keep_entered(settings: Settings, entered: Entered, before: Entered) -> None:
    """Only what has changed, so that a second window's tallies are not written over for nothing."""
    if entered[:2] != before[:2]:
        hand = [built_in(entered.match.table.edition).format(card) for card in entered.own_hand]
        settings.put(_MATCH, {"match": write_match(entered.match), "hand": hand})
    if entered.farming != before.farming:
        settings.put(_FARMING, write_farming(entered.farming))


def _read(data: Field) -> tuple[Match, tuple[Card, ...]]:
    fields = data.mapping(("match", "hand"))
    match = read_match(fields["match"])
    if len(fields["hand"].items()) != HAND:
        raise fields["hand"].error(_("A hand holds five cards."))
    return match, tuple(map(built_in(match.table.edition).read, fields["hand"].items()))


def ask_for_cards(
    workspace: Workspace, parent: QWidget, edition: str, tell: Callable[[str, bool], object]
) -> None:
    """Add a list's cards, once they have been seen. `tell` gets a sentence, and whether it is a problem."""

    def keep(cards: dict[Card, int]) -> None:
        profile = recall_profile(workspace.settings)
        merged = Library(edition, {**profile.editions[edition].loaded, **cards}).levels
        if len(merged) > MOST_CARDS:
            tell(_("A list holds at most {limit:,} cards.").format(limit=MOST_CARDS), True)
            return
        keep_profile(workspace.settings, profile.changed(edition, loaded=merged))
        words = ngettext(
            "Loaded {count} card for {edition}.", "Loaded {count:,} cards for {edition}.", len(cards)
        )
        tell(words.format(count=len(cards), edition=EDITIONS[edition]), False)

    def loaded(cards: dict[Card, int]) -> None:
        preview = CardPreview(_("If a name is garbled, save the file as UTF-8 and load it again."))
        preview.show_cards(list(cards))
        FormDialog(parent, _("The cards as read"), preview, _("Keep These Cards"), lambda: keep(cards)).open()

    def chosen(path: Path) -> None:
        workspace.jobs.with_files(
            lambda: load_cards(path, edition, built_in(edition).cards),
            loaded,
            lambda error: tell(str(error), True),
        )

    title = _("Load cards for {edition}").format(edition=EDITIONS[edition])
    choose_file(parent, title, [_("Card lists (*.csv *.tsv *.txt *.json)")], chosen)
