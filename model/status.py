"""The state of a game in words: the banner, each seat's standing, the results, and a search."""

from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from model.analysis import Analysis
from model.game import AnyGame
from model.language import _, ngettext
from model.record import AnyRecord
from model.wording import place_title, player_title, short_count, signed


class Banner(NamedTuple):
    seat: str | None  # whose marble it shows
    headline: str
    detail: str


class SeatStatus(NamedTuple):
    player: str  # `kind`, with the partners' names
    status: str
    progress: float | None
    to_move: bool
    kind: str
    partners: tuple[str, ...]
    is_news: bool  # the status says more than the progress does


class Placing(NamedTuple):
    seat: str
    place: int
    player: str
    note: str


@dataclass(frozen=True)
class GameStatus:
    record: AnyRecord
    titles: Mapping[str, str]  # by seat
    mover: str | None
    thinking: bool = False
    paused: bool = False

    def banner(self, prompt: str = "") -> Banner:
        record = self.record
        if self.mover is None:
            return Banner(next(iter(record.outcome.winners), None), self.verdict(), self._ending())
        name, is_person = self.titles[self.mover], self.mover in record.people
        if record.current.children and not self.thinking and (is_person or self.paused):
            detail = _("{name} was to move. Play on from here, or press Redo.").format(name=name)
            return Banner(self.mover, self._look_back(), detail)
        if is_person:
            return Banner(self.mover, _("Your turn, {name}").format(name=name), self.places_taken() or prompt)
        if self.paused and not self.thinking:
            detail = _("{name} is next. Press Play On or Step.").format(name=name)
            return Banner(self.mover, _("Paused"), detail)
        return Banner(self.mover, _("{name} to move").format(name=name), self.last_move())

    def verdict(self) -> str:
        """Of a finished game."""
        record = self.record
        if not record.game.is_over(record.state) and len(record.outcome.places) == 1:
            return _("The game is over")
        names = list(dict.fromkeys(self.titles[seat] for seat in record.outcome.winners))
        if len(self.titles) == 1:
            return (
                _("The game is over")
                if record.outcome.reason
                else _("{name} has crossed").format(name=names[0])
            )
        if not names:
            return _("It is a draw")
        return (_("{name} wins") if len(names) == 1 else _("{name} win")).format(name=listed(names))

    def summary(self) -> str:
        """How it went, for a list of games."""
        count, winners = len(self.record.history), [self.titles[s] for s in self.record.outcome.winners]
        if self.mover is None:
            result = self.verdict()
        else:
            result = (
                _("{name} came first; unfinished").format(name=listed(winners))
                if winners
                else _("Unfinished")
            )
        return ngettext("{result}, {count} move", "{result}, {count} moves", count).format(
            result=result, count=count
        )

    def players(self) -> str:
        """The people by name, then the computers by kind."""
        seats = self.record.seats
        computers = Counter(
            player_title(seat.player.bare) for seat in seats.values() if not seat.player.is_person
        )
        people = dict.fromkeys(self.titles[name] for name, seat in seats.items() if seat.player.is_person)
        return listed([*people, *(f"{n} × {title}" if n > 1 else title for title, n in computers.items())])

    def last_move(self) -> str:
        """Who moved what, and any place won by it."""
        node = self.record.last_move
        if not (node.mover and node.parent):
            return ""
        words = self.record.game.describe_move(node.parent.state, node.move)
        moved = _("{name}: {move}.").format(name=self.titles[node.mover], move=words)
        return f"{moved} {self.places_taken()}".strip()

    def seats(self) -> dict[str, SeatStatus]:
        game, state = self.record.game, self.record.state
        outcome, resigned, statuses = self.record.outcome, self.record.resigned, {}
        for name, seat in self.record.seats.items():
            share, usual = game.progress(state, name) or (None, "")
            words = usual
            if place := outcome.place_of(name):
                words = _("{place} place").format(place=place_title(place))
            elif name in resigned:
                words = _("resigned")
            elif name == self.mover and self.thinking:
                words = _("thinking…")
            partners = tuple(ally for ally in game.allies(state, name) if ally != name)
            player = kind = player_title(seat.player)
            if names := [self.titles[partner] for partner in partners]:
                player = _("{player}, with {partners}").format(player=kind, partners=listed(names))
            statuses[name] = SeatStatus(
                player, words, share, name == self.mover, kind, partners, words != usual
            )
        return statuses

    def placings(self) -> list[Placing]:
        record, placings = self.record, []
        moves = Counter(seat for seat, _move in record.history)
        for place, group in enumerate(record.outcome.places, 1):
            for seat in group:
                count = ngettext("{count} move", "{count} moves", moves[seat]).format(count=moves[seat])
                note = _("resigned") if seat in record.resigned else count
                placings.append(Placing(seat, place, player_title(record.seats[seat].player.bare), note))
        return placings

    def only_computers_left(self) -> bool:
        """Whether every person has a place already, and waits for the computers to finish."""
        people = self.record.people
        return bool(self.mover and people) and not set(people) & set(self.record.still_playing())

    def to_celebrate(self) -> str | None:
        """Of the seats just placed: a person who is not last, or else the winner."""
        record = self.record
        if record.can_resume:
            return next(iter(record.outcome.winners), None) if record.resigned and record.is_over else None
        last = record.outcome.places[-1] if record.is_over else ()
        placed = self.newly_placed()
        people = (seat for seat in placed if seat in record.people and seat not in last)
        return next(people, None) or next((seat for seat in placed if seat in record.outcome.winners), None)

    def newly_placed(self) -> list[str]:
        """The seats to which the last move gave a place, the best first."""
        node, record = self.record.last_move, self.record
        earlier = record.game.outcome(node.parent.state if node.parent else node.state)
        return [seat for group in record.outcome.places for seat in group if not earlier.place_of(seat)]

    def places_taken(self) -> str:
        outcome = self.record.outcome
        return " ".join(
            _("{name} takes {place} place!").format(name=self.titles[seat], place=place_title(place))
            for seat in self.newly_placed()
            if (place := outcome.place_of(seat)) and not outcome.over
        )

    def _ending(self) -> str:
        record = self.record
        if resigned := list(dict.fromkeys(self.titles[seat] for seat in record.resigned)):
            return f"{_('{name} resigned.').format(name=listed(resigned))} {record.outcome.reason}".strip()
        if record.outcome.reason or record.can_resume:
            return record.outcome.reason
        return self.last_move() if len(record.seats) <= 2 else ""  # else the last move was for a late place

    def _look_back(self) -> str:
        made = len(self.record.history)
        total = sum(1 for node in self.record.main_line() if node.mover)
        words = _("Looking back at move {made} of {total}") if made else _("Looking back at the start")
        return words.format(made=made, total=total)


class Thought(NamedTuple):
    """A search in words, for the Thinking panel."""

    caption: str
    sentence: str
    depth: str
    speed: str
    value: str
    line: str


def thought_of(
    game: AnyGame, state: Hashable, titles: Mapping[str, str], caption: str, analysis: Analysis
) -> Thought:
    if analysis.proven:
        words = _("It has worked out how this ends.")
    elif analysis.depth:
        words = ngettext(
            "It looked {depth} move ahead, at {count} positions.",
            "It looked {depth} moves ahead, at {count} positions.",
            analysis.depth,
        )
    else:
        words = _("It looked at {count} positions.") if analysis.nodes > 1 else ""
    sentences = [analysis.note or words.format(depth=analysis.depth, count=_spoken_count(analysis.nodes))]
    if analysis.feared:
        sentences.append(_("It fears {name}'s reply most.").format(name=titles[analysis.feared.seat]))
    value = signed(game.as_shown(state, analysis.value), exact=analysis.proven)
    return Thought(
        caption,
        " ".join(sentences).strip(),
        str(analysis.depth),
        short_count(analysis.speed) if analysis.speed else "",
        _("{value}, proven").format(value=value) if analysis.proven else value,
        "  ".join(analysis.line or (analysis.move,)),
    )


def _spoken_count(count: int) -> str:
    return f"{count:,}" if count < 1_000_000 else _("{count:,.1f} million").format(count=count / 1e6)


def without_spoilers(analysis: Analysis, record: AnyRecord) -> Analysis:
    """A computer's proven line holds a person's best moves too, and those are for Hint to give."""
    return (
        replace(analysis, line=(analysis.move,), feared=None)
        if analysis.proven and record.people
        else analysis
    )


def listed(names: Sequence[str]) -> str:
    if len(names) == 1:
        return names[0]
    return _("{names} and {last}").format(names=", ".join(names[:-1]), last=names[-1])
