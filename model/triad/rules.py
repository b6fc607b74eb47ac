"""The two editions, the rules of each, and the starting rules of FF8's regions."""

from collections.abc import Collection

from model.language import _, pgettext, retold

FF8, FFXIV = "ff8", "ffxiv"
EDITIONS = {FF8: _("Final Fantasy VIII"), FFXIV: _("Final Fantasy XIV")}

RULES = {
    FF8: ("open", "same", "same-wall", "plus", "elemental", "random", "sudden-death"),
    FFXIV: (
        *("all-open", "three-open", "same", "plus", "reverse", "fallen-ace", "ascension", "descension"),
        *("order", "chaos", "swap", "random", "sudden-death", "draft"),
    ),
}
ROULETTE = "roulette"  # no rule of a match: it stands for one that is drawn as the match begins
OPEN_RULE = {FF8: "open", FFXIV: "all-open"}
RIVALS = (("all-open", "three-open"), ("ascension", "descension"), ("order", "chaos"))

TITLES = {
    "open": _("Open"),
    "all-open": _("All Open"),
    "three-open": _("Three Open"),
    "same": _("Same"),
    "same-wall": _("Same Wall"),
    "plus": _("Plus"),
    "combo": _("Combo"),
    "elemental": _("Elemental"),
    "reverse": _("Reverse"),
    "fallen-ace": _("Fallen Ace"),
    "ascension": _("Ascension"),
    "descension": _("Descension"),
    "order": _("Order"),
    "chaos": _("Chaos"),
    "swap": _("Swap"),
    "random": pgettext("rule", "Random"),
    "sudden-death": _("Sudden Death"),
    "draft": _("Draft"),
    ROULETTE: _("Roulette"),
}
EXPLANATIONS = {
    "open": _("Both hands are shown."),
    "all-open": _("Both hands are shown."),
    "three-open": _("Three random cards of each hand are shown."),
    "same": _("Match the touching ranks of two neighbours to take them and start a Combo."),
    "same-wall": _("For Same, the rim of the board counts as an A. It needs Same."),
    "plus": _("Make equal sums with two neighbours to take them and start a Combo."),
    "elemental": _("On an element's cell, a card of that element gains 1 and any other loses 1."),
    "reverse": _("The lower rank takes the higher."),
    "fallen-ace": _("Between a 1 and an A, the attacker always wins."),
    "ascension": _("A card gains 1 for each card of its type on the board."),
    "descension": _("A card loses 1 for each card of its type on the board."),
    "order": _("Cards are played in the order of the hand."),
    "chaos": _("Chance picks the card that must be played."),
    "swap": _("Before play, one random card of each hand changes sides."),
    "random": _("Both hands are dealt at random."),
    "sudden-death": _("After a draw, each side takes up the cards of its colour and plays again."),
    "draft": _("Hands are chosen for this match alone."),
}

REGIONS = {
    "Balamb": frozenset({"open"}),
    "Galbadia": frozenset({"same"}),
    "Dollet": frozenset({"random", "elemental"}),
    "Trabia": frozenset({"random", "plus"}),
    "Centra": frozenset({"same", "plus", "random"}),
    "Fisherman's Horizon": frozenset({"elemental", "sudden-death"}),
    "Esthar": frozenset({"elemental", "same-wall"}),
    "Lunar": frozenset(RULES[FF8]),
}


def brings_own_hand(rules: Collection[str]) -> bool:
    return "random" not in rules and "draft" not in rules


def in_order(edition: str, rules: Collection[str]) -> list[str]:
    return [rule for rule in RULES[edition] if rule in rules]


def describe_rules(edition: str, rules: Collection[str]) -> str:
    return ", ".join(retold(TITLES[rule]) for rule in in_order(edition, rules)) or _("No special rules")


def with_rules(rules: frozenset[str], added: Collection[str]) -> frozenset[str]:
    """An added rule takes the place of one that it excludes."""
    excluded = {pair[1 - pair.index(rule)] for pair in RIVALS for rule in added if rule in pair}
    return (rules - excluded).union(added)
