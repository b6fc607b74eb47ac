"""Every sentence is read back from its text, and checked against the rules by other means."""

import re
from dataclasses import replace
from random import Random

import pytest

from model.analysis import Analysis, Odds
from model.checkers import GAME as CHECKERS
from model.checkers.board import TIPS, holes_in, opposite, steps_between
from model.checkers.ladders import gap_gain
from model.checkers.movement import is_chain, route
from model.checkers.state import USUAL_CORNERS, Rules, Table
from model.checkers.turns import set_up
from model.coach.coach import Judgement, Verdict, coach_of
from model.triad import GAME as TRIAD
from model.triad.captures import flips
from model.triad.cards import CELL_TITLES, NEIGHBOURS
from model.triad.state import SEATS
from view.text.status import explain_hint

NUMBERS = "no one two three four five six seven eight nine ten eleven twelve"
STEPS, LADDER = r"(\w+) steps?", r"ladder of (\w+) hops"


def number(word):
    return int(word) if word.isdigit() else NUMBERS.split().index(word)


def check(claims, text, seen):
    [(pattern, match)] = [(p, m) for p in claims if (m := re.fullmatch(p, text))]
    assert claims[pattern](*match.groups()), text
    seen.add(pattern)


def to_go(state, colour, hole):
    return steps_between(hole, TIPS[opposite(state.table.corners[colour])])


def gain(state, move):
    return to_go(state, state.turn, move[0]) - to_go(state, state.turn, move[1])


def hops(state, move):
    return len(route(state, move)) - 1


def checkers_positions(table, seed):
    rng, state = Random(seed), set_up(table)
    while not state.over and not state.finished and state.quiet < 12:
        moves = sorted(CHECKERS.moves(state), key=lambda move: rng.random() * 2 - CHECKERS.gain(state, move))
        if len(table.corners) < 3 or rng.random() < 0.3:
            yield state, rng.choice(moves[1:]), moves[0]
            yield state, *rng.sample(moves[:12], 2)
        state = CHECKERS.apply(state, moves[0])


def checkers_claims(state, move, best, marks):
    me, seats = state.turn, state.table.seats
    after, instead, better = (
        CHECKERS.apply(state, move),
        CHECKERS.apply(state, best),
        CHECKERS.format_move(state, best),
    )
    goal, named = state.table.goals[me], re.escape(better)

    def can_climb(position, seat, count=None):
        """Whether the marked ladder is that seat's, and open in that position."""
        [mark] = marks
        theirs, ends = (
            position._replace(turn=seats.index(seat), over=False),
            (mark.places[0], mark.places[-1]),
        )
        is_open = mark.seat == seat and ends in CHECKERS.moves(theirs)
        if count is None or not is_open:
            return is_open
        return (
            is_chain(theirs, list(mark.places))
            and hops(theirs, ends) == number(count)
            and gain(theirs, ends) > 0
        )

    def is_rival(seat):
        return seat not in CHECKERS.allies(state, seats[me])

    def distances(position):
        return sorted(to_go(state, me, hole) for hole in holes_in(position.marbles[me]))

    own = seats[me]
    return {
        r"It finishes the race\.": lambda: me in after.finished,
        rf"It climbs a {LADDER} and gains {STEPS}\.": lambda h, s: (
            (hops(state, move), gain(state, move)) == (number(h), number(s))
        ),
        rf"It breaks (\w+)'s {LADDER}\.": lambda who, h: (
            is_rival(who) and can_climb(state, who, h) and not can_climb(after, who)
        ),
        rf"It sets up a {LADDER} for the next move\.": lambda h: (
            can_climb(after, own, h) and not can_climb(state, own)
        ),
        rf"It brings the last marble {STEPS} nearer\.": lambda s: (
            gain(state, move) == number(s) and to_go(state, me, move[0]) > distances(state)[-2]
        ),
        r"It brings a marble into the goal\.": lambda: (
            (after.marbles[me] & goal).bit_count() > (state.marbles[me] & goal).bit_count()
        ),
        rf"It gains {STEPS}\.": lambda s: gain(state, move) == number(s),
        rf"It goes back {STEPS}\.": lambda s: gain(state, move) == -number(s),
        r"It moves a marble sideways\.": lambda: gain(state, move) == 0,
        rf"{named} would have finished the race\.": lambda: (
            me in instead.finished and me not in after.finished
        ),
        rf"It missed a {LADDER}: {named} gains {STEPS}\.": lambda h, s: (
            hops(state, best) == number(h) and gain(state, best) == number(s) > gain(state, move)
        ),
        rf"It went {STEPS} away from the goal\.": lambda s: gain(state, move) == -number(s),
        rf"It left (\w+) a {LADDER}, which {named} breaks\.": lambda who, h: (
            is_rival(who)
            and can_climb(after, who, h)
            and can_climb(state, who)
            and not can_climb(instead, who)
        ),
        rf"It gave (\w+) a {LADDER}\.": lambda who, h: (
            is_rival(who) and can_climb(after, who, h) and not can_climb(state, who)
        ),
        rf"This left the last marble behind, {STEPS} after the next\.": lambda s: (
            distances(after)[-1] - distances(after)[-2] == number(s)
            and to_go(state, me, marks[0].places[0]) == distances(after)[-1]
            and marks[0].places[0] != move[1]
        ),
        rf"It broke its own {LADDER}, which {named} keeps\.": lambda h: (
            can_climb(instead, own, h)
            and can_climb(state, own)
            and not can_climb(after, own)
            and marks[0].places[0] != move[0]
        ),
        rf"{named} would have set up a {LADDER}\.": lambda h: (
            can_climb(instead, own, h) and not can_climb(state, own)
        ),
        r"It moved a marble already in the goal, while others were still outside\.": lambda: (
            goal >> move[0] & 1 and state.marbles[me] & ~goal
        ),
        rf"{named} would have gone {STEPS} farther\.": lambda s: (
            gain(state, best) - gain(state, move) == number(s)
        ),
        rf"It was the right marble, but {named} finds it a better hole\.": lambda: move[0] == best[0],
        rf"It moved a marble in front, where {named} moves one from farther back\.": lambda: (
            to_go(state, me, move[0]) < to_go(state, me, best[0])
        ),
        rf"Another marble had the better move, {named}\.": lambda: move[0] != best[0],
        rf"It gives (\w+) a {LADDER}\.": lambda who, h: (
            not is_rival(who) and can_climb(after, who, h) and not can_climb(state, who)
        ),
        rf"It goes back, but (?:sets up|gives (\w+)) a {LADDER} that gains {STEPS}\.": lambda who, h, s: (
            0 < -gain(state, move) < number(s)
            and not is_rival(who or own)
            and can_climb(after, who or own, h)
            and not can_climb(state, who or own)
            and marks[0].places[-1 :: -len(marks[0].places) + 1] != move
        ),
        rf"It goes back, but breaks (\w+)'s {LADDER}\.": lambda who, h: (
            gain(state, move) < 0 and is_rival(who) and can_climb(state, who, h) and not can_climb(after, who)
        ),
        r"It goes back, which brings a marble nearer to a gap in the goal\.": lambda: (
            gain(state, move) < 0 < gap_gain(state, move)
        ),
        r"It left a marble at home, where (\w+) is moving in and may shut it in\.": lambda who: (
            is_rival(who)
            and (theirs := state.table.goals[seats.index(who)]) & after.marbles[seats.index(who)]
            and (theirs & after.marbles[me]) >> marks[0].places[0] & 1
        ),
    }, named


def test_what_is_said_of_a_checkers_move_is_true():
    coach, said = coach_of(CHECKERS), set()
    tables = [
        Table(USUAL_CORNERS[2]),
        Table(USUAL_CORNERS[6]),
        Table(USUAL_CORNERS[3], Rules(15, "no-rest", "long", goal_lock=True)),
        Table(USUAL_CORNERS[4], teams=((0, 2), (1, 3))),
    ]
    for seed, table in enumerate(tables):
        names = {seat: seat for seat in table.seats}
        for state, played, best in checkers_positions(table, seed):
            texts = [CHECKERS.format_move(state, move) for move in (played, best)]
            analysis = Analysis(texts[1], 0.0)
            for move, remark in (
                (played, coach.fault(state, analysis, Judgement(*texts, Verdict.MISTAKE), names)),
                (played, coach.merit(state, analysis, texts[0], names)),
                (best, coach.merit(state, analysis, texts[1], names)),
            ):
                claims, named = checkers_claims(state, move, best, remark.marks)
                seen = set()
                check(claims, remark.text, seen)
                said.add(seen.pop().replace(named, ""))
    rare = ("nearer to a gap",)
    assert {
        pattern.replace(named, "") for pattern in claims if not any(words in pattern for words in rare)
    } <= said


def triad_positions(rules, seed):
    rng = Random(seed)
    state = TRIAD.opening(rng)
    state = state._replace(table=replace(state.table, rules=frozenset(rules.split())))
    while not TRIAD.is_over(state):
        moves = TRIAD.moves(state)
        for _pair in range(4):
            yield TRIAD.view(state, TRIAD.to_move(state)), rng.choice(moves), rng.choice(moves)
        state = TRIAD.apply(state, rng.choice(moves))


def triad_claims(state, move, best, values):
    after = TRIAD.apply(state, move)
    rival, cards = SEATS[after.turn], r"(\w+) cards?(?:, using ([A-Za-z, ]+))?"
    named = re.escape(f"{best.card.title} at {CELL_TITLES[best.cell]}")
    replies = [reply for reply in TRIAD.moves(after) if after.hands[reply.slot].known]
    facing = {
        CELL_TITLES[c]: rank
        for rank, c in zip(move.card.ranks, NEIGHBOURS[move.cell], strict=True)
        if c in after.empty_cells
    }
    low, high = values

    def turns(position, play, count, rules):
        gained = TRIAD.apply(position, play).count(position.turn) - position.count(position.turn)
        causes = {flip.cause for flip in flips(position, play.card, play.cell)} - {"ordinary"}
        return gained == number(count) and causes == set(
            re.split(", | and ", rules.lower().replace("same wall", "same-wall")) if rules else ()
        )

    def lets(reply, count, rules):
        meant = [each for each in replies if f"{each.card.title} at {CELL_TITLES[each.cell]}" == reply]
        return meant and turns(after, meant[0], count, rules)

    def is_safe():
        kept = all(
            TRIAD.apply(after, reply).board[move.cell].owner == state.turn for reply in TRIAD.moves(after)
        )
        return kept and not after.unknown_slots

    return {
        rf"It turns {cards}": lambda count, rules: turns(state, move, count, rules),
        "It fills the last cell": lambda: TRIAD.is_over(after),
        "It leaves the card no open side": lambda: not facing,
        f"No card of {rival}'s can turn it at once": is_safe,
        r"It shows ([\dA, and]+) to the empty cells?": lambda ranks: (
            [int(r, 16) for r in re.findall(r"[\dA]", ranks)] == list(facing.values())
        ),
        rf"{named} would have turned {cards}\.": lambda count, rules: turns(state, best, count, rules),
        rf"It let {rival} play (.+) and turn {cards}\.": lets,
        r"It left its (\d) facing the empty ([a-z ]+) cell\.": lambda rank, cell: facing[cell] == int(rank),
        rf"{named} had the better chances: win 80%, draw 10%, loss 10%\.": lambda: not state.table.is_open,
        rf"{named} would have ended with (\w+) cards? more\.": lambda count: high - low == 2 * number(count),
        rf"It turned a draw into a loss; {named} would have held the draw\.": lambda: low < high == 0,
        rf"It turned a win into a draw; {named} would have won\.": lambda: high > low == 0,
        rf"It turned a win into a loss; {named} would have won\.": lambda: high > 0 > low,
    }, named


def test_what_is_said_of_a_triad_move_is_true():
    coach, names, said, rng = coach_of(TRIAD), {seat: seat for seat in SEATS}, set(), Random(0)
    endings = {
        1: ", and wins with best play.",
        0: ", and holds the draw.",
        -1: ", but loses against best play.",
    }
    for seed, rules in enumerate(
        ["open", "open same plus same-wall", "plus", "open plus same", "", "open reverse"] * 2
    ):
        for state, played, best in triad_positions(rules, seed):
            texts = [TRIAD.format_move(state, move) for move in (played, best)]
            values = sorted(rng.sample([-6, -2, 0, 2, 6], 2))
            odds = (
                {} if state.table.is_open else {texts[1]: Odds(0.8, 0.1, 0.1), texts[0]: Odds(0.2, 0.1, 0.7)}
            )
            analysis = Analysis(
                texts[1],
                values[1],
                not odds,
                values=dict(zip(texts[::-1], values[::-1], strict=True)),
                odds=odds,
            )
            ending = ": win 20%, draw 10%, loss 70%." if odds else endings[(values[0] > 0) - (values[0] < 0)]
            merit = coach.merit(state, analysis, texts[0], names).text
            assert merit.endswith(ending)
            sentences = [merit.removesuffix(ending)]
            if played != best:
                sentences.append(
                    coach.fault(state, analysis, coach.judge(state, analysis, texts[0]), names).text
                )
            claims, named = triad_claims(state, played, best, values)
            for sentence in sentences:
                seen = set()
                check(claims, sentence, seen)
                said.add(re.sub("blue|red", "", seen.pop().replace(named, "")))
    assert said == {re.sub("blue|red", "", pattern.replace(named, "")) for pattern in claims}


@pytest.mark.parametrize(
    ("best", "played", "verdict"),
    [
        (1.0, 0.92, Verdict.BEST),
        (1.0, 0.3, Verdict.GOOD),
        (1.0, 0.0, Verdict.INACCURACY),
        (-3.0, -5.0, Verdict.MISTAKE),
        (1.0, -2.0, Verdict.BLUNDER),
        (991, 4.0, Verdict.BEST),  # a win that is seen is no better than a wide lead
        (991, 989, Verdict.INACCURACY),
        (991, -992, Verdict.BLUNDER),
        (-4.0, -992, Verdict.BEST),
        (-990, -996, Verdict.BEST),
    ],
)
def test_a_checkers_verdict_follows_the_moves_lost(best, played, verdict):
    analysis = Analysis("d1-e5", best, values={"d1-e5": best, "d1-e6": played})
    judgement = coach_of(CHECKERS).judge(set_up(Table(USUAL_CORNERS[2])), analysis, "d1-e6")
    assert (judgement.verdict, judgement.best) == (verdict, "d1-e6" if verdict is Verdict.BEST else "d1-e5")


def test_a_hint_says_why():
    state = set_up(Table(USUAL_CORNERS[2]))
    hint = explain_hint(CHECKERS, state, Analysis("d1-e6", 0.0), {"north": "Red", "south": "Blue"}).text
    assert hint == "Hint: d1-e6. It sets up a ladder of two hops for the next move."
