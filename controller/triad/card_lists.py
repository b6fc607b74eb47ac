"""Loading the user's own cards."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QWidget

from controller.window.tools import Workspace
from model.language import _, ngettext
from model.triad.card_file import MOST_CARDS, load_cards
from model.triad.cards import Card
from model.triad.library import Library
from model.triad.profile import keep_profile, recall_profile
from model.triad.rules import EDITIONS
from view.controls.dialogs import choose_file


def ask_for_cards(
    workspace: Workspace, parent: QWidget, edition: str, tell: Callable[[str, bool], object]
) -> None:
    """Add a CSV's cards to the edition's. `tell` gets a sentence, and whether it names a problem."""

    def loaded(cards: dict[Card, int]) -> None:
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

    def chosen(path: Path) -> None:
        workspace.jobs.with_files(
            lambda: load_cards(path, edition), loaded, lambda error: tell(str(error), True)
        )

    title = _("Load cards for {edition}").format(edition=EDITIONS[edition])
    choose_file(parent, title, [_("Card lists (*.csv *.tsv *.txt)")], chosen)
