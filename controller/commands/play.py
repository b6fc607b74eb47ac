"""`plyground play`: a game in the terminal, against computers or beside a game played elsewhere."""

import sys
from collections.abc import Callable, Hashable
from contextlib import closing
from dataclasses import replace
from functools import partial
from itertools import chain
from pathlib import Path
from random import Random

from ai.asking import ask
from ai.runtime.bots import Bots, ForfeitError
from controller.commands.options import Options
from controller.commands.parser import Parser
from controller.commands.waiting import interruptibly
from controller.terminal import printable
from model.analysis import Analysis, Limits
from model.driver import Driver, OnFailure
from model.errors import InputError
from model.files.field import Field
from model.files.saved_game import save_game
from model.games import possible_moves
from model.language import _
from model.player import STRONGEST, Player, read_player
from model.record import AnyRecord
from model.seats import Seat
from model.session import Turn
from view.text.analysis import advice_lines, position_lines
from view.text.status import GameStatus

_HELP = _("Type a move, or: best (play the best move), hint, moves, undo, save FILE, help, quit.")


def add_arguments(parser: Parser) -> None:
    parser.add_argument(
        "source",
        metavar="FILE-or-GAME",
        help=_("a file keeps its seats; in a game given by name, P plays every seat but the first"),
    )
    parser.add_player(STRONGEST.name)
    parser.add_argument(
        "--seat", metavar="SEAT=P", action="append", default=[], help=_("give a seat to 'human' or a player")
    )
    parser.add_bots()
    parser.add_argument("--no-hints", action="store_true", help=_("show the best move only when asked"))


def run(options: Options) -> int:
    rng = Random(options.limits.seed)
    record = options.open_record(rng)
    player = options.player_at(record.game)
    if options.named_game:
        record.seats |= dict.fromkeys(list(record.seats)[1:], Seat(player))
    for text in options.seat:
        _reseat(record, text)
    options.bots.check(players := [seat.player for seat in record.seats.values()])
    adviser = STRONGEST if player.is_bot else player
    options.point_out_unused(record.game, record.state, [adviser, *players])
    with closing(Bots(options.bots)) as bots:
        _Terminal(record, adviser, options.limits, rng, bots, hints=not options.no_hints).play()
    return 0


def _reseat(record: AnyRecord, text: str) -> None:
    seat, _equals, player = (Field(part.strip(), "--seat") for part in text.partition("="))
    if not player:
        raise player.error(
            _("Write it as SEAT=PLAYER, such as {seat}=easy.").format(seat=[*record.seats][-1])
        )
    name = seat.word(record.seats)
    record.seats[name] = Seat(read_player(record.game, player, allow_person=True))


class _Terminal:
    """With no computer seated it follows a game played elsewhere: nothing is hidden, and chance is typed."""

    def __init__(
        self, record: AnyRecord, adviser: Player, limits: Limits, rng: Random, bots: Bots, *, hints: bool
    ) -> None:
        self._record, self._game, self._adviser, self._hints = record, record.game, adviser, hints
        self._limits, self._rng, self._bots = limits, rng, bots
        self._best: str | None = None
        follows = all(seat.player.is_person for seat in record.seats.values())
        self._driver = Driver(record, OnFailure.FORFEIT, rng=rng, follows=follows)

    def play(self) -> None:
        if self._record.people:
            print(_HELP)
        while turn := self._driver.session.turn:
            try:
                self._person_turn() if turn.player.is_person else self._move(self._search(turn.player).move)
            except EOFError:
                return
            except ForfeitError as reason:
                seat = self._game.seat_title(turn.seat)
                print(_("{seat} forfeits. {reason}").format(seat=seat, reason=reason))
                self._driver.fail(reason)
        print("", *position_lines(self._game, self._record.state), sep="\n")

    def _seen(self) -> Hashable:
        assert self._driver.session.turn
        return self._driver.session.turn.view

    def _search(self, player: Player) -> Analysis:
        turn = Turn(self._game.to_move(self._record.state), player, self._seen())
        seed = None if self._limits.seed is None else self._rng.getrandbits(31)
        request = self._game, turn, replace(self._limits, seed=seed), self._record.history, self._bots
        return interruptibly(partial(ask, *request))

    def _person_turn(self) -> None:
        turn, self._best = self._record.current, None
        print("", *position_lines(self._game, self._seen()), sep="\n")
        if self._game.is_chance(turn.state):
            print(_("Chance acts first. Type the move that was made, or 'draw' to let chance act here."))
        typed = chain(["hint"] if self._hints else [], iter(self._ask, None))
        while self._record.current is turn:
            text = next(typed)
            word, _space, argument = text.partition(" ")
            try:
                if action := self._actions().get(word.lower()):
                    action(argument.strip())
                elif text:
                    self._move(text)
            except InputError as error:
                print(error)

    def _ask(self) -> str:
        print(self._game.seat_title(self._game.to_move(self._record.state)), end="> ", flush=True)
        line = sys.stdin.readline()
        if not (line and sys.stdin.isatty()):
            print()
        if not line:
            raise EOFError
        return line.strip()

    def _actions(self) -> dict[str, Callable[[str], None]]:
        return {
            "best": self._play_best,
            "hint": self._hint,
            "moves": self._list_moves,
            "undo": self._undo,
            "save": self._save,
            "draw": lambda _argument: self._driver.let_chance_act(),
            **dict.fromkeys(("help", "?"), lambda _argument: print(_HELP)),
            **dict.fromkeys(("quit", "exit", "q"), _quit),
        }

    def _move(self, text: str) -> None:
        node = self._driver.make(text)
        if node.parent and node.mover:
            name = self._record.seats[node.mover].name or self._game.seat_title(node.mover)
            words = self._game.describe_move(node.parent.state, node.move)
            message = _("{seat} plays {move}.") if words == node.text else _("{seat} plays {move}: {words}.")
            print(message.format(seat=printable(name), move=node.text, words=words.rstrip(".")), flush=True)
            titles = {seat: self._game.seat_title(seat) for seat in self._record.seats}
            if reasons := GameStatus(self._record, titles, None).finish_reasons():
                print(reasons)

    def _hint(self, _argument: str) -> None:
        analysis = self._search(self._adviser)
        self._best = analysis.move
        print(*advice_lines(self._game, self._seen(), analysis), sep="\n")

    def _play_best(self, _argument: str) -> None:
        self._move(self._best or self._search(self._adviser).move)

    def _list_moves(self, _argument: str) -> None:
        print(*possible_moves(self._game, self._seen()))

    def _undo(self, _argument: str) -> None:
        if not (target := self._driver.session.undo_target()):
            raise InputError(_("There is no move to take back."))
        self._driver.look_at(target)

    def _save(self, name: str) -> None:
        if not name or not name.isprintable():
            raise InputError(_("Name the file too: save game.yaml"))
        save_game(self._record, Path(name))
        print(_("Saved as {file}.").format(file=name))


def _quit(_argument: str) -> None:
    raise EOFError
