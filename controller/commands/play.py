"""`plyground play`: a game in the terminal, against computers or beside a game played elsewhere."""

import argparse
import sys
from collections.abc import Callable, Hashable
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path
from random import Random

from ai.runtime.bots import Bots, ForfeitError
from controller.commands.analyse import search
from controller.commands.analysis_text import advice_lines, position_lines
from controller.commands.options import (
    add_bots,
    add_player,
    bots_of,
    game_meant,
    games_of,
    limits_of,
    open_record,
    player_of,
)
from controller.commands.waiting import interruptibly
from model.analysis import Limits
from model.errors import InputError
from model.files.field import Field
from model.files.saved_game import save_game
from model.language import _
from model.player import STRONGEST, Player, read_player
from model.position import possible_moves
from model.record import AnyRecord
from model.seats import Seat
from model.session import Session, Turn

_HELP = _("Type a move, or: best (play the best move), hint, moves, undo, save FILE, help, quit.")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "source",
        metavar="FILE-or-GAME",
        help=_("a file keeps its seats; in a game given by name, P plays every seat but the first"),
    )
    add_player(parser)
    parser.add_argument(
        "--seat", metavar="SEAT=P", action="append", default=[], help=_("give a seat to 'human' or a player")
    )
    add_bots(parser)
    parser.add_argument("--no-hints", action="store_true", help=_("show the best move only when asked"))


def run(options: argparse.Namespace) -> int:
    limits = limits_of(options)
    rng = Random(limits.seed)
    games = games_of(options)
    record = open_record(options.source, rng, games)
    player = player_of(options, record.game)
    if game_meant(options.source, games):
        record.seats |= dict.fromkeys(list(record.seats)[1:], Seat(player))
    for text in options.seat:
        _reseat(record, text)
    commands = bots_of(options)
    commands.check(seat.player for seat in record.seats.values())
    adviser = STRONGEST if player.is_bot else player
    with closing(Bots(commands)) as bots:
        _Terminal(record, adviser, limits, rng, bots, hints=not options.no_hints).play()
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
        self._record = record
        self._game = record.game
        self._adviser = adviser
        self._limits = limits
        self._rng = rng
        self._bots = bots
        self._hints = hints
        self._best: str | None = None
        follows = all(seat.player.is_person for seat in record.seats.values())
        self._session = Session(record, rng, follows=follows)

    def play(self) -> None:
        if self._session.people:
            print(_HELP)
        while turn := self._session.turn:
            try:
                self._person_turn() if turn.player.is_person else self._computer_turn(turn)
            except EOFError:
                return
            except ForfeitError as reason:
                print(
                    _("{seat} forfeits. {reason}").format(
                        seat=self._game.seat_title(turn.seat), reason=reason
                    )
                )
                return
        print("", *position_lines(self._game, self._record.state), sep="\n")

    def _seen(self) -> Hashable:
        assert self._session.turn
        return self._session.turn.view

    def _computer_turn(self, turn: Turn) -> None:
        seed = None if self._limits.seed is None else self._rng.getrandbits(31)
        request = (
            self._game,
            turn.view,
            turn.player,
            turn.player.limits_within(replace(self._limits, seed=seed)),
        )
        found = (
            interruptibly(partial(self._bots.analyse, *request))
            if turn.player.is_bot
            else search(*request, self._record.history)
        )
        self._move(found.move)

    def _person_turn(self) -> None:
        turn, self._best = self._record.current, None
        print("", *position_lines(self._game, self._seen()), sep="\n")
        if self._game.is_chance(turn.state):
            print(_("Chance acts first. Type the move that was made, or 'draw' to let chance act here."))
        if self._hints:
            self._attempt(self._hint, "")
        while self._record.current is turn:
            text = self._ask()
            word, _space, argument = text.partition(" ")
            if action := self._actions().get(word.lower()):
                self._attempt(action, argument.strip())
            elif text:
                self._attempt(self._move, text)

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
            "draw": lambda _argument: self._session.let_chance_act(),
            **dict.fromkeys(("help", "?"), lambda _argument: print(_HELP)),
            **dict.fromkeys(("quit", "exit", "q"), _quit),
        }

    @staticmethod
    def _attempt(action: Callable[[str], None], argument: str) -> None:
        try:
            action(argument)
        except InputError as error:
            print(error)

    def _move(self, text: str) -> None:
        node = self._session.play(text)
        if node.parent and node.mover:
            name = self._record.seats[node.mover].name or self._game.seat_title(node.mover)
            words = self._game.describe_move(node.parent.state, node.move)
            message = _("{seat} plays {move}.") if words == node.text else _("{seat} plays {move}: {words}.")
            shown = "".join(char if char.isprintable() else "?" for char in name)
            print(message.format(seat=shown, move=node.text, words=words.rstrip(".")), flush=True)

    def _hint(self, _argument: str) -> None:
        analysis = search(self._game, self._seen(), self._adviser, self._limits)
        self._best = analysis.move
        print(*advice_lines(self._game, self._seen(), analysis), sep="\n")

    def _play_best(self, _argument: str) -> None:
        self._move(self._best or search(self._game, self._seen(), self._adviser, self._limits).move)

    def _list_moves(self, _argument: str) -> None:
        print(*possible_moves(self._game, self._seen()))

    def _undo(self, _argument: str) -> None:
        if not (target := self._session.undo_target()):
            raise InputError(_("There is no move to take back."))
        self._session.go_to(target)

    def _save(self, name: str) -> None:
        if not name or not name.isprintable():
            raise InputError(_("Name the file too: save game.yaml"))
        save_game(self._record, Path(name))
        print(_("Saved as {file}.").format(file=name))


def _quit(_argument: str) -> None:
    raise EOFError
