"""Any position as SVG, without Qt: for the Arena's report and for notebooks."""

from collections.abc import Hashable, Iterator
from functools import lru_cache
from html import escape
from typing import Any, NamedTuple

from model.checkers.board import CORNERS
from model.game import AnyGame
from view.text.pictures import picture_of

# Each colour has a sign too, so that colour never stands alone.
_LOOKS = {
    "red": ("#d92f43", "▲"),
    "yellow": ("#e8b90c", "★"),
    "green": ("#1f9d55", "■"),
    "blue": ("#2a6fe0", "●"),
    "orange": ("#f57f1b", "✚"),
    "purple": ("#9450d6", "◆"),
}
_WOOD, _HOLE, _INK = "#e9d3a8", "#c2a574", "#3b2d08"
_CARD = 3.2  # a cell of Triple Triad, card and gap
_LETTER = 0.6  # the width of one of a diagram's, in lines


class Sketch(NamedTuple):
    """Between two positions of a game only the pieces differ, and those that stay are the same text."""

    box: tuple[float, float, float, float]
    board: tuple[str, ...]
    pieces: tuple[str, ...]

    @property
    def frame(self) -> str:
        """The start tag of the picture."""
        box = " ".join(f"{number:.2f}" for number in self.box)
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{box}" height="380" role="img" '
            f'style="background:{_WOOD};border-radius:12px" font-family="sans-serif" text-anchor="middle">'
        )

    @property
    def svg(self) -> str:
        return "".join((self.frame, *self.board, *self.pieces, "</svg>"))


def look_of(game: AnyGame, seats: tuple[str, ...], seat: str) -> tuple[str, str]:
    """A seat's colour and sign."""
    if game.name == "checkers":
        return list(_LOOKS.values())[CORNERS.index(seat)]
    free = iter(look for name, look in _LOOKS.items() if name not in seats and name != "yellow")
    colour, sign = {one: _LOOKS.get(one) or next(free, _LOOKS["yellow"]) for one in seats}[seat]
    return colour, seat.upper() if len(seat) == 1 else sign


def sketch(game: AnyGame, state: Hashable) -> Sketch:
    seats = game.seats(state)
    still = picture_of(game).still(state, "south" if game.name == "checkers" else seats[0])
    looks = {seat: look_of(game, seats, seat) for seat in seats}
    return {"checkers": _checkers, "triad": _triad, "grid": _grid}.get(still["kind"], _diagram)(still, looks)


_Looks = dict[str, tuple[str, str]]


def _checkers(still: dict[str, Any], looks: _Looks) -> Sketch:
    holes = still["holes"]
    goals = {hole: looks[seat][0] for seat, names in still["goals"].items() for hole in names}
    xs, ys = zip(*holes.values(), strict=True)
    unit = (max(xs) - min(xs)) / 12
    board = tuple(_hole(x / unit, y / unit, goals.get(name, _HOLE)) for name, (x, y) in holes.items())
    marbles = ((holes[hole], looks[seat]) for seat, names in still["marbles"].items() for hole in names)
    pieces = tuple(_marble(x / unit, y / unit, *look) for (x, y), look in marbles)
    return Sketch((min(xs) / unit - 1, min(ys) / unit - 1, 14, (max(ys) - min(ys)) / unit + 2), board, pieces)


def _grid(still: dict[str, Any], looks: _Looks) -> Sketch:
    rows = still["rows"]
    cells = [(x, y, seat) for y, row in enumerate(rows) for x, seat in enumerate(row)]
    board = tuple(
        f'<rect x="{x - 0.47}" y="{y - 0.47}" width=".94" height=".94" rx=".12" fill="{_HOLE}"/>'
        for x, y, _seat in cells
    )
    pieces = [_marble(x, y, *looks[seat]) for x, y, seat in cells if seat]
    pieces += [
        f'<circle cx="{x}" cy="{y}" r=".44" fill="none" stroke="#fff" stroke-width=".07"/>'
        for y, x in still["winning"]
    ]
    return Sketch((-0.7, -0.7, len(rows[0]) + 0.4, len(rows) + 0.4), board, tuple(pieces))


def _triad(still: dict[str, Any], looks: _Looks) -> Sketch:
    board, pieces = [], []
    for number, cell in enumerate(still["cells"]):
        x, y = _CARD * (number % 3 - 1), _CARD * (number // 3 - 1)
        board.append(
            f'<rect x="{x - 1.5:.1f}" y="{y - 1.5:.1f}" width="3" height="3" rx=".25" fill="{_HOLE}"/>'
        )
        board.append(_text(x, y, 0.5, cell["element"] or "", _INK))
        if cell["card"]:
            pieces.append(_card(x, y, 1, cell["card"], looks[cell["owner"]]))
    for side, x in zip(still["sides"], (-6.2, 6.2), strict=True):
        cards = enumerate(side["hand"])
        pieces += [_card(x, 1.93 * (n - 2), 0.6, card, looks[side["seat"]]) for n, card in cards if card]
    return Sketch((-7.5, -5.1, 15, 10.2), tuple(board), tuple(pieces))


def _diagram(still: dict[str, Any], _looks: _Looks) -> Sketch:
    lines = still["text"].splitlines() or [""]
    style = f'font-family="monospace" font-size="1" text-anchor="start" fill="{_INK}" style="white-space:pre"'
    pieces = tuple(
        f'<text y="{1.2 * (n + 1):.1f}" {style}>{escape(line)}</text>' for n, line in enumerate(lines)
    )
    return Sketch(
        (-1, -0.6, max(16, _LETTER * max(map(len, lines))) + 2, 1.2 * max(8, len(lines)) + 1.6), (), pieces
    )


@lru_cache(2048)
def _hole(x: float, y: float, colour: str) -> str:
    opacity = 0.9 if colour == _HOLE else 0.45
    return f'<circle cx="{x:.2f}" cy="{y:.2f}" r=".24" fill="{colour}" opacity="{opacity}"/>'


@lru_cache(2048)
def _marble(x: float, y: float, colour: str, sign: str) -> str:
    return f'<g><circle cx="{x:.2f}" cy="{y:.2f}" r=".42" fill="{colour}"/>{_text(x, y, 0.4, sign)}</g>'


def _card(x: float, y: float, scale: float, card: dict[str, Any], look: tuple[str, str]) -> str:
    def parts() -> Iterator[str]:
        yield f'<rect x="-1.45" y="-1.45" width="2.9" height="2.9" rx=".25" fill="{look[0]}"/>'
        yield _text(0, 0, 0.55, f"{card['modifier']:+}" if card["modifier"] else look[1])
        for rank, (across, down) in zip(card["ranks"], ((0, -1), (1, 0), (0, 1), (-1, 0)), strict=False):
            yield _text(0.92 * across, 0.92 * down, 0.85, "A" if rank == 10 else str(rank or "?"))

    return f'<g transform="translate({x:.1f} {y:.2f}) scale({scale})">{"".join(parts())}</g>'


def _text(x: float, y: float, size: float, words: str, colour: str = "#fff") -> str:
    """Scaled down from a usual size, since browsers round very small fonts."""
    place = f"translate({x:.2f} {y + 0.35 * size:.2f}) scale({size / 20:.4f})"
    return f'<text transform="{place}" font-size="20" fill="{colour}">{escape(words)}</text>'
