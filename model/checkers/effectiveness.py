"""How effective is minimax? Which players are measured at six seats, and what their games show."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, count
from typing import NamedTuple

from model.analysis import Limits
from model.arena.standings import Estimate
from model.checkers import GAME
from model.checkers.score import DISTANCE, LADDERS, SHAPED, Score
from model.evaluation import AnyEvaluation
from model.files.field import Field
from model.files.score_file import read_document
from model.games import evaluations_of
from model.language import _
from model.player import GREEDY, Kind, Player, level, spelt_out

SEATS = 6
CHANCE = 1 / SEATS
POINT_GAMES = 34 * SEATS  # as many from each seat
AHEADS = (1, 2, 3)
FARTHEST_AHEAD = 4  # of a score that is tried or tuned
ALGORITHMS = ("paranoid", "maxn", "brs", "opps")
TEXTBOOK = "alphabeta"
DRAFT = "workshop"  # in the settings: the score on the Workshop's sliders, as its file would have it

_PASSES = 17  # in which an endless plan gives each point its games
_NARROW = 0.1  # the width of an interval that may be stated in bold


class Measured(NamedTuple):
    games: int
    wins: int
    share: Estimate
    positions: float  # visited for a move, on average

    @property
    def is_narrow(self) -> bool:
        return self.games >= POINT_GAMES and self.share.high - self.share.low <= _NARROW


class Try(NamedTuple):
    """A match in the Score Workshop."""

    score: Score
    ahead: int
    opponent: Player

    @property
    def player(self) -> Player:
        return minimax(self.score, self.ahead)


Results = Mapping[Player, Measured]


def minimax(score: AnyEvaluation, ahead: int, name: str = "opps") -> Player:
    """With its tuned widths. `opps` is the kind that the levels are."""
    return Player(Kind.ALGORITHM, name, Limits(ahead=ahead), score)


def minimax_levels() -> tuple[Player, ...]:
    """Those that look a set number of moves ahead, and so can play whole games in a kernel."""
    return tuple(level(name) for name in GAME.levels if spelt_out(GAME, level(name)).limits.ahead)


def ahead_of(player: Player) -> int:
    """The textbook's few plies do not come round to its second move."""
    return spelt_out(GAME, player).limits.ahead or 1


# The point that the answer's sentence is about. The best of many noisy points would flatter.
HEADLINE = minimax(SHAPED, AHEADS[-1])


@dataclass(frozen=True)
class Study:
    """A chart: one seat for each point's player, and the opponent in the other five."""

    lines: Mapping[str, Sequence[Player]]  # by the name of a score, or of an algorithm
    levels: Sequence[Player] = ()
    opponent: Player = GREEDY
    compares_algorithms: bool = False
    results: Results = field(default_factory=dict)

    @classmethod
    def of_scores(cls, opponent: Player, users: Sequence[AnyEvaluation] = ()) -> "Study":
        """The user's scores take the place of `ladders`, which is one that they could have made."""
        scores = (SHAPED, DISTANCE, evaluations_of(GAME)["learned"], *(users or (LADDERS,)))
        lines = {score.name: [minimax(score, ahead) for ahead in _quick_aheads(score)] for score in scores}
        return cls(lines, minimax_levels(), opponent)

    @classmethod
    def of_algorithms(cls, opponent: Player) -> "Study":
        """One move ahead nobody replies, so there the algorithms are one search."""
        lines = {
            name: [minimax(SHAPED, 1), *(minimax(SHAPED, ahead, name) for ahead in AHEADS[1:])]
            for name in ALGORITHMS
        }
        plies = [Player(Kind.ALGORITHM, TEXTBOOK, Limits(depth=depth), SHAPED) for depth in (1, 2, 3)]
        return cls({**lines, TEXTBOOK: plies}, (), opponent, compares_algorithms=True)

    @property
    def players(self) -> list[Player]:
        return list(dict.fromkeys(chain(*self.lines.values(), self.levels)))

    def playing_for(self, player: Player) -> Player:
        """A level that is the very search of a point on a line shares that point's games."""
        return self._twins.get(spelt_out(GAME, player), player)

    def measured(self, player: Player) -> Measured | None:
        return self.results.get(self.playing_for(player))

    def plan(self) -> dict[Player, int]:
        """The games that each player needs, in order: the sentence's points, then the cheapest."""
        first = {minimax(SHAPED, 1): POINT_GAMES, HEADLINE: 2 * POINT_GAMES}
        rest = sorted(dict.fromkeys(map(self.playing_for, self.players)), key=ahead_of)
        return first | {player: POINT_GAMES for player in rest if player not in first}

    def endless_plan(self) -> Iterator[tuple[Player, int]]:
        """A little of each point at a time, so that the chart is whole whenever the time is up."""
        plan = self.plan()
        for passes in count(1):
            yield from ((player, games * passes // _PASSES) for player, games in plan.items())

    @cached_property
    def _twins(self) -> dict[Player, Player]:
        return {spelt_out(GAME, player): player for player in chain(*self.lines.values())}


def _quick_aheads(score: AnyEvaluation) -> Sequence[int]:
    """With ladder terms the last point alone would take as long as all the rest of the chart."""
    return AHEADS[:-1] if isinstance(score, Score) and any(score.ladder_weights) else AHEADS


def opponents() -> tuple[Player, ...]:
    return GREEDY, *minimax_levels()


def as_draft(score: AnyEvaluation) -> Score:
    """The same weights as the user's own, so that ties go by the seed."""
    assert isinstance(score, Score)
    return Score(
        "mine", {**score.terms}, {h: cost for h, cost in score.holes.items() if cost}, _("Your score")
    )


def read_draft(document: Field) -> Score:
    return as_draft(read_document(GAME, DRAFT, document))


PLAINEST = as_draft(Score("", {"distance": 1}))
