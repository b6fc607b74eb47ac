"""Seeded Triple Triad matches in which blue follows the advice against an opponent who errs.

    python benchmarks/triad_matches.py plies [--plies 2] [--matches 500]
    python benchmarks/triad_matches.py habits [--edition ff8] [--closed] [--kinds 1,noisy] [--matches 500]

`plies` plays open hands of FF8's levels 1 to 5 with `against`, and checks every result against the proof.
`habits` is the companion: it watches an opponent for ten matches, learning their play and their cards, then
advises in 25 more, and the chances that it states are set beside the matches won. Blue moves first in half.
In FF8 an opponent has some levels and a region's rules; in FFXIV they are listed, with their own rules.
Blue's hand is random, and about as strong as theirs.
"""

import argparse
from collections import Counter, defaultdict
from math import sqrt
from random import Random
from statistics import fmean
from time import process_time

from ai.runtime.control import Control
from ai.triad.forecast import lesson
from ai.triad.levels import advise
from ai.triad.solver import Solver
from model.analysis import Limits
from model.triad import GAME
from model.triad.captures import plays
from model.triad.cards import UNKNOWN
from model.triad.farming import Tally
from model.triad.habits import expecting, expecting_from
from model.triad.hidden import draw_elements, guess
from model.triad.library import built_in
from model.triad.opponents import NEVER_DEALT, built_in_opponents
from model.triad.rules import REGIONS
from model.triad.state import BLUE, HAND, NO_HAND, RED, SLOTS, State, Table

SOLVER = Solver(Control())
WATCHED, ADVISED = 10, 25
KINDS = "1,2,3,4,noisy,saver,blind,perfect"
LEVEL_SETS = ((1, 2), (1, 2, 3), (1, 2, 4, 5), (2, 3, 4), (1, 3, 5), (3, 4, 5, 6), (5, 6, 7), range(1, 8))
NOT_IN_PLAY = {"open", "all-open", "three-open", "swap", "random", "draft", "sudden-death"}


def reply(state, kind, rng):
    """`noisy` and `saver` look two plies ahead, with noise in the score or a price on a strong card.

    `blind` looks three, at a hand that it makes up for blue, as FF8 does without Open.
    """
    moves = plays(state)
    if kind == "blind":
        hands = (UNKNOWN if card and slot < HAND else card for slot, card in enumerate(state.hands))
        state = guess(state._replace(hands=tuple(hands)), rng)
    SOLVER.load(state, {"noisy": 2, "saver": 2, "blind": 3, "perfect": 9}.get(kind) or int(kind))
    scores = [
        margin + (kind == "noisy") * rng.gauss(0, 1.2) - (kind == "saver") * 0.25 * sum(move.card.ranks)
        for move, margin in zip(moves, SOLVER.margins(moves), strict=True)
    ]
    return rng.choice([move for move, score in zip(moves, scores, strict=True) if score == max(scores)])


def play_match(state, kind, choose, rng):
    """The last position, and red's moves as blue saw them. `choose` gets blue's view and those moves."""
    table, moves = state.table, []
    always = table.opponent.always if table.opponent and "order" not in table.rules else ()
    hidden = {slot for slot in SLOTS[RED] if not table.is_open and state.hands[slot] not in always}

    def seen(position):
        return position._replace(
            hands=tuple(UNKNOWN if s in hidden else c for s, c in enumerate(position.hands))
        )

    while not all(state.board):
        if GAME.is_chance(state):
            state = GAME.apply(state, GAME.draw(state, rng))
        if state.turn == BLUE:
            move = choose(seen(state), tuple((seen(before), play) for before, play in moves))
        else:
            moves.append((state, move := reply(state, kind, rng)))
            hidden.discard(move.slot)
        state = GAME.apply(state, move)
    return seen(state), tuple((seen(before), play) for before, play in moves)


def opponent(edition, is_closed, rng):
    """The table, and what deals red's hand."""
    shown = set() if is_closed else {"open" if edition == "ff8" else "all-open"}
    if edition == "ffxiv":
        one = rng.choice(list(built_in_opponents().values()))
        table = Table(edition, one.rules - NOT_IN_PLAY | shown, opponent=one)
        return table, one.cards, lambda: guess(State(table, (*one.cards[:HAND], *NO_HAND)), rng).hands[HAND:]
    levels = rng.choice(LEVEL_SETS)
    cards = [
        card
        for card, level in built_in(edition).levels.items()
        if level in levels and card.name != NEVER_DEALT
    ]
    table = Table(edition, rng.choice(list(REGIONS.values())) - NOT_IN_PLAY | shown)
    return table, cards, lambda: rng.sample(cards, HAND)


def against_one(options, kind, rng):
    """For each match: blue's margin, and the chance of a win as stated before each move that was a choice."""
    table, cards, their_hand = opponent(options.edition, options.closed, rng)
    strength, tally, said = fmean(sum(card.ranks) for card in cards), Tally(), []
    mine = sorted(built_in(table.edition).cards, key=lambda card: abs(sum(card.ranks) - strength))[:40]

    def follow(view, moves):
        view = tally.with_pool(view, [play.card for _before, play in moves])
        limits, expected = Limits(nodes=options.nodes, seed=0), expecting_from(tally.evidence, moves)
        found = advise(view, "master", limits, Control(), expected)
        said.extend([found.chances.win] if found.chances and len(view.empty_cells) > 1 else [])
        return GAME.parse_move(view, found.move)

    for number in range(WATCHED + ADVISED):
        hands = (*rng.sample(mine, HAND), *their_hand())
        state, said = State(table, hands, elements=draw_elements(table, rng), turn=number % 2), []
        if number < WATCHED:  # blue's own moves teach nothing, so they are quick ones
            end, moves = play_match(state, kind, lambda view, _: reply(guess(view, rng), "2", rng), rng)
            shown = [play.card for _before, play in moves]
            end = tally.with_pool(end, shown)
            tally = tally.after(0, hands[HAND:] if table.is_open else shown, lesson(end, moves, Control()))
        else:
            yield play_match(state, kind, follow, rng)[0].margin(BLUE), said


def report(title, matches):
    results = Counter((margin > 0) - (margin < 0) for margin, _said in matches)
    print(f"{title}: won, drawn, lost {results[1]}, {results[0]}, {results[-1]}")
    for name, moves in (("first move", slice(1)), ("every move", slice(None))):
        fifths = defaultdict(list)
        for margin, said in matches:
            for chance in said[moves]:
                fifths[min(4, int(5 * chance))].append((chance, margin > 0))
        shares = ((*map(fmean, zip(*fifths[n], strict=True)), len(fifths[n])) for n in sorted(fifths))
        print(f"  {name}:", " | ".join(f"{100 * a:.0f} → {b:.0%} of {n}" for a, b, n in shares), flush=True)


def habits(options):
    kinds, by_kind = options.kinds.split(","), defaultdict(list)
    for number in range(-(-options.matches // ADVISED)):
        kind = kinds[number % len(kinds)]
        by_kind[kind] += against_one(options, kind, Random(f"{options.seed} {number}"))
    for kind, matches in by_kind.items():
        report(kind, matches)
    report("All", [match for matches in by_kind.values() for match in matches])


def plies(options):
    cards, results, below, said = built_in("ff8").of_levels(1, 5), Counter(), 0, []
    for number in range(options.matches):
        rng, found = Random(f"{options.seed} {number}"), []

        def follow(view, _moves, found=found):
            limits = Limits(nodes=options.nodes, seed=0)
            found.append(advise(view, "master", limits, Control(), expecting(options.plies)))
            return GAME.parse_move(view, found[-1].move)

        start = State(Table(rules=frozenset({"open"})), tuple(rng.sample(cards, 2 * HAND)), turn=number % 2)
        margin = play_match(start, options.plies, follow, rng)[0].margin(BLUE)
        results[result := (margin > 0) - (margin < 0)] += 1
        below += any(result < advice.sure for advice in found)
        said.append(found[0].chances.win)
    share = results[1] / options.matches
    print(f"Won, drawn, lost {results[1]}, {results[0]}, {results[-1]}; below the proven result: {below}")
    print(
        f"Won {share:.1%} ± {196 * sqrt(share * (1 - share) / options.matches):.1f}; said {fmean(said):.1%}"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("trial", choices=("plies", "habits"))
    parser.add_argument("--matches", type=int, default=500)
    parser.add_argument("--plies", default="2")
    parser.add_argument("--edition", default="ff8")
    parser.add_argument("--closed", action="store_true")
    parser.add_argument("--kinds", default=KINDS)
    parser.add_argument("--nodes", type=int, default=20_000_000, help="for each move's forecast")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    (plies if options.trial == "plies" else habits)(options)
    print(f"{process_time():.0f} s of processor time")


if __name__ == "__main__":
    main()
