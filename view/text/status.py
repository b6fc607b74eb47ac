"""The state of a game in words: the banner, each seat's standing, the results, a search and a hint."""

from collections import Counter
from collections.abc import Hashable, Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from model.analysis import Analysis
from model.coach.coach import Judgement, Names, Remark, coach_of
from model.game import AnyGame, Game, M, S
from model.language import _, ngettext
from model.player import Kind
from model.record import AnyRecord
from model.wording import listed, place_title, short_count, signed
from view.text.analysis import foresight, player_title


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
    foresight: str  # how far a level looks, if that can be said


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

    def banner(self, prompt: str = "", can_play: bool = True) -> Banner:
        record = self.record
        if self.mover is None:
            return Banner(next(iter(record.outcome.winners), None), self.verdict(), self._ending())
        name, is_person = self.titles[self.mover], self.mover in record.people
        if record.is_looking_back or (record.current.children and self.paused and not self.thinking):
            words = _("{name} was to move. Play on from here, or press Redo.")
            words = words if can_play else _("{name} was to move. Press Redo to return to the game.")
            return Banner(self.mover, self._look_back(), words.format(name=name))
        if is_person:
            return Banner(self.mover, _("Your turn, {name}").format(name=name), self.places_taken() or prompt)
        if self.paused and not self.thinking:
            detail = _("{name} is next. Press Play On or Step.").format(name=name)
            return Banner(self.mover, _("Paused"), detail)
        return Banner(self.mover, _("{name} to move").format(name=name), self.last_move())

    def verdict(self) -> str:
        """Of a finished game."""
        record = self.record
        is_undecided = not record.game.is_over(record.state) and len(record.outcome.places) == 1
        if is_undecided or (len(self.titles) == 1 and record.outcome.reason):
            return _("The game is over")
        names = list(dict.fromkeys(self.titles[seat] for seat in record.outcome.winners))
        if len(self.titles) == 1:
            return _("{name} has crossed").format(name=names[0])
        if not names:
            return _("It is a draw")
        return (_("{name} wins") if len(names) == 1 else _("{name} win")).format(name=listed(names))

    def summary(self) -> str:
        """How it went, for a list of games."""
        count, winners = len(self.record.history), [self.titles[s] for s in self.record.outcome.winners]
        if self.mover is None:
            result = self.verdict()
        elif winners:
            result = _("{name} came first; unfinished").format(name=listed(winners))
        else:
            result = _("Unfinished")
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
            if reason := game.finish_reason(state, name):
                words = f"{words}, {reason[0]}"
            partners = tuple(ally for ally in game.allies(state, name) if ally != name)
            player = kind = player_title(seat.player)
            if names := [self.titles[partner] for partner in partners]:
                player = _("{player}, with {partners}").format(player=kind, partners=listed(names))
            statuses[name] = SeatStatus(
                player,
                words,
                share,
                name == self.mover,
                kind,
                partners,
                words != usual,
                foresight(game, seat.player) if seat.player.kind is Kind.LEVEL else "",
            )
        return statuses

    def placings(self) -> list[Placing]:
        record, placings = self.record, []
        moves = Counter(seat for seat, _move in record.history)
        made = Counter((node.mover, record.chooser(node)) for node in record.current.path() if node.mover)
        for place, group in enumerate(record.outcome.places, 1):
            for seat in group:
                own, total = made[seat, record.seats[seat].chooser], moves[seat]
                words = ngettext("{count} move", "{count} moves", total)
                count = (words if own == total else _("{own} of {count} moves")).format(own=own, count=total)
                note = _("resigned") if seat in record.resigned else count
                placings.append(Placing(seat, place, player_title(record.seats[seat].player.bare), note))
        return placings

    def has_several_people(self) -> bool:
        """A name at two seats is one person."""
        return len({self.record.seats[seat].name or seat for seat in self.record.people}) > 1

    def who_is_next(self) -> str:
        """Worth saying only at a table of three or more."""
        game, state = self.record.game, self.record.state
        if self.mover is None or len(self.titles) < 3 or not (moves := game.moves(state)):
            return ""
        after = game.apply(state, moves[0])
        seat = None if game.is_over(after) else game.to_move(after)
        return _("{name} is next.").format(name=self.titles[seat]) if seat and seat in self.titles else ""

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

    def places_taken(self, with_reasons: bool = True) -> str:
        outcome = self.record.outcome
        taken = (
            _("{name} takes {place} place!").format(name=self.titles[seat], place=place_title(place))
            for seat in self.newly_placed()
            if (place := outcome.place_of(seat)) and not outcome.over
        )
        return " ".join((*taken, self.finish_reasons())).strip() if with_reasons else " ".join(taken)

    def finish_reasons(self) -> str:
        """Of the seats that the last move finished in an unusual way."""
        game, node = self.record.game, self.record.last_move
        return " ".join(
            reason[1].format(name=title)
            for seat, title in self.titles.items()
            if (reason := game.finish_reason(node.state, seat))
            and not game.finish_reason((node.parent or node).state, seat)
        )

    def _ending(self) -> str:
        record = self.record
        if resigned := list(dict.fromkeys(self.titles[seat] for seat in record.resigned)):
            return f"{_('{name} resigned.').format(name=listed(resigned))} {record.outcome.reason}".strip()
        if record.outcome.reason or record.can_resume:
            return record.outcome.reason
        # With more seats, the last move was only for a late place.
        if len(record.seats) <= 2:
            return self.last_move()
        reasons = ((seat, record.game.finish_reason(record.state, seat)) for seat in record.outcome.winners)
        own = " ".join(reason[1].format(name=self.titles[seat]) for seat, reason in reasons if reason)
        return own or self.finish_reasons()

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
    """A feared reply is spoken of, so give one only while the board draws it."""
    own_moves = analysis.search.ahead if analysis.search and len(game.seats(state)) > 2 else None
    depth = own_moves or analysis.depth
    if analysis.proven:
        words = _("It has worked out how this ends.")
    elif analysis.depth:
        words = ngettext(
            "It looked {depth} move ahead, at {positions}.",
            "It looked {depth} moves ahead, at {positions}.",
            depth,
        )
    else:
        words = _("It looked at {positions}.") if analysis.nodes > 1 else ""
    count = ngettext("{count} position", "{count} positions", analysis.nodes)
    positions = count.format(count=_spoken_count(analysis.nodes))
    sentences = [analysis.note or words.format(depth=depth, positions=positions)]
    if analysis.feared:
        sentences.append(
            _("It fears {name}'s reply most: the dotted arrow.").format(name=titles[analysis.feared.seat])
        )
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
    if count < 1_000_000:
        return _("{count:,}").format(count=count)
    return _("{count:,.1f} million").format(count=count / 1e6)


def in_hindsight(analysis: Analysis) -> Analysis:
    """Once its move is made, what a search proved or feared would read as advice to the next mover."""
    return replace(analysis, feared=None, note="" if analysis.proven else analysis.note)


def without_spoilers(analysis: Analysis, record: AnyRecord) -> Analysis:
    """A computer's proven line holds a person's best moves too, and those are for Hint to give."""
    return (
        replace(analysis, line=(analysis.move,), feared=None)
        if analysis.proven and record.people
        else analysis
    )


def explain_hint(game: Game[S, M], seen: S, analysis: Analysis, names: Names) -> Remark:
    """The advised move and why, with what to point at. `seen` is the position that was searched."""
    coach = coach_of(game)
    remark, move = coach.merit(seen, analysis, analysis.move, names), coach.move_name(seen, analysis.move)
    return remark._replace(text=_("Hint: {move}. {reason}").format(move=move, reason=remark.text))


def compare_tries(first: Judgement, second: Judgement) -> str:
    """How a second try stands to the move that was played."""
    if second.move == first.move:
        return _("That is the move that was played.")
    if second.verdict < first.verdict:
        return _("Better than the move played!")
    if second.verdict > first.verdict:
        return _("Worse than the move played.")
    return _("Much like the move played.") if first.verdict.is_fault else _("As good as the move played.")
