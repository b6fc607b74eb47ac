"""Each puzzle's claim is proved again here, by plain search over the rules."""

from datetime import date, timedelta
from functools import cache

import pytest

from ai.puzzles import Order, daily_order, from_mistakes, make_puzzle
from ai.runtime.control import Control
from model.checkers import GAME as CHECKERS
from model.checkers.movement import route
from model.errors import InputError
from model.files.field import Field
from model.puzzles import Attempt, Difficulty, Result, Tally, read_tally, write_tally
from model.triad import GAME as TRIAD
from view.text.lessons import lessons


def made(kind, difficulty, seed=0):
    return make_puzzle(Order(kind, difficulty, str(seed)), Control())


def by_text(game, state):
    return {game.format_move(state, move): game.apply(state, move) for move in game.moves(state)}


def play(attempt, text):
    feedback = attempt.play(attempt.puzzle.game.parse_move(attempt.record.state, text))
    attempt.play_reply()
    return feedback


def solve(attempt):
    while (feedback := play(attempt, attempt.answer)).result in (Result.RIGHT, Result.ALLOWED):
        pass
    return feedback


def gets_home(state, moves):
    outside = (state.marbles[0] & ~state.table.goals[0]).bit_count()
    return state.over or (
        outside <= moves and any(gets_home(after, moves - 1) for after in by_text(CHECKERS, state).values())
    )


@pytest.mark.parametrize("seed", [0, 1])
@pytest.mark.parametrize("difficulty", Difficulty)
def test_home_takes_just_so_many_moves_and_every_way_is_accepted(difficulty, seed):
    puzzle, moves = made("home", difficulty, seed), 2 + difficulty
    assert not gets_home(puzzle.start, moves - 1)
    state, turn = puzzle.start, puzzle.first_turn
    for left in reversed(range(moves)):
        afters = by_text(CHECKERS, state)
        assert set(turn.answers) == {text for text, after in afters.items() if gets_home(after, left)}
        text = max(turn.answers)
        state, turn = afters[text], turn.answers[text].then
    assert (state.over, turn) == (True, None)


@pytest.mark.parametrize(("difficulty", "least_hops"), list(zip(Difficulty, (3, 4, 6), strict=True)))
def test_the_longest_ladder_goes_farthest_and_has_most_hops(difficulty, least_hops):
    puzzle = made("ladder", difficulty)
    state, [answer] = puzzle.start, puzzle.first_turn.answers
    best = CHECKERS.parse_move(state, answer)
    others = [move for move in CHECKERS.moves(state) if move != best]
    assert len(route(state, best)) > max(least_hops, *(len(route(state, move)) for move in others))
    assert all(
        CHECKERS.apply(state, best).distances < CHECKERS.apply(state, move).distances for move in others
    )


@cache
def blue_margin(state):
    if TRIAD.is_over(state):
        return state.margin(0)
    return (min if state.turn else max)(map(blue_margin, by_text(TRIAD, state).values()))


@pytest.mark.parametrize("difficulty", Difficulty)
def test_only_the_triad_answers_win_against_every_defence(difficulty):
    attempt = Attempt(made("win", difficulty))
    turn = attempt.puzzle.first_turn
    assert len(turn.answers) == 1
    while turn:
        margins = {text: blue_margin(after) for text, after in by_text(TRIAD, attempt.record.state).items()}
        assert set(turn.answers) == {text for text in margins if margins[text] > 0}
        assert all(("draw" in words) == (margins[text] == 0) for text, words in turn.objections.items())
        turn = turn.answers[attempt.answer].then
        feedback = play(attempt, attempt.answer)
    assert (feedback.result, TRIAD.outcome(attempt.record.state).winners) == (Result.SOLVED, ("blue",))


def test_par_can_be_made_and_a_detour_goes_over_it():
    attempt = Attempt(puzzle := made("solitaire", Difficulty.EASY))
    assert solve(attempt).text == f"Home in {puzzle.par}: that is par!"
    line = [node.text for node in attempt.record.current.path()]
    attempt = Attempt(puzzle)
    detour = [line[0], "-".join(reversed(line[0].split("-"))), *line]
    assert [play(attempt, text) for text in detour][-1] == (
        Result.OVER_PAR,
        f"Home in {puzzle.par + 2}: 2 over par.",
    )


def test_a_wrong_move_can_be_taken_back():
    attempt = Attempt(made("win", Difficulty.MEDIUM))
    assert play(attempt, next(iter(attempt.puzzle.first_turn.objections))).result is Result.WRONG
    attempt.take_back()
    assert play(attempt, attempt.answer).result is Result.RIGHT
    attempt.take_back()
    assert (attempt.record.state, solve(attempt).result) == (attempt.puzzle.start, Result.SOLVED)


def test_the_date_alone_decides_the_daily_puzzle():
    orders = [daily_order(date(2027, 1, 4) + timedelta(days)) for days in (0, 0, 1, 2, 3)]
    first, again, *later = [make_puzzle(order, Control()).start for order in orders]
    assert first == again
    assert first not in later
    assert {order.kind for order in orders} == {"home", "ladder", "win"}


def test_mistakes_come_from_peoples_moves_and_only_once(tmp_path):
    games = [tmp_path / "damaged.yaml", tmp_path / "game.yaml"]
    games[0].write_text("game: [")
    games[1].write_text("game: blocks\nsize: [12, 1, 1]\nseats: {red: easy}\nmoves: [x11, x10, x7, x6]")
    puzzle = from_mistakes(games, (), "", Control())
    assert (puzzle.start.size[0], list(puzzle.first_turn.answers)) == (12, ["x7"])
    assert puzzle.task == "In a game, you played x11 here. Find a better move."
    with pytest.raises(InputError, match="No new mistake"):
        from_mistakes(games, [puzzle.start], "", Control())


def test_each_lesson_shows_a_move_of_the_kind_that_it_teaches():
    attempts = [Attempt(lesson) for lesson in lessons()]
    assert all(solve(attempt).result is Result.SOLVED for attempt in attempts)
    moves = [(attempt.puzzle.start, attempt.record.current.move) for attempt in attempts]
    assert [len(route(*move)) - 1 for move in moves] == [1, 1, 4, 1]
    assert [CHECKERS.gain(*move) > 1.5 for move in moves[:2]] == [False, True]
    assert CHECKERS.outcome(attempts[-1].record.state).winners == ("south",)


def test_a_streak_lasts_until_a_day_is_missed():
    day = [date(2026, 12, 30) + timedelta(days) for days in range(5)]
    tally = Tally().with_daily(day[0]).with_daily(day[1]).with_daily(day[1]).with_solved("home")
    assert read_tally(Field.of(write_tally(tally))) == tally
    assert [tally.streak(each) for each in day[1:4]] == [2, 2, 0]
    assert tally.with_daily(day[3]).streak(day[3]) == 1
