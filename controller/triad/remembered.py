"""The companion's match and the user's hand, kept in the settings. The hand picker starts from them too."""

from controller.settings import Settings
from model.files.field import Field
from model.language import _
from model.triad.cards import Card
from model.triad.library import built_in
from model.triad.match import Match, read_match, write_match
from model.triad.rules import REGIONS
from model.triad.state import HAND, NO_HAND, Table

_KEY = "triad_companion"


def recall_match(settings: Settings) -> tuple[Match, tuple[Card, ...]]:
    return settings.get(_KEY, _read, (Match(Table(rules=REGIONS["Balamb"])), NO_HAND))


def keep_match(settings: Settings, match: Match, own_hand: tuple[Card, ...]) -> None:
    hand = [built_in(match.table.edition).format(card) for card in own_hand]
    settings.put(_KEY, {"match": write_match(match), "hand": hand})


def _read(data: Field) -> tuple[Match, tuple[Card, ...]]:
    fields = data.mapping(("match", "hand"))
    match = read_match(fields["match"])
    if len(fields["hand"].items()) != HAND:
        raise fields["hand"].error(_("A hand holds five cards."))
    return match, tuple(map(built_in(match.table.edition).read, fields["hand"].items()))
