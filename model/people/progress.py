"""How a person is getting on at one game, in figures and in words."""

from collections.abc import Sequence
from dataclasses import dataclass

from model.language import _, ngettext
from model.people.rating import Rating, suggested_level
from model.people.results import apart_title
from model.people.store import Played, RatingChange
from model.wording import place_title, player_title, signed

_SETTLING_GAMES = 5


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
        level = suggested_level(self.ratings[-1] if self.ratings else Rating())
        return _("Level to try next: {level}.").format(level=player_title(level))


def place_in_words(played: Played) -> str:
    if played.places == 1:
        return _("Level")
    return _("{place} of {places}").format(place=place_title(played.place), places=played.places)


def counting_in_words(played: Played) -> str:
    if played.apart:
        return _("Apart: {reasons}").format(reasons=apart_title(played.apart))
    return str(played.rating.points) if played.rating else _("No rated opponent")


def change_in_words(name: str, change: RatingChange) -> str:
    return _("{name}: rating {points} ({change}). Try {level} next.").format(
        name=name,
        points=change.after.points,
        change=signed(change.after.points - change.before.points),
        level=player_title(suggested_level(change.after)),
    )
