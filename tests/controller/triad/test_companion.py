from pathlib import Path
from random import Random

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QLineEdit

from controller.settings import Settings
from controller.triad import prompts
from controller.triad.match_input import MatchInput
from controller.triad.remembered import recall_match
from model.analysis import Analysis
from model.errors import InputError
from model.files.field import Field
from model.record import Record
from model.triad import GAME
from model.triad.library import built_in
from model.triad.match import Match, read_match, write_match
from model.triad.profile import recall_profile
from model.triad.state import NO_HAND, RED, Table
from view.controls.dialogs import FormDialog

MINE, THEIRS = "ifr\rshi\rsiren\rking\r6316\r", "malb\r5199\ralex\rwedg\rpande\r"
SPECIAL = {"↓": Qt.Key.Key_Down, "⇥": Qt.Key.Key_Tab, "⌫": Qt.Key.Key_Backspace, "⎋": Qt.Key.Key_Escape}


class User:
    """Types into whichever widget has the keyboard."""

    def __init__(self, qtbot, app):
        self.qtbot, self.app = qtbot, app
        qtbot.keyClick(app.window, Qt.Key.Key_K, Qt.KeyboardModifier.ControlModifier)
        self.companion = app.screens["triad-companion"]
        self.window, self.match_input = self.companion.widget, self.companion.match_input

    def type(self, keys):
        for key in keys:
            dialogs = [dialog for dialog in self.window.findChildren(FormDialog) if dialog.isVisible()]
            self.qtbot.keyClick((dialogs or [self.window])[0].focusWidget(), SPECIAL.get(key, key))
        self.window.repaint()

    def advice(self):
        self.qtbot.waitUntil(lambda: self.companion.analysis is not None, timeout=60_000)
        self.window.repaint()
        return self.window.headline.text()

    def settled_advice(self):
        """The whole line is the last thing that the solver works out."""
        self.advice()
        self.qtbot.waitUntil(
            lambda: len(self.companion.analysis.line) == len(self.state.empty_cells), timeout=60_000
        )
        return self.advice()

    @property
    def state(self):
        return self.match_input.match.state


@pytest.fixture
def begin(qtbot, open_app):
    return lambda: User(qtbot, open_app(Record(GAME, GAME.opening(Random(1)))))


def titles(cards):
    return [card.title for card in cards]


def test_beside_final_fantasy_by_keys_alone(begin):
    user = begin()
    user.type(MINE + "⎋" + "r⇥↓⇥ \r" + "k")  # Galbadia plays Same; tick Open as well
    assert user.state.table.rules == {"open", "same"}
    assert user.window.windowHandle().flags() & Qt.WindowType.WindowStaysOnTopHint

    user.type("o" + THEIRS.replace("5199", "5119"))
    assert user.settled_advice().endswith(": at least a draw")
    assert user.window.grounds.text().startswith("Proven")
    assert len(user.companion.analysis.values) == 45

    user.type("d5" + "w8" + "b1" + "53")  # the fifth card of theirs, by number
    assert user.state.count(RED) == 5
    user.type("t8" + "5199\r")  # the mistyped card on cell 8 does take the one below it
    assert (user.state.count(RED), len(user.match_input.match.moves)) == (6, 4)

    user.settled_advice()
    promised = user.companion.analysis.value
    while not all(user.state.board):
        user.settled_advice()
        user.type("\r" if user.state.turn != RED else user.companion.analysis.move.lower())
    assert user.state.margin(0) == promised

    user.type("n")
    assert not any(user.state.board)
    assert user.window.prompt.text().startswith("Their card V")
    user.type("↓\r")  # the last opponent's hand is offered whole
    assert titles(user.match_input.match.hand(RED))[1] == "Sacred"
    user.type("v7")
    match = user.match_input.match

    user.app.shut_down()
    again = begin()
    assert again.match_input.match == match
    assert titles(again.match_input.own_hand) == ["Ifrit", "Shiva", "Siren", "Tonberry King", "Armadodo"]
    assert again.window.buttons["on_top"].isChecked()


def test_an_unknown_name_is_refused_with_the_nearest_and_stays_to_be_mended(begin):
    user = begin()
    user.type("ifirt\r")
    assert "Did you mean 'Ifrit'" in user.window.prompt.text()
    user.type("⌫⌫⌫\r" + "⌫" + "odin\r")  # mend it, go back a card, and replace it
    assert titles(user.match_input.match.cards[:2]) == ["Odin", "an unknown card"]


def test_unknown_cards_give_an_estimate_and_are_named_when_played(begin):
    user = begin()
    user.type(MINE + "⎋" + "v7geez\r" + "a1" + "w9buel\r")
    assert titles(placed.card for placed in user.state.board if placed) == ["Geezard", "Buel", "Ifrit"]
    assert all(word in user.advice() for word in ("win", "draw", "loss", "%"))
    assert user.window.grounds.text().startswith("An estimate")


def test_a_match_under_way_with_elements(begin):
    user = begin()
    user.type(MINE + THEIRS + "r" + "⇥" * 6 + " \r" + "7f 3w\r")
    assert "not one element" in user.window.prompt.text()
    user.type("a\r" + "u" + "a7b8" + "\r")
    assert "differ by one" in user.window.prompt.text()
    user.type("v5" + "8" + "\r")
    assert (user.state.turn, user.state.count(RED), user.state.elements[0], user.state.elements[8]) == (
        RED,
        6,
        "fire",
        "water",
    )
    assert user.advice().startswith("Their move. For you:")


def test_sudden_death_is_carried_over_and_undone(begin):
    user = begin()
    user.type("5555\r" * 10 + "r" + "⇥" * 8 + " \r" + "a1v2b3w4c5x6d7y8e9")
    assert user.window.headline.text() == "A draw. Sudden Death!"
    user.type("\r")
    assert (user.state.round, user.state.turn, any(user.state.board)) == (2, RED, False)
    user.type("⌫⌫")
    assert (user.state.round, len(user.state.empty_cells)) == (1, 1)


def test_chaos_with_loaded_cards(begin, qtbot, tmp_path):
    user = begin()
    user.type("⎋r↓" + "⇥" * 10 + " \r" + "⎋i")
    assert (user.state.table.edition, user.state.table.rules) == ("ffxiv", {"all-open", "chaos"})
    (tmp_path / "cards.csv").write_text("Name;Top;Right;Bottom;Left\nDodo;4;2;3;4\n")
    dialog = user.window.findChild(QFileDialog)
    dialog.findChild(QLineEdit).setText(str(tmp_path / "cards.csv"))
    dialog.accept()
    qtbot.waitUntil(lambda: "Loaded 1 card" in user.window.prompt.text())
    user.type(
        "m" + "dod\r7253\r3635\r8118\r2772\r" + "o" + "6316\r7513\r3644\r1883\r4452\r" + "e1v2d3w4" + "\r"
    )
    assert "Chaos picked" in user.window.prompt.text()
    user.type("a")
    assert user.advice().startswith("Dodo, ")
    assert user.window.grounds.text().startswith("Exact chances")
    user.type("\r")
    assert user.match_input.match.moves[-1][0] == 0


def test_the_picker_finds_a_hand_for_the_companion(begin, qtbot):
    user = begin()
    user.type("geez\rfung\rbite\rred b\rblob\r" + "bomb\rimp\rblitz\rtorama\rochu\r" + "p")
    picker = user.app.screens["triad-picker"].widget
    qtbot.keyClicks(picker.collection.search, "level 10")
    qtbot.mouseClick(picker.collection.all, Qt.MouseButton.LeftButton)
    qtbot.mouseClick(picker.start, Qt.MouseButton.LeftButton)
    qtbot.waitUntil(lambda: picker.progress.value() == picker.progress.maximum(), timeout=60_000)
    assert picker.rating.text().startswith("Win 100%")
    qtbot.mouseClick(picker.take, Qt.MouseButton.LeftButton)
    user.app.show_tool("triad-companion")
    assert user.match_input.match.hand(0) == user.match_input.own_hand == picker.found.cards


@pytest.mark.parametrize("rules", [{"open", "elemental", "sudden-death"}, {"plus", "random"}])
def test_no_keys_bring_the_desk_to_a_match_that_cannot_be_kept(rules):
    rng, cards = Random(1), built_in("ff8").cards
    match_input = MatchInput(Match(Table(rules=frozenset(rules))), NO_HAND)
    commands = [
        match_input.switch_first,
        match_input.retype,
        match_input.arrange,
        match_input.undo,
        match_input.cancel,
        match_input.carry_over,
        match_input.finish_arranging,
    ]
    longest = 0
    for step in range(3000):
        try:
            if step % 300 == 0:
                match_input.next_match()
            elif match_input.asks:
                match_input.answer_elements("5 ice") if match_input.asks[0] < 0 else match_input.answer_card(
                    rng.choice([*cards[:5], NO_HAND[0], None])
                )
            elif rng.random() < 0.08:
                rng.choice(commands)()
            else:
                match_input.press_key(rng.choice("123456789abcdevwxyz"))
        except InputError:
            continue
        assert prompts.prompt(match_input)
        assert prompts.headline(match_input, None)
        assert read_match(Field.of(write_match(match_input.match))) == match_input.match
        longest = max(longest, len(match_input.match.moves))
    assert longest >= 6


def test_settings_in_format_1_are_still_read():
    settings = Settings(Path(__file__).parents[2] / "samples" / "triad-settings-1.yaml")
    (match, hand), profile = recall_match(settings), recall_profile(settings)
    assert (match.state.empty_cells[0], match.elements[0], hand[0].name) == (2, "fire", "Geezard")
    assert (profile.regions["Balamb"], len(profile.editions["ff8"].collection)) == ({"open", "plus"}, 22)
    assert profile.library("ffxiv").parse("dodo").ranks == (4, 2, 3, 4)


def test_kept_on_top_it_outlives_the_main_window(qtbot, open_app):
    app = open_app()
    user = User(qtbot, app)
    user.type("⎋k")
    app.window.close()
    user.type("m" + MINE + "o" + THEIRS)
    assert user.window.isVisible()
    assert ":" in user.advice()
    app.quit()
    assert not user.window.isVisible()


def test_a_proof_under_elemental_says_when_no_element_was_entered():
    match_input = MatchInput(Match(Table(rules=frozenset({"open", "elemental"}))), NO_HAND)
    grounds = prompts.grounds(match_input, Analysis("A1", 0, proven=True), solver_is_ready=True)
    assert grounds.startswith("If no cell has an element")
    assert prompts.grounds(match_input, None, solver_is_ready=False) == "Getting the solver ready…"
