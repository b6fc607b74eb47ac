"""How a tree was read, in words, and the other ways in which its text could have been meant."""

from typing import NamedTuple

from model.language import _, ngettext
from model.tree.state import (
    CHANCE,
    MAX,
    MIN,
    MOST_NODES,
    MOST_PLAYERS,
    USUAL_LEVELS,
    State,
    Tree,
    fork,
    grouped,
    leaf,
    uniform_branching,
)
from model.wording import number

COMMON_LEVELS = (USUAL_LEVELS, (MIN, MAX), (MAX, CHANCE), (MAX, CHANCE, MIN), (MAX, CHANCE, MIN, CHANCE))
_TITLES = {MAX: _("Max"), MIN: _("Min"), CHANCE: _("chance")}
_OPPOSITE = {MAX: MIN, MIN: MAX, CHANCE: CHANCE}
_USUAL_BRANCHING = (2, 3, 4, 5)


class Reading(NamedTuple):
    title: str
    state: State


class Readings(NamedTuple):
    state: State
    sentence: str
    others: list[Reading]


def readings_of(state: State) -> Readings:
    return Readings(state, describe(state), _other_readings(state))


def describe(state: State) -> str:
    """Such as "Read as Max and Min, 2 levels, 9 leaves." """
    tree, leaves = state.root, len(state.root.leaves())
    words = _("Read as {who}, {levels}, {leaves}.")
    return words.format(
        who=_("{count} players").format(count=state.players)
        if state.players > 2
        else levels_title(state.levels[: tree.height]),
        levels=ngettext("{count} level", "{count} levels", tree.height).format(count=tree.height),
        leaves=ngettext("{count:,} leaf", "{count:,} leaves", leaves).format(count=leaves),
    )


def levels_title(levels: tuple[str, ...]) -> str:
    *first, last = (_TITLES[level] for level in levels)
    title = _("{first} and {last}").format(first=", ".join(first), last=last) if first else last
    return title[0].upper() + title[1:]


def leaf_text(tree: Tree) -> str:
    return ",".join(number(value, exact=True) for value in tree.values)


def _other_readings(state: State) -> list[Reading]:
    tree = state.root
    if state.players > 2:
        return [Reading(_("Max and Min"), State.at_root(_values_as_leaves(tree)))]
    readings = []
    if tree.name.lower() not in _TITLES:  # or else it says itself who moves
        levels = tuple(map(_OPPOSITE.__getitem__, state.levels))
        first = next(level for level in levels if level != CHANCE)
        readings.append(Reading(_("{seat} first").format(seat=_TITLES[first]), State.at_root(tree, levels)))
    if state.levels == USUAL_LEVELS and (players := _players_implied(tree)):
        title = _("{count} players").format(count=players)
        readings.append(Reading(title, State.at_root(_leaves_as_values(tree))))
    if tree.height == 1 and 2 * tree.size <= MOST_NODES:
        for factor in _USUAL_BRANCHING:
            if len(factors := uniform_branching(len(tree.children), factor)) > 1:
                title = _("{count} children each").format(count=factor)
                readings.append(Reading(title, State.at_root(grouped(tree.children, factors), state.levels)))
    return readings


def _players_implied(tree: Tree) -> int | None:
    """The length of the innermost lists, if each could be one leaf with a value for every player."""
    lowest = [node for node, _depth in tree.walk() if node.height == 1]
    players, leaves = len(lowest[0].children), tree.leaves()
    is_even = all(len(node.children) == players for node in lowest) and len(leaves) == players * len(lowest)
    is_small = tree.size * (players + 1) <= MOST_NODES
    fits = is_even and is_small and tree.height > 1 and 3 <= players <= MOST_PLAYERS
    return players if fits and not any(one.name for one in leaves) else None


def _leaves_as_values(tree: Tree) -> Tree:
    if tree.height == 1:
        return leaf(*(child.scores[0] for child in tree.children), name=tree.name)
    return fork([_leaves_as_values(child) for child in tree.children], tree.name)


def _values_as_leaves(tree: Tree) -> Tree:
    children = [_values_as_leaves(child) for child in tree.children] or [leaf(one) for one in tree.scores]
    return fork(children, tree.name)
