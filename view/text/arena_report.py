"""A tournament as one web page that needs no other file: standings, a chart, and games to step through."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from importlib.resources import files
from itertools import count
from math import ceil, floor
from pathlib import Path
from typing import Any

from model.arena.folder import counted_results
from model.arena.games_file import GamesFile
from model.arena.hand_ins import LeftOut
from model.arena.standings import Result, Standings
from model.arena.tournament import Tournament
from model.errors import InputError
from model.files.writing import write_file
from model.language import _
from model.record import AnyRecord
from model.wording import number
from view.text import arena
from view.text.sketch import Sketch, look_of, sketch

MOST_REPLAYS = 1000
_WORDS = {
    "standings": _("Standings"),
    "interval_note": arena.INTERVAL_NOTE,
    "chart": _("Strength"),
    "chart_note": _("Elo, with its 95% interval. Where two bars overlap much, the order may be chance."),
    "replays": _("Replays"),
    "first_games": _("Only the first {count:,} games are here.").format(count=MOST_REPLAYS),
    "hand_ins": _("Hand-ins"),
    "left_out": _("Left out"),
    "everyone": _("Every player"),
    "player": _("Player"),
    "student": _("Student"),
    "file": _("File"),
    "line": _("Line"),
    "cause": _("Cause"),
    "late": _("late"),
    "game": _("Game"),
    "move": _("Move"),
    "back": _("Back"),
    "play": _("Play"),
    "forward": _("Forward"),
}
_MARKS = {"won": _("✓ Won"), "lost": _("✗ Lost"), "drawn": _("= Drawn"), "forfeited": _("✗ Forfeited")}


def write_report(
    path: Path, folder: Path, tournament: Tournament, standings: Standings, left_out: Sequence[LeftOut] = ()
) -> None:
    from jinja2 import Environment, StrictUndefined

    replays, name = _Replays(folder, tournament, standings), arena.namer(tournament)
    games = list(map(replays.game, counted_results(folder, tournament, min(standings.games, MOST_REPLAYS))))
    environment = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    page = environment.from_string(
        files("view.text").joinpath("arena_report.html").read_text("utf-8")
    ).render(
        words=_WORDS,
        title=_("A tournament of {game}").format(game=tournament.game.title),
        terms=arena.terms_words(tournament, standings.games),
        verdict=arena.verdict_words(tournament, standings, name),
        headings=arena.STANDINGS_HEADINGS,
        rows=[(row.elo, arena.standing_words(row, name)) for row in standings.rows],
        searches=arena.searches_words(tournament, standings, name),
        notes=arena.warnings(tournament, standings, name),
        ticks={elo: number(elo) for elo in _ticks(standings)},
        is_cut_short=standings.games > MOST_REPLAYS,
        students=sorted(tournament.students.values(), key=lambda student: student.name.casefold()),
        left_out=left_out,
        data={"marks": _MARKS, "games": games, "texts": list(replays.texts)},
    )
    write_file(path, page)


def _ticks(standings: Standings) -> range:
    bounds = [0.0, *(bound for row in standings.rows for bound in row.elo)]
    step = next(
        step for step in (10, 20, 50, 100, 200, 500, 1000, 5000) if max(bounds) - min(bounds) <= 10 * step
    )
    return range(step * floor(min(bounds) / step), step * max(1, ceil(max(bounds) / step)) + 1, step)


class _Replays:
    """Each piece of a drawing is stored once, in `texts`, and a step lists those that come or go."""

    def __init__(self, folder: Path, tournament: Tournament, standings: Standings) -> None:
        self._tournament, self._moves = tournament, GamesFile(folder, tournament)
        self._name = arena.namer(tournament)
        self._rows = {row.entrant: place for place, row in enumerate(standings.rows)}
        self.texts: dict[str, int] = defaultdict(count().__next__)

    def game(self, result: Result) -> dict[str, Any]:
        tournament, game = self._tournament, self._tournament.game
        seating, winners = tournament.seating(result.number), result.winners(tournament.seats)
        marks = {}
        for seat in sorted(seating, key=winners.__contains__):  # one winning seat is a win
            lost = "forfeited" if seat in result.forfeits else "lost" if winners else "drawn"
            marks[self._rows[seating[seat]]] = "won" if seat in winners else lost
        data = {
            "number": result.number + 1,
            "marks": marks,
            "seats": [
                (*look_of(game, tournament.seats, seat), f"{game.seat_title(seat)}: {self._name(player)}")
                for seat, player in seating.items()
            ],
            "result": arena.winner_words(tournament, result.number, winners, self._name),
        }
        try:
            record = self._moves.load(result)
            first = sketch(game, record.root.state)
            return data | {
                "why": arena.ending_words(tournament, result, record, self._name),
                "board": self.texts["".join((first.frame, *first.board, "</svg>"))],
                "steps": list(self._steps(record, result)),
            }
        except InputError:
            forfeits = arena.forfeit_words(tournament, result, self._name)
            why = " ".join((forfeits, _("The moves of this game are missing.")))
            return data | {"why": why, "board": self.texts[""], "steps": [(self.texts[""], "")]}

    def _steps(self, record: AnyRecord, result: Result) -> Iterator[Iterable[object]]:
        """For each position: who chose its move, the move, and the pieces that differ."""
        game, seating = record.game, self._tournament.seating(result.number)
        at_random, chosen = len(self._tournament.opening(result.number).history), Counter[str]()
        before = Sketch((0, 0, 0, 0), (), ())
        for node in record.root.onward():
            chooser = _("Chance") if node.parent else _("The start")
            if node.mover and (at_random := at_random - 1) >= 0:
                chooser = _("Random opening move for {seat}").format(seat=game.seat_title(node.mover))
            elif node.mover:
                chosen[node.mover] += 1
                chooser = self._name(seating[node.mover])
                if node.mover in result.forfeits and chosen[node.mover] > result.moves_chosen(node.mover):
                    chooser = _("A stand-in for {player}").format(player=chooser)
            after = sketch(game, node.state)
            changed = sorted(set(before.pieces) ^ set(after.pieces))
            yield self.texts[chooser], node.text, *(self.texts[piece] for piece in changed)
            before = after
