"""How soon the Triad companion's advice stands, and how good a hand the picker finds among all FFXIV's cards.

    python benchmarks/triad_companion.py [--openings 20] [--pickings 3]

The advice is for the opening move with their hand closed, which is the slowest. The picker's hand is set
beside the legal hand with the highest ranks, on the same starts, none of which was used to choose.
"""

import argparse
from collections import Counter
from random import Random
from statistics import median
from time import perf_counter

from ai.runtime.control import Control
from ai.triad.hand_picker import pick_hand
from ai.triad.levels import advise
from controller.triad.adviser import limits_for
from model.triad.advice import describe_odds
from model.triad.collection import HandRequest, describe_choice
from model.triad.library import built_in
from model.triad.opponents import built_in_opponents
from model.triad.state import HAND, NO_HAND, State, Table

FFXIV = built_in("ffxiv")


def named_tables(count: int) -> list[Table]:
    opponents = Random(0).sample(list(built_in_opponents().values()), count)
    return [Table("ffxiv", one.rules - {"all-open", "three-open", "swap"}, opponent=one) for one in opponents]


def time_advice(title: str, tables: list[Table]) -> None:
    times, bases, deals = [], Counter(), []
    for seed, table in enumerate(tables):
        state = State(table, (*Random(seed).sample(built_in(table.edition).cards, HAND), *NO_HAND))
        reports = []
        found = advise(state, "master", limits_for(state), Control(reports.append))
        first = next((report for report in reports if report.settled), found)
        assert first.move == found.move
        times.append(first.seconds)
        bases[first.basis.value] += 1
        deals.append(first.samples)
    print(f"{title}: settled in {median(times):.2f} s (median), {max(times):.2f} s at worst", end="; ")
    print(f"{dict(bases)}; deals {median(deals):.0f} (median)", flush=True)


def time_picker(table: Table) -> None:
    by_ranks = tuple(sorted(FFXIV.cards, key=lambda card: -sum(card.ranks)))
    highest = HandRequest(table, by_ranks, NO_HAND, stars=FFXIV.levels).first_allowed(by_ranks)
    started = perf_counter()
    choice = pick_hand(HandRequest(table, FFXIV.cards, NO_HAND, highest, FFXIV.levels), Control())
    name = table.opponent.name if table.opponent else "Any five cards"
    print(f"{name} {sorted(table.rules)}: {perf_counter() - started:.0f} s", end=", ")
    print(f"{describe_odds(choice.best.odds) if choice.best else ''}. {describe_choice(choice)}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--openings", type=int, default=20)
    parser.add_argument("--pickings", type=int, default=3)
    options = parser.parse_args()
    if options.openings:
        time_advice("Named opponents", named_tables(options.openings))
        pool = built_in("ff8").of_levels(1, 5)
        time_advice("FF8, levels 1 to 5", [Table(pool=pool)] * (1 + options.openings // 5))
    for table in [Table("ffxiv"), *named_tables(options.pickings)][: options.pickings]:
        time_picker(table)


if __name__ == "__main__":
    main()
