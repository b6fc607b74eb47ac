"""What was entered in the companion, kept in the settings. The hand picker starts from it too."""

from controller.settings import Settings
from controller.triad.match_input import Entered
from model.files.field import Field
from model.language import _
from model.triad.cards import Card
from model.triad.farming import Farming, read_farming, write_farming
from model.triad.library import built_in
from model.triad.match import Match, read_match, write_match
from model.triad.rules import REGIONS
from model.triad.state import HAND, NO_HAND, Table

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
