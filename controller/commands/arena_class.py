"""`plyground arena --bots-from`: entering a class's submissions, less those that cannot play."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from ai.arena.entry import try_bots
from ai.runtime.bots import BotCommands
from controller.commands.waiting import interruptibly
from model.arena.folder import TERMS, load_tournament
from model.arena.submissions import RIGHTS_NOTE, LeftOut, failure_of, read_submissions
from model.arena.tournament import Tournament
from model.errors import InputError
from model.games import Games
from model.language import _
from model.player import Player, bot


class Entries(NamedTuple):
    tournament: Tournament
    bots: BotCommands
    titles: dict[Player, str]  # the students' own names for their bots
    left_out: list[LeftOut]


def enter_class(
    source: Path,
    folder: Path,
    terms_with: Callable[[list[Player]], Tournament],
    bots: BotCommands,
    games: Games,
    say: Callable[[str], None],
) -> Entries:
    """A tournament that `folder` already holds keeps its field, since that decides who meets whom."""
    submissions, left_out = read_submissions(source, skip=folder)
    entered = {bot(name): submission for name, submission in submissions.items()}
    bots = replace(bots, scripts={name: submission.script for name, submission in submissions.items()})
    field = load_tournament(folder, games).lineup if (folder / TERMS).exists() else None
    try:
        if not entered:
            raise InputError(_("{folder} holds no Python file or folder to enter.").format(folder=source))
        tried = [player for player in entered if player not in (field or ())]  # the runner tries the others
        everyone = terms_with([player for player in field or entered if player in entered] or list(entered))
        say(RIGHTS_NOTE)
        say(_("Asking each bot for one move…"))
        failures = interruptibly(lambda control: try_bots(everyone, tried, bots, control))
        for player in tried:
            if failure := failures.get(player):
                left_out.append(failure_of(entered.pop(player), str(failure), failure.error_lines))
            elif field:
                late = _(
                    "It can play, but the tournament began without it. Choose another --out to enter it."
                )
                left_out.append(failure_of(entered.pop(player), late, ()))
    finally:
        left_out.sort(key=lambda one: one.file)
        for one in left_out:
            say(_("Left out: {submission}").format(submission=one))
    if not entered:
        raise InputError(_("No bot in {folder} can play.").format(folder=source))
    return Entries(terms_with(list(entered)), bots, {p: one.title for p, one in entered.items()}, left_out)
