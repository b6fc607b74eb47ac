"""Loading the user's own cards."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QWidget

from controller.window.tools import Workspace
from model.language import _, ngettext
from model.triad.card_file import MOST_CARDS, load_cards
from model.triad.cards import Card
from model.triad.library import Library, built_in
from model.triad.profile import keep_profile, recall_profile
from model.triad.rules import EDITIONS
from view.controls.dialogs import FormDialog, choose_file
from view.triad.collection import CardPreview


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
