"""`plyground arena`: a tournament without the window. See docs/arena.md."""

import argparse
import json
import sys
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from ai.arena.runner import Runner
from ai.runtime.child import ChildError
from ai.runtime.threads import usable_cores
from controller.commands.arena_class import Entries, enter_class
from controller.commands.headless import start_qt
from controller.commands.options import add_bots, add_limits, bots_of, game_meant, games_of, limits_of, option
from controller.commands.waiting import interruptibly, progress_bar
from model.analysis import Limits, write_limits
from model.arena import report
from model.arena.folder import counted_results, load_record
from model.arena.result import Result
from model.arena.standings import Standings
from model.arena.terms import OVERTIME
from model.arena.tournament import (
    MARGINS,
    MOST_ENTRANTS,
    MOST_GAMES,
    MOST_RANDOM_ROUNDS,
    USUAL_MARGIN,
    Tournament,
    games_for_rounds,
)
from model.arena.web_report import write_web_report
from model.errors import InputError
from model.files.csv_writing import write_csv
from model.files.field import Field
from model.files.saved_game import load_game, save_game
from model.files.writing import write_file
from model.games import Games
from model.language import _, ngettext
from model.player import Player, parse_player

_MOST_WORKERS = 256
_FORFEITS_SHOWN = 5
_CLASS_ROUNDS = 10
_LONGEST_PATH, _LONGEST_LIST = 4096, 20_000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("source", metavar="FILE-or-GAME", help=_("the position to start from, or a game's name"))
    players = _("one for each seat, repeats allowed; each may have its own limit, as in master:seconds=0.1")
    add("--players", metavar="A,B,...", help=players)
    from_folder = _(
        "enter each Python file or folder in FOLDER as a bot, in sampled pairs; they run with your rights"
    )
    add("--bots-from", metavar="FOLDER", help=from_folder)
    add(
        "--games",
        metavar="N",
        help=_("how many games to play (with --bots-from, 20 for each bot by default)"),
    )
    add("--out", metavar="DIR", required=True, help=_("the folder that keeps the results"))
    add_limits(parser)
    add("--json", action="store_true", help=_("print the standings as JSON"))
    add("--round-robin", action="store_true", help=_("let each pair of the players meet in turn"))
    add("--sampled", action="store_true", help=_("pair up to 200 players at random, round by round"))
    add("--every-seating", action="store_true", help=_("play each opening in every order, however many"))
    add("--first-place-only", action="store_true", help=_("end each game once it has a winner"))
    add("--random-rounds", metavar="N", default="1", help=_("random first moves for each seat (default: 1)"))
    sprt = _("stop once it is settled whether A is stronger than B by ELO (default: %(const)s)")
    add("--sprt", metavar="ELO", nargs="?", const=str(USUAL_MARGIN), help=sprt)
    add("--workers", metavar="N", default=str(usable_cores()), help=_("games at a time (default: all cores)"))
    add("--cluster", metavar="ADDRESS", help=_("play on the workers of the Dask scheduler at ADDRESS"))
    add("--extend", action="store_true", help=_("add games to the tournament in DIR"))
    add("--replay-forfeits", action="store_true", help=_("play the forfeited games in DIR again"))
    overtime = _("whether a bot's move over its time limit is only counted (the default) or loses the game")
    add("--overtime", metavar="count|forfeit", default=OVERTIME[0], help=overtime)
    add("--save-game", metavar="N", help=_("also write game N to DIR, as a file that the window opens"))
    add("--chart", metavar="PICTURE", help=_("also draw strength against effort, as .png or .svg"))
    add("--report", metavar="PAGE.html", help=_("also write a web page with standings, chart and replays"))
    add_bots(parser)


def run(options: argparse.Namespace) -> int:
    folder = Path(option(options, "out").text(_LONGEST_PATH))
    workers, cluster = option(options, "workers").integer(1, _MOST_WORKERS), option(options, "cluster")
    chart, page = _output(options, "chart", ".png", ".svg"), _output(options, "report", ".html", ".htm")
    entries, to_save = _entries(options, folder), option(options, "save_game")
    tournament = entries.tournament
    saved = to_save.integer(1, tournament.games) if to_save else None
    progress = _Progress(tournament)
    runner = Runner(
        tournament,
        folder,
        entries.bots,
        workers=workers,
        cluster=cluster.text() if cluster else "",
        extend=options.extend,
        replay_forfeits=options.replay_forfeits,
        notify=progress.say,
        on_result=progress.add,
    )
    try:
        standings = interruptibly(runner.run, progress.show)
    except KeyboardInterrupt:
        progress.say(
            _("Stopped. Games kept: {games:,}. The same command resumes.").format(games=progress.games)
        )
        raise
    except ChildError as error:
        progress.say(
            _("{problem} The games played are kept, and the same command resumes.").format(problem=error)
        )
        return 1
    finally:
        progress.close()
    write_csv(folder / "standings.csv", report.standings_csv(standings))
    write_csv(
        folder / "games.csv",
        report.games_csv(tournament, counted_results(folder, tournament, standings.games)),
    )
    if options.json:
        left_out = {"left_out": [one._asdict() for one in entries.left_out]} if options.bots_from else {}
        print(json.dumps(report.standings_data(standings) | left_out))
    else:
        print(*_report(tournament, standings), sep="\n", flush=True)
    if chart:
        _write_chart(chart, tournament, standings)
    if page := page or (folder / "report.html" if options.bots_from else None):
        progress.say(_("Writing the report to {path}…").format(path=page))
        write_web_report(page, folder, tournament, standings, entries.titles, entries.left_out)
    if saved:
        save_game(load_record(folder, tournament, saved - 1), folder / f"game-{saved}.yaml")
    return 0


def _output(options: argparse.Namespace, name: str, ending: str, other: str) -> Path | None:
    if not (field := option(options, name)):
        return None
    if (path := Path(field.text(_LONGEST_PATH))).suffix.lower() not in (ending, other):
        raise field.error(_("End the name with {ending} or {other}.").format(ending=ending, other=other))
    return path


def _entries(options: argparse.Namespace, folder: Path) -> Entries:
    known = games_of(options)
    if source := option(options, "bots_from"):
        say = partial(print, file=sys.stderr, flush=True)
        return enter_class(
            Path(source.text(_LONGEST_PATH)),
            folder,
            partial(_tournament, options, known),
            bots_of(options),
            known,
            say,
        )
    if options.players is None or options.games is None:
        raise InputError(_("Give --players and --games, or --bots-from. See 'plyground arena --help'."))
    return Entries(_tournament(options, known, []), bots_of(options), {}, [])


def _tournament(options: argparse.Namespace, known: Games, submitted: list[Player]) -> Tournament:
    record = None if game_meant(options.source, known) else load_game(Path(options.source), known)
    game = record.game if record else game_meant(options.source, known)
    assert game
    limits = limits_of(options)
    sprt, named, games = (option(options, key) for key in ("sprt", "players", "games"))
    names = (
        [Field(name.strip(), "--players") for name in named.text(_LONGEST_LIST).split(",")] if named else []
    )
    lineup = (*(name.parse(partial(parse_player, game)) for name in names), *submitted)
    rounds = len(lineup) if options.round_robin else _CLASS_ROUNDS
    return Tournament(
        game,
        lineup,
        games=games.integer(1, MOST_GAMES) if games else games_for_rounds(len(lineup), rounds),
        start=record.state if record else None,
        seed=limits.seed or 0,
        limits=Limits(**write_limits(limits)),
        round_robin=options.round_robin,
        every_seating=options.every_seating,
        random_rounds=option(options, "random_rounds").integer(0, MOST_RANDOM_ROUNDS),
        first_place_only=options.first_place_only,
        margin=sprt.integer(*MARGINS) if sprt else None,
        sampled=options.sampled or (bool(submitted) and not options.round_robin),
        overtime_forfeits=option(options, "overtime").word(OVERTIME) == "forfeit",
    )


def _write_chart(path: Path, tournament: Tournament, standings: Standings) -> None:
    start_qt(widgets=True)
    from view.arena.strength import show_strength, telling_effort
    from view.controls.chart import Chart

    chart = Chart("")
    show_strength(chart, tournament, standings, telling_effort(tournament))
    write_file(path, chart.picture_for(path))


class _Progress:
    """On standard error: one line that a terminal keeps up to date, and the first few forfeits."""

    def __init__(self, tournament: Tournament) -> None:
        self.games = 0
        self._tournament = tournament
        self._forfeits = 0
        self._bar = progress_bar(tournament.games, _("games"))

    def add(self, result: Result) -> None:
        self.games += 1
        self._forfeits += bool(result.forfeits)
        if result.forfeits and self._forfeits <= _FORFEITS_SHOWN:
            words = report.forfeit_words(self._tournament, result)
            self.say(_("Game {number}: {forfeit}").format(number=result.number + 1, forfeit=words))

    def show(self, standings: Standings) -> None:
        for leader in standings.rows[:1]:
            self._bar.set_postfix_str(f"{leader.entrant} {leader.win_share.value:.0%}", refresh=False)
        self._bar.update(self.games - self._bar.n)

    def say(self, sentence: str) -> None:
        self._bar.write(sentence, sys.stderr)

    def close(self) -> None:
        self._bar.close()


def _report(tournament: Tournament, standings: Standings) -> Iterator[str]:
    heading = ngettext(
        "{game}: {games:,} game, seed {seed}", "{game}: {games:,} games, seed {seed}", standings.games
    )
    yield heading.format(game=tournament.game.title, games=standings.games, seed=tournament.seed)
    yield ""
    yield from _aligned([report.STANDINGS_HEADINGS, *map(report.standing_words, standings.rows)])
    yield report.INTERVAL_NOTE
    labels = [str(row.entrant) for row in standings.rows]
    yield from report.warnings(standings, str)
    if any(row.forfeits for row in standings.rows):
        yield _("Once a bot is mended, add --replay-forfeits to play the forfeited games again.")
    if 1 < len(labels) <= MOST_ENTRANTS:
        rows = zip(labels, standings.cross, strict=True)
        yield ""
        yield from _aligned(
            [("", *labels), *((label, *map(report.meeting_words, row)) for label, row in rows)]
        )
        yield report.CROSS_NOTE
    if standings.test:
        yield ""
        yield report.verdict_words(tournament, standings, str)


def _aligned(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for label, *cells in rows:
        figures = (cell.rjust(width) for cell, width in zip(cells, widths[1:], strict=True))
        yield "  ".join((label.ljust(widths[0]), *figures)).rstrip()
