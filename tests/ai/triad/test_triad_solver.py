from collections import Counter
from dataclasses import replace
from fractions import Fraction
from itertools import combinations, pairwise, product
from operator import ge
from random import Random
from statistics import fmean

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ai.players import analyse
from ai.runtime.control import Control
from ai.triad import hand_picker
from ai.triad.bench import deals
from ai.triad.forecast import lesson, mixture_of
from ai.triad.hand_picker import pick_hand, rate_opponents
from ai.triad.solver import Solver
from model.analysis import Limits, Odds
from model.errors import InputError
from model.player import LEVELS
from model.triad import GAME
from model.triad.advice import Basis
from model.triad.captures import playable, plays
from model.triad.cards import KINDS, UNKNOWN, Card, without
from model.triad.collection import HandRequest
from model.triad.habits import KINDS_OF_PLAY, combined, expecting, expecting_from
from model.triad.hidden import all_guesses, deal
from model.triad.library import built_in
from model.triad.opponents import built_in_opponents
from model.triad.rules import RIVALS, RULES
from model.triad.state import BLUE, Play, State, Table

CARDS = built_in("ff8").cards
ALL = Limits(all_moves=True)
SEEDS = st.integers(0, 10**9)
CERTAIN_RULES = [(edition, rule) for edition, rules in RULES.items() for rule in rules if rule != "chaos"]


def random_position(seed, edition, rule, empty, extra=0.35):
    """`rule` and some others, with so few ranks and kinds that matches and ties are common."""
    rng = Random(seed)
    others = {other for other in RULES[edition] if rng.random() < extra} - {"chaos"}
    others -= {rng.choice(pair) if rule not in pair else pair[1 - pair.index(rule)] for pair in RIVALS}
    ranks, kinds = (1, 10, *rng.sample(range(2, 10), rng.randint(1, 5))), ("", *KINDS[edition][:2])
    cards = [Card(tuple(rng.choices(ranks, k=4)), rng.choice(kinds)) for _ in range(10)]
    state = deal(Table(edition, frozenset({rule, *others}), tuple(cards)), (cards[:5], cards[5:]), rng)
    state = state._replace(elements=tuple(element and rng.choice(kinds[1:]) for element in state.elements))
    while len(state.empty_cells) > empty:
        state = GAME.apply(state, rng.choice(plays(state)))
    return state


def minimax(state, depth=9):
    if all(state.board) or not depth:
        return state.margin(state.turn)
    return max(-minimax(GAME.apply(state, play), depth - 1) for play in plays(state))


def minimax_values(state, depth=9):
    return {
        GAME.format_move(state, play): -minimax(GAME.apply(state, play), depth - 1) for play in plays(state)
    }


@pytest.mark.parametrize(("edition", "rule"), CERTAIN_RULES)
@settings(max_examples=6)
@given(seed=SEEDS, extra=st.sampled_from([0, 0.4]))
def test_the_solver_equals_plain_minimax(edition, rule, seed, extra):
    state = random_position(seed, edition, rule, Random(seed).choice([1, 2, 3, 4, 4, 4]), extra)
    found = analyse(GAME, state, "master", ALL)
    assert found.proven
    assert found.values == minimax_values(state)
    assert found.values[found.move] == found.value == max(found.values.values())
    end = state
    for move in found.line:
        end = GAME.apply(end, GAME.parse_move(end, move))
    assert all(end.board)
    assert end.margin(state.turn) == found.value


@pytest.mark.parametrize(
    ("edition", "rule"), [("ff8", "elemental"), ("ff8", "plus"), ("ffxiv", "reverse"), ("ffxiv", "order")]
)
def test_five_moves_from_the_end(edition, rule):
    state = random_position(1, edition, rule, 5, extra=0)
    assert analyse(GAME, state, "master", ALL).values == minimax_values(state)


@settings(max_examples=150)
@given(st.sampled_from(CERTAIN_RULES), SEEDS, st.integers(1, 8))
def test_one_move_deep_captures_as_the_model_does(rule, seed, empty):
    state = random_position(seed, *rule, empty, extra=0.6)
    assert analyse(GAME, state, "master", Limits(depth=1, all_moves=True)).values == minimax_values(state, 1)


@settings(max_examples=10)
@given(st.sampled_from(CERTAIN_RULES), SEEDS, st.sampled_from([(2, 7), (3, 5)]))
def test_a_depth_limit_scores_the_horizon_and_proves_nothing(rule, seed, reach):
    depth, empty = reach
    state = random_position(seed, *rule, empty)
    found = analyse(GAME, state, "master", Limits(depth=depth, all_moves=True))
    assert (found.values, found.proven) == (minimax_values(state, depth), False)


@pytest.mark.parametrize("rules", [(), ("same", "plus")])
def test_an_opening_agrees_with_the_positions_after_it_on_any_number_of_threads(rules):
    state = deals(frozenset(rules))[0]
    alone, together = (analyse(GAME, state, "master", replace(ALL, threads=count)) for count in (1, 3))
    assert (alone.values, alone.move, alone.traps) == (together.values, together.move, together.traps)
    for play in plays(state)[::11]:
        assert alone.values[GAME.format_move(state, play)] == -analyse(GAME, GAME.apply(state, play)).value


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("rule", ["all-open", "three-open"])
def test_asking_for_every_value_changes_no_move(level, rule):
    opponent = built_in_opponents()["Memeroon"]
    state = deal(Table("ffxiv", frozenset({rule}), opponent=opponent), ((), ()), Random(1), BLUE)
    one, every = (
        analyse(GAME, GAME.view(state, "blue"), level, Limits(seed=1, all_moves=all_)) for all_ in (0, 1)
    )
    assert (one.move, one.proven) == (every.move, every.proven)


def alphabeta(state, alpha=-10, beta=10):
    if all(state.board):
        return state.margin(state.turn)
    for play in plays(state):
        alpha = max(alpha, -alphabeta(GAME.apply(state, play), -beta, -alpha))
        if alpha >= beta:
            break
    return alpha


@pytest.mark.parametrize(("seed", "rule"), [(0, "open"), (3, "open"), (2, "plus")])
def test_the_transposition_table_changes_no_value(seed, rule):
    """Six moves from the end, positions are met again, with other windows."""
    state = deals(frozenset({rule}))[seed]
    for _move in range(3):
        state = GAME.apply(state, Random(seed).choice(plays(state)))
    solver = Solver(Control())
    solver.load(state)
    expected = [-alphabeta(GAME.apply(state, play)) for play in plays(state)]
    assert solver.margins(plays(state)) == expected
    first = solver.nodes
    assert solver.margins(plays(state)) == expected
    assert solver.nodes - first < first / 2


def test_each_level_gives_away_less_than_the_one_below():
    lost = dict.fromkeys(LEVELS, 0)
    for seed in range(60):
        rng = Random(seed)
        state = deal(Table(rules=frozenset({"open"})), ((), ()), rng)
        for _move in range(2 + seed % 2):
            state = GAME.apply(state, rng.choice(plays(state)))
        exact = analyse(GAME, state, "master", ALL)
        for level in LEVELS:
            lost[level] += exact.value - exact.values[analyse(GAME, state, level, Limits(seed=seed)).move]
    assert all(weaker > stronger for weaker, stronger in pairwise(lost.values())), lost


def test_the_node_signature():
    """A change here is a change to the search: measure it, and record the new totals."""
    solver, totals = Solver(Control()), []
    for rules in ((), ("same", "plus")):
        solver.load(state := deals(frozenset(rules))[0])
        solver.margins(plays(state))
        totals.append(solver.nodes)
    assert totals == [10_414_929, 21_124_150]


@settings(max_examples=12)
@given(st.sampled_from(CERTAIN_RULES), SEEDS)
def test_among_equal_moves_it_leaves_most_ways_to_go_wrong(rule, seed):
    state = random_position(seed, *rule, 4)
    found = analyse(GAME, state, "master", ALL)

    def mistakes(move):
        replies = minimax_values(GAME.apply(state, GAME.parse_move(state, move)))
        return sum(-value > found.value for value in replies.values())

    best = [move for move, value in found.values.items() if value == found.value]
    assert found.traps[0] == mistakes(found.move) == max(map(mistakes, best))


def expectimax(state, me):
    """For `me`: wins less losses, the margin, and the share of games decided."""
    if all(state.board):
        margin = state.margin(me)
        return (margin > 0) - (margin < 0), margin, int(margin != 0)
    choose = max if state.turn == me else min
    bests = [
        choose(expectimax(GAME.apply(state, play), me) for play in plays(state) if play.slot == slot)
        for slot in playable(state)
    ]
    return tuple(Fraction(sum(part), len(bests)) for part in zip(*bests, strict=True))


@settings(max_examples=12)
@given(SEEDS, st.sampled_from([2, 3, 4, 4, 5]), st.booleans())
def test_chaos_odds_equal_expectimax(seed, empty, picked):
    state = random_position(seed, "ffxiv", "chaos", empty)
    state = state._replace(pick=min(playable(state))) if picked or empty == 5 else state
    found = analyse(GAME, state, "master", ALL)
    if picked and empty == 2:
        assert found.proven
        return
    assert (found.basis, found.proven) == (Basis.EXACT, False)
    for play in plays(state):
        move = GAME.format_move(state, play)
        win, draw, loss = found.odds[move]
        expected = expectimax(GAME.apply(state, play), state.turn)
        assert (win - loss, found.values[move], 1 - draw) == pytest.approx(expected)


def hiding(state, count):
    slots = list(state.held(1 - state.turn))[:count]
    return state._replace(
        hands=tuple(UNKNOWN if slot in slots else card for slot, card in enumerate(state.hands))
    )


def test_unknown_cards_give_the_share_of_each_result_and_no_proof():
    state = hiding(random_position(5, "ff8", "plus", 4), 1)
    state = state._replace(table=replace(state.table, pool=CARDS[::3]))
    found = analyse(GAME, state, "master", ALL)
    tables = [minimax_values(guess) for guess in all_guesses(state, Random(0))]
    assert (found.basis, found.proven, found.samples) == (Basis.ESTIMATE, False, len(tables))
    assert any(0 < odds.win < 1 or 0 < odds.loss < 1 for odds in found.odds.values())
    for move, odds in found.odds.items():
        signs = [(table[move] > 0) - (table[move] < 0) for table in tables]
        assert odds == pytest.approx([signs.count(sign) / len(signs) for sign in (1, 0, -1)])


def best_defence(state, worlds, me):
    """Every set of results, one for each hand that they may hold, that some one strategy makes sure of."""
    if all(state.board):
        result = (state.margin(me) > 0) - (state.margin(me) < 0)
        return {tuple(1 if hand is None else result for hand in worlds)}
    if state.turn == me:
        return set().union(*(best_defence(GAME.apply(state, play), worlds, me) for play in plays(state)))
    fronts, slot = {(1,) * len(worlds)}, min(state.held(state.turn))
    for card, cell in product({card for hand in worlds for card in hand or ()}, state.empty_cells):
        holders = [without(hand, [card]) if hand and card in hand else None for hand in worlds]
        after = best_defence(GAME.apply(state, Play(slot, cell, card)), holders, me)
        fronts = {tuple(map(min, one, other)) for one in fronts for other in after}
    return fronts


@pytest.mark.parametrize(
    ("edition", "rule", "empty", "seed"),
    [
        *(("ff8", rule, 4, seed) for rule in ("open", "plus", "same") for seed in range(4)),
        *(("ffxiv", "ascension", 4, seed) for seed in range(2)),
        ("ff8", "open", 5, 1),
        ("ffxiv", "plus", 5, 2),
    ],
)
def test_the_search_over_few_hands_equals_plain_best_defence(edition, rule, empty, seed):
    known = random_position(seed, edition, rule, empty, extra=0)
    me, theirs = known.turn, list(known.held(1 - known.turn))
    pool = [*known.held(1 - me).values(), known.table.pool[0]._replace(name="other")]
    hands = list(combinations(pool, len(theirs)))
    worlds = [
        known._replace(
            hands=tuple(dict(zip(theirs, hand, strict=True)).get(s, c) for s, c in enumerate(known.hands))
        )
        for hand in hands
    ]
    solver = Solver(Control())
    solver.load(known)
    solver.load_worlds(worlds)
    for play in plays(known)[:: 1 if empty == 4 else 8]:
        fronts = best_defence(GAME.apply(known, play), hands, me)
        for wanted in product((-1, 0, 1), repeat=len(hands)):
            assert solver.secures(play, wanted) == any(all(map(ge, front, wanted)) for front in fronts)


def test_few_hands_give_odds_that_need_no_knowledge_of_the_hand():
    lower = 0
    for seed, name in enumerate(["Noes", "Qetanur", "Hab", "Nigen", "Eo Sigun"] * 2):
        rng, opponent = Random(seed), built_in_opponents()[name]
        state = deal(
            Table("ffxiv", opponent.rules, opponent.cards, opponent=opponent), ((), ()), rng, seed % 2
        )
        while len(state.empty_cells) > 7 or state.turn != BLUE:
            state = GAME.apply(state, rng.choice(plays(state)))
        reports = []
        found = analyse(GAME, GAME.view(state, "blue"), "master", ALL, Control(reports.append))
        bounds = next(report.odds for report in reports if report.odds)
        assert (found.basis, len(found.odds)) == (Basis.SECURED, len(plays(state)))
        assert {(one.move, one.odds[one.move]) for one in reports if one.settled} <= {
            (found.move, found.odds[found.move])
        }
        assert all(
            odds.win <= bounds[move].win and odds.loss >= bounds[move].loss
            for move, odds in found.odds.items()
        )
        lower += found.odds != bounds
    assert lower


def test_an_unknown_card_that_cannot_be_played_spoils_no_proof():
    assert analyse(GAME, hiding(random_position(5, "ff8", "plus", 1), 1)).proven


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("rule", ["all-open", "same", "chaos", "order"])
@pytest.mark.parametrize("limits", [Limits(depth=3), Limits(nodes=20_000), Limits(nodes=1, seed=2)])
def test_levels_are_legal_repeatable_and_within_their_limits(level, rule, limits):
    state = deal(Table("ffxiv", frozenset({rule})), ((), ()), Random(3), BLUE)
    state = GAME.apply(state, GAME.draw(state, Random(1))) if GAME.is_chance(state) else state
    first, second = (analyse(GAME, GAME.view(state, "blue"), level, limits) for _ in range(2))
    assert replace(first, seconds=0) == replace(second, seconds=0)
    assert GAME.parse_move(state, first.move) in GAME.moves(state)
    assert first.depth <= (limits.depth or 9)
    assert first.nodes <= (limits.nodes or first.nodes)


def test_a_stopped_search_still_gives_a_legal_move_and_claims_nothing():
    control, state = Control(), GAME.view(deals(frozenset())[0], "red")
    control.stop()
    found = analyse(GAME, state, "master", control=control)
    assert GAME.parse_move(state, found.move).card.known
    assert not found.proven


def test_the_master_never_does_worse_than_it_promised():
    for seed in range(4):
        state = random_position(seed, "ff8", "same", 8)
        me, promised = state.turn, analyse(GAME, state).value
        while not all(state.board):
            found = analyse(GAME, state, "master" if state.turn == me else "hard", Limits(seed=seed))
            state = GAME.apply(state, GAME.parse_move(state, found.move))
        assert state.margin(me) >= promised


def replies(state, kind):
    """Each of the opponent's moves, with its chance."""
    picks = [[slot] for slot in playable(state)] if "chaos" in state.table.rules else [playable(state)]
    for slots in picks:
        moves = [play for play in plays(state) if play.slot in slots]
        scores = [0 if kind == "random" else minimax(GAME.apply(state, play), kind - 1) for play in moves]
        best = [play for play, score in zip(moves, scores, strict=True) if score == min(scores)]
        yield from ((play, Fraction(1, len(best) * len(picks))) for play in best)


def keepers(state, slots):
    moves = [play for play in plays(state) if play.slot in slots]
    if "chaos" in state.table.rules:
        return moves
    results = [-sign(minimax(GAME.apply(state, play))) for play in moves]
    return [play for play, result in zip(moves, results, strict=True) if result == max(results)]


def sign(margin):
    return (margin > 0) - (margin < 0)


def best_reply(state, me, kind):
    """The chances of a win and a draw for `me`, who keeps the proven result."""
    if all(state.board):
        return state.margin(me) > 0, state.margin(me) == 0
    if state.turn != me:
        parts = [
            (best_reply(GAME.apply(state, play), me, kind), share) for play, share in replies(state, kind)
        ]
    else:
        picks = [[slot] for slot in playable(state)] if "chaos" in state.table.rules else [playable(state)]
        parts = [
            (
                max(best_reply(GAME.apply(state, play), me, kind) for play in keepers(state, slots)),
                Fraction(1, len(picks)),
            )
            for slots in picks
        ]
    return tuple(sum(chances[part] * share for chances, share in parts) for part in range(2))


@pytest.mark.parametrize(("edition", "rule"), [*CERTAIN_RULES, ("ffxiv", "chaos")])
@settings(max_examples=4)
@given(seed=SEEDS, kind=st.sampled_from(["random", 1, 2, 3]))
def test_the_chances_against_a_kind_of_play_equal_plain_expectimax(edition, rule, seed, kind):
    state = random_position(seed, edition, rule, Random(seed).choice([1, 2, 3, 4, 4, 4]), 0.2)
    state = state._replace(pick=min(playable(state))) if rule == "chaos" else state
    check_best_reply(state, kind)


def check_best_reply(state, kind):
    found, plain = analyse(GAME, state, "master", Limits(against=kind)), analyse(GAME, state)
    chances = {
        GAME.format_move(state, play): best_reply(GAME.apply(state, play), state.turn, kind)
        for play in keepers(state, playable(state))
    }
    assert (found.value, found.proven) == (plain.value, plain.proven)
    assert chances[found.move] == max(chances.values()) == pytest.approx(found.chances[:2])
    return found


@pytest.mark.parametrize("kind", [1, 2, "random"])
def test_a_later_move_too_is_chosen_against_that_kind(kind):
    def five_left(state):
        for _move in range(4):
            state = GAME.apply(
                state, GAME.parse_move(state, analyse(GAME, state, "hard", Limits(seed=0)).move)
            )
        return state

    states = (five_left(GAME.opening(Random(seed))) for seed in range(200))
    check_best_reply(
        next(one for one in states if 0 < analyse(GAME, one, "master", Limits(against=kind)).chances.win < 1),
        kind,
    )


def test_with_a_hidden_card_the_chances_are_those_of_a_player_who_cannot_see_it():
    """Blue's one later move cannot depend on the card that is still hidden."""
    pool, differences = CARDS[22:55:4], []
    for seed in range(6):
        state = deal(Table(pool=pool), (Random(seed).sample(CARDS[22:55], 5), ()), Random(seed), 1)
        while len(state.empty_cells) > 4:
            state = GAME.apply(state, Random(seed).choice(plays(state)))
        found = analyse(GAME, view := GAME.view(state, "blue"), "master", Limits(against=1, seed=0))
        worlds, by_reply = list(all_guesses(view, Random(0))), {}
        for world in worlds:
            after = GAME.apply(world, GAME.parse_move(world, found.move))
            for reply, share in replies(after, 1):
                then, wins = (
                    GAME.apply(after, reply),
                    by_reply.setdefault((reply.card, reply.cell), Counter()),
                )
                for play in plays(then):
                    wins[play] += share * best_reply(GAME.apply(then, play), BLUE, 1)[0] / len(worlds)
        differences.append(found.chances.win - sum(max(wins.values()) for wins in by_reply.values()))
    assert any(differences)
    assert max(map(abs, differences)) < 0.03


@pytest.mark.parametrize("rule", ["all-open", "three-open", "chaos", "order", "ascension"])
def test_an_opening_against_a_kind_of_play_is_legal_repeatable_and_within_its_limit(rule):
    state = deal(Table("ffxiv", frozenset({rule})), ((), ()), Random(3), BLUE)
    state = GAME.apply(state, GAME.draw(state, Random(1))) if GAME.is_chance(state) else state
    limits = Limits(nodes=40_000_000, against=2)
    first, second = (analyse(GAME, GAME.view(state, "blue"), "master", limits) for _ in range(2))
    assert replace(first, seconds=0) == replace(second, seconds=0)
    assert GAME.parse_move(state, first.move) in GAME.moves(state)
    assert first.nodes <= limits.nodes
    assert sum(first.chances) == pytest.approx(1)


def test_a_hidden_card_that_is_never_played_costs_the_forecast_nothing():
    state = deal(Table("ffxiv", frozenset({"order"})), ((), ()), Random(3), BLUE)
    seen, hidden = (
        analyse(GAME, one, "master", Limits(against=2, seed=0))
        for one in (state, state._replace(hands=(*state.hands[:9], UNKNOWN)))
    )
    assert hidden.proven
    assert hidden.nodes < 2 * seen.nodes


def test_against_is_refused_where_nothing_could_be_proven_or_the_mover_is_blind():
    state = deals(frozenset())[0]
    with pytest.raises(InputError, match="search to the end"):
        analyse(GAME, state, "easy", Limits(against=2))
    with pytest.raises(InputError, match="all the cards"):
        analyse(GAME, GAME.view(state, "red"), "master", Limits(against=2))


@pytest.mark.parametrize("kind", [1, 2, "random"])
def test_a_few_matches_show_how_an_opponent_plays(kind):
    evidence = {}
    for state in deals(frozenset())[:6]:
        rng, moves = Random(repr(state)), []
        while not all(state.board):
            moves.append((state, rng.choice([play for play, _share in replies(state, kind)])))
            state = GAME.apply(state, moves[-1][1])
        evidence = combined(evidence, lesson(state, tuple(moves[1::2]), Control()))
    assert mixture_of(expecting_from(evidence))[KINDS_OF_PLAY.index(str(kind))] > 0.75


def test_the_picker_improves_a_weak_hand_to_one_that_really_wins(monkeypatch):
    monkeypatch.setattr(hand_picker, "_FRESH_STARTS", 8)
    request = HandRequest(Table(), CARDS[:3] + CARDS[-5:], CARDS[40:45], current=CARDS[:5], seconds=200)
    choice = pick_hand(request, Control())
    assert choice.current.odds.win < 0.5 < 0.99 < choice.best.odds.win
    assert analyse(GAME, State(Table(), choice.best.cards + request.opponent)).value > 0


def test_a_hand_that_only_draws_against_best_play_is_rated_by_the_opponent_expected():
    state = next(state for state in deals(frozenset({"open"})) if analyse(GAME, state).value == 0)
    request = HandRequest(state.table, state.hands[:5], state.hands[5:], expected=expecting("1"))
    assert rate_opponents({"careless": request}, Control())["careless"].win > 0.7


def test_the_picker_keeps_a_hand_that_nothing_beats():
    choice = pick_hand(HandRequest(Table(), CARDS[:6], CARDS[40:45], CARDS[-5:], seconds=200), Control())
    assert choice.best == choice.current


def test_the_picker_obeys_ffxiv_deck_limits_and_can_be_stopped():
    stars, table = built_in("ffxiv").levels, Table("ffxiv", frozenset({"order"}))
    control = Control(lambda choice: choice.tried > 3 and control.stop())
    choice = pick_hand(HandRequest(table, tuple(stars), (UNKNOWN,) * 5, stars=stars, seconds=200), control)
    held = sorted(stars[card] for card in choice.best.cards)
    assert held[2] <= 3
    assert held[3] <= 4
    assert choice.progress < 1


def test_the_picker_rates_a_hand_on_starts_that_it_was_not_chosen_on(monkeypatch):
    played = []

    def luck(trial):
        return Random(repr(trial)).choice((Odds(1, 0, 0), Odds(0, 0, 1)))

    def play(_picker, *trial):
        played.append(trial)
        return luck(trial)

    monkeypatch.setattr(hand_picker._Picker, "_play", play)
    choice = pick_hand(HandRequest(Table(), CARDS[:10], (UNKNOWN,) * 5, seconds=200), Control())
    on_best = [luck(trial).win for trial in played if sorted(trial[0]) == sorted(choice.best.cards)]
    assert len(set(played)) == len(played)
    assert len(on_best) == 48 + choice.starts
    assert fmean(on_best[:48]) > choice.best.odds.win == pytest.approx(fmean(on_best[48:]))
