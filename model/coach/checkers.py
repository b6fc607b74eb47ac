"""The coach at Chinese Checkers: what a move cost, in moves, and what the board shows of why."""

from collections.abc import Iterator
from math import exp
from typing import NamedTuple

from model.analysis import Analysis, Limits
from model.checkers import GAME
from model.checkers.board import CORNER_HOLES, STEPS_TO_GO
from model.checkers.ladders import (
    Advance,
    Gain,
    advance,
    gain_of_retreat,
    is_open,
    ladder,
    ladder_built,
    rivals_of,
    straggler,
)
from model.checkers.state import Move, State
from model.coach.coach import Coach, Judgement, Mark, Names, Remark, Scale, Verdict, count_word, value_of
from model.language import _, ngettext, retold

# In moves. benchmarks/coach_noise.py measures the noise.
_SCALE = Scale(noise=0.4, good=0.75, inaccuracy=1.25, mistake=2.5)
_NODES, _THOROUGH_NODES = 750_000, 6_000_000
_DECIDED = 500  # past this, a value is no lead but a win or loss that the search has seen
_LEAST_WINNING_LEAD = 0.5
_LEAD_TO_ODDS = 1.5  # a lead of so many moves is taken to win e times as often as it loses
_NOTABLE_STEPS = 2  # a smaller difference between two moves is not worth a sentence


_REPAYS_A_RETREAT = {
    Gain.FINISHES: _("It finishes the race."),
    Gain.BUILDS: _("It goes back, but gives {name} a ladder of {hops} hops that gains {steps}."),
    Gain.BREAKS: _("It goes back, but breaks {name}'s ladder of {hops} hops."),
    Gain.NEARS_GAP: _("It goes back, which brings a marble nearer to a gap in the goal."),
    Gain.MAKES_WAY: _("It goes back, to let another colour's marble out of the goal."),
}


class _Reason(NamedTuple):
    weight: float  # roughly, the steps at stake
    remark: Remark


class CheckersCoach(Coach[State, Move]):
    sees_the_board = True

    def limits(self, thorough: bool) -> Limits:
        return Limits(nodes=_THOROUGH_NODES if thorough else _NODES, threads=1, seed=0, all_moves=True)

    def judge(self, state: State, analysis: Analysis, move: str) -> Judgement:
        best, played = value_of(analysis, analysis.move), value_of(analysis, move)
        loss = round(moves_lost(best, played), 2)
        throws_win = best > _DECIDED and played < -_DECIDED
        # A team's value adds up its colours' moves, and it makes one with each of them in a round.
        colours = len({*state.table.side_of[state.turn]} - {*state.finished})
        verdict = Verdict.BLUNDER if throws_win else _SCALE.verdict(loss / colours)
        if verdict is Verdict.BEST:
            return Judgement(move, move, verdict)
        contested = len(state.marbles) > 1 and not GAME.outcome(state).winners
        swing = _chance(best / colours) - _chance(played / colours) if contested else 0.0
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
    colour, after, made = state.turn, GAME.apply(state, move), advance(state, move)

    def reason(weight: float, words: str, shown: Advance = made) -> _Reason:
        marks = () if shown == made else (_mark(state, shown),)
        return _Reason(weight, Remark(_filled(state, words, shown, names), marks))

    if colour in after.finished:
        yield reason(0, _("It finishes the race."))
        return
    if made.steps < 0:
        gain, shown = gain_of_retreat(state, move) or (None, made)
        if gain is Gain.BUILDS and shown.colour == colour:
            yield reason(0, _("It goes back, but sets up a ladder of {hops} hops that gains {steps}."), shown)
        else:
            yield reason(0, retold(_REPAYS_A_RETREAT[gain]) if gain else _("It goes back {steps}."), shown)
        return
    if made.is_ladder:
        yield reason(made.steps, _("It climbs a ladder of {hops} hops and gains {steps}."))
    for rival in rivals_of(state, colour):
        if (was := ladder(state, rival)).is_ladder and (lost := was.steps - ladder(after, rival).steps) > 2:
            yield reason(lost - 1, _("It breaks {name}'s ladder of {hops} hops."), was)
    for ally in state.table.side_of[colour]:
        if built := ladder_built(state, move, ally):
            own = _("It sets up a ladder of {hops} hops for the next move.")
            yield reason(
                built.steps - 2,
                own if ally == colour else _("It gives {name} a ladder of {hops} hops."),
                built,
            )
    if made.steps > 0 and straggler(state, colour)[0] == move[0]:
        yield reason(3.5, _("It brings the last marble {steps} nearer."))
    goal = state.table.goals[colour]
    if goal >> move[1] & 1 and not goal >> move[0] & 1:
        yield reason(3, _("It brings a marble into the goal."))
    yield reason(0, _("It gains {steps}.") if made.steps else _("It moves a marble sideways."))


def _faults(state: State, played: Move, best: Move, names: Names) -> Iterator[_Reason]:
    colour, after, instead = state.turn, GAME.apply(state, played), GAME.apply(state, best)
    made, missed = advance(state, played), advance(state, best)

    def filled(words: str, shown: Advance) -> str:
        return _filled(state, words, shown, names, best=GAME.format_move(state, best))

    def of_played(weight: float, words: str, shown: Advance) -> _Reason:
        return _Reason(weight, Remark(filled(words, shown), (_mark(state, shown),)))

    def of_best(weight: float, words: str, shown: Advance = missed) -> _Reason:
        marks = () if shown.holes == missed.holes else (_mark(state, shown),)
        return _Reason(weight, Remark(filled(words, shown), marks, is_of_best=True))

    if colour in instead.finished and colour not in after.finished:
        yield of_best(0, _("{best} would have finished the race."))
        return
    shortfall = missed.steps - made.steps
    if missed.is_ladder and shortfall >= _NOTABLE_STEPS:
        yield of_best(shortfall + 1, _("It missed a ladder of {hops} hops: {best} gains {steps}."))
    if made.steps < 0 <= missed.steps:
        yield of_played(shortfall + 0.5, _("It went {steps} away from the goal."), made)
    for rival in rivals_of(state, colour):
        theirs = ladder(after, rival)
        if theirs.is_ladder and (given := theirs.steps - ladder(instead, rival).steps) >= _NOTABLE_STEPS:
            if is_open(state, theirs):
                yield of_played(
                    given, _("It left {name} a ladder of {hops} hops, which {best} breaks."), theirs
                )
            else:
                yield of_played(given + 0.5, _("It gave {name} a ladder of {hops} hops."), theirs)
    last, gap = straggler(after, colour)
    if last == best[0] and missed.steps > 0 and gap >= _NOTABLE_STEPS:
        behind = Advance(colour, gap, best[:1])
        yield of_played(gap + 1, _("This left the last marble behind, {steps} after the next."), behind)
    own = ladder(instead, colour)
    if own.is_ladder and (lost := own.steps - ladder(after, colour).steps) >= _NOTABLE_STEPS:
        if ladder_built(state, best, colour):
            yield of_best(lost - 1, _("{best} would have set up a ladder of {hops} hops."), own)
        elif is_open(state, own) and own.holes[0] != played[0]:  # or else it climbed the ladder
            yield of_best(lost - 1, _("It broke its own ladder of {hops} hops, which {best} keeps."), own)
    home = CORNER_HOLES[state.table.rules.marbles][state.table.corners[colour]]
    if home >> best[0] & 1 and not home >> played[0] & 1 and missed.steps > 0:
        for rival in rivals_of(state, colour):
            if state.marbles[rival] & state.table.goals[rival] & home:
                words = _("It left a marble at home, where {name} is moving in and may shut it in.")
                text = words.format(name=names[state.table.seats[rival]])
                yield _Reason(2.5, Remark(text, (Mark(GAME.to_move(state), best[:1]),)))
    goal, to_go = state.table.goals[colour], STEPS_TO_GO[state.table.corners[colour]]
    if goal >> played[0] & 1 and not goal >> best[0] & 1:
        yield of_best(1.5, _("It moved a marble already in the goal, while others were still outside."))
    if shortfall > 0 and missed.steps > 0:
        yield of_best(
            shortfall / 2, _("{best} would have gone {steps} farther."), missed._replace(steps=shortfall)
        )
    if played[0] == best[0]:
        yield of_best(0, _("It was the right marble, but {best} finds it a better hole."))
    elif to_go[best[0]] > to_go[played[0]]:
        yield of_best(0, _("It moved a marble in front, where {best} moves one from farther back."))
    else:
        yield of_best(0, _("Another marble had the better move, {best}."))


def _filled(state: State, words: str, shown: Advance, names: Names, best: str = "") -> str:
    count, name = abs(shown.steps), names[state.table.seats[shown.colour]]
    steps = ngettext("{count} step", "{count} steps", count).format(count=count_word(count))
    return words.format(best=best, name=name, hops=count_word(shown.hops), steps=steps)


def _mark(state: State, shown: Advance) -> Mark:
    return Mark(state.table.seats[shown.colour], shown.holes)


COACH = CheckersCoach(GAME)
