"""People's results in words: how one person is getting on, and the scoreboard after a game."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple

from model.language import _, ngettext, retold
from model.people.results import Rating, Result, fairer_start, suggested_level
from model.people.scoreboard import Duel, Played, RatingChange, Scoreboard
from model.player import level
from model.record import AnyRecord, Apart
from model.wording import place_title, signed
from view.text.analysis import player_title

_SETTLING_GAMES = 5
_RECENT_GAMES = 10
_MOST_DUELS = 5  # at six seats, each person and the next
_REASONS = {
    Apart.UNDO: _("undo"),
    Apart.HINT: _("hints"),
    Apart.SEATS: _("a seat changed hands"),
    Apart.SET_UP: _("opened, set up or played again"),
    Apart.HANDICAP: _("a head start"),
    Apart.UNFINISHED: _("ended early"),
}


@dataclass(frozen=True)
class Progress:
    games: Sequence[Played]  # the earliest first

    @property
    def ratings(self) -> list[Rating]:
        return [played.rating for played in self.games if played.rating]

    def curve(self, most: int) -> list[tuple[int, int]]:
        """The rating by the number of rated games, at evenly spaced games that end with the latest."""
        points = list(enumerate(rating.points for rating in (Rating(), *self.ratings)))
        return points[:: -(len(points) // most + 1)][::-1]

    def rating_title(self) -> str:
        if not (ratings := self.ratings):
            return _("No rating yet")
        words = (
            _("Rating {points}") if len(ratings) >= _SETTLING_GAMES else _("Rating {points}, still settling")
        )
        return words.format(points=ratings[-1].points)

    def tally(self) -> str:
        counted = [played for played in self.games if not played.apart]
        apart = [played for played in self.games if played.apart]
        plain = ngettext("Won {wins} of {count} game.", "Won {wins} of {count} games.", len(counted))
        helped = _("Counted apart: won {wins} of {count}.")
        sentences = [
            words.format(wins=sum(played.is_win for played in games), count=len(games))
            for words, games in ((plain, counted), (helped, apart))
            if games
        ]
        return " ".join(sentences) or _("No finished game yet.")

    def suggestion(self) -> str:
        """Above a level that they beat in the last game, or twice of late."""
        if self.games and not self.ratings:  # it might name a level that they have beaten, with help
            return ""
        recent = [set(played.beaten) for played in self.games if played.rating][-_RECENT_GAMES:]
        wins = Counter(chain(*recent))
        beaten = [name for name, count in wins.items() if count > 1 or name in recent[-1]]
        suggested = suggested_level(self.ratings[-1] if self.ratings else Rating(), beaten)
        return _("Level to try next: {level}.").format(level=player_title(suggested))


def place_in_words(played: Played) -> str:
    if played.is_draw:
        return _("Level")
    words = _("Joint {place} of {sides}") if played.is_shared else _("{place} of {sides}")
    return words.format(place=place_title(played.place), sides=played.sides)


def counting_in_words(played: Played) -> str:
    if played.apart:
        return _("Apart: {reasons}").format(reasons=_reasons(played.apart))
    return str(played.rating.points) if played.rating else _("No rated opponent")


class Scores(NamedTuple):
    """After a game: the ratings, tonight's standings, head-to-head records and the next head start."""

    ratings: dict[str, str]  # by seat, for the people who still have theirs
    sentences: list[str]  # all else

    def lines(self, record: AnyRecord) -> list[str]:
        ratings = {record.seats[seat].name: words for seat, words in self.ratings.items()}
        return [*(f"{name}: {words}." for name, words in ratings.items()), *self.sentences]


def scores_of(record: AnyRecord, result: Result, board: Scoreboard | None) -> Scores:
    if board is None:  # it was played elsewhere
        return Scores({}, [])
    apart = _("This game counts apart, with no rating: {reasons}.").format(reasons=_reasons(result.apart))
    ratings, sentences = {}, [apart] if result.apart else []
    people = {seat: own for seat, own in zip(record.seats, result.seats, strict=True) if own.person}
    for seat, own in sorted(people.items(), key=lambda item: item[1].place):
        if own.identity != record.seats[seat].person:
            sentences.append(
                _("{name} made most of the moves, and keeps that place.").format(name=own.person)
            )
        elif not result.apart:
            reasons = frozenset().union(*(each.apart for each in result.seats if each.side == own.side))
            ratings[seat] = _rating(reasons, board.ratings.get(own.identity))
    if len(people) == 1 and (change := board.ratings.get((own := next(iter(people.values()))).identity)):
        suggested = suggested_level(change.after, result.beaten_by(own))
        sentences.append(_("Try {level} next.").format(level=player_title(suggested)))
    sentences += filter(None, (_tonight(board), _duels(board.duels), _head_starts(record)))
    return Scores(ratings, sentences)


def _reasons(reasons: frozenset[Apart]) -> str:
    return ", ".join(retold(title) for reason, title in _REASONS.items() if reason in reasons)


def _rating(reasons: frozenset[Apart], change: RatingChange | None) -> str:
    if change is None:
        return _("No rating: {cause}").format(cause=_reasons(reasons) or _("no rated opponent"))
    gain = signed(change.after.points - change.before.points)
    return _("Rating {points} ({change})").format(points=change.after.points, change=gain)


def _tonight(board: Scoreboard) -> str:
    wins: Mapping[str, int] = {name or _("computers"): count for name, count in board.wins.items()}
    standings = ", ".join(f"{name} ({count})" for name, count in wins.items())
    words = ngettext(
        "Wins tonight, after {count} game: {standings}.",
        "Wins tonight, after {count} games: {standings}.",
        board.games,
    )
    return words.format(count=board.games, standings=standings) if board.games else ""


def _duels(duels: Sequence[Duel]) -> str:
    scores = []
    for name, rival, ahead, behind, is_level in duels[:_MOST_DUELS]:
        scores.append(f"{name} {ahead}–{behind} {player_title(level(rival)) if is_level else rival}")
    return _("Head to head: {scores}.").format(scores=", ".join(scores)) if scores else ""


def _head_starts(record: AnyRecord) -> str:
    if (start := fairer_start(record)) is None:
        return ""
    given = ", ".join(
        f"{record.seats[seat].name or record.game.seat_title(seat)} ({moves})"
        for seat, moves in record.game.head_starts(start).items()
        if moves
    )
    words = (
        _("Moves of head start for a closer game: {given}.")
        if given
        else _("For a closer game, start level.")
    )
    return words.format(given=given)
