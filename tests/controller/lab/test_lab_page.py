import csv
import os
import threading
from random import Random
from xml.etree import ElementTree

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication

from ai.players import analyse
from model.coach.coach import coach_of
from model.games import GAME_NAMES, game_named
from model.lab.sources import from_record
from model.lab.trace import ROOT
from model.player import parse_player
from model.record import Record
from tests.driving import LEFT, PATIENCE, answer_file_dialog, choose, click, record_of
from view.controls.dialogs import FormDialog
from view.lab import painting
from view.lab.page import Tab
from view.text.lessons import LESSONS

Key = Qt.Key
TITLES = {"north": "Red", "south": "Blue"}
TEXTBOOK = "{game: tree, tree: [[3,12,8],[2,4,6],[14,5,2]]}"


class Classroom:
    def __init__(self, qtbot, app):
        self.qtbot, self.app = qtbot, app
        qtbot.keyClick(app.window, Key.Key_F2)
        self.lab = app.screens["lab"]
        self.page, self.canvas, self.bar = self.lab.page, self.lab.page.canvas, self.lab.page.steps

    def settled(self):
        self.qtbot.waitUntil(lambda: not self.page.stop.isVisible(), timeout=PATIENCE)
        return self

    def press(self, key, times=1, modifier=Qt.KeyboardModifier.NoModifier):
        for _ in range(times):
            self.qtbot.keyClick(QApplication.focusWidget(), key, modifier)

    def click(self, widget):
        self.qtbot.mouseClick(widget, LEFT, pos=QPoint(8, widget.height() // 2))

    def spot(self, node):
        return next(QPoint(round(s.x), round(s.y)) for s in self.canvas.picture().visible if s.node == node)

    def paste(self, text):
        QApplication.clipboard().setText(text)
        self.press(Key.Key_V, modifier=Qt.KeyboardModifier.ControlModifier)

    def export(self, action, path):
        self.page.export_menu.aboutToShow.emit()
        action.trigger()
        answer_file_dialog(path)
        self.qtbot.waitUntil(path.exists, timeout=PATIENCE)


@pytest.fixture
def classroom(qtbot, open_app):
    return lambda text=TEXTBOOK: Classroom(qtbot, open_app(record_of(text))).settled()


@pytest.mark.parametrize("name", GAME_NAMES)
def test_one_key_opens_any_game_with_the_searchs_own_count(qtbot, open_app, name):
    game = game_named(name)
    room = Classroom(qtbot, open_app(Record(game, game.opening(Random(1))))).settled()
    room.press(Key.Key_End)
    found = room.lab.stepper.trace.analysis
    assert room.page.counts.text().startswith(f"{found.nodes:,} nodes")
    assert room.page.result.text().startswith(f"Move {found.move},")
    assert not room.page.grab().isNull()


def test_stepping_shows_alpha_beta_a_sentence_and_the_line_of_code(classroom):
    room = classroom()
    room.press(Key.Key_Home)
    assert (room.page.result.text(), room.page.code.current) == ("", 0)
    room.press(Key.Key_Right, 18)
    room.press(Key.Key_Left)
    assert (room.bar.alpha.text(), room.bar.beta.text()) == ("α = 3", "β = 2")
    assert "2 moves here are cut" in room.bar.sentence.text()
    assert "cut the rest" in room.page.code.lines[room.page.code.current]
    assert room.page.counts.text().startswith("7 nodes")
    room.qtbot.keyClick(room.bar.slider, Key.Key_End)
    assert room.page.result.text() == "Move 1, value 3 (proven)"


def test_the_quiz_holds_play_until_it_is_answered(classroom):
    room = classroom()
    room.bar.speed.setCurrentIndex(3)
    room.click(room.bar.quiz)
    room.press(Key.Key_Space)
    for key in (Key.Key_N, Key.Key_Y, Key.Key_Y):
        room.qtbot.waitUntil(room.bar.cut.isVisible, timeout=PATIENCE)
        assert room.bar.sentence.text().endswith("Is the rest cut?")
        asked_at = room.lab.stepper.index
        room.qtbot.wait(80)
        assert room.lab.stepper.index == asked_at
        room.press(key)
    assert room.bar.feedback.text() == "Right: α ≥ β.\n2 of 3 right"


def test_switches_change_the_work_and_not_the_value(classroom):
    room = classroom("{game: blocks, size: [4, 4, 3]}")
    settings, seen = room.page.settings, []
    for switch in (settings.pruning, settings.table, settings.symmetry, settings.pruning):
        room.click(switch)
        found = room.settled().lab.stepper.trace.analysis
        seen.append((settings.algorithm.value, found.value, found.nodes))
    assert [name for name, *_ in seen] == ["minimax"] * 3 + ["alphabeta"]
    assert {value for _, value, _ in seen} == {-1}
    assert [nodes for *_, nodes in seen][:3] == [3217, 129, 39]


def test_a_click_shows_a_nodes_score_and_play_goes_on_from_it(classroom):
    room = classroom("{game: checkers, seats: {south: {name: '<b>Ann'}}}")
    trace = room.lab.stepper.trace
    assert room.canvas.along_line
    room.qtbot.mouseClick(room.canvas, LEFT, pos=room.spot(1))
    assert room.page.node.title.text() == f"After {trace.move_text(1)}"
    *parts, total = (float(value.text().replace("−", "-")) for _name, value in room.page.node.parts)
    assert len(parts) == 3
    assert sum(parts) == pytest.approx(total)
    room.click(room.page.node.play_on)
    room.qtbot.waitUntil(lambda: room.app.page == "play")
    assert room.app.record.root.state == trace.state_of(1)
    assert room.app.record.seats["south"].name == "<b>Ann"


def test_folding_zooming_and_dragging(classroom):
    room = classroom()
    room.qtbot.mouseDClick(room.canvas, LEFT, pos=room.spot(1))
    assert len(room.canvas.picture().visible) == 10
    room.press(Key.Key_Right, modifier=Qt.KeyboardModifier.ShiftModifier)
    room.press(Key.Key_Return)
    assert room.canvas.outline.folded == {1, 5}
    room.canvas.unfold_all()
    room.press(Key.Key_Plus, 2)
    before = room.spot(5)
    room.qtbot.mousePress(room.canvas, LEFT, pos=QPoint(300, 20))
    room.qtbot.mouseMove(room.canvas, QPoint(260, 20))
    room.qtbot.mouseRelease(room.canvas, LEFT, pos=QPoint(260, 20))
    assert (room.spot(5) - before).x() == -40
    room.press(Key.Key_0)
    assert room.canvas.camera.is_fitted


def test_a_pasted_tree_opens_and_a_malformed_one_leaves_the_last(classroom):
    room = classroom("{game: blocks, size: [2, 2, 1]}")
    room.paste("[[(1,2,3), (7,9,0)], (5,5,5)]")
    room.qtbot.waitUntil(lambda: "3 players" in room.page.reading.sentence.text(), timeout=PATIENCE)
    assert room.settled().lab.stepper.index == 0
    room.press(Key.Key_End)
    assert room.app.record.game.name == "blocks"
    with room.qtbot.waitSignal(room.app.jobs.refused) as refusal:
        room.paste("[[1, 2], [3")
    assert "column 10" in refusal.args[0]
    assert room.page.result.text() == "Move 1, value 7 (proven)"


def test_the_editor_refuses_a_bad_tree_and_reorders_a_good_one(classroom):
    room = classroom()
    room.click(room.page.edit_tree)
    dialog = room.page.findChild(FormDialog)
    room.qtbot.keyClicks(dialog.body.text, "[[1,x],[4,3]]")
    room.click(dialog.confirm)
    assert "column 5" in dialog.problem.text()
    dialog.body.text.setPlainText("[[2,1],[4,3]]")
    room.click(dialog.body.best_first)
    room.click(dialog.confirm)
    assert room.settled().lab.stepper.trace.totals.nodes == 6


def test_each_lesson_opens_from_the_one_before(classroom):
    room = classroom()
    room.page.lessons_menu.actions()[0].trigger()
    for lesson in LESSONS:
        assert room.settled().page.lesson.title.text() == lesson.title
        assert room.app.window.game_tabs[lesson.experiment().game.name].isChecked()
        if lesson.compares:
            assert room.page.comparison.table.model().index(1, 0).data() == "Paranoid"
            room.click(room.page.tabs[Tab.TREE])
        assert room.settled().lab.stepper.trace.experiment == lesson.experiment()
        assert (room.lab.stepper.index == 0) == lesson.stepwise
        room.click(room.page.lesson.onward)


def test_a_long_search_can_be_stopped_and_shows_what_it_had(classroom):
    room = classroom("{game: blocks, size: [12, 12, 12]}")
    room.page.settings.plies.value = None
    room.click(room.page.settings.pruning)
    room.qtbot.waitUntil(lambda: "so far" in room.page.counts.text(), timeout=PATIENCE)
    room.press(Key.Key_Escape)
    assert "stopped" in room.settled().page.caveat.text()
    assert room.lab.stepper.trace.totals.nodes >= 4096
    assert len(room.canvas.picture().visible) < 1000


def test_a_search_that_cannot_run_says_why(classroom):
    room = classroom("{game: blocks, size: [1000000000, 1, 1]}")
    assert "at most 10,000" in room.canvas.accessibleDescription()
    room.click(room.page.tabs[Tab.COMPARE])
    assert "at most 10,000" in room.settled().page.caveat.text()


def test_the_comparison_and_the_three_exports(classroom, tmp_path):
    room = classroom("{game: tree, tree: [[3,12,8],[2,4,6],[14,5,2]], seats: {max: {name: '<i>&'}}}")
    room.export(room.lab.exports.tree, tmp_path / "tree.svg")
    texts = {text.strip() for text in ElementTree.parse(tmp_path / "tree.svg").getroot().itertext()}
    assert {"14", "<i>&"} <= texts
    room.click(room.page.tabs[Tab.COMPARE])
    table = room.settled().page.comparison.table
    assert [table.model().index(index, 4).data() for index in range(3)] == ["13", "11", "9"]
    assert room.page.comparison.chart.series[-1].points == [(1, 4), (2, 9)]
    room.export(room.lab.exports.table, tmp_path / "nodes.csv")
    assert ["Alpha-beta", "2", "1", "3.0", "11"] in [
        line[:5] for line in csv.reader((tmp_path / "nodes.csv").read_text().splitlines())
    ]
    room.export(room.lab.exports.chart, tmp_path / "chart.png")
    assert QImage(str(tmp_path / "chart.png")).width() > 500


def test_no_export_waits_for_the_disk_on_the_windows_thread(classroom, tmp_path, monkeypatch):
    room, writers = classroom(), set()
    room.click(room.page.tabs[Tab.COMPARE])
    exports = room.settled().lab.exports
    monkeypatch.setattr(os, "fsync", lambda _file: writers.add(threading.current_thread()))
    for action, name in ((exports.tree, "a.svg"), (exports.table, "b.csv"), (exports.chart, "c.png")):
        room.export(action, tmp_path / name)
    assert writers
    assert threading.main_thread() not in writers


def test_the_lab_does_not_give_away_the_computers_cards():
    record = record_of(
        "{game: triad, blue: [Ifrit, Shiva, Odin, Eden, Siren], "
        " red: ['1111', '2222', '3333', '4444', '5555'], seats: {red: master}}"
    )
    source = from_record(record, keep_secrets=True)
    assert source.state != record.state
    assert record.game.view(source.state, "blue") == record.game.view(record.state, "blue")
    assert "guess" in source.note


def test_a_finished_game_opens_on_its_last_choice():
    assert from_record(record_of("{game: blocks, size: [2, 2, 1], moves: [x1, y1]}")).state.size == (1, 2, 1)


def test_one_click_reads_a_tree_the_other_way(classroom):
    room = classroom("{game: tree, tree: '((3,12,8),(2,4,6),(14,5,2))'}")
    room.qtbot.waitUntil(room.page.reading.isVisible)
    assert room.page.reading.sentence.text() == "Read as Max and Min, 2 levels, 9 leaves."
    assert room.lab.stepper.trace.value[ROOT] == 3
    click(room.page.reading, "3 players")
    assert room.settled().lab.stepper.trace.scores_of(ROOT) == (14, 5, 2)


def test_a_paste_with_two_meanings_asks_and_the_projector_says_how_it_was_read(classroom):
    room = classroom()
    room.paste("5 11\n7 8")
    room.qtbot.waitUntil(lambda: room.page.findChild(FormDialog) is not None, timeout=PATIENCE)
    dialog = room.page.findChild(FormDialog)
    click(dialog.body.reading, "A line for each child")
    dialog.accept()
    assert room.settled().lab.stepper.trace.value[ROOT] == 7
    room.click(room.page.projector)
    room.qtbot.waitUntil(room.page.reading.sentence.isVisible)
    assert room.page.reading.sentence.text() == "Read as Max and Min, 2 levels, 4 leaves."


def test_a_students_search_opens_on_the_step_where_it_goes_wrong(classroom, tmp_path):
    room, path = classroom(), tmp_path / "search.py"
    path.write_text(
        "def search(node):\n"
        "    best = max if node.is_max else min\n"
        "    return best(map(search, node.children)) if node.children else node.value\n"
    )
    room.page.lessons_menu.actions()[-1].menu().actions()[0].trigger()
    answer_file_dialog(path)
    room.qtbot.waitUntil(lambda: "reads leaf 3" in room.page.caveat.text(), timeout=PATIENCE)
    assert room.bar.sentence.text().endswith("the last move here is cut.")


def test_a_student_fills_in_a_tree_and_is_shown_the_first_slip(classroom):
    room = classroom()
    room.click(room.page.tabs[Tab.FILL_IN])
    room.qtbot.keyClicks(room.canvas, "3\r2\r2\r3")
    room.click(room.page.answers.mark)
    assert room.page.answers.sentence.text().startswith(
        "4 of 6 right. The first slip: this is never searched."
    )
    room.click(room.page.answers.show_slip)
    assert "2 moves here are cut" in room.bar.sentence.text()
    room.click(room.page.tabs[Tab.FILL_IN])
    for leaf in (7, 8):
        room.qtbot.mouseClick(room.canvas, LEFT, pos=room.spot(leaf))
        room.press(Key.Key_X)
    room.click(room.page.answers.mark)
    assert room.page.answers.sentence.text() == "All 6 are right."
    room.click(room.page.answers.another)
    assert room.settled().canvas.sheet.answers == {}


def test_the_score_and_the_width_are_chosen_and_a_node_shows_that_scores_parts(classroom):
    room = classroom("{game: checkers, players: 6}")
    choose(room.page.settings.evaluation, "Shaped score")
    choose(room.page.settings.breadth, "Best 2")
    trace = room.settled().lab.stepper.trace
    assert (trace.experiment.evaluation.name, len(list(trace.children(ROOT)))) == ("shaped", 2)
    room.qtbot.waitUntil(lambda: "Stragglers" in room.page.node.parts[1][0].text())


def test_a_large_tree_is_read_along_one_line_on_a_board_turned_as_the_tables(classroom):
    room = classroom("{game: checkers, players: 2}")
    assert room.page.node.viewer == room.app.viewer
    assert min(shown.room for shown in room.canvas.picture().visible) > 50
    more = next(shown.node for shown in room.canvas.picture().visible if shown.others)
    room.qtbot.mouseClick(room.canvas, LEFT, pos=room.spot(more))
    assert more in {shown.node for shown in room.canvas.picture().visible if not shown.others}
    room.press(Key.Key_L)
    assert not room.page.one_line.isChecked()


def test_every_minimising_seat_wears_the_mark_of_min(classroom, monkeypatch):
    room, marks = classroom("{game: checkers, to_move: south, players: 6}"), set()
    monkeypatch.setattr(painting, "paint_side", lambda *args: marks.add((args[4].title, args[3])))
    room.app.window.resize(1400, 900)
    room.canvas.grab()
    assert {("Blue", True), ("Orange", False)} <= marks


def test_clicks_still_land_on_a_projector(classroom):
    room = classroom()
    room.press(Key.Key_P)
    room.qtbot.mouseClick(room.canvas, LEFT, pos=room.spot(9) * 1.5)
    assert room.canvas.selected == 9


@pytest.mark.parametrize("player", ["alphabeta:depth=2", "greedy"])
def test_a_move_is_explained_until_the_settings_change(qtbot, open_app, player):
    record = record_of("{game: blocks, size: [5, 3, 2]}")
    app, chooser = open_app(record_of(TEXTBOOK)), parse_player(record.game, player)
    found = analyse(record.game, record.state, chooser)
    app.screen_of("lab").explain(record.game, record.state, record.seats, chooser, found)
    room = Classroom(qtbot, app).settled()
    assert f"played {found.move}" in room.page.why.sentence.text()
    assert (room.lab.stepper.trace.totals.nodes == found.nodes) == (
        "run again" in room.page.why.method.text()
    )
    room.click(room.page.settings.table)
    assert not room.page.why.isVisible()


def test_slides_and_a_worksheet_are_written_from_the_window(classroom, tmp_path):
    room = classroom("{game: tree, tree: [[1, 2], [0, 3]]}")
    room.export(room.lab.exports.slides, tmp_path / "steps.pdf")
    assert (tmp_path / "steps.pdf").read_bytes().count(
        b"/Type /Page\n"
    ) == room.lab.stepper.trace.last_step + 1
    room.click(room.page.worksheet)
    dialog = room.page.findChild(FormDialog)
    dialog.body.fields["count"].setText("2")
    dialog.body.fields["pruned"].setText("20")
    room.click(dialog.confirm)
    assert "at most 16" in dialog.problem.text()
    dialog.body.fields["pruned"].setText("5")
    room.click(dialog.confirm)
    answer_file_dialog(tmp_path / "exam.pdf")
    room.qtbot.waitUntil((tmp_path / "exam-key.pdf").exists, timeout=PATIENCE)


def test_the_tables_button_opens_the_tree_that_a_compiled_search_kept(qtbot, open_app):
    app = open_app(
        record_of(
            "{game: checkers, players: 3, to_move: southeast, seats: {southeast: 'brs:depth=2', north: easy}}"
        )
    )
    qtbot.waitUntil(lambda: app.record.current.mover == "southeast", timeout=PATIENCE)
    click(app.window.play, "Why This Move?")
    lab = app.screens["lab"]
    qtbot.waitUntil(lab.page.why.isVisible, timeout=PATIENCE)
    assert lab.page.why.sentence.text().startswith(f"Green played {app.record.current.text}. ")
    assert lab.stepper.trace.is_summary
    click(lab.page.why.leave)
    qtbot.waitUntil(lab.page.steps.isVisible, timeout=PATIENCE)


def test_the_ladder_that_a_reason_names_is_marked_on_the_board(qtbot, open_app):
    record = record_of("{game: checkers, players: 2}")
    app, chooser = open_app(record_of(TEXTBOOK)), parse_player(record.game, "alphabeta:depth=3")
    found = analyse(record.game, record.state, chooser)
    while not (merit := coach_of(record.game).merit(record.state, found, found.move, TITLES)).marks:
        record.play_text(found.move)
        found = analyse(record.game, record.state, chooser)
    app.screen_of("lab").explain(record.game, record.state, record.seats, chooser, found)
    room = Classroom(qtbot, app).settled()
    marked = room.page.node.picture.marked
    assert room.page.why.sentence.text().endswith(merit.text)
    assert (marked.annotations.marks, marked.isVisible()) == (merit.marks, True)
    room.press(Key.Key_Down)
    assert not room.page.node.picture.marked
    click(room.page.why.leave)
    assert not room.settled().page.node.picture.marked
