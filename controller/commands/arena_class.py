"""`plyground arena --bots-from`: entering a class's hand-ins, less those that cannot play."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from ai.arena.referee import check_bots, try_bots
from ai.runtime.bots import BotCommands, ForfeitError
from ai.runtime.control import Control
from controller.commands.options import Options
from controller.commands.waiting import interruptibly
from controller.terminal import say
from model.arena.archives import Archive
from model.arena.folder import continued
from model.arena.hand_ins import HandIn, LeftOut, read_hand_ins
from model.arena.tournament import Tournament, content_key
from model.errors import InputError
from model.files.score_file import is_score_file, load_score
from model.files.text import naming
from model.files.writing import Cell
from model.language import _
from model.player import Player, bot, options_of, parse_player
from model.plugins.fingerprint import plugin_of

HAND_INS_CSV = "hand-ins.csv"
_UNPACKED = "hand-ins"
_RIGHTS_NOTE = _(
    "Bots run with your rights: they can read, change and send whatever you can. "
    "Read them first, or use an account or a computer that holds nothing else."
)
_PLACE = re.compile(r"([^:/\\]+\.(?:py|ya?ml))[,:] line (\d+)[,:] (.*)")  # in an error of ours


class Entries(NamedTuple):
    tournament: Tournament
    bots: BotCommands
    left_out: list[LeftOut]
    gradebook: list[list[Cell]]  # a row for each student, entered or not


def enter_class(
    source: Path,
    folder: Path,
    begun: Tournament | None,
    terms_with: Callable[[list[Player]], Tournament],
    options: Options,
) -> Entries:
    def terms() -> Tournament:
        if not hand_ins:
            raise InputError(_("Nothing in {source} can play.").format(source=source))
        students = {name: hand_in.student for name, hand_in in hand_ins.items()}
        return replace(terms_with(list(map(bot, hand_ins))), students=students)

    left_out: list[LeftOut] = []
    try:
        with Archive() as archive:
            with naming(source):
                hand_ins, left_out = read_hand_ins(archive.files(source, skip=folder))
            continued(folder, terms(), options.extend)  # refused, if at all, before anything is unpacked
            bots = _unpack(hand_ins, left_out, terms(), folder, options)
        say(_RIGHTS_NOTE)
        interruptibly(partial(_try, hand_ins, left_out, terms(), begun, bots))
    finally:
        for one in sorted(left_out, key=lambda one: one.file):
            say(_("Left out: {hand_in}").format(hand_in=one))
    for hand_in in (one for one in hand_ins.values() if one.passed_over):
        message = _("{student}: {file} plays, and not {others}.")
        student = hand_in.student
        say(message.format(student=student.name, file=student.file, others=", ".join(hand_in.passed_over)))
    left_out.sort(key=lambda one: one.file)
    return Entries(terms(), bots, left_out, list(_gradebook(hand_ins, left_out)))


def _unpack(
    hand_ins: dict[str, HandIn],
    left_out: list[LeftOut],
    terms: Tournament,
    folder: Path,
    options: Options,
) -> BotCommands:
    game, scripts = terms.game, {}
    search = options.field("search").parse(partial(parse_player, game))
    if search.evaluation or "evaluation" not in options_of(search):
        raise options.field("search").error(
            _("Give an algorithm that takes an evaluation, such as alphabeta.")
        )
    for name, hand_in in list(hand_ins.items()):
        try:
            script = hand_in.unpack(folder / _UNPACKED)
            score = load_score(game, name, script) if is_score_file(script) else None
        except InputError as error:
            left_out.append(_told(hand_ins.pop(name), str(error)))
            continue
        if hand_in.is_score:
            hand_in.student = hand_in.student._replace(search=str(search), score=score)
        if not score:
            scripts[name] = script
    rules = str(plugin.path) if (plugin := plugin_of(game)) else game.name
    searches = {name: (str(search), rules) for name in scripts if hand_ins[name].is_score}
    return replace(options.bots, scripts=scripts, searches=searches)


def _try(
    hand_ins: dict[str, HandIn],
    left_out: list[LeftOut],
    terms: Tournament,
    begun: Tournament | None,
    bots: BotCommands,
    control: Control,
) -> None:
    """Ask each that is new or has changed for one move, and leave out those that fail."""
    tried = []
    for name, hand_in in ((name, hand_ins[name]) for name in bots.scripts):
        if (
            begun
            and name in begun.students
            and begun.contents.get(content_key(bot(name))) == bots.fingerprint(bot(name))
        ):
            hand_in.student = hand_in.student._replace(doubt=begun.students[name].doubt)
        else:
            tried.append(bot(name))
    check_bots(terms, [one for one in terms.entrants if one.name not in hand_ins], bots, control)
    if tried:
        say(_("Asking each new hand-in for one move…"))
    for player, answer in try_bots(terms, tried, bots, control).items():
        hand_in = hand_ins[player.name]
        if isinstance(answer, ForfeitError):
            left_out.append(_failure_of(hand_ins.pop(player.name), answer))
        elif hand_in.is_score:
            hand_in.student = hand_in.student._replace(doubt=answer.note)


def _failure_of(hand_in: HandIn, failure: ForfeitError) -> LeftOut:
    reason = str(failure)
    if not failure.place:
        return _told(hand_in, reason) if hand_in.is_score else hand_in.left_out(reason)
    error = failure.error_lines[-1].strip()[:200]
    return hand_in.left_out(error if error in reason else reason, *failure.place)


def _told(hand_in: HandIn, message: str) -> LeftOut:
    told = _PLACE.search(message)
    return hand_in.left_out(told[3], told[1].strip(), int(told[2])) if told else hand_in.left_out(message)


def _gradebook(hand_ins: dict[str, HandIn], left_out: list[LeftOut]) -> Iterator[list[Cell]]:
    yield ["name", "id", "player", "file", "late", "passed_over", "left_out"]
    for name, hand_in in hand_ins.items():
        one = hand_in.student
        yield [
            one.name,
            one.id,
            str(bot(name)),
            one.file,
            "late" * one.late,
            "; ".join(hand_in.passed_over),
            "",
        ]
    for out in left_out:
        yield [out.name, out.id, "", out.file, "", "", str(out)]
