"""What each phone is told of the table. A state reaches a phone only through `_seen`."""

from collections.abc import Collection, Hashable, Mapping, Sequence
from typing import NamedTuple

from model.errors import InputError
from model.game import Game, M, S
from model.games import write_position
from model.language import _, ngettext, retold
from model.record import AnyNode, AnyRecord
from model.session import view_for
from model.wording import listed, place_title
from view.text.pictures import Data, picture_of
from view.text.status import Banner, GameStatus

MOST_MOVES = 5_000  # that a phone is offered at once


class Hint(NamedTuple):
    move: str | None  # None while it is sought, or if that failed
    words: str


class SeatLook(NamedTuple):
    title: str
    colour: str  # as CSS writes it
    ink: str
    symbol: str


class Rights(NamedTuple):
    """What a guest may ask for now. Hint and undo are None where the host does not allow them at all."""

    hint: bool | None = None
    undo: bool | None = None
    reseat: bool = False  # taking a free seat in place of their own


class Briefing:
    """Of the table as it stands now. Make another after any change."""

    def __init__(
        self,
        record: AnyRecord,
        looks: Mapping[str, SeatLook],
        mover: str | None,
        *,
        free: Collection[str] = (),
        paused: bool = False,
        rematch: Collection[str] = (),
        scoreboard: Sequence[str] = (),
    ) -> None:
        """`rematch` holds the seats that have asked for one. `scoreboard` is shown once the game is over."""
        self._record, self._game, self._looks, self._mover = record, record.game, looks, mover
        self._paused, self._rematch, self._scoreboard = paused, rematch, scoreboard
        self._path = record.current.path()
        titles = {seat: look.title for seat, look in looks.items()}
        self._picture, self._status = picture_of(self._game, titles), GameStatus(record, titles, mover)
        public = view_for(self._game, record.state, record.seats)
        self._common = {
            "title": retold(self._game.title),
            "aim": self._picture.aim(public),
            "rules": list(self._picture.rules(public)),
            "seats": self._list_seats(free),
        }

    def for_newcomer(self, name: str = "") -> Data:
        """The seats to choose from. A guest who has a `name` already is not asked for one."""
        return self._common | {"seat": None, "name": name}

    def for_seat(self, seat: str, name: str, rights: Rights, hint: Hint | None = None) -> Data:
        game, mover, seen = self._game, self._mover, self._seen(self._record.current, seat)
        to_move = mover == seat and seat in self._record.people
        moves = {game.format_move(seen, move): move for move in listed_moves(game, seen)} if to_move else {}
        subject, headline, detail = self._banner(seat, seen, to_move)
        if to_move and not moves:
            detail = _("There are too many moves for a phone. Ask the host to play this seat at the screen.")
        elif moves and hint:
            detail = hint.words
        advised = hint.move if moves and hint else None
        return self._common | {
            "position": write_position(game, seen),
            "to_move": mover,
            "moves": list(moves),
            "step": len(self._path),
            "over": mover is None,
            "winners": list(self._record.outcome.winners),
            "seat": seat,
            "subject": subject or seat,
            "headline": headline,
            "detail": detail,
            "picture": self._picture.still(seen, seat),
            "choices": [{"move": text, **self._picture.choice(seen, move)} for text, move in moves.items()],
            "recent": self._recent(seat),
            "hint": advised,
            "can_hint": rights.hint and bool(moves and not advised),
            "can_undo": rights.undo,
            "can_reseat": rights.reseat,
            "name": name,
            "rematch": None if mover else self._rematch_words(seat),
            "scoreboard": [] if mover else list(self._scoreboard),
            "late": self._is_latecomer(seat),
            "won": self._has_won(seat),
            "stood_in": not self._record.sitting[seat].player.is_person,
        }

    def _seen(self, node: AnyNode, seat: str) -> Hashable:
        seen: Hashable = self._game.view(node.state, seat)
        return seen

    def _is_latecomer(self, seat: str) -> bool:
        """Whether its guest came after its place was won by somebody else."""
        return self._record.sitting[seat].person != self._record.seats[seat].person

    def _has_won(self, seat: str) -> bool:
        record = self._record
        return seat in record.outcome.winners and len(record.seats) > 1 and not self._is_latecomer(seat)

    def _banner(self, seat: str, seen: Hashable, to_move: bool) -> Banner:
        """The last move is left out, as the page has a line of its own for that."""
        record, mover, won = self._record, self._mover, self._has_won(seat)
        place = record.outcome.place_of(seat) if len(record.seats) > 2 else None
        placing = _("You came {place}").format(place=place_title(place)) if place else ""
        if to_move:
            return Banner(seat, _("Your turn"), self._picture.prompt(seen))
        if mover is None:
            banner = self._status.banner()
            ending = "" if banner.detail == self._status.last_move() else banner.detail
            banner = Banner(seat, _("You win!"), ending) if won else banner._replace(detail=placing or ending)
        elif self._paused and mover not in record.people:
            banner = Banner(mover, _("Paused"), _("The host has paused the game."))
        elif placing and not self._is_latecomer(seat):
            banner = Banner(
                seat, _("You win!") if won else placing, _("The others play on for their places.")
            )
        else:
            headline = _("{name} to move").format(name=self._looks[mover].title)
            banner = Banner(mover, headline, self._status.places_taken())
        return banner._replace(detail=_("You play in the next game.")) if self._is_latecomer(seat) else banner

    def _rematch_words(self, seat: str) -> Data:
        names = [look.title for each, look in self._looks.items() if each in self._rematch]
        if seat in self._rematch:
            return {"asked": True, "words": _("You have asked for a rematch. Waiting for the others…")}
        words = ngettext("{names} asks for a rematch.", "{names} ask for a rematch.", len(names))
        return {"asked": False, "words": words.format(names=listed(names)) if names else ""}

    def _list_seats(self, free: Collection[str]) -> list[Data]:
        outcome = self._record.outcome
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
        """The last round of moves, each with the `step` at which it was made, and what chance did next."""
        steps = [step for step, node in enumerate(self._path) if node.mover][-len(self._record.seats) :]
        recent: list[Data] = []
        for step in range(steps[0], len(self._path)) if steps else ():
            node = self._path[step]
            assert node.parent
            before = self._seen(node.parent, seat)
            if node.mover:
                move = self._picture.move_words(before, node.move)
                words = _("{name}: {move}.").format(name=self._looks[node.mover].title, move=move)
                motion = self._picture.motion(before, node.move, self._seen(node, seat), seat)
                recent.append({"step": step, "seat": node.mover, "words": words} | motion)
            elif words := self._picture.chance_words(before, node.move):
                recent[-1]["words"] += f" {words}"
        return recent


def listed_moves(game: Game[S, M], state: S) -> Sequence[M]:
    """None at all if there are too many."""
    try:
        moves = game.moves(state)
    except InputError:  # the game has a limit of its own
        return ()
    return moves if len(moves) <= MOST_MOVES else ()
