"""Searches in words: the player that runs one, and what it found, for the terminal and as JSON."""

import math
from collections.abc import Iterator
from typing import Any

from model.analysis import Analysis, Limits, Odds
from model.game import AnyGame, Game, M, S
from model.language import _, mid_sentence, ngettext, retold
from model.player import TREE_SEARCHES, Player, algorithm, spelt_out
from model.search import Experiment, own_moves
from model.wording import short_count, signed

_PLAYERS = {
    "human": _("Person"),
    "beginner": _("Beginner"),
    "easy": _("Easy"),
    "medium": _("Medium"),
    "hard": _("Hard"),
    "master": _("Master"),
    "match-me": _("Match Me"),
    "random": _("Random"),
    "greedy": _("Greedy"),
    "minimax": _("Minimax"),
    "alphabeta": _("Alpha-beta"),
    "maxn": _("Max^n"),
    "paranoid": _("Paranoid"),
    "brs": _("Best-Reply"),
    "opps": _("OPPS"),
    "mcts": _("Monte Carlo"),
    "beam": _("Beam search"),
    "grundy": _("Grundy numbers"),
}
_DESCRIPTIONS = {
    "human": _("Someone at this screen"),
    "beginner": _("For a first game, or a small child"),
    "easy": _("Sees what is obvious"),
    "medium": _("Plans a little way ahead"),
    "hard": _("Seldom slips"),
    "master": _("The strongest there is here"),
    "match-me": _("Keeps pace with the leading person"),
    "random": _("Any legal move"),
    "greedy": _("The best move now, with no look ahead"),
    "lookahead": _("Its best two moves in a row"),
    "minimax": _("Tries everything, and expects the worst"),
    "alphabeta": _("Minimax that skips what cannot matter"),
    "maxn": _("Expects each seat to help itself"),
    "paranoid": _("Expects all the others to gang up"),
    "brs": _("Only the most harmful opponent replies"),
    "opps": _("One opponent harms it, and the rest play on"),
    "mcts": _("Samples games, more where they go well"),
}


def player_title(player: Player) -> str:
    usual = (
        _("Bot {name}").format(name=player.name) if player.is_bot else retold(_PLAYERS.get(player.name, ""))
    )
    options = (
        limits_title(player.limits),
        player.evaluation and mid_sentence(player.evaluation.title),
        player.width and _("width {width}").format(width=player.width),
        player.strict and _("strict"),
        player.ties == "seed" and _("ties by the seed"),
        player.slips and _("{share:g}% slips").format(share=100 * player.slips),
        player.epsilon and _("{share:g}% at random").format(share=100 * player.epsilon),
    )
    return ", ".join([usual or player.name.capitalize(), *(option for option in options if option)])


def player_description(player: Player) -> str:
    return _("Your own program") if player.is_bot else _DESCRIPTIONS.get(player.name, "")


def foresight(game: AnyGame, player: Player) -> str:
    """How far a player looks, in a few words; empty if that depends on the clock or the position."""
    full = spelt_out(game, player)
    if not (full.name in TREE_SEARCHES and (ahead := full.limits.ahead)):
        return ""
    words = ngettext("looks {count} move ahead", "looks {count} moves ahead", ahead).format(count=ahead)
    if full.evaluation and full.evaluation.name == "learned":
        return _("{looks}, trained").format(looks=words)
    return _("{looks}, and slips").format(looks=words) if full.slips else words


def search_title(search: Experiment) -> str:
    """What ran, with its options."""
    title = player_title(algorithm(search.algorithm))
    parts = [
        _("Minimax ({kind})").format(kind=title) if search.algorithm in ("paranoid", "brs", "opps") else title
    ]
    if search.is_tree_search and search.depth:
        parts.append(depth_title(search, search.depth))
    if search.is_tree_search or search.evaluation:
        parts.append(_("{name} score").format(name=mid_sentence(search.scoring.title)))
    if search.is_tree_search and not search.switches.table and (selection := search.selection):
        widths, replies = ("/".join(map(str, counts)) for counts in (selection.widths, selection.replies))
        parts.append(
            _("its best {widths} moves and the others' best {replies}").format(widths=widths, replies=replies)
        )
    if search.slips:
        parts.append(_("{share:g}% slips").format(share=100 * search.slips))
    return ", ".join(parts)


def depth_title(search: Experiment, depth: int) -> str:
    plies = ngettext("{count} ply", "{count} plies", depth).format(count=depth)
    ahead = own_moves(depth, search.round)
    if search.round < 3 or ahead == 1:
        return plies
    return ngettext("{plies} ({count} own move)", "{plies} ({count} own moves)", ahead).format(
        plies=plies, count=ahead
    )


def limits_title(limits: Limits) -> str:
    parts = (
        limits.depth and _("depth {depth}").format(depth=limits.depth),
        limits.ahead
        and ngettext("{count} move ahead", "{count} moves ahead", limits.ahead).format(count=limits.ahead),
        limits.seconds and _("{seconds:g} s").format(seconds=limits.seconds),
        limits.nodes and _("{count} nodes").format(count=short_count(limits.nodes)),
    )
    return ", ".join(part for part in parts if part)


def analysis_reply(game: Game[S, M], state: S, analysis: Analysis, all_moves: bool) -> dict[str, Any]:
    """The engine's reply to `analyse`."""
    reply: dict[str, Any] = {
        "move": analysis.move,
        "value": _json_number(analysis.value),
        "proven": bool(analysis.proven),
        "line": list(analysis.line),
        "depth": int(analysis.depth),
        "nodes": int(analysis.nodes),
        "seconds": round(analysis.seconds, 6),
    }
    if analysis.search:
        reply["search"] = search_reply(analysis.search, analysis.depth)
    if analysis.chances:
        reply["chances"] = analysis.chances._asdict()
    if seat := game.viewpoint(state):
        reply[f"{seat}_value"] = _json_number(game.as_shown(state, analysis.value))
    if all_moves:
        reply["values"] = {move: _json_number(value) for move, value in analysis.values.items()}
    if analysis.odds:
        reply["odds"] = {move: odds._asdict() for move, odds in analysis.odds.items()}
    if analysis.note:
        reply["note"] = analysis.note
    return reply


def search_reply(search: Experiment, reached: int) -> dict[str, Any]:
    if not search.is_tree_search:
        return {"algorithm": search.algorithm}
    tree = {"plies": search.depth or reached, "evaluation": search.scoring.name, "width": search.width}
    return {"algorithm": search.algorithm, **tree} | ({"slips": search.slips} if search.slips else {})


def position_lines(game: Game[S, M], state: S) -> Iterator[str]:
    """The diagram, then whose turn it is or how the game ended."""
    yield game.diagram(state)
    yield ""
    outcome = game.outcome(state)
    names = [", ".join(map(game.seat_title, group)) for group in outcome.places]
    if not outcome.over:
        yield _("{seat} to move.").format(seat=game.seat_title(game.to_move(state)))
    elif outcome.winners:
        yield _("Game over. {seats} won.").format(seats=names[0])
    else:
        yield _("Game over. It is a draw.") if names else _("Game over.")
    if outcome.reason:
        yield outcome.reason
    if len(game.seats(state)) > 2:
        yield from (f"  {place}. {seats}" for place, seats in enumerate(names, 1))


def advice_lines(game: Game[S, M], state: S, analysis: Analysis) -> Iterator[str]:
    yield _("Best move: {move}").format(move=analysis.move)
    value = _("Value: {value} (proven)") if analysis.proven else _("Value: {value} (an estimate)")
    text, seat = _value_text(game, state, analysis, analysis.value), game.viewpoint(state)
    if seat and seat != game.to_move(state):
        text = _("{value} for {seat}").format(value=text, seat=game.seat_title(seat))
    yield value.format(value=text)
    if odds := analysis.chances or analysis.odds.get(analysis.move):
        yield _("Chances: {odds}").format(odds=_odds_text(odds))
    if len(analysis.line) > 1:
        yield _("Line: {moves}").format(moves=" ".join(analysis.line))
    if analysis.note:
        yield analysis.note


def effort_line(analysis: Analysis) -> str:
    words = ngettext(
        "Depth {depth}, {nodes:,} position in {seconds:.3f} s",
        "Depth {depth}, {nodes:,} positions in {seconds:.3f} s",
        analysis.nodes,
    )
    effort = words.format(depth=analysis.depth, nodes=analysis.nodes, seconds=analysis.seconds)
    ran = _("Search: {search}").format(search=search_title(analysis.search)) if analysis.search else ""
    return "\n".join(filter(None, (ran, effort)))


def value_lines(game: Game[S, M], state: S, analysis: Analysis) -> Iterator[str]:
    """Every move's value, best first."""
    width = max(map(len, analysis.values), default=0)
    for move, value in sorted(analysis.values.items(), key=lambda item: -item[1]):
        odds = _odds_text(analysis.odds[move]) if move in analysis.odds else ""
        yield f"  {move:<{width}} {_value_text(game, state, analysis, value):>9}  {odds}".rstrip()


def with_hyphens(text: str) -> str:
    """For the terminal, where other programs read the numbers and a console may lack the minus sign."""
    return text.replace("−", "-")


def _value_text(game: Game[S, M], state: S, analysis: Analysis, value: float) -> str:
    among = (game.as_shown(state, other) for other in analysis.values.values())
    return with_hyphens(signed(game.as_shown(state, value), among, analysis.proven))


def _odds_text(odds: Odds) -> str:
    return _("win {win:.1%}, draw {draw:.1%}, loss {loss:.1%}").format(**odds._asdict())


def _json_number(value: float) -> float | str | None:
    if not math.isfinite(value):
        return None if math.isnan(value) else str(value)  # JSON has no infinity
    return int(value) if value == int(value) else float(value)
