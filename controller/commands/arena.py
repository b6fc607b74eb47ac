"""`plyground arena`: a tournament without the window. See docs/arena.md."""

import json
import sys
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from random import Random
from typing import Any

from ai.arena.runner import Runner
from ai.runtime.child import ChildError
from ai.runtime.control import usable_cores
from controller.commands.arena_class import HAND_INS_CSV, Entries, enter_class
from controller.commands.options import Options
from controller.commands.parser import Parser
from controller.commands.waiting import interruptibly, progress_bar, start_qt
from model.analysis import Limits, write_limits
from model.arena.folder import (
    GAMES_CSV,
    STANDINGS_CSV,
    TERMS,
    continued,
    counted_results,
    load_record,
    load_tournament,
)
from model.arena.standings import Result, Standings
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
from model.errors import InputError
from model.files.saved_game import save_game
from model.files.writing import check_outputs, write_csv, write_file
from model.language import _, ngettext
from model.player import Player, parse_player
from view.text import arena as report
from view.text.analysis import search_reply
from view.text.arena_report import write_report

_MOST_WORKERS = 256
_FORFEITS_SHOWN = 5
_CLASS_ROUNDS = 10
_REPORT = "report.html"
_LONGEST_PATH = 4096


def add_arguments(parser: Parser) -> None:
    add = parser.add_argument
    add("source", metavar="FILE-or-GAME", help=_("the position to start from, or a game's name"))
    players = _("one for each seat, repeats allowed; each may have its own limit, as in master:seconds=0.1")
    add("--players", metavar="A,B,...", help=players)
    hand_ins = _("enter a class's hand-ins, as Canvas or Moodle exports them; they run with your rights")
    add("--bots-from", metavar="FOLDER-or-ZIP", help=hand_ins)
    search = _(
        "the algorithm that plays a hand-in that is an evaluation or a score file (default: %(default)s)"
    )
    add("--search", metavar="P", default="alphabeta", help=search)
    add(
        "--games",
        metavar="N",
        help=_("how many games to play (with --bots-from, 20 for each bot by default)"),
    )
    add("--out", metavar="DIR", required=True, help=_("the folder that keeps the results"))
    parser.add_limits()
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
    parser.add_bots()


def run(options: Options) -> int:
    folder = Path(options.field("out").text(_LONGEST_PATH))
    workers, cluster = options.field("workers").integer(1, _MOST_WORKERS), options.field("cluster")
    chart, page = _output(options, "chart", ".png", ".svg"), _output(options, "report", ".html", ".htm")
    to_save = options.field("save_game")
    saved = folder / f"game-{to_save.integer(1, MOST_GAMES)}.yaml" if to_save else None
    ours = [folder / HAND_INS_CSV, None if page else folder / _REPORT] if options.bots_from else []
    check_outputs(
        filter(None, (chart, page, saved)),
        inputs=[Path(options.source)],
        unnamed=() if (folder / TERMS).exists() else filter(None, (saved, *ours)),
    )
    entries = _entries(options, folder)
    tournament = entries.tournament
    options.point_out_unused(tournament.game, tournament.table, tournament.entrants)
    if to_save:
        to_save.integer(1, continued(folder, tournament, options.extend).games)
    progress = _Progress(tournament.games, lambda: runner.tournament)
    runner: Runner = Runner(
        tournament,
        folder,
        entries.bots,
        workers=workers,
        cluster=cluster.text() if cluster else "",
        extend=options.extend,
        replay_forfeits=options.replay_forfeits,
        bots_were_tried=bool(options.bots_from),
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
    tournament = runner.tournament
    write_csv(folder / STANDINGS_CSV, report.standings_csv(tournament, standings))
    if options.bots_from:
        write_csv(folder / HAND_INS_CSV, entries.gradebook)
    write_csv(
        folder / GAMES_CSV,
        report.games_csv(tournament, counted_results(folder, tournament, standings.games)),
    )
    if options.json:
        left_out = {"left_out": [one._asdict() for one in entries.left_out]} if options.bots_from else {}
        print(json.dumps(_data(tournament, standings) | left_out))
    else:
        print(*_report(tournament, standings), sep="\n", flush=True)
    if chart:
        _write_chart(chart, tournament, standings)
    if page := page or (folder / _REPORT if options.bots_from else None):
        progress.say(_("Writing the report to {path}…").format(path=page))
        write_report(page, folder, tournament, standings, entries.left_out)
    if saved:
        save_game(load_record(folder, tournament, to_save.integer(1, tournament.games) - 1), saved)
    return 0


def _data(tournament: Tournament, standings: Standings) -> dict[str, Any]:
    data = report.standings_data(tournament, standings)
    for row, standing in zip(data["standings"], standings.rows, strict=True):
        if search := tournament.search_of(standing.entrant):
            row["search"] = search_reply(search, round(standing.totals.mean_depth))
        elif standing.totals.algorithms:
            row["algorithms"] = sorted(standing.totals.algorithms)
    return data


def _output(options: Options, name: str, ending: str, other: str) -> Path | None:
    if not (field := options.field(name)):
        return None
    if (path := Path(field.text(_LONGEST_PATH))).suffix.lower() not in (ending, other):
        raise field.error(_("End the name with {ending} or {other}.").format(ending=ending, other=other))
    return path


def _entries(options: Options, folder: Path) -> Entries:
    if source := options.field("bots_from"):
        begun = load_tournament(folder, options.known_games) if (folder / TERMS).exists() else None
        terms_with = partial(_tournament, options, begun)
        return enter_class(Path(source.text(_LONGEST_PATH)), folder, begun, terms_with, options)
    if options.players is None or options.games is None:
        raise InputError(_("Give --players and --games, or --bots-from. See 'plyground arena --help'."))
    return Entries(_tournament(options, None, []), options.bots, [], [])


def _tournament(options: Options, begun: Tournament | None, submitted: list[Player]) -> Tournament:
    record, limits = options.open_record(Random(0)), options.limits
    sprt, games = options.field("sprt"), options.field("games")
    lineup = (*(name.parse(partial(parse_player, record.game)) for name in options.player_names), *submitted)
    tournament = Tournament(
        record.game,
        lineup,
        games=games.integer(1, MOST_GAMES) if games else games_for_rounds(len(lineup), _CLASS_ROUNDS),
        start=None if options.named_game else record.state,
        seed=limits.seed or 0,
        limits=Limits(**write_limits(limits)),
        round_robin=options.round_robin,
        every_seating=options.every_seating,
        random_rounds=options.field("random_rounds").integer(0, MOST_RANDOM_ROUNDS),
        first_place_only=options.first_place_only,
        margin=sprt.integer(*MARGINS) if sprt else None,
        sampled=options.sampled or (bool(submitted) and not options.round_robin),
        overtime_forfeits=options.field("overtime").word(OVERTIME) == "forfeit",
    )
    if games:
        return tournament
    if begun and (tournament.sampled or set(lineup) == set(begun.lineup)):
        return replace(tournament, games=begun.games - begun.late_games)
    each = tournament.games_per_opening
    return replace(tournament, games=tournament.games // 2 * each if tournament.sampled else each)


def _write_chart(path: Path, tournament: Tournament, standings: Standings) -> None:
    start_qt(widgets=True)
    from view.arena.results import show_strength, telling_effort
    from view.controls.chart import Chart

    chart = Chart("")
    show_strength(chart, tournament, standings, telling_effort(tournament))
    write_file(path, chart.picture_for(path))


class _Progress:
    """On standard error: one line that a terminal keeps up to date, and the first few forfeits."""

    def __init__(self, games: int, tournament: Callable[[], Tournament]) -> None:
        """`tournament` gives it as the folder holds it, which is known only once it runs."""
        self.games = 0
        self._tournament = tournament
        self._forfeits = 0
        self._bar = progress_bar(games, _("games"))

    def add(self, result: Result) -> None:
        self.games += 1
        self._forfeits += bool(result.forfeits)
        if result.forfeits and self._forfeits <= _FORFEITS_SHOWN:
            words = report.forfeit_words(self._tournament(), result)
            self.say(_("Game {number}: {forfeit}").format(number=result.number + 1, forfeit=words))

    def show(self, standings: Standings) -> None:
        for leader in standings.rows[:1]:
            self._bar.set_postfix_str(f"{leader.entrant} {leader.win_share.value:.0%}", refresh=False)
        self._bar.total = self._tournament().games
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
    name = report.namer(tournament, str)
    yield from report.aligned(
        [report.STANDINGS_HEADINGS, *(report.standing_words(row, name) for row in standings.rows)]
    )
    yield report.INTERVAL_NOTE
    labels = [name(row.entrant) for row in standings.rows]
    yield from report.searches_words(tournament, standings, name)
    yield from report.warnings(tournament, standings, name)
    if any(row.forfeits for row in standings.rows):
        yield _("Mend a bot, and the same command plays its games again. Or add --replay-forfeits.")
    if 1 < len(labels) <= MOST_ENTRANTS:
        rows = zip(labels, standings.cross, strict=True)
        yield ""
        yield from report.aligned(
            [("", *labels), *((label, *map(report.meeting_words, row)) for label, row in rows)]
        )
        yield report.CROSS_NOTE
    if standings.test:
        yield ""
        yield report.verdict_words(tournament, standings, name)
