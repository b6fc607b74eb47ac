"""The review of a game: a verdict on each move, each seat's accuracy and standing, and the turning point."""

from collections.abc import Collection, Hashable, Mapping
from dataclasses import replace
from functools import cached_property
from itertools import zip_longest
from statistics import fmean
from typing import NamedTuple

from model.analysis import Analysis
from model.coach.coach import Judgement, Names, Remark, Verdict, coach_of, value_of
from model.language import _
from model.record import AnyNode, AnyRecord, Apart, Record
from model.session import view_for

_BEST_MOVES_EACH = 3
_MOST_MOVES_PLOTTED = 40  # past this, a point a round: each turn would only add a saw-tooth
_NONE_YET = Analysis("", 0.0)


class PlayedMove(NamedTuple):
    """A move to judge, in the position as its player knew it."""

    seen: Hashable
    move: str


class Report(NamedTuple):
    """All that the coach says of a move."""

    judgement: Judgement
    remark: Remark
    figures: str


class Curves(NamedTuple):
    """By seat, its standing after so many moves."""

    measure: str
    points: dict[str, list[tuple[float, float]]]


class Review:
    """Of a record's main line, whose moves are numbered from 1. It never changes the record.

    `analyses` is by position, so one that is shared between reviews serves any game that passes that way.
    An analysis that can judge only one move is kept by that PlayedMove.
    Until the game is over a person is shown nothing that the rules hide, unless `hides_nothing`.
    """

    def __init__(
        self,
        record: AnyRecord,
        names: Names | None = None,
        analyses: dict[Hashable, Analysis] | None = None,
        hides_nothing: bool = False,
    ) -> None:
        self.record, self._game = record, record.game
        self.names = names or {
            name: seat.name or record.game.seat_title(name) for name, seat in record.seats.items()
        }
        self.coach = coach_of(record.game)
        self.turns: dict[int, AnyNode] = dict(enumerate((n for n in record.main_line() if n.mover), 1))
        self.people = [name for name, seat in record.seats.items() if seat.player.is_person]
        self._end, is_over = [*record.root.onward()][-1].state, record.is_played_out
        self._has_progress = self._game.progress(self._end, next(iter(record.seats))) is not None
        self.viewers = () if hides_nothing or is_over else tuple(self.people[:1])
        self._analyses = {} if analyses is None else analyses
        self._played = {
            n: self.attempt(n, node.move) for n, node in self.turns.items() if not self.is_secret(n)
        }
        self._judgements: dict[PlayedMove, Judgement] = {}
        self._reports: dict[PlayedMove, Report] = {}

    # The moves

    def mover(self, number: int) -> str:
        return self.turns[number].mover or ""

    def before(self, number: int) -> AnyNode:
        return self.turns[number].parent or self.record.root

    def is_secret(self, number: int) -> bool:
        state = self.before(number).state
        return self.mover(number) not in self.viewers and view_for(self._game, state, self.viewers) != state

    def attempt(self, number: int, move: Hashable) -> PlayedMove:
        """Any legal move, in the place of the one with that number."""
        seen = self.coach.known_to_mover(self.before(number).state, move)
        return PlayedMove(seen, self._game.format_move(seen, move))

    def move_name(self, number: int) -> str:
        return self.coach.move_name(self.before(number).state, self.turns[number].text)

    def copy_before(self, number: int) -> AnyRecord:
        """Another game at the same table, as far as the position in which that move was made."""
        copy = Record(self._game, self.record.root.state, self.record.seats)
        copy.apart = {*self.record.apart, Apart.UNDO}
        twins = {self.record.root: copy.root} | {
            node: copy.play(node.move) for node in self.before(number).path()
        }
        copy.resignations = {
            seat: twins[node] for seat, node in self.record.resignations.items() if node in twins
        }
        return copy

    # What the search has found

    def unjudged(self, shown: int = 0) -> list[PlayedMove]:
        """The move with the number `shown` first, and then people's."""
        numbers = sorted(self._played, key=lambda n: (n != shown, self.mover(n) not in self.people))
        return [self._played[number] for number in numbers if not self._judge(self._played[number])]

    def is_unjudged(self, number: int) -> bool:
        return number in self._played and not self._judge(self._played[number])

    def unjudged_try(self, number: int, tried: PlayedMove) -> list[PlayedMove]:
        """What is still to be searched before a second try can be compared with the move played."""
        return [played for played in (self._played[number], tried) if not self._judge(played)]

    def add(self, seen: Hashable, analysis: Analysis) -> None:
        """Where the moves are too many to list, each search of a position values a few more."""
        earlier = self._analyses.get(seen, analysis)
        self._analyses[seen] = replace(analysis, values={**earlier.values, **analysis.values})

    def _analysis(self, played: PlayedMove) -> Analysis:
        return self._analyses.get(played) or self._analyses.get(played.seen) or _NONE_YET

    @property
    def judgements(self) -> dict[int, Judgement]:
        """By number, those made so far."""
        return {number: found for number, played in self._played.items() if (found := self._judge(played))}

    def report(self, number: int) -> Report | None:
        return self.report_on(self._played[number]) if number in self._played else None

    def report_on(self, played: PlayedMove) -> Report | None:
        if played not in self._reports and (judgement := self._judge(played)):
            facts = played.seen, self._analysis(played), judgement
            self._reports[played] = Report(
                judgement, self.coach.remark(*facts, self.names), self.coach.figures(*facts)
            )
        return self._reports.get(played)

    def best_as_recorded(self, number: int) -> str:
        """The best move as the record would write it, which names a card that it holds as unknown."""
        played = self._played[number]
        judgement = self._judgements[played]
        return self._game.format_move(
            self.before(number).state, self._game.parse_move(played.seen, judgement.best)
        )

    def _judge(self, played: PlayedMove) -> Judgement | None:
        if played not in self._judgements and played.move in (found := self._analysis(played)).values:
            self._judgements[played] = self.coach.judge(played.seen, found, played.move)
        return self._judgements.get(played)

    # The game as a whole

    def faults(self, seats: Collection[str]) -> list[int]:
        """The numbers of the seats' inaccuracies, mistakes and blunders, the worst first."""
        found = {
            n: one for n, one in self.judgements.items() if one.verdict.is_fault and self.mover(n) in seats
        }
        return sorted(found, key=lambda number: (-found[number].verdict, -found[number].loss, number))

    def best_moves(self, seats: Collection[str]) -> list[int]:
        """The numbers of the seats' finest moves. Each seat's best comes before anyone's second best."""
        sound = [
            n for n, one in self.judgements.items() if not one.verdict.is_fault and self.mover(n) in seats
        ]
        sound.sort(key=self._merit, reverse=True)
        own = [
            [number for number in sound if self.mover(number) == seat][:_BEST_MOVES_EACH] for seat in seats
        ]
        return [number for rank in zip_longest(*own) for number in rank if number]

    def _merit(self, number: int) -> tuple[float, ...]:
        """A move that had worse alternatives comes first, and one that does not lose anyway."""
        played, seat = self._played[number], self.mover(number)
        before, after = (
            self._game.progress(node.state, seat) for node in (self.before(number), self.turns[number])
        )
        values = self._analysis(played).values
        gain = round((after[0] or 0) - (before[0] or 0), 6) if before and after else 0
        margin = values[played.move] - fmean(values.values())
        is_lost = values[played.move] < 0 and self._knows_result(number)
        return margin > 0, not is_lost, -self._judgements[played].verdict, gain, margin

    def accuracy(self) -> dict[str, int]:
        """From 0 to 100, for each seat that has a judged move."""
        points: dict[str, list[int]] = {seat: [] for seat in self.record.seats}
        for number, judgement in self.judgements.items():
            points[self.mover(number)].append(judgement.verdict.points)
        return {seat: round(fmean(own)) for seat, own in points.items() if own}

    def turning_point(self) -> int | None:
        """The last move proven to change the result; or else the costliest mistake of one who did not win."""
        judgements = self.judgements
        faults = [number for number, judgement in judgements.items() if judgement.verdict.is_fault]
        if proven := [n for n in faults if judgements[n].swing and self._knows_result(n)]:
            return proven[-1]
        winners = self._game.outcome(self._end).winners if len(self.names) > 1 else ()
        grave = [
            n for n in faults if judgements[n].verdict >= Verdict.MISTAKE and self.mover(n) not in winners
        ]
        return max(grave, key=lambda n: (judgements[n].swing, judgements[n].loss), default=None)

    def describe_turning_point(self) -> str:
        if (number := self.turning_point()) is None:
            return _("No single move turned the game.")
        return _("Turning point: move {number}, by {name}.").format(
            number=number, name=self.names[self.mover(number)]
        )

    def _knows_result(self, number: int) -> bool:
        played = self._played[number]
        return self.coach.knows_result(played.seen, self._analysis(played))

    def curves(self) -> Curves:
        seats = list(self.record.seats)
        analyses = {number: self._analysis(self._played[number]) for number in self.judgements}
        foresees_end = all(one.odds or self._knows_result(number) for number, one in analyses.items())
        if len(seats) == 2 and (not self._has_progress or (analyses and foresees_end)):
            return self._searched_values(seats, analyses)
        return self._plain_curves

    @cached_property
    def _plain_curves(self) -> Curves:
        """Those that need no search."""
        seats = list(self.record.seats)
        stride = len(seats) if len(self.turns) > _MOST_MOVES_PLOTTED else 1
        points: dict[str, list[tuple[float, float]]] = {seat: [] for seat in seats}
        for number in (*range(0, len(self.turns), stride), len(self.turns)):
            state = self.turns.get(number, self.record.root).state
            for seat, standing in zip(seats, self._standings(state, seats), strict=True):
                points[seat].append((number, standing))
        if not self._has_progress:
            return Curves(_("Score"), points)
        return Curves(_("Lead (%)") if len(seats) > 1 else _("% of the way"), points)

    def _standings(self, state: Hashable, seats: list[str]) -> list[float]:
        if not self._has_progress:
            return [self._game.evaluation.score(state, seat) for seat in seats]
        shares = [100 * (self._game.progress(state, seat) or (0.0, ""))[0] for seat in seats]
        return [share - (fmean(shares) if len(seats) > 1 else 0) for share in shares]

    def _searched_values(self, seats: list[str], analyses: Mapping[int, Analysis]) -> Curves:
        firsts: dict[float, float] = {}  # the first seat's value
        for number, analysis in analyses.items():
            sign = 1 if self.mover(number) == seats[0] else -1
            firsts.setdefault(number - 1, sign * value_of(analysis, analysis.move))
            firsts[number] = sign * value_of(analysis, self._played[number].move)
        points = {seats[0]: list(firsts.items()), seats[1]: [(n, -value) for n, value in firsts.items()]}
        if viewpoint := self._game.viewpoint(self._end):
            points = {seat: own if seat == viewpoint else [] for seat, own in points.items()}
        return Curves(_("Value with best play"), points)
