"""Who won each game, in a byte a game, for a list of any length."""

import sys
from pathlib import Path

from model.arena.report import forfeit_words
from model.arena.result import Result
from model.arena.tournament import Tournament


class GameIndex:
    """One thread may add while another reads the games that are already counted."""

    def __init__(self, folder: Path, tournament: Tournament) -> None:
        self.folder, self.tournament = folder, tournament
        self._winners = bytearray(tournament.games)  # a bit for each seat
        self._forfeits: dict[int, str] = {}

    def add(self, result: Result) -> None:
        seats = self.tournament.seats
        self._winners[result.number] = sum(1 << seats.index(seat) for seat in result.winners(seats))
        if result.forfeits:
            self._forfeits[result.number] = sys.intern(forfeit_words(self.tournament, result))
        else:
            self._forfeits.pop(result.number, None)

    def winners(self, number: int) -> list[str]:
        return [seat for bit, seat in enumerate(self.tournament.seats) if (self._winners[number] >> bit) & 1]

    def forfeit(self, number: int) -> str:
        return self._forfeits.get(number, "")
