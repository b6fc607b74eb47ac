"""Positions, outcomes and analyses as the terminal shows them, and an analysis as JSON."""

import math
from collections.abc import Iterator
from typing import Any

from model.analysis import Analysis, Odds
from model.game import Game, M, S
from model.language import _, ngettext
from model.search import Experiment
from model.wording import search_title, signed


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
