"""The coach at Chinese Checkers: what a move cost, in moves, and what the board shows of why.

A step is counted along the shortest way to the tip of the goal. A colour's ladder is the chain of hops that
would gain it the most steps if it were to move now.
"""

from collections.abc import Iterator
from math import exp
from typing import NamedTuple

from model.analysis import Analysis, Limits
from model.checkers import GAME
from model.checkers.board import CORNER_HOLES, STEPS_TO_GO, holes_in
from model.checkers.movement import legal_moves, route
from model.checkers.state import Move, State
from model.coach.coach import Coach, Names, value_of
from model.coach.verdicts import Judgement, Mark, Remark, Scale, Verdict, count_word
from model.language import _, ngettext

_SCALE = Scale(
    noise=0.4, good=0.75, inaccuracy=1.25, mistake=2.5
)  # in moves; docs/review.md measures the noise
_NODES, _THOROUGH_NODES = 750_000, 6_000_000
_DECIDED = 500  # past this, a value is no lead but a win or loss that the search has seen
_LEAST_WINNING_LEAD = 0.5
_LEAD_TO_ODDS = 1.5  # a lead of so many moves is taken to win e times as often as it loses
_NOTABLE_STEPS = 2  # a smaller difference between two moves is not worth a sentence


class _Advance(NamedTuple):
    steps: int
    mark: Mark

    @property
    def hops(self) -> int:
        """A step, too, counts as one."""
        return len(self.mark.places) - 1

    @property
    def is_ladder(self) -> bool:
        return self.hops >= 2 and self.steps >= 3


class _Reason(NamedTuple):
    weight: float  # roughly, the steps at stake
    remark: Remark


class CheckersCoach(Coach[State, Move]):
    def limits(self, thorough: bool) -> Limits:
        return Limits(nodes=_THOROUGH_NODES if thorough else _NODES, threads=1, seed=0, all_moves=True)

    def judge(self, state: State, analysis: Analysis, move: str) -> Judgement:
        best, played = value_of(analysis, analysis.move), value_of(analysis, move)
        loss = round(moves_lost(best, played), 2)
        throws_win = best > _DECIDED and played < -_DECIDED
        verdict = Verdict.BLUNDER if throws_win else _SCALE.verdict(loss)
        if verdict is Verdict.BEST:
            return Judgement(move, move, verdict)
        contested = len(state.marbles) > 1 and not GAME.outcome(state).winners
        swing = _chance(best) - _chance(played) if contested else 0.0
        return Judgement(move, analysis.move, verdict, loss, swing)

    def merit(self, state: State, analysis: Analysis, move: str, names: Names) -> Remark:
        return _weightiest(_merits(state, GAME.parse_move(state, move), names))

    def fault(self, state: State, analysis: Analysis, judgement: Judgement, names: Names) -> Remark:
        played, best = (GAME.parse_move(state, move) for move in (judgement.move, judgement.best))
        return _weightiest(_faults(state, played, best, names))

    def figures(self, state: State, analysis: Analysis, judgement: Judgement) -> str:
        if judgement.verdict is Verdict.BEST:
            return super().figures(state, analysis, judgement)
        words = _("{best} looks better by about {loss:.1f} moves.")
        return words.format(best=judgement.best, loss=judgement.loss)

    def knows_result(self, state: State, analysis: Analysis) -> bool:
        return False


def steps_gained(state: State, move: Move) -> int:
    to_go = _steps_to_go(state, state.turn)
    return to_go[move[0]] - to_go[move[1]]


def moves_lost(best: float, played: float) -> float:
    """In moves. A win that is seen says how soon, and a lead by how much, so neither measures the other."""
    if min(best, played) > _DECIDED:
        return (best - played) / 2  # they count plies
    if best < -_DECIDED:
        return 0.0
    high = _LEAST_WINNING_LEAD if best > _DECIDED else best
    low = -_LEAST_WINNING_LEAD if played < -_DECIDED else played
    return max(0.0, high - low)


def _chance(lead: float) -> float:
    return 1 / (1 + exp(-lead / _LEAD_TO_ODDS))


def _weightiest(reasons: Iterator[_Reason]) -> Remark:
    return max(reasons, key=lambda reason: reason.weight).remark


def _merits(state: State, move: Move, names: Names) -> Iterator[_Reason]:
    colour, after, made = state.turn, GAME.apply(state, move), _advance(state, move)

    def reason(weight: float, words: str, advance: _Advance = made) -> _Reason:
        return _Reason(
            weight, Remark(_filled(words, advance, names), () if advance is made else (advance.mark,))
        )

    if colour in after.finished:
        yield reason(0, _("It finishes the race."))
        return
    if made.is_ladder:
        yield reason(made.steps, _("It climbs a ladder of {hops} hops and gains {steps}."))
    for rival in _rivals(state):
        if (was := _ladder(state, rival)).is_ladder and (lost := was.steps - _ladder(after, rival).steps) > 2:
            yield reason(lost - 1, _("It breaks {name}'s ladder of {hops} hops."), was)
    if (own := _ladder(after, colour)).is_ladder and not _is_open(state, own):
        yield reason(own.steps - 2, _("It sets up a ladder of {hops} hops for the next move."), own)
    if made.steps > 0 and _straggler(state, colour)[0] == move[0]:
        yield reason(3.5, _("It brings the last marble {steps} nearer."))
    goal = state.table.goals[colour]
    if goal >> move[1] & 1 and not goal >> move[0] & 1:
        yield reason(3, _("It brings a marble into the goal."))
    if made.steps > 0:
        yield reason(0, _("It gains {steps}."))
    else:
        yield reason(0, _("It goes back {steps}.") if made.steps else _("It moves a marble sideways."))


def _faults(state: State, played: Move, best: Move, names: Names) -> Iterator[_Reason]:
    colour, after, instead = state.turn, GAME.apply(state, played), GAME.apply(state, best)
    made, missed = _advance(state, played), _advance(state, best)

    def filled(words: str, advance: _Advance) -> str:
        return _filled(words, advance, names, best=GAME.format_move(state, best))

    def of_played(weight: float, words: str, advance: _Advance) -> _Reason:
        return _Reason(weight, Remark(filled(words, advance), (advance.mark,)))

    def of_best(weight: float, words: str, advance: _Advance = missed) -> _Reason:
        marks = () if advance.mark == missed.mark else (advance.mark,)
        return _Reason(weight, Remark(filled(words, advance), marks, is_of_best=True))

    if colour in instead.finished and colour not in after.finished:
        yield of_best(0, _("{best} would have finished the race."))
        return
    shortfall = missed.steps - made.steps
    if missed.is_ladder and shortfall >= _NOTABLE_STEPS:
        yield of_best(shortfall + 1, _("It missed a ladder of {hops} hops: {best} gains {steps}."))
    if made.steps < 0 <= missed.steps:
        yield of_played(shortfall + 0.5, _("It went {steps} away from the goal."), made)
    for rival in _rivals(state):
        theirs = _ladder(after, rival)
        if theirs.is_ladder and (given := theirs.steps - _ladder(instead, rival).steps) >= _NOTABLE_STEPS:
            if _is_open(state, theirs):
                yield of_played(
                    given, _("It left {name} a ladder of {hops} hops, which {best} breaks."), theirs
                )
            else:
                yield of_played(given + 0.5, _("It gave {name} a ladder of {hops} hops."), theirs)
    last, gap = _straggler(after, colour)
    if last == best[0] and missed.steps > 0 and gap >= _NOTABLE_STEPS:
        behind = _Advance(gap, Mark(made.mark.seat, (last,)))
        yield of_played(gap + 1, _("This left the last marble behind, {steps} after the next."), behind)
    own = _ladder(instead, colour)
    if own.is_ladder and (lost := own.steps - _ladder(after, colour).steps) >= _NOTABLE_STEPS:
        if not _is_open(state, own):
            yield of_best(lost - 1, _("{best} would have set up a ladder of {hops} hops."), own)
        elif own.mark.places[0] != played[0]:  # or else it climbed the ladder
            yield of_best(lost - 1, _("It broke its own ladder of {hops} hops, which {best} keeps."), own)
    home = CORNER_HOLES[state.table.rules.marbles][state.table.corners[colour]]
    if home >> best[0] & 1 and not home >> played[0] & 1 and missed.steps > 0:
        for rival in _rivals(state):
            if state.marbles[rival] & state.table.goals[rival] & home:
                words = _("It left a marble at home, where {name} is moving in and may shut it in.")
                text = words.format(name=names[state.table.seats[rival]])
                yield _Reason(2.5, Remark(text, (Mark(made.mark.seat, best[:1]),)))
    goal = state.table.goals[colour]
    if goal >> played[0] & 1 and not goal >> best[0] & 1:
        yield of_best(1.5, _("It moved a marble already in the goal, while others were still outside."))
    if shortfall > 0 and missed.steps > 0:
        yield of_best(
            shortfall / 2, _("{best} would have gone {steps} farther."), missed._replace(steps=shortfall)
        )
    if played[0] == best[0]:
        yield of_best(0, _("It was the right marble, but {best} finds it a better hole."))
    elif _steps_to_go(state, colour)[best[0]] > _steps_to_go(state, colour)[played[0]]:
        yield of_best(0, _("It moved a marble in front, where {best} moves one from farther back."))
    else:
        yield of_best(0, _("Another marble had the better move: the search sees {best} pay off later."))


def _filled(words: str, advance: _Advance, names: Names, best: str = "") -> str:
    count = abs(advance.steps)
    steps = ngettext("{count} step", "{count} steps", count).format(count=count_word(count))
    return words.format(best=best, name=names[advance.mark.seat], hops=count_word(advance.hops), steps=steps)


def _steps_to_go(state: State, colour: int) -> tuple[int, ...]:
    return STEPS_TO_GO[state.table.corners[colour]]


def _advance(state: State, move: Move) -> _Advance:
    return _Advance(steps_gained(state, move), Mark(GAME.to_move(state), route(state, move)))


def _ladder(state: State, colour: int) -> _Advance:
    theirs = state._replace(turn=colour)
    moves = [] if colour in state.finished else legal_moves(theirs)
    move = max(moves, key=lambda move: steps_gained(theirs, move), default=None)
    return _advance(theirs, move) if move else _Advance(0, Mark(state.table.seats[colour], ()))


def _is_open(state: State, ladder: _Advance) -> bool:
    """Whether the same marble could already reach the same hole."""
    theirs = state._replace(turn=state.table.seats.index(ladder.mark.seat))
    return (ladder.mark.places[0], ladder.mark.places[-1]) in legal_moves(theirs)


def _rivals(state: State) -> list[int]:
    gone = (*state.table.side_of[state.turn], *state.finished)
    return [colour for colour in range(len(state.marbles)) if colour not in gone]


def _straggler(state: State, colour: int) -> tuple[int | None, int]:
    """The hole of the one hindmost marble, if there is just one, and its steps behind the next."""
    to_go = _steps_to_go(state, colour)
    *_others, next_to_last, last = sorted(holes_in(state.marbles[colour]), key=to_go.__getitem__)
    gap = to_go[last] - to_go[next_to_last]
    return last if gap else None, gap


COACH = CheckersCoach(GAME)
