from ai.review import judge_all
from ai.runtime.control import Control
from model.analysis import Limits
from model.files.document import parse_document
from model.files.saved_game import read_record
from model.review import Judgement, Review

TRIAD = "game: triad\nblue: [4452, 6316, 6623, 3521, 8844]\nred: [1883, 6316, 7513, 3644, 3243]\n"


def review_of(text):
    return Review(read_record(parse_document(text)))


def judged(text, control=None):
    review = review_of(text)
    control = control or Control(lambda one: review.judgements.update({one.number: one}))
    judge_all(review.record.game, review.played_moves(), Limits(threads=1), control)
    return review


def test_triad_is_judged_exactly():
    review = judged(TRIAD + "rules: [open]\nmoves: [A4]")
    [mistake] = review.worst(["blue"])
    assert (mistake.best_value, mistake.played_value, mistake.proven) == (0, -2, True)
    assert review.swing(mistake) == "turned a draw into a loss"
    assert review.curves().points == {"blue": [(0, 0), (1, -2)], "red": [(0, 0), (1, 2)]}


def test_a_block_too_large_to_list_is_judged_by_the_reply():
    review = judged("game: blocks\nsize: [1000000000, 1, 1]\nmoves: [x999999999]")
    assert [(one.best, one.loss) for one in review.worst(["blue"])] == [("x536870911", 2)]


def test_each_seat_is_judged_by_its_own_score():
    review = judged("game: tree\ntree: [[3, 12, 8], [2, 4, 6]]\nmoves: ['2', '3']")
    assert [(one.number, one.best, one.loss) for one in review.worst(["max", "min"])] == [
        (2, "1", 4),
        (1, "1", 1),
    ]


def test_a_lost_result_ranks_above_a_lost_margin():
    review = review_of("game: tree\ntree: [[[1]]]\nmoves: ['1', '1', '1']")
    review.judgements = {1: Judgement(1, "2", 8, 2, True), 3: Judgement(3, "2", 2, 0, True)}
    assert [one.number for one in review.worst(["max"])] == [3, 1]


def test_an_unfinished_game_gives_no_hidden_card_away():
    review = review_of(TRIAD + "seats: {red: easy}\nmoves: [A5, V8, B1]")
    assert [played_move.number for played_move in review.played_moves()] == [1, 3]
    assert all(played_move.seen.unknown_slots for played_move in review.played_moves())


def test_judgements_last_only_as_long_as_their_moves():
    review = judged("game: blocks\nsize: [12, 1, 1]\nmoves: [x7, x6]")
    review.record.go_to(review.turns[1])
    review.record.play_text("x5")
    assert [played_move.number for played_move in Review(review.record, review).played_moves()] == [2]


def test_a_stopped_review_reports_no_half_made_judgement():
    reports = []
    control = Control(reports.append)
    control.stop()
    judged("game: blocks\nsize: [12, 1, 1]\nmoves: [x7]", control)
    assert reports == []
