"""Each game as plain data for the page to draw, so that the page needs no rules.

view/phones/page/types.d.ts gives the shapes. Every state here is already one seat's view.
"""

from collections.abc import Mapping
from contextlib import suppress
from functools import cache, lru_cache
from types import MappingProxyType
from typing import Any, Generic

from model.checkers import board as star
from model.checkers import state as checkers
from model.checkers.movement import route
from model.errors import InputError
from model.game import AnyGame, Game, M, S
from model.grid import game as stock
from model.grid.gestures import gesture_of
from model.language import _
from model.triad import captures, grid, notation
from model.triad import state as triad
from model.triad.cards import KIND_TITLES, Card
from model.triad.rules import TITLES

Data = dict[str, Any]


class Picture(Generic[S, M]):
    """Serves any game: its diagram, and a button for each move."""

    prompt = _("Tap your move.")

    def __init__(self, game: Game[S, M]) -> None:
        self._game = game

    def still(self, state: S, seat: str) -> Data:
        return {"kind": "diagram", "text": self._game.diagram(state)}

    def choice(self, state: S, move: M) -> Data:
        """What is tapped to make a move."""
        return {"title": self._game.describe_move(state, move)}

    def motion(self, before: S, move: M, after: S, seat: str) -> Data:
        """How a move that was made is animated."""
        return {}


class CheckersPicture(Picture[checkers.State, checkers.Move]):
    prompt = _("Tap a marble, then where it goes.")

    def still(self, state: checkers.State, seat: str) -> Data:
        table = state.table
        return {
            "kind": "checkers",
            "holes": _holes_facing(seat),
            "goals": dict(zip(table.seats, map(_hole_names, table.goals), strict=True)),
            "marbles": dict(zip(table.seats, map(_hole_names, state.marbles), strict=True)),
        }

    def choice(self, state: checkers.State, move: checkers.Move) -> Data:
        return {"route": _route_names(state, move)}

    def motion(self, before: checkers.State, move: checkers.Move, after: checkers.State, seat: str) -> Data:
        return self.choice(before, move)


class TriadPicture(Picture[triad.State, triad.Move]):
    prompt = _("Tap a card, then a cell.")

    def still(self, state: triad.State, seat: str) -> Data:
        sides = [
            {
                "seat": name,
                "score": state.count(side),
                "hand": [_card(state, card) if (card := state.hands[s]) else None for s in triad.SLOTS[side]],
            }
            for side, name in enumerate(triad.SEATS)
        ]
        cells = [_cell(state, cell) for cell in grid.CELLS]
        return {"kind": "triad", "rules": notation.describe_table(state), "sides": sides, "cells": cells}

    def choice(self, state: triad.State, move: triad.Move) -> Data:
        assert isinstance(move, triad.Play)
        return {"card": move.slot % triad.HAND, "cell": move.cell, "title": move.card.title}

    def motion(self, before: triad.State, move: triad.Move, after: triad.State, seat: str) -> Data:
        assert isinstance(move, triad.Play)
        flips = [
            {"cell": flip.cell, "rule": "" if flip.cause == captures.ORDINARY else TITLES[flip.cause]}
            for flip in captures.flips(before, move.card, move.cell)
        ]
        return self.choice(before, move) | {"flips": flips, "after": self.still(after, seat)}


class GridPicture(Picture[stock.State, str]):
    """Tic-tac-toe and plug-ins. A move on which their rules fail has no cells, and so gets a button."""

    _game: stock.GridGame

    def still(self, state: stock.State, seat: str) -> Data:
        board, rules = state.board, self._game.rules
        rows = [[board[row, column] for column in range(board.width)] for row in range(board.height)]
        picture: Data = {"kind": "grid", "rows": rows, "gravity": rules.gravity, "winning": ()}
        with suppress(InputError):
            picture["winning"] = rules.highlight(board) if state.winner else ()
        return picture

    def choice(self, state: stock.State, move: str) -> Data:
        try:
            after = self._game.rules.play(state.board, state.seat, move)
        except InputError:
            return {"title": move, "cells": ()}
        return {"title": move, "cells": gesture_of(state.board, after, state.seat)}

    def motion(self, before: stock.State, move: str, after: stock.State, seat: str) -> Data:
        return {"cells": gesture_of(before.board, after.board, before.seat), "after": self.still(after, seat)}


_PICTURES: Mapping[str, type[Picture[Any, Any]]] = MappingProxyType(
    {"checkers": CheckersPicture, "triad": TriadPicture}
)


def picture_of(game: AnyGame) -> Picture[Any, Any]:
    kind = GridPicture if isinstance(game, stock.GridGame) else _PICTURES.get(game.name, Picture)
    return kind(game)


@cache
def _holes_facing(seat: str) -> dict[str, list[float]]:
    """Where each hole lies when the seat's corner is at the bottom."""
    sixths = star.CORNERS.index("south") - star.CORNERS.index(seat)
    centres = (star.centre_of(star.turned(hole, sixths)) for hole in star.HOLES)
    return {name: [x, round(y, 3)] for name, (x, y) in zip(star.NAMES, centres, strict=True)}


@lru_cache(512)  # every phone is sent the same last round, again after each move
def _route_names(state: checkers.State, move: checkers.Move) -> list[str]:
    return [star.NAMES[hole] for hole in route(state, move)]


@lru_cache(64)
def _hole_names(mask: int) -> list[str]:
    return [star.NAMES[hole] for hole in star.holes_in(mask)]


def _card(state: triad.State, card: Card, cell: int | None = None) -> Data:
    return {
        "ranks": list(card.ranks),
        "kind": card.kind,
        "name": card.name,
        "modifier": captures.modifier(state, card, cell),
        "label": notation.describe_card(card),
    }


def _cell(state: triad.State, cell: int) -> Data:
    placed, element = state.board[cell], state.elements[cell]
    return {
        "label": ", ".join(filter(None, (grid.CELL_TITLES[cell], KIND_TITLES.get(element)))),
        "element": element,
        "card": _card(state, placed.card, cell) if placed else None,
        "owner": triad.SEATS[placed.owner] if placed else None,
    }
