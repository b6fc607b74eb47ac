"""Each game as plain data and sentences for the phones' page, so that the page needs no rules.

view/phones/page/types.d.ts gives the shapes. Every state here is already one seat's view.
"""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cache, lru_cache
from types import MappingProxyType
from typing import Any, Generic

from model.blocks import state as blocks
from model.checkers import board as star
from model.checkers import state as checkers
from model.checkers.movement import route
from model.errors import InputError
from model.game import AnyGame, Game, M, S
from model.grid import game as stock
from model.grid.notation import gesture_of
from model.language import _, capitalised, ngettext, retold, spoken
from model.triad import captures, cards, rules
from model.triad import state as triad
from model.triad.cards import ACE, KIND_TITLES, Card, format_rank
from model.wording import listed
from view.text.triad import describe_card, describe_table

Data = dict[str, Any]
Rule = tuple[str, str]  # its title, and what it means


class Picture(Generic[S, M]):
    """Serves any game: its diagram, and a button for each move."""

    def __init__(self, game: Game[S, M], titles: Mapping[str, str]) -> None:
        self._game, self._titles = game, titles

    def title(self, seat: str) -> str:
        return self._titles.get(seat) or self._game.seat_title(seat)

    def aim(self, state: S) -> str:
        return ""

    def rules(self, state: S) -> Iterator[Rule]:
        """Those in force at this table."""
        yield from ()

    def prompt(self, state: S) -> str:
        return _("Tap your move.")

    def still(self, state: S, seat: str) -> Data:
        return {"kind": "diagram", "text": self._game.diagram(state)}

    def choice(self, state: S, move: M) -> Data:
        """What is tapped to make a move."""
        return {"title": self._game.describe_move(state, move)}

    def motion(self, before: S, move: M, after: S, seat: str) -> Data:
        """How a move that was made is animated."""
        return {}

    def move_words(self, state: S, move: M) -> str:
        return self._game.describe_move(state, move)

    def chance_words(self, state: S, event: M) -> str:
        """A sentence, or nothing if the board says it all."""
        return _("Chance picks {event}.").format(event=self.move_words(state, event))


class CheckersPicture(Picture[checkers.State, checkers.Move]):
    _OPTIONS: Mapping[tuple[str, object], Rule] = MappingProxyType(
        {
            ("hops", "long"): (
                _("Long hops"),
                _("You may also hop a distant marble, and land as far beyond it, if the line is clear."),
            ),
            ("corners", "no-rest"): (_("Other corners"), _("You may hop through them, but not stop there.")),
            ("corners", "closed"): (_("Other corners"), _("You may not enter them.")),
            ("goal_lock", True): (_("Goal lock"), _("A marble that is in your goal must stay in it.")),
            ("finish", "near-goal"): (
                _("Finishing"),
                _(
                    "Nobody can block you by staying put. Holes that others hold or seal off count as "
                    "filled, once half the goal is yours and your other marbles are within two steps of it."
                ),
            ),
            ("finish", "full-goal"): (
                _("Finishing"),
                _(
                    "Nobody can block you by staying put. Holes that others hold or seal off count as "
                    "filled, once half the goal is yours. Your other marbles may be anywhere."
                ),
            ),
            ("finish", "all-marbles"): (
                _("Finishing"),
                _("All your marbles must be in your goal. A hole that another holds does not count."),
            ),
        }
    )

    def aim(self, state: checkers.State) -> str:
        if state.table.teams:
            return _("The first team to bring all its colours across to their far corners wins.")
        return {
            "near-goal": _("Be first to bring all your marbles across and fill the far corner, your goal."),
            "full-goal": _("Be first to fill every free hole of the far corner, your goal."),
            "all-marbles": _("Be first to get all your marbles into the far corner, your goal."),
        }[state.table.rules.finish]

    def rules(self, state: checkers.State) -> Iterator[Rule]:
        table = state.table
        names = [self.title(seat) for seat in table.seats]
        moving = _(
            "Step to an empty hole next to a marble of yours. Or hop over one marble of any colour into the "
            "empty hole behind it, and hop on as often as you like. Nothing is captured."
        )
        yield _("Moving"), moving
        options = table.rules._asdict()
        for (key, value), (title, meaning) in self._OPTIONS.items():
            if options[key] == value:
                yield retold(title), retold(meaning)
        if table.teams:
            teams = "; ".join(listed([names[colour] for colour in team]) for team in table.teams)
            yield _("Teams"), _("{teams}. A team finishes when all its colours have.").format(teams=teams)
        if ahead := [name for name, moves in zip(names, table.head_starts, strict=False) if moves]:
            yield _("Head start"), _("{names} began some moves ahead.").format(names=listed(ahead))
        if len(table.sides) > 2:
            play_on, stop = _("The others play on for their places."), _("The first to finish ends the game.")
            yield _("Places"), play_on if table.rules.play_on else stop
        stalling = _("After {rounds} rounds in which nobody gains ground, the distance left decides.")
        yield _("Stalling"), stalling.format(rounds=checkers.QUIET_ROUNDS)

    def prompt(self, state: checkers.State) -> str:
        return _("Tap a marble, then where it goes.")

    def still(self, state: checkers.State, seat: str) -> Data:
        table = state.table
        return {
            "kind": "checkers",
            "holes": _holes_facing(seat),
            "goals": dict(zip(table.seats, map(_hole_names, table.goals), strict=True)),
            "marbles": dict(zip(table.seats, map(_hole_names, state.marbles), strict=True)),
        }

    def choice(self, state: checkers.State, move: checkers.Move) -> Data:
        """The title is for a screen reader, whose user cannot see which way a move goes."""
        start, end = (star.POINTS[star.turned(hole, -state.table.corners[state.turn])][1] for hole in move)
        rows = abs(end - start)
        if end > start:
            title = ngettext(
                "Move to {hole}, {rows} row forward", "Move to {hole}, {rows} rows forward", rows
            )
        elif end < start:
            title = ngettext("Move to {hole}, {rows} row back", "Move to {hole}, {rows} rows back", rows)
        else:
            title = _("Move to {hole}, sideways")
        return {
            "route": _route_names(state, move),
            "title": title.format(hole=star.NAMES[move[1]], rows=rows),
        }

    def motion(self, before: checkers.State, move: checkers.Move, after: checkers.State, seat: str) -> Data:
        return {"route": _route_names(before, move)}

    def move_words(self, state: checkers.State, move: checkers.Move) -> str:
        return _described(self._game, state, move, spoken())


class TriadPicture(Picture[triad.State, triad.Move]):
    def aim(self, state: triad.State) -> str:
        return _("Have more cards of your colour once the board is full. The card left in a hand counts.")

    def rules(self, state: triad.State) -> Iterator[Rule]:
        table = state.table
        taking = (
            _("The card that you put down takes each rival next to it, if its touching rank is lower.")
            if "reverse" in table.rules
            else _("The card that you put down takes each rival next to it, if its touching rank is higher.")
        )
        yield _("Taking"), " ".join((taking, _("A is 10.")))
        if not table.is_open and "three-open" not in table.rules:
            yield _("Closed hands"), _("You see only your own hand.")
        for rule in rules.in_order(table.edition, table.rules):
            yield retold(rules.TITLES[rule]), retold(rules.EXPLANATIONS[rule])
        if table.rules & {"same", "plus"}:
            yield (
                retold(rules.TITLES["combo"]),
                _("A card that is taken so goes on to take the rivals that it beats."),
            )

    def prompt(self, state: triad.State) -> str:
        barred = _why_barred(state)
        return " ".join((barred, _("Tap a cell."))) if barred else _("Tap a card, then a cell.")

    def still(self, state: triad.State, seat: str) -> Data:
        sides = [
            {
                "seat": name,
                "score": state.count(side),
                "hand": [_card(state, card) if (card := state.hands[s]) else None for s in triad.SLOTS[side]],
            }
            for side, name in enumerate(triad.SEATS)
        ]
        return {
            "kind": "triad",
            "rules": describe_table(state),
            "round": state.round,
            "barred": _why_barred(state) if triad.SEATS[state.turn] == seat else "",
            "sides": sides,
            "cells": [self._cell(state, cell) for cell in cards.CELLS],
        }

    def choice(self, state: triad.State, move: triad.Move) -> Data:
        assert isinstance(move, triad.Play)
        return {"card": move.slot % triad.HAND, "cell": move.cell, "title": move.card.title}

    def motion(self, before: triad.State, move: triad.Move, after: triad.State, seat: str) -> Data:
        assert isinstance(move, triad.Play)
        flips = [
            {"cell": flip.cell, "source": flip.source, "cause": _cause(before, move.card, flip)}
            for flip in captures.flips(before, move.card, move.cell)
        ]
        return self.choice(before, move) | {"flips": flips, "after": self.still(after, seat)}

    def chance_words(self, state: triad.State, event: triad.Move) -> str:
        if not isinstance(event, triad.Redeal):
            return ""
        words = _("Round {round} is drawn. By Sudden Death, you play again with the cards of your colour.")
        return words.format(round=state.round)

    def _cell(self, state: triad.State, cell: int) -> Data:
        placed, element = state.board[cell], state.elements[cell]
        label = ", ".join(
            filter(None, (capitalised(retold(cards.CELL_TITLES[cell])), retold(KIND_TITLES.get(element, ""))))
        )
        if not placed:
            return {"label": label, "element": element, "card": None, "owner": None, "covers": ""}
        card, owner = _card(state, placed.card, cell), triad.SEATS[placed.owner]
        covers = (
            _("This card is on its own element, {element}, so each rank gains 1.")
            if placed.card.kind == element
            else _("This card covers {element}, which is not its element, so each rank loses 1.")
        )
        return {
            "label": f"{label}, {self.title(owner)}: {card['label']}",
            "element": element,
            "card": card,
            "owner": owner,
            "covers": covers.format(element=retold(KIND_TITLES[element])) if element else "",
        }


class BlocksPicture(Picture[blocks.State, blocks.Cut]):
    def aim(self, state: blocks.State) -> str:
        return _("Make the last cut. Whoever is left with a single cube loses.")

    def rules(self, state: blocks.State) -> Iterator[Rule]:
        yield _("Cutting"), _("Cut the block along one of its lines. The larger piece stays.")

    def prompt(self, state: blocks.State) -> str:
        return _("Tap a line, or the length that a side is to keep.")

    def still(self, state: blocks.State, seat: str) -> Data:
        label = _("A block of {size}").format(size=blocks.size_text(state.size))
        return super().still(state, seat) | {"kind": "blocks", "size": list(state.size), "label": label}

    def choice(self, state: blocks.State, move: blocks.Cut) -> Data:
        return move._asdict() | super().choice(state, move)

    def motion(self, before: blocks.State, move: blocks.Cut, after: blocks.State, seat: str) -> Data:
        return move._asdict() | {"after": self.still(after, seat)}


class TreePicture(Picture[Any, int]):
    def aim(self, state: Any) -> str:
        if self._game.viewpoint(state):
            return _("Step down the tree to a leaf. Max wants its value high, and Min wants it low.")
        return _("Step down the tree to a leaf. It holds a value for each player: make yours the highest.")

    def move_words(self, state: Any, move: int) -> str:
        return _("child {number}").format(number=super().move_words(state, move))


class GridPicture(Picture[stock.State, str]):
    """Tic-tac-toe and plug-ins. A move on which their rules fail has no cells, and so gets a button."""

    _game: stock.GridGame

    def aim(self, state: stock.State) -> str:
        return " ".join(retold(self._game.rules.help).split())

    def prompt(self, state: stock.State) -> str:
        return _("Tap a column.") if self._game.rules.gravity else super().prompt(state)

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

    def move_words(self, state: stock.State, move: str) -> str:
        cells = [
            _("row {row}, column {column}").format(row=row + 1, column=column + 1)
            for row, column in self.choice(state, move)["cells"]
        ]
        if len(cells) == 2:
            return _("{start} to {end}").format(start=cells[0], end=cells[1])
        return cells[0] if cells else move


_PICTURES: Mapping[str, type[Picture[Any, Any]]] = MappingProxyType(
    {"checkers": CheckersPicture, "triad": TriadPicture, "blocks": BlocksPicture, "tree": TreePicture}
)


def picture_of(game: AnyGame, titles: Mapping[str, str] = MappingProxyType({})) -> Picture[Any, Any]:
    """`titles` names the seats that do not go by their usual names."""
    kind = GridPicture if isinstance(game, stock.GridGame) else _PICTURES.get(game.name, Picture)
    return kind(game, titles)


@cache
def _holes_facing(seat: str) -> dict[str, list[float]]:
    """Where each hole lies when the seat's corner is at the bottom."""
    sixths = star.CORNERS.index("south") - star.CORNERS.index(seat)
    centres = (star.centre_of(star.turned(hole, sixths)) for hole in star.HOLES)
    return {name: [x, round(y, 3)] for name, (x, y) in zip(star.NAMES, centres, strict=True)}


@lru_cache(512)  # every phone is sent the same last round, again after each move
def _route_names(state: checkers.State, move: checkers.Move) -> list[str]:
    return [star.NAMES[hole] for hole in route(state, move)]


@lru_cache(16)
def _described(game: AnyGame, state: checkers.State, move: checkers.Move, _language: str) -> str:
    return game.describe_move(state, move)


@lru_cache(64)
def _hole_names(mask: int) -> list[str]:
    return [star.NAMES[hole] for hole in star.holes_in(mask)]


def _card(state: triad.State, card: Card, cell: int | None = None) -> Data:
    modifier, label = captures.modifier(state, card, cell), describe_card(card)
    return {
        "ranks": list(card.ranks),
        "kind": card.kind,
        "name": card.name,
        "modifier": modifier,
        "label": _("{card}, each rank {by:+}").format(card=label, by=modifier) if modifier else label,
    }


def _why_barred(state: triad.State) -> str:
    """Nothing, unless Order or Chaos keeps the mover from playing some card."""
    allowed = list(captures.playable(state).values())
    if len(allowed) != 1 or len(state.held(state.turn)) == 1:
        return ""
    if "order" in state.table.rules:
        return _("Under Order you must play your first card, {card}.").format(card=allowed[0].title)
    return _("Chaos has picked {card}, so you must play it.").format(card=allowed[0].title)


def _cause(state: triad.State, played: Card, flip: captures.Flip) -> str:
    """The rule that took a card, or else the two ranks that were compared."""
    if flip.cause != captures.ORDINARY:
        return retold(rules.TITLES[flip.cause])
    side, taken = cards.NEIGHBOURS[flip.source].index(flip.cell), state.board[flip.cell]
    assert taken
    own = captures.fighting_rank(state, played, flip.source, side)
    other = captures.fighting_rank(state, taken.card, flip.cell, (side + 2) % 4)
    own_text, other_text = (format_rank(rank) if rank == ACE else rank for rank in (own, other))
    return _("{own} beats {other}").format(own=own_text, other=other_text)
