"""How soon the Triad companion's advice stands, and how good a hand the picker finds among all FFXIV's cards.

    python benchmarks/triad_companion.py [--openings 20] [--pickings 3]

The advice is for the opening move, which is the slowest. The picker's hand is set
beside the legal hand with the highest ranks, on the same starts, none of which was used to choose.
"""

import argparse
from random import Random
from statistics import median
from time import perf_counter

from ai.runtime.control import Control
from ai.triad.hand_picker import pick_hand
from controller.triad.companion import advice_for
from model.triad.advice import describe_odds
from model.triad.collection import HandRequest
from model.triad.habits import expecting_from
from model.triad.library import built_in
from model.triad.opponents import built_in_opponents
from model.triad.state import HAND, NO_HAND, State, Table
from view.text.triad import describe_choice

FFXIV = built_in("ffxiv")


def named_tables(count: int) -> list[Table]:
    opponents = Random(0).sample(list(built_in_opponents().values()), count)
    return [Table("ffxiv", one.rules - {"all-open", "three-open", "swap"}, opponent=one) for one in opponents]


def time_advice(title: str, tables: list[Table]) -> None:
    found = []
    for seed, table in enumerate(tables):
        cards = Random(seed).sample(table.possible_cards, 2 * HAND)
        state = State(table, (*cards[:HAND], *(cards[HAND:] if table.is_open else NO_HAND)))
        found.append(advice_for(state, expecting_from({}), Control()))
    times, sampled = [one.seconds for one in found], [one.samples for one in found if one.samples]
    print(f"{title}: {median(times):.2f} s (median), {max(times):.2f} s at worst", end="; ")
    print(
        f"{len(found) - len(sampled)} of {len(found)} exact; play-outs {median(sampled or [0]):.0f} (median)"
    )


def time_picker(table: Table) -> None:
    by_ranks = tuple(sorted(FFXIV.cards, key=lambda card: -sum(card.ranks)))
    highest = HandRequest(table, by_ranks, NO_HAND, stars=FFXIV.levels).first_allowed(by_ranks)
    started = perf_counter()
    choice = pick_hand(HandRequest(table, FFXIV.cards, NO_HAND, highest, FFXIV.levels), Control())
    name = table.opponent.name if table.opponent else "Any five cards"
    print(f"{name} {sorted(table.rules)}: {perf_counter() - started:.1f} s", end=", ")
    print(f"{describe_odds(choice.best.odds) if choice.best else ''}. {describe_choice(choice)}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--openings", type=int, default=20)
    parser.add_argument("--pickings", type=int, default=3)
    options = parser.parse_args()
    if options.openings:
        time_advice("Named opponents", named_tables(options.openings))
        pool = built_in("ff8").of_levels(1, 5)
        time_advice("FF8, levels 1 to 5", [Table(pool=pool)] * options.openings)
        time_advice("The same, with Open", [Table(rules=frozenset({"open"}), pool=pool)] * options.openings)
    for table in [Table("ffxiv"), *named_tables(options.pickings)][: options.pickings]:
        time_picker(table)


if __name__ == "__main__":
    main()
