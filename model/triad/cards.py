"""Cards, their ranks, and the grid that they are played on."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from model.errors import InputError, quoted, suggestion
from model.files.field import fold
from model.language import _
from model.triad.rules import EDITIONS, FF8, FFXIV

CELLS = range(9)  # in reading order
KEYPAD = (7, 8, 9, 4, 5, 6, 1, 2, 3)  # the number that people give each cell
CELL_TITLES = (
    *(_("top left"), _("top"), _("top right")),
    *(_("left"), _("centre"), _("right")),
    *(_("bottom left"), _("bottom"), _("bottom right")),
)
# By cell: the cell beyond its top, right, bottom and left, or None at the rim.
NEIGHBOURS = tuple(
    (
        cell - 3 if cell >= 3 else None,
        cell + 1 if cell % 3 < 2 else None,
        cell + 3 if cell < 6 else None,
        cell - 1 if cell % 3 > 0 else None,
    )
    for cell in CELLS
)


ACE = 10
SIDE_NAMES = ("top", "right", "bottom", "left")
ELEMENTS = ("fire", "ice", "thunder", "earth", "poison", "wind", "water", "holy")
TYPES = ("primal", "scion", "society", "garlean")
KINDS = {FF8: ELEMENTS, FFXIV: TYPES}
KIND_TITLES = {
    "fire": _("Fire"),
    "ice": _("Ice"),
    "thunder": _("Thunder"),
    "earth": _("Earth"),
    "poison": _("Poison"),
    "wind": _("Wind"),
    "water": _("Water"),
    "holy": _("Holy"),
    "primal": _("Primal"),
    "scion": _("Scion"),
    "society": _("Society"),
    "garlean": _("Garlean"),
}
LONGEST_NAME = 60

_OTHER_SPELLINGS = {"lightning": "thunder", "beastman": "society", "beastmen": "society", "scions": "scion"}
_NO_KIND = ("", "none", "neutral", "n/a", "0")
_TYPE_NUMBERS = ("1", "2", "3", "4")  # as in the game's own data
_SEPARATORS = r"\s:,;/.|\-‐-―"
_SPELT_OUT = re.compile(
    rf"(?P<ranks>[0-9Aa][0-9Aa{_SEPARATORS}]*+)(?P<kind>[^\W\d_]*)\s*(?:\((?P<name>.*)\))?", re.DOTALL
)


class Card(NamedTuple):
    ranks: tuple[int, ...]  # top, right, bottom, left
    kind: str = ""  # an element in FF8, a type in FFXIV
    name: str = ""

    @property
    def known(self) -> bool:
        return bool(self.ranks)

    @property
    def digits(self) -> str:
        return "".join(map(format_rank, self.ranks))

    @property
    def title(self) -> str:
        """What to call the card in a sentence."""
        return self.name or self.digits or _("an unknown card")

    def is_like(self, other: "Card") -> bool:
        """The same card, though one of the two may have been typed as bare ranks."""
        return self == other or (self.ranks == other.ranks and not (self.name and other.name))

    def spelt_out(self) -> str:
        """The form that needs no list of cards to be read: `9628 fire (Ifrit)`."""
        return " ".join(part for part in (self.digits, self.kind, self.name and f"({self.name})") if part)


UNKNOWN = Card(())


def without(cards: Iterable[Card], gone: Iterable[Card]) -> tuple[Card, ...]:
    """Less one copy of each card that is gone."""
    left = list(cards)
    for card in filter(lambda card: card.known, gone):
        alike = [card] if card in left else [other for other in left if card.is_like(other)]
        if alike:
            left.remove(alike[0])
    return tuple(left)


def format_rank(rank: int) -> str:
    return "A" if rank == ACE else str(rank)


def parse_rank(text: str) -> int:
    if not (match := re.fullmatch(r"(10|[1-9])(?:[.,]0+)?|[Aa]", text.strip())):
        raise InputError(_("A rank is 1 to 9, or A for 10, not {text}.").format(text=quoted(text)))
    return int(match[1] or ACE)


def parse_kind(text: str, edition: str) -> str:
    """An element or type of the edition, or nothing."""
    word = fold(re.sub(r"(?<=[0-9])[.,]0+$", "", text.strip()))  # exports write a number as 2.0
    word = _OTHER_SPELLINGS.get(word, word)
    if word in _NO_KIND:
        return ""
    if word in KINDS[edition]:
        return word
    if word in _TYPE_NUMBERS:
        if edition == FFXIV:
            return TYPES[_TYPE_NUMBERS.index(word)]
        raise InputError(_("Only FFXIV's types have numbers. Name the element, or choose the other edition."))
    if word in KIND_TITLES:
        message = _("{kind} does not exist in {edition}. Remove it, or choose the other edition.")
        raise InputError(message.format(kind=KIND_TITLES[word], edition=EDITIONS[edition]))
    message = _("{word} is not an element or type of {edition}. {hint}")
    hint = suggestion(text, KINDS[edition])
    raise InputError(message.format(word=quoted(text), edition=EDITIONS[edition], hint=hint))


def parse_name(text: str) -> str:
    name = " ".join(text.split())
    if len(name) > LONGEST_NAME or not name.replace("\u200d", "").isprintable():  # the joiner within emoji
        raise InputError(_("Keep a name to {limit} printable characters.").format(limit=LONGEST_NAME))
    return name


def parse_spelt_out(text: str, edition: str) -> Card | None:
    """The card given by its ranks, with any kind and name. None if the text does not begin with ranks."""
    match = _SPELT_OUT.fullmatch(text.strip())
    if not match or not re.search(r"[0-9]|([Aa]\W*){4}", match["ranks"]):
        return None
    ranks = re.findall(r"[0-9Aa]+", match["ranks"])
    if len(ranks) == 1:
        # No rank is 0, so "10" can only be an ace.
        ranks = re.findall(r"." if len(ranks[0]) == len(SIDE_NAMES) else r"10|.", ranks[0])
    if len(ranks) != len(SIDE_NAMES):
        message = _("{text} is not four ranks. Give top, right, bottom and left, as in 4452.")
        raise InputError(message.format(text=quoted(text)))
    kind, name = parse_kind(match["kind"], edition), parse_name(match["name"] or "")
    return Card(tuple(map(parse_rank, ranks)), kind, name)
