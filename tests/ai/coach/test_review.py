import pytest

from ai import review as searches
from ai.review import analyse_all
from ai.runtime.control import Control
from model.analysis import Analysis
from model.coach.coach import Verdict
from model.coach.review import Review
from model.files.document import parse_document
from model.files.saved_game import read_record

TRIAD = "game: triad\nblue: [4452, 6316, 6623, 3521, 8844]\nred: [1883, 6316, 7513, 3644, 3243]\n"
NEARLY_IN = """{game: checkers, moves: [%s], marbles: {
    north: [q1, p1, p2, o1, o2, o3, n1, n2, n4, m7],
    south: [m1, m2, m3, m4, m10, m11, m12, m13, l2, l3]}}"""


def review_of(text, analyses=None):
    record = read_record(parse_document(text))
    return Review(record, {seat: seat.title() for seat in record.seats}, analyses)


def judged(text, analyses=None):
    review = review_of(text, analyses)
    analyse_all(review.record.game, review.unjudged(), False, Control(lambda found: review.add(*found)))
    return review


def test_triad_is_judged_exactly():
    review = judged(TRIAD + "rules: [open]\nmoves: [A4]")
    judgement, _remark, figures = review.report(1)
    assert (judgement.verdict, judgement.loss) == (Verdict.BLUNDER, 2)
    assert figures.startswith("As played: a loss, 4–6 at worst. With ")
    assert (review.accuracy(), review.turning_point()) == ({"blue": 0}, 1)
    assert review.curves().points == {"blue": [(0, 0), (1, -2)], "red": [(0, 0), (1, 2)]}


def test_a_card_that_the_file_names_only_as_it_is_played_is_judged_as_known():
    review = judged(
        "game: triad\nblue: [played, played, played, played, 8844]\n"
        "red: [played, played, played, unknown, unknown]\n"
        "to_move: red\nmoves: [Y3=Ifrit, E2]\nboard: {"
        + ", ".join(
            f"{cell}: {{card: '3333', owner: {'red' if cell > 6 else 'blue'}}}"
            for cell in (1, 4, 5, 6, 7, 8, 9)
        )
        + "}"
    )
    assert list(review.judgements) == [1, 2]
    assert review.best_as_recorded(1).endswith("=Ifrit")


def test_a_block_too_large_to_list_is_judged_by_the_reply():
    review = judged("game: blocks\nsize: [1000000000, 1, 1]\nmoves: [x999999999]")
    assert review.report(1).remark.text == "It turned a win into a loss; x536870911 would have won."


def test_each_seat_is_judged_by_its_own_score():
    review = judged("game: tree\ntree: [[3, 12, 8], [2, 4, 6]]\nmoves: ['2', '3']")
    assert [(number, review.judgements[number].loss) for number in review.faults(["max", "min"])] == [
        (2, 4),
        (1, 1),
    ]


def test_a_trees_values_are_told_as_max_sees_them():
    review = judged("game: tree\ntree: [[3, 12, 8], [2, 4, 6]]\nmoves: ['1', '2']")
    assert review.report(2).remark.text == "This move leads to +12, where move 1 leads to +3."


def test_the_turning_point_is_the_last_change_of_result():
    review = judged("game: blocks\nsize: [12, 1, 1]\nmoves: [x11, x10, x9, x7]")
    assert (review.faults(["blue", "red"]), review.turning_point()) == ([1, 2, 3], 3)
    assert review.accuracy() == {"blue": 0, "red": 50}


def test_an_unfinished_game_gives_no_hidden_card_away():
    review = review_of(TRIAD + "seats: {red: easy}\nmoves: [A5, V8, B1]")
    assert [played.move for played in review.unjudged()] == ["A5", "B1"]
    assert all(played.seen.unknown_slots for played in review.unjudged())


def test_another_game_needs_no_search_of_the_positions_that_it_shares():
    analyses = {}
    judged("game: blocks\nsize: [12, 1, 1]\nmoves: [x7, x6]", analyses)
    other = review_of("game: blocks\nsize: [12, 1, 1]\nmoves: [x7, x5, x3]", analyses)
    assert [played.move for played in other.unjudged()] == ["x3"]


def test_a_stopped_review_reports_no_half_made_search():
    reports, review = [], review_of("game: blocks\nsize: [12, 1, 1]\nmoves: [x7]")
    control = Control(reports.append)
    control.stop()
    analyse_all(review.record.game, review.unjudged(), False, control)
    assert reports == []


def test_a_mistake_by_the_winner_is_no_turning_point():
    for last, turning_point in (("m7-m6", 1), ("m7-n3", None)):
        review = review_of(NEARLY_IN % f"m7-l6, m1-l1, l6-m7, l1-k1, {last}")
        review.add(review.record.root.state, Analysis("m7-n3", 2.0, values={"m7-n3": 2.0, "m7-l6": 0.0}))
        assert (review.judgements[1].verdict, review.turning_point()) == (Verdict.MISTAKE, turning_point)


@pytest.mark.parametrize(
    ("teams", "verdict"),
    [
        ("[]", Verdict.BLUNDER),
        ("[[north, south], [northeast, southwest], [southeast, northwest]]", Verdict.MISTAKE),
        ("[[north, southeast, southwest], [south, northeast, northwest]]", Verdict.INACCURACY),
    ],
)
def test_a_teams_loss_is_shared_between_its_colours(teams, verdict):
    review = review_of(f"{{game: checkers, teams: {teams}, moves: [d1-e5]}}")
    review.add(review.unjudged()[0].seen, Analysis("d2-e6", 1.0, values={"d2-e6": 1.0, "d1-e5": -2.0}))
    assert (review.judgements[1].verdict, review.judgements[1].loss) == (verdict, 3)


def test_an_unknown_games_estimates_are_judged_against_its_worst_move():
    review = review_of("game: tictactoe")
    analysis = Analysis("5", 10.0, values={"5": 10.0, "1": 9.0, "2": 6.0, "3": 0.0})
    verdicts = [review.coach.judge(review.record.state, analysis, move).verdict.word for move in "5123"]
    assert verdicts == ["best", "good", "inaccuracy", "mistake"]


def test_a_glance_can_pass_the_move_played_but_judges_no_other(monkeypatch):
    efforts, search_once = [], searches.search_once

    def noting(game, state, player, limits, control):
        efforts.append(limits.nodes)
        return search_once(game, state, player, limits, control)

    monkeypatch.setattr(searches, "search_once", noting)
    review = judged(NEARLY_IN % "m7-n3")
    whole, start = review.coach.limits(False).nodes, review.record.root.state
    assert (review.judgements[1].verdict, efforts) == (Verdict.BEST, [whole // 8])
    tried = review.attempt(1, review.record.game.parse_move(start, "m7-l6"))
    assert review.unjudged_try(1, tried) == [tried]
    analyse_all(review.record.game, [tried], False, Control(lambda found: review.add(*found)))
    assert (review.report_on(tried).judgement.best, efforts[-1]) == ("m7-n3", whole)


def test_a_move_that_hint_gives_is_not_faulted_for_another_whose_estimate_ran_away(monkeypatch):
    values = {"d1-e5": 5.0, "d2-e6": 0.0, "d3-e7": -0.1}
    monkeypatch.setattr(searches, "search_once", lambda *_: Analysis("d1-e5", 5.0, values=values))
    monkeypatch.setattr(searches, "choose", lambda *_, control: Analysis("d2-e6", 1.0))
    assert judged("game: checkers\nmoves: [d2-e6]").judgements[1].verdict is Verdict.BEST
