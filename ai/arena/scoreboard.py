"""From results to standings, in constant memory.

Results are counted in the order of the games' numbers, however they arrive. So the standings, and
the game at which a sequential test stops, do not depend on the workers or on being resumed.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from itertools import permutations
from math import log

from ai.arena.ratings import Mean, Ratings
from model.arena.standings import (
    Estimate,
    Meeting,
    Result,
    SearchTotals,
    SequentialTest,
    Standing,
    Standings,
    Verdict,
)
from model.arena.tournament import Tournament
from model.player import Player

_ERROR = 0.05
_BOUND = log((1 - _ERROR) / _ERROR)


@dataclass
class _Tally:
    counts: Counter[str] = field(default_factory=Counter)
    win_share: Mean = field(default_factory=Mean)
    place: Mean = field(default_factory=Mean)  # from 0 for first to 1 for last
    totals: SearchTotals = field(default_factory=SearchTotals)


class Scoreboard:
    def __init__(self, tournament: Tournament) -> None:
        self._tournament = tournament
        self._counted = 0
        self._waiting: dict[int, Result] = {}
        self._tallies = [_Tally() for _entrant in tournament.entrants]
        self._cross: dict[tuple[int, int], Meeting] = defaultdict(Meeting)
        self._ratings = Ratings(len(tournament.entrants), tournament.sampled)
        self._test = Sprt(tournament.margin) if tournament.margin else None
        self._tested = Meeting()  # in the opening under way

    @property
    def finished(self) -> bool:
        settled = self._test is not None and self._test.state().verdict != Verdict.OPEN
        return settled or self._counted == self._tournament.games

    def has(self, number: int) -> bool:
        return number < self._counted or number in self._waiting

    def add(self, result: Result) -> None:
        if not self.has(result.number):
            self._waiting[result.number] = result
        while self._counted in self._waiting and not self.finished:
            self._count(self._waiting.pop(self._counted))
            self._counted += 1

    def standings(self) -> Standings:
        test = self._test.state() if self._test else None
        if not self._counted:
            return Standings(test=test)
        entrants, elos = self._tournament.entrants, self._ratings.estimates()
        played = [player for player, tally in enumerate(self._tallies) if tally.win_share.count]
        order = sorted(played, key=lambda player: -round(elos[player].value, 6))
        rows = tuple(
            self._standing(entrants[player], self._tallies[player], elos[player]) for player in order
        )
        cross = tuple(tuple(self._cross[row, column] for column in order) for row in order)
        return Standings(self._counted, rows, cross, test)

    def _count(self, result: Result) -> None:
        tournament = self._tournament
        opening, turn = divmod(result.number, tournament.games_per_opening)
        seating = tournament.seating(result.number)
        players = {seat: tournament.entrants.index(entrant) for seat, entrant in seating.items()}
        for player in set(players.values()):
            self._credit(self._tallies[player], [s for s in players if players[s] == player], opening, result)
        meetings = _meetings(result, players)
        for pair, meeting in meetings.items():
            self._cross[pair] = _sum(self._cross[pair], meeting)
        self._ratings.add(opening, {pair: one for pair, one in meetings.items() if pair[0] < pair[1]})
        if self._test:
            self._tested = _sum(self._tested, meetings.get((0, 1), Meeting()))
            if turn == tournament.games_per_opening - 1:
                self._test.add(self._tested)
                self._tested = Meeting()

    def _credit(self, tally: _Tally, own: list[str], opening: int, result: Result) -> None:
        seats = self._tournament.seats
        winners, ranks = result.winners(seats), result.ranks(seats)
        won, forfeited = any(seat in winners for seat in own), any(seat in result.forfeits for seat in own)
        tally.counts.update(wins=int(won), draws=int(not winners and not forfeited), forfeits=int(forfeited))
        tally.win_share.add(opening, won)
        tally.place.add(opening, sum(ranks[seat] - 1 for seat in own) / len(own) / max(1, len(seats) - 1))
        tally.totals = SearchTotals.of([tally.totals, *filter(None, map(result.totals.get, own))])

    def _standing(self, entrant: Player, tally: _Tally, elo: Estimate) -> Standing:
        others = len(self._tournament.seats) - 1
        return Standing(
            entrant,
            games=tally.win_share.count,
            wins=tally.counts["wins"],
            draws=tally.counts["draws"],
            forfeits=tally.counts["forfeits"],
            win_share=tally.win_share.estimate(),
            mean_place=Estimate._make(1 + others * bound for bound in tally.place.estimate()),
            elo=elo,
            totals=tally.totals,
            seconds=self._tournament.as_seated(entrant).limits.seconds,
        )


class Sprt:
    """Is one player stronger than another? A sequential probability ratio test, an opening at a time.

    It weighs "equal" against "stronger by the margin", and errs at most one time in twenty either way.
    The ratio is the normal approximation over openings, so games that share one count as one trial.
    """

    def __init__(self, margin: int) -> None:
        self._margin = margin
        self._openings = 0
        self._points = self._comparisons = 0.0
        self._products = (0.0, 0.0, 0.0)  # points², points·comparisons, comparisons²

    def add(self, opening: Meeting) -> None:
        points, comparisons = opening.ahead + opening.level / 2, sum(opening)
        self._openings += 1
        self._points += points
        self._comparisons += comparisons
        squares, mixed, counts = self._products
        self._products = squares + points**2, mixed + points * comparisons, counts + comparisons**2

    def state(self) -> SequentialTest:
        evidence = self._evidence() if self._comparisons else 0.0
        verdict = Verdict.STRONGER if evidence > 0 else Verdict.NOT_STRONGER
        return SequentialTest(
            self._margin, evidence, _BOUND, verdict if abs(evidence) >= _BOUND else Verdict.OPEN
        )

    def _evidence(self) -> float:
        equal, stronger = 0.5, 1 / (1 + 10 ** (-self._margin / 400))
        score = self._points / self._comparisons
        squares, mixed, counts = self._products
        # As if one opening had been swept by each side, so that a lucky start cannot look certain.
        spread = squares - 2 * score * mixed + score**2 * counts + counts / self._openings / 2
        return (stronger - equal) * (2 * score - equal - stronger) * self._comparisons**2 / (2 * spread)


def _meetings(result: Result, players: dict[str, int]) -> dict[tuple[int, int], Meeting]:
    """Two seats that were both still playing say nothing about each other."""
    ranks, unplaced = result.ranks(tuple(players)), result.unplaced(tuple(players))
    meetings: dict[tuple[int, int], Meeting] = defaultdict(Meeting)
    for ours, theirs in permutations(players, 2):
        if players[ours] != players[theirs] and not (ours in unplaced and theirs in unplaced):
            lead, pair = ranks[theirs] - ranks[ours], (players[ours], players[theirs])
            meetings[pair] = _sum(meetings[pair], Meeting(lead > 0, lead == 0, lead < 0))
    return meetings


def _sum(first: Meeting, second: Meeting) -> Meeting:
    return Meeting(first.ahead + second.ahead, first.level + second.level, first.behind + second.behind)
