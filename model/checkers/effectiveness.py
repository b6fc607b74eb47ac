"""How effective is minimax? First places at six seats, by algorithm, score and depth, and what they show."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from model.arena.standings import Estimate
from model.checkers import GAME
from model.games import evaluations_of
from model.language import _
from model.player import Player, algorithm, parse_player
from model.wording import player_title

ALGORITHMS = ("paranoid", "maxn", "brs", "opps")
EVALUATIONS = ("distance", "shaped", "learned")
DEPTHS = (1, 2, 3, 4)  # in the searcher's own moves
SEATS = 6
CHANCE = 1 / SEATS
USUAL_SECONDS = 170.0


class Trial(NamedTuple):
    """One seat, against `greedy` in all the others."""

    algorithm: str
    evaluation: str
    depth: int

    @property
    def player(self) -> Player:
        return parse_player(GAME, f"{self.algorithm}:depth={self.depth}:evaluation={self.evaluation}")


def trial_for(algorithm: str, evaluation: str, depth: int) -> Trial:
    """One move deep nobody replies, so the algorithms are one search, which is played once."""
    return Trial(algorithm if depth > 1 else ALGORITHMS[0], evaluation, depth)


TRIALS = tuple(dict.fromkeys(trial_for(a, e, d) for d in DEPTHS for e in EVALUATIONS for a in ALGORITHMS))


class Measured(NamedTuple):
    games: int
    wins: int
    share: Estimate
    positions: float  # visited for a move, on average


@dataclass(frozen=True)
class Effectiveness:
    """What the games so far have shown."""

    results: dict[Trial, Measured]
    seconds: float = 0.0

    @property
    def games(self) -> int:
        return sum(result.games for result in self.results.values())

    def rows(self) -> list[dict[str, Any]]:
        return [
            {
                "player": str(trial.player),
                **trial._asdict(),
                "games": result.games,
                "wins": result.wins,
                "win_share_low": round(result.share.low, 4),
                "win_share_high": round(result.share.high, 4),
                "positions": round(result.positions),
            }
            for trial in TRIALS
            if (result := self.results.get(trial))
        ]

    def findings(self) -> tuple[str, str]:
        """Two sentences, which claim a difference only where the intervals do not overlap."""
        searching = [trial for trial in self.results if trial.depth > 1]
        best = max(searching, key=lambda trial: self.results[trial].share.low, default=None)
        if best is None or self.results[best].share.low <= CHANCE:
            return _("No search is clearly ahead of chance yet."), _("More games will narrow the intervals.")
        return self._headline(best), self._cause(best)

    def _headline(self, best: Trial) -> str:
        result = self.results[best]
        words = _(
            "Looking {depth} of its own moves ahead on the {score} score, {algorithm} came first in "
            "{wins} of {games} games ({share:.0%}), where chance gives {chance:.0%}."
        )
        return words.format(
            depth=best.depth,
            score=evaluation_title(best.evaluation).lower(),
            algorithm=algorithm_title(best.algorithm),
            wins=result.wins,
            games=result.games,
            share=result.share.value,
            chance=CHANCE,
        )

    def _cause(self, best: Trial) -> str:
        deep, shallow = self.results[best], self.results.get(trial_for(best.algorithm, best.evaluation, 1))
        if not shallow or shallow.share.high >= deep.share.low:
            return _("Whether that is due to the search or to the score is not clear yet.")
        words = _(
            "The search makes the difference: one move ahead, the same score came first in {share:.0%}, "
            "from {few:,.0f} positions a move against {many:,.0f}."
        )
        return words.format(share=shallow.share.value, few=shallow.positions, many=deep.positions)

    def method(self) -> str:
        words = _(
            "One seat against five that play Greedy, in {games:,} games of Chinese Checkers played just now. "
            "Bars are 95% intervals."
        )
        return words.format(games=self.games)


def algorithm_title(name: str) -> str:
    return player_title(algorithm(name))


def evaluation_title(name: str) -> str:
    return evaluations_of(GAME)[name].title
