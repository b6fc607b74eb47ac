"""Where the Lab's positions come from: the table, a lesson or the clipboard."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field, replace
from random import Random

from model.files.saved_game import parse_record
from model.game import AnyGame
from model.games import Games
from model.language import _
from model.record import AnyRecord
from model.search import Experiment
from model.seats import Seat
from model.tree.state import State as TreeState


@dataclass(frozen=True)
class Source:
    game: AnyGame
    state: Hashable  # unfinished if it can be, and with nothing unknown
    seats: Mapping[str, Seat] = field(default_factory=dict)
    note: str = ""


def from_record(record: AnyRecord, keep_secrets: bool = False) -> Source:
    """The current position, or the last before the end. With `keep_secrets`, as a person there sees it."""
    game, node = record.game, record.current
    if game.is_over(node.state) and node.parent:
        node = node.parent
    mover = game.to_move(node.state)
    people = [name for name in (mover, *record.seats) if record.seats[name].player.is_person]
    seen = game.view(node.state, people[0]) if keep_secrets and people else node.state
    state = game.guess(seen, Random(0))
    note = "" if state == seen else _("Some cards are hidden, so the Lab searches one guess at them.")
    return Source(game, state, dict(record.seats), note)


def from_text(text: str, games: Games = ()) -> Source:
    """A tree in any notation, or any position."""
    return from_record(parse_record(text, games))


def moved_to(experiment: Experiment, source: Source) -> Experiment:
    """One position after another keeps the settings, so that they can be compared."""
    game, state = source.game, source.state
    if isinstance(state, TreeState) and state.players > 2:
        return Experiment(game, state, "maxn", experiment.switches._replace(pruning=False))
    if game == experiment.game and (experiment.algorithm in ("minimax", "alphabeta") or experiment.selection):
        return replace(experiment, state=state)
    return Experiment(game, state)
