"""A Checkers position in a file or request. docs/checkers.md lists the keys."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from model.checkers.board import CORNER_HOLES, CORNERS, NAMES, holes_in
from model.checkers.notation import parse_hole
from model.checkers.seating import opening_of
from model.checkers.state import (
    CORNER_RULES,
    FINISH_RULES,
    HOP_RULES,
    LONGEST_HEAD_START,
    USUAL_CORNERS,
    Rules,
    State,
    Table,
)
from model.checkers.turns import is_across, set_up, settle
from model.errors import InputError
from model.files.field import Field
from model.language import _

KEYS = ("players", "marbles", "to_move", "rules", "teams", "head_start", "finished", "best", "quiet")
_WORD_RULES = {"corners": CORNER_RULES, "hops": HOP_RULES, "finish": FINISH_RULES}


def read_position(fields: Mapping[str, Field]) -> State:
    if fields["players"] and fields["marbles"]:
        raise fields["marbles"].error(_("Give either 'players' or 'marbles', not both."))
    placed = _read_marbles(fields["marbles"])
    corners = tuple(placed) if placed else _read_corners(fields["players"])
    rules = _read_rules(fields["rules"], fields["marbles"], placed)
    seats = [CORNERS[corner] for corner in corners]
    teams = _read_teams(fields["teams"], seats)
    head_starts = _read_head_starts(fields["head_start"], seats)
    try:
        table = Table(corners, rules, teams, head_starts)
    except InputError as error:
        raise (fields["teams"] or fields["marbles"] or fields["rules"]).error(str(error)) from None
    turn = seats.index(fields["to_move"].word(seats)) if fields["to_move"] else 0
    start = set_up(table, tuple(placed.values()), turn) if placed else opening_of(table, turn)
    return settle(_read_history(fields, start))


def write_position(state: State, in_full: bool = False) -> dict[str, Any]:
    """A user's evaluation gets one at every leaf, so it does no needless work."""
    table, seats = state.table, state.table.seats
    data: dict[str, Any] = {}
    if in_full or state.marbles != table.starts or table.head_starts:
        data["marbles"] = dict(zip(seats, map(list, map(_names_in, state.marbles)), strict=True))
    else:
        data["players"] = len(seats) if table.corners == USUAL_CORNERS[len(seats)] else list(seats)
    data["to_move"] = seats[state.turn]
    data["rules"] = table.rules._asdict()
    if table.teams:
        data["teams"] = [[seats[colour] for colour in team] for team in table.teams]
    if any(table.head_starts):
        data["head_start"] = {seats[c]: moves for c, moves in enumerate(table.head_starts) if moves}
    if state.finished:
        data["finished"] = [seats[colour] for colour in state.finished]
    if state.best != state.distances:
        data["best"] = {seats[c]: best for c, best in enumerate(state.best) if best != state.distances[c]}
    if state.quiet:
        data["quiet"] = state.quiet
    return data


@lru_cache(4096)
def _names_in(marbles: int) -> tuple[str, ...]:
    return tuple(NAMES[hole] for hole in holes_in(marbles))


def _read_corners(field: Field) -> tuple[int, ...]:
    if field.is_list:
        return tuple(sorted(_read_distinct(field.items(), list(CORNERS))))
    return USUAL_CORNERS[field.integer(1, 6) if field else 6]


def _read_distinct(items: list[Field], names: list[str]) -> list[int]:
    found: list[int] = []
    for item in items:
        index = names.index(item.word(names))
        if index in found:
            raise item.error(_("{seat} is named twice. Keep one.").format(seat=names[index]))
        found.append(index)
    return found


def _read_marbles(field: Field) -> dict[int, int]:
    """By corner, clockwise, the holes of its marbles."""
    placed, taken = {}, 0
    for name, holes in field.chosen(CORNERS).items():
        before = taken
        for item in holes.items():
            hole = item.parse(parse_hole)
            if (taken >> hole) & 1:
                raise item.error(_("Two marbles stand on {hole}. Move one.").format(hole=NAMES[hole]))
            taken |= 1 << hole
        own = placed[CORNERS.index(name)] = taken - before
        if own.bit_count() not in CORNER_HOLES:
            message = _("This colour has {count} marbles. Give it 10, or 15.")
            raise holes.error(message.format(count=own.bit_count()))
    if field and not placed:
        raise field.error(_("Seat at least one colour."))
    return dict(sorted(placed.items()))


def _read_rules(field: Field, marbles: Field, placed: dict[int, int]) -> Rules:
    given = {key: value for key, value in field.chosen(Rules._fields).items() if value}
    chosen: dict[str, Any] = {
        key: given[key].word(words) for key, words in _WORD_RULES.items() if key in given
    }
    chosen |= {key: given[key].flag() for key in ("goal_lock", "play_on") if key in given}
    counts = {own.bit_count() for own in placed.values()}
    if "marbles" in given:
        counts.add(int(given["marbles"].word([str(count) for count in CORNER_HOLES])))
    if len(counts) > 1:
        raise marbles.error(_("Every colour needs the same number of marbles, as many as the rules say."))
    return Rules(min(counts), **chosen) if counts else Rules(**chosen)


def _read_teams(field: Field, seats: list[str]) -> tuple[tuple[int, ...], ...]:
    _read_distinct([member for team in field.items() for member in team.items()], seats)
    for team in field.items():
        if len(team.items()) < 2:
            raise team.error(_("A team needs two colours or more. Write teams as [[north, south], ...]."))
    return tuple(sorted(tuple(sorted(_read_distinct(team.items(), seats))) for team in field.items()))


def _read_head_starts(field: Field, seats: list[str]) -> tuple[int, ...]:
    given = field.mapping(seats)
    moves = tuple(given[seat].integer(0, LONGEST_HEAD_START) if given[seat] else 0 for seat in seats)
    return moves if any(moves) else ()


def _read_history(fields: Mapping[str, Field], state: State) -> State:
    """What the board alone does not tell: the order of arrival, and the no-progress count."""
    table, seats = state.table, list(state.table.seats)
    finished = _read_distinct(fields["finished"].items(), seats)
    for colour in finished:
        if not is_across(state, colour):  # blockers may have left since, but its own marbles never move
            message = _("{seat} has not brought enough marbles across to have finished.")
            raise fields["finished"].error(message.format(seat=seats[colour]))
    given = fields["best"].mapping(seats)
    best = tuple(
        given[seat].integer(table.least_distance, now) if given[seat] else now
        for seat, now in zip(seats, state.distances, strict=True)
    )
    quiet = fields["quiet"].integer(0, 1000) if fields["quiet"] else 0
    return state._replace(finished=tuple(finished), best=best, quiet=quiet)
