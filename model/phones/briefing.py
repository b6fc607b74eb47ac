"""What each phone is told of the table. A state reaches a phone only through `_seen`."""

from collections.abc import Hashable, Mapping, Sequence
from typing import NamedTuple

from model.errors import InputError
from model.game import Game, M, S
from model.language import _
from model.phones.guests import GuestList
from model.phones.pictures import Data, picture_of
from model.position import write_position
from model.record import AnyNode
from model.session import Session
from model.status import Banner, GameStatus
from model.wording import place_title

MOST_MOVES = 5_000  # that a phone is offered at once


class Hint(NamedTuple):
    move: str | None  # None while it is sought, or if that failed
    words: str


class SeatLook(NamedTuple):
    title: str
    colour: str  # as CSS writes it
    ink: str
    symbol: str


class Briefing:
    """Of the table as it stands now. Make another after any change."""

    def __init__(
        self, session: Session, guests: GuestList, looks: Mapping[str, SeatLook], paused: bool = False
    ) -> None:
        self._session, self._guests, self._looks, self._paused = session, guests, looks, paused
        self._record, self._game = session.record, session.game
        self._path = self._record.current.path()
        self._picture = picture_of(self._game)
        self._status = GameStatus(self._record, {s: look.title for s, look in looks.items()}, session.mover)
        self._seats = self._list_seats()

    def for_newcomer(self, name: str = "") -> Data:
        """The seats to choose from. A guest who has a `name` already is not asked for one."""
        return {"seat": None, "title": self._game.title, "name": name, "seats": self._seats}

    def for_seat(self, seat: str, hint: Hint | None = None) -> Data:
        game, mover, seen = self._game, self._session.mover, self._seen(self._record.current, seat)
        to_move = mover == seat and seat in self._session.people
        moves = {game.format_move(seen, move): move for move in listed_moves(game, seen)} if to_move else {}
        subject, headline, detail = self._banner(seat, to_move)
        if to_move and not moves:
            detail = _("There are too many moves for a phone. Ask the host to play this seat at the screen.")
        elif moves and hint:
            detail = hint.words
        advised = hint.move if moves and hint else None
        return {
            "position": write_position(game, seen),
            "to_move": mover,
            "moves": list(moves),
            "step": len(self._path),
            "over": mover is None,
            "winners": list(self._record.outcome.winners),
            "seat": seat,
            "title": game.title,
            "subject": subject or seat,
            "headline": headline,
            "detail": detail,
            "seats": self._seats,
            "picture": self._picture.still(seen, seat),
            "choices": [{"move": text, **self._picture.choice(seen, move)} for text, move in moves.items()],
            "recent": self._recent(seat),
            "hint": advised,
            "can_hint": bool(moves and not advised) if self._guests.allows_hints else None,
            "can_undo": undo_target(self._session, seat) is not None if self._guests.allows_undo else None,
            "stood_in": not self._record.seats[seat].player.is_person,
        }

    def _seen(self, node: AnyNode, seat: str) -> Hashable:
        seen: Hashable = self._game.view(node.state, seat)
        return seen

    def _banner(self, seat: str, to_move: bool) -> Banner:
        mover, outcome = self._session.mover, self._record.outcome
        seats, place = len(self._record.seats), outcome.place_of(seat)
        won = seat in outcome.winners and seats > 1
        placing = _("You came {place}").format(place=place_title(place)) if place and seats > 2 else ""
        if mover is None:
            result = self._status.banner()
            if won:
                return Banner(seat, _("You win!"), result.detail)
            return result._replace(detail=placing or result.detail)
        if to_move:
            return Banner(seat, _("Your turn"), self._picture.prompt)
        if self._paused and mover not in self._session.people:
            return Banner(mover, _("Paused"), _("The host has paused the game."))
        if placing:
            return Banner(seat, _("You win!") if won else placing, _("The others play on for their places."))
        headline = _("{name} to move").format(name=self._looks[mover].title)
        return Banner(mover, headline, self._status.last_move())

    def _list_seats(self) -> list[Data]:
        free, outcome = free_seats(self._session, self._guests), self._record.outcome
        return [
            {
                "seat": seat,
                **self._looks[seat]._asdict(),
                "player": status.player,
                "status": status.status,
                "progress": status.progress,
                "place": outcome.place_of(seat),
                "free": seat in free,
            }
            for seat, status in self._status.seats().items()
        ]

    def _recent(self, seat: str) -> list[Data]:
        """The last round of moves, each with the `step` at which it was made."""
        moves = [(step, node) for step, node in enumerate(self._path) if node.mover]
        return [
            {"step": step, "seat": node.mover}
            | self._picture.motion(self._seen(node.parent, seat), node.move, self._seen(node, seat), seat)
            for step, node in moves[-len(self._record.seats) :]
            if node.parent
        ]


def listed_moves(game: Game[S, M], state: S) -> Sequence[M]:
    """None at all if there are too many."""
    try:
        moves = game.moves(state)
    except InputError:  # the game has a limit of its own
        return ()
    return moves if len(moves) <= MOST_MOVES else ()


def free_seats(session: Session, guests: GuestList) -> list[str]:
    """Those that the host offers, those that have yet to move, and those of computers with no secrets."""
    record = session.record
    moved, taken = {seat for seat, _move in record.history}, guests.seated(record)
    return [
        name
        for name, seat in record.seats.items()
        if name not in taken
        and (
            (record.game.name, name) in guests.offered
            or name not in moved
            or session.mover is None
            or not (seat.player.is_person or session.has_secrets([name]))
        )
    ]


def undo_target(session: Session, seat: str) -> AnyNode | None:
    """The seat's last turn, unless another person has moved since or the game is over."""
    target = session.undo_target() if session.mover else None
    return (
        target if target and seat in session.people and session.game.to_move(target.state) == seat else None
    )
