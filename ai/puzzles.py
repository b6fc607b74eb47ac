"""Making puzzles: their kinds, the one for each day, and those from a person's own mistakes."""

from collections.abc import Callable, Collection, Hashable, Iterator, Sequence
from contextlib import suppress
from datetime import date
from itertools import islice
from pathlib import Path
from random import Random
from typing import NamedTuple

from ai.review import analyse_move
from ai.runtime.control import Control
from ai.runtime.loading import load_player
from model.coach.coach import Verdict
from model.coach.review import PlayedMove, Review
from model.errors import InputError
from model.files.saved_game import load_game
from model.games import REGISTER, offered
from model.language import _
from model.player import STRONGEST
from model.puzzles import Answer, Difficulty, Puzzle, PuzzleTurn

_SATURDAY = 5


class Kind(NamedTuple):
    name: str
    title: str
    summary: str
    make: Callable[[Random, Difficulty, Control], Puzzle | None]  # one try; None if it gave no good puzzle
    is_exact: bool = True  # a seed gives the same puzzle whatever the engine's strength


class Order(NamedTuple):
    """All that decides a puzzle."""

    kind: str
    difficulty: Difficulty
    seed: str


def kinds_of(game: str) -> dict[str, Kind]:
    kinds = offered(REGISTER[game].puzzles) if game in REGISTER else None
    return {kind.name: kind for kind in kinds or ()}


def all_kinds() -> dict[str, Kind]:
    return {name: kind for game in REGISTER for name, kind in kinds_of(game).items()}


def daily_order(day: date) -> Order:
    """The kinds take turns, and weekends are harder."""
    names = [name for name, kind in all_kinds().items() if kind.is_exact]
    difficulty = Difficulty.HARD if day.weekday() >= _SATURDAY else Difficulty.MEDIUM
    return Order(names[day.toordinal() % len(names)], difficulty, day.isoformat())


def make_puzzle(order: Order, control: Control) -> Puzzle | None:
    """None if it was stopped."""
    make, rng = all_kinds()[order.kind].make, Random(order.seed)
    while True:
        puzzle = make(rng, order.difficulty, control)
        if control.stopped:
            return None
        if puzzle:
            return puzzle


_MOST_MOVES_TRIED = 150


def from_mistakes(
    games: Sequence[Path], used: Collection[Hashable], seed: str, control: Control
) -> Puzzle | None:
    """From the first of `games` that has a person's mistake in a position not yet `used`. None if stopped."""
    fresh = (
        (review, played) for review, played in _peoples_moves(games, Random(seed)) if played.seen not in used
    )
    for review, played in islice(fresh, _MOST_MOVES_TRIED):
        load_player(review.record.game, STRONGEST)
        puzzle = _puzzle_at(review, played, control)
        if control.stopped:
            return None
        if puzzle:
            return puzzle
    raise InputError(_("No new mistake turned up in your latest games. Play one, and come back."))


def _peoples_moves(games: Sequence[Path], rng: Random) -> Iterator[tuple[Review, PlayedMove]]:
    for path in games:
        with suppress(InputError):  # a damaged game is reported by whoever opens it to play
            review = Review(record := load_game(path))
            moves = [one for one in review.unjudged() if record.game.to_move(one.seen) in review.people]
            yield from ((review, played) for played in rng.sample(moves, len(moves)))


def _puzzle_at(review: Review, played: PlayedMove, control: Control) -> Puzzle | None:
    """An estimated mistake counts only if the thorough search agrees."""
    game, coach, state = review.record.game, review.coach, played.seen
    for thorough in (False, True):
        analysis = analyse_move(game, played, thorough, control)
        if coach.judge(state, analysis, played.move).verdict < Verdict.MISTAKE:
            return None
    try:
        verdicts = {move: coach.judge(state, analysis, move).verdict for move in analysis.values}
        if len(verdicts) < len(game.moves(state)):
            return None
    except InputError:  # the moves are too many to list
        return None
    right = sorted(
        (move for move in verdicts if not verdicts[move].is_fault), key=lambda move: move != analysis.move
    )
    praise = {Verdict.BEST: _("Yes, that is best!"), Verdict.GOOD: _("Yes, that is far better!")}
    turn = PuzzleTurn(
        {move: Answer(praise[verdicts[move]]) for move in right},
        _("There is a better move than that."),
        {played.move: _("That is the move from the game. There is a better one.")},
    )
    name = review.record.seats[game.to_move(state)].name
    words = (
        _("In a game, {name} played {move} here. Find a better move.")
        if name
        else _("In a game, you played {move} here. Find a better move.")
    )
    task = words.format(name=name, move=coach.move_name(state, played.move))
    return Puzzle(game, state, task, turn, seats=review.record.seats, mistake=played.move)
