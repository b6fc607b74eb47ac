"""Who won each game and where its moves lie, in nine bytes a game, for a list of any length."""

import sys
from array import array
from pathlib import Path

from model.arena.report import forfeit_words
from model.arena.result import Result
from model.arena.tournament import Tournament

_STORED = 0x80  # beside a bit for each seat that won


class GameIndex:
    """One thread may add while another reads the games that are already counted."""

    def __init__(self, folder: Path, tournament: Tournament) -> None:
        self.folder, self.tournament = folder, tournament
        self.stored = 0  # with those that wait for an earlier game before they are counted
        self._record_at = array("q", [0]) * tournament.games
        self._winners = bytearray(tournament.games)
        self._forfeits: dict[int, str] = {}

    def add(self, result: Result) -> None:
        seats = self.tournament.seats
        self._record_at[result.number] = result.record_at
        self.stored += not self._winners[result.number]
        self._winners[result.number] = _STORED | sum(1 << seats.index(seat) for seat in result.winners(seats))
        if result.forfeits:
            self._forfeits[result.number] = sys.intern(forfeit_words(self.tournament, result))

    def record_at(self, number: int) -> int:
        return self._record_at[number]

    def winners(self, number: int) -> list[str]:
        return [seat for bit, seat in enumerate(self.tournament.seats) if (self._winners[number] >> bit) & 1]

    def forfeit(self, number: int) -> str:
        return self._forfeits.get(number, "")
