"""What every game owes the protocol, tried on random games. `plyground check` and the tests both run it."""

import json
import pickle
from collections.abc import Callable, Iterator
from math import isclose
from random import Random

from model.errors import InputError, quoted
from model.files.document import parse_document, parse_json
from model.files.saved_game import read_record, write_record
from model.files.writing import format_document
from model.game import AnyGame
from model.games import write_position
from model.language import _
from model.record import AnyNode, AnyRecord, Record

LONGEST_GAME = 5000
_LAST_MOVES_SHOWN = 30


def random_record(game: AnyGame, rng: Random, moves: int = LONGEST_GAME) -> AnyRecord:
    record = Record(game, game.opening(rng))
    for _move in range(moves):
        record.settle_chance(rng)
        if game.is_over(record.state):
            break
        move = rng.choice(game.moves(record.state))
        try:
            record.play(move)
        except InputError as error:
            name = quoted(game.format_move(record.state, move))
            cause = _("{cause} The move was {move}.").format(cause=error, move=name)
            raise _breach(game, record.current, cause) from None
    return record


def check_ending(record: AnyRecord) -> None:
    game, outcome = record.game, record.game.outcome(record.state)
    if not outcome.over:
        message = _("A random game had not ended after {count:,} moves. Make sure that play cannot go round.")
        raise _breach(game, record.current, message.format(count=len(record.history)))
    if not record.history:
        raise _breach(game, record.current, _("The game is over before its first move."))
    if sorted(seat for group in outcome.places for seat in group) != sorted(record.seats):
        raise _breach(game, record.current, _("The game is over, but not every seat has one place."))


def check_saving(record: AnyRecord) -> None:
    again = read_record(parse_document(format_document(write_record(record))), [record.game])
    if (_steps(again), again.seats, again.state) != (_steps(record), record.seats, record.state):
        raise _breach(record.game, record.current, _("The saved game opens as another game."))


def _at_each_position(faults: Callable[[AnyGame, AnyNode], Iterator[str]]) -> Callable[[AnyRecord], None]:
    def check(record: AnyRecord) -> None:
        for node in record.root.onward():
            try:
                fault = next(faults(record.game, node), "")
            except InputError as error:
                fault = str(error)
            if fault:
                raise _breach(record.game, node, fault)

    return check


def _faults_of_moves(game: AnyGame, node: AnyNode) -> Iterator[str]:
    state, moves = node.state, game.moves(node.state)
    texts = [game.format_move(state, move) for move in moves]
    for move, text in zip(moves, texts, strict=True):
        if not text or not text.isprintable() or " " in text:
            yield _("The move {move} needs a name that can be typed as one word.").format(move=quoted(text))
        if texts.count(text) > 1:
            yield _("The move {move} is listed twice.").format(move=quoted(text))
        if game.parse_move(state, text) != move:
            yield _("The name {move} is read as another move.").format(move=quoted(text))
    if bool(moves) == (game.is_over(state) or game.is_chance(state)):
        yield _("There must be moves while a seat is to move, and none at any other time.")
    if game.outcome(state).over != game.is_over(state):
        yield _("The outcome disagrees on whether the game is over.")


def _faults_of_repeating(game: AnyGame, node: AnyNode) -> Iterator[str]:
    for move in game.moves(node.state):
        if game.apply(node.state, move) != game.apply(node.state, move):
            message = _("The move {move} gives two results. Use no chance, and keep nothing between calls.")
            yield message.format(move=quoted(game.format_move(node.state, move)))
    for child in node.children:
        if game.apply(node.state, child.move) != child.state:
            yield _("The move {move} gave another result earlier. Keep nothing between calls.").format(
                move=quoted(child.text)
            )


def _faults_of_copying(game: AnyGame, node: AnyNode) -> Iterator[str]:
    copied = pickle.loads(pickle.dumps(node.state))
    if copied != node.state or hash(copied) != hash(node.state):
        yield _("A copy of the position differs from it.")
    if read_record(parse_json(json.dumps(write_position(game, node.state))), [game]).state != node.state:
        yield _("Written out and read back, the position is another.")


def _faults_of_scores(game: AnyGame, node: AnyNode) -> Iterator[str]:
    for seat in game.seats(node.state):
        parts, score = game.evaluation.parts(node.state, seat), game.evaluation.score(node.state, seat)
        if parts and not isclose(sum(parts.values()), score, rel_tol=1e-6, abs_tol=1e-9):
            yield _("The score of {seat} changes from call to call, or is not the sum of its parts.").format(
                seat=seat
            )


def _steps(record: AnyRecord) -> list[object]:
    nodes = record.root.subtree()
    return [(node.text, node.state, len(node.children), node is record.current) for node in nodes]


def _breach(game: AnyGame, node: AnyNode, cause: str) -> InputError:
    moves = [step.text for step in node.path() if step.parent]
    shown = ["…"] * (len(moves) > _LAST_MOVES_SHOWN) + moves[-_LAST_MOVES_SHOWN:]
    place = _("After {moves}:").format(moves=" ".join(shown)) if moves else _("At the start:")
    return InputError(f"{cause}\n{place}\n{_diagram(game, node)}")


def _diagram(game: AnyGame, node: AnyNode) -> str:
    try:
        return game.diagram(node.state)
    except InputError:  # it asks the faulty rules too
        return format_document(write_position(game, node.state)).rstrip()


# Each takes a game that was played at random, and raises InputError with the fault and its position.
CHECKS = {
    _("Random play comes to an end"): check_ending,
    _("Each move has a name of its own"): _at_each_position(_faults_of_moves),
    _("A move always has the same result"): _at_each_position(_faults_of_repeating),
    _("Positions can be copied, written and read"): _at_each_position(_faults_of_copying),
    _("Every position has a score"): _at_each_position(_faults_of_scores),
    _("A saved game opens as it was"): check_saving,
}
