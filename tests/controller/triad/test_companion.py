import re
from random import Random

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QFileDialog, QLineEdit

from model.record import Record
from model.triad import GAME
from model.triad.cards import CELL_TITLES
from model.triad.profile import recall_profile
from model.triad.state import RED
from view.controls.dialogs import FormDialog
from view.triad.collection import CardPreview

MINE, THEIRS = "ifr\rshi\rsiren\rking\r6316\r", "malb\r5199\ralex\rwedg\rpande\r"
SPECIAL = {"↓": Qt.Key.Key_Down, "⇥": Qt.Key.Key_Tab, "⌫": Qt.Key.Key_Backspace, "⎋": Qt.Key.Key_Escape}


class User:
    """Types into whichever widget has the keyboard."""

    def __init__(self, qtbot, app, skips_opponent=True):
        self.qtbot, self.app = qtbot, app
        qtbot.keyClick(app.window, Qt.Key.Key_K, Qt.KeyboardModifier.ControlModifier)
        self.companion = app.screens["triad-companion"]
        self.window, self.match_input = self.companion.widget, self.companion.match_input
        if skips_opponent and self.match_input.asks:
            self.type("\r")

    def type(self, keys):
        for key in keys:
            dialogs = [dialog for dialog in self.window.findChildren(FormDialog) if dialog.isVisible()]
            self.qtbot.keyClick((dialogs or [self.window])[0].focusWidget(), SPECIAL.get(key, key))
        self.window.repaint()

    def advice(self):
        self.qtbot.waitUntil(lambda: self.companion.adviser.analysis is not None, timeout=60_000)
        self.window.repaint()
        return self.window.headline.text()

    @property
    def state(self):
        return self.match_input.match.state


@pytest.fixture
def begin(qtbot, open_app):
    return lambda **options: User(qtbot, open_app(Record(GAME, GAME.opening(Random(1)))), **options)


def titles(cards):
    return [card.title for card in cards]


def test_beside_final_fantasy_by_keys_alone(begin):
    user = begin()
    user.type(MINE + "⎋" + "r⇥↓⇥ \r" + "k")  # Galbadia plays Same; tick Open as well
    assert user.state.table.rules == {"open", "same"}
    assert user.window.windowHandle().flags() & Qt.WindowType.WindowStaysOnTopHint

    user.type("h" + THEIRS.replace("5199", "5119"))
    assert user.advice().endswith(": at least a draw")
    assert "has the ranks 5119" in user.window.grounds.text()
    assert len(user.companion.adviser.analysis.values) == 45

    user.type("d5" + "w8" + "b1" + "53")  # the fifth card of theirs, by number
    assert user.state.count(RED) == 5
    user.type("t8" + "5199\r")  # the mistyped card on cell 8 does take the one below it
    assert (user.state.count(RED), len(user.match_input.match.moves)) == (6, 4)

    user.advice()
    promised = user.companion.adviser.analysis.value
    while not all(user.state.board):
        user.advice()
        user.type("\r" if user.state.turn != RED else user.companion.adviser.analysis.move.lower())
    assert user.state.margin(0) == promised

    user.type("n")
    assert not any(user.state.board)
    assert user.window.headline.text() == "What is their card V?"
    user.type("↓\r")  # the last opponent's hand is offered whole
    assert titles(user.match_input.match.hand(RED))[1] == "Sacred"
    user.type("v7")
    match = user.match_input.match

    user.app.shut_down()
    again = begin()
    assert again.match_input.match == match
    assert titles(again.match_input.own_hand) == ["Ifrit", "Shiva", "Siren", "Tonberry King", "Armadodo"]
    assert again.window.commands["on_top"].isChecked()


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
    user.type("b2" + "x3imp\r")
    assert "win" in user.advice()
    assert re.fullmatch(
        r"Against a typical opponent: win .*\. Their cards: levels 1-\d\.", user.window.grounds.text()
    )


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
    user.type("⎋r↓" + "⇥" * 11 + " \r" + "⎋i")
    assert (user.state.table.edition, user.state.table.rules) == ("ffxiv", {"all-open", "chaos"})
    (tmp_path / "cards.csv").write_text("Name;Top;Right;Bottom;Left\nDodö Jr;4;2;3;4\n", "utf-16")
    dialog = user.window.findChild(QFileDialog)
    dialog.findChild(QLineEdit).setText(str(tmp_path / "cards.csv"))
    dialog.accept()
    qtbot.waitUntil(lambda: user.window.findChild(CardPreview) is not None)
    assert user.window.findChild(CardPreview).list.item(0).text().startswith("Dodö Jr")
    assert not recall_profile(user.app.settings).editions["ffxiv"].loaded
    user.type("\r")
    assert "Loaded 1 card" in user.window.prompt.text()
    user.type(
        "m" + "dodo j\r7253\r3635\r8118\r2772\r" + "h" + "6316\r7513\r3644\r1883\r4452\r" + "e1v2d3w4" + "\r"
    )
    assert "Chaos picked" in user.window.prompt.text()
    user.type("a")
    assert user.advice().startswith("Dodö Jr, ")
    assert user.companion.adviser.analysis.note.startswith("Against a typical")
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
    assert user.app.screens["triad-picker"].choice.best.odds.win > 0.95
    qtbot.mouseClick(picker.take, Qt.MouseButton.LeftButton)
    user.app.show_tool("triad-companion")
    assert user.match_input.match.hand(0) == user.match_input.own_hand == picker.found.cards


def test_kept_on_top_it_outlives_the_main_window(qtbot, open_app):
    app = open_app()
    user = User(qtbot, app)
    user.type("⎋k")
    app.window.close()
    user.type("m" + MINE + "h" + THEIRS)
    assert user.window.isVisible()
    assert ":" in user.advice()
    app.quit()
    assert not user.window.isVisible()


def test_a_named_opponent_within_ten_keys_and_a_tally(begin):
    user = begin(skips_opponent=False)
    user.type("mem\r" + "↓\r" + "s\rg\r")
    assert user.advice().count(",") >= 1
    assert user.window.grounds.text().startswith("Proven")
    assert user.window.mat.marks.values is None
    user.type("s")
    assert len(user.window.mat.marks.values.values) == 45
    user.type("a1v2b3w4c5x6d7y8e9")
    assert user.window.grounds.text().startswith("Against Memeroon: won ")
    user.qtbot.waitUntil(
        lambda: bool(user.match_input.farming.tally("ffxiv", "Memeroon").evidence), timeout=60_000
    )
    assert "this opponent" not in user.match_input.expectation.title  # the match may yet be mended
    user.qtbot.mouseClick(user.window.moves.buttons[0], Qt.MouseButton.LeftButton)
    user.type("9")
    assert [button.text() for button in user.window.moves.buttons[::8]] == ["A9", "E1"]


def test_closed_hand_advice_comes_once_and_enter_records_only_what_was_shown(begin):
    user, shown = begin(), []
    user.companion.adviser.advised.connect(lambda: shown.append(user.window.headline.text()))
    user.type(MINE + "⎋" + "v7geez\r" + "\r")
    assert "no advice yet" in user.window.prompt.text()
    assert len(user.match_input.match.moves) == 1
    advice = user.advice()
    user.qtbot.waitUntil(lambda: not user.app.jobs.busy)
    assert set(shown) == {advice}
    assert user.window.prompt.text().startswith("Enter plays")
    user.type("\r")
    play = user.match_input.match.plays[-1]
    assert advice.startswith(f"{play.card.title}, {CELL_TITLES[play.cell]}: ")


def test_a_doubtful_card_is_named_in_place_of_the_proof(begin):
    user = begin()
    user.type(MINE + "zell zell imp bomb ochu\r" + "a1v2b3w4")
    user.advice()
    assert user.window.grounds.text().startswith("Zell is here twice")


def test_each_edition_keeps_its_pool_and_accepts_its_example(begin):
    user = begin()

    def use_rules(change):
        user.type("⎋r")
        (dialog,) = [dialog for dialog in user.window.findChildren(FormDialog) if dialog.isVisible()]
        change(dialog.body)
        dialog.accept()
        return titles(user.state.table.pool)

    def take_example(editor):
        editor.listed.setText(editor.listed.placeholderText().partition(": ")[2])

    def switch(editor):
        editor.edition.setCurrentIndex(1 - editor.edition.currentIndex())

    first = use_rules(take_example)
    assert use_rules(lambda editor: (switch(editor), switch(editor))) == first
    assert use_rules(lambda editor: (switch(editor), take_example(editor)))[-1] == "Ifrit"
    assert use_rules(switch) == first


def test_it_reopens_on_screen_and_nothing_overlaps_at_the_smallest_size(begin):
    user = begin(skips_opponent=False)
    user.window.move(5000, -3000)
    user.window.close()
    user.app.show_tool("triad-companion")
    assert user.window.screen().availableGeometry().contains(user.window.frameGeometry())
    user.window.resize(1, 1)
    user.window.show_advice("A long sentence of advice, " * 3, "Its grounds. " * 7, "muted")
    user.type("r")
    window = user.window
    parts = window.headline, window.grounds, window.mat, window.prompt, window.entry, window.entry.choices
    edges = [part.mapTo(window, QPoint(0, y)).y() for part in parts for y in (0, part.height())]
    assert [*edges, window.height()] == sorted([*edges, window.height()])


def test_under_wayland_keep_on_top_says_what_to_do(begin, monkeypatch):
    monkeypatch.setattr(QGuiApplication, "platformName", lambda: "wayland")
    user = begin()
    user.type("⎋k")
    assert "title bar" in user.window.prompt.text()
    assert not user.window.commands["on_top"].isChecked()


def test_a_pasted_collection_is_counted_and_shows_who_gives_the_rest(begin, qtbot):
    user = begin(skips_opponent=False)
    user.type("memer\r⎋p")
    picker = user.app.screens["triad-picker"].widget
    assert titles(picker.opponent.hand[:1]) == ["Memeroon"]
    qtbot.mouseClick(picker.collection.paste, Qt.MouseButton.LeftButton)
    dialog = picker.findChild(FormDialog)
    qtbot.keyClicks(dialog.body.text, "1-36, 38-460, Ex. 1-15, dodo")
    dialog.accept()
    assert picker.collection.count.text() == "474 of 475 ticked"
    picker.tabs.setCurrentWidget(picker.missing)
    qtbot.waitUntil(lambda: "likeliest" in picker.missing.note.text(), timeout=60_000)
    assert picker.missing.list.item(0).text() == "Memeroon  ·  Upper La Noscea"
    assert picker.missing.list.item(1).text() == "Memeroon\nIn a quick trial: nearly always wins"
    assert not picker.rules.listed.isVisible()

    picker.close()
    user.type("⎋+")
    assert user.window.prompt.text().startswith("Added to your collection: Memeroon")
    assert len(recall_profile(user.app.settings).editions["ffxiv"].collection) == 475


def test_on_a_first_run_the_picked_hand_brings_its_game_and_opponent(begin, qtbot):
    user = begin(skips_opponent=False)
    user.type("⎋p")
    picker = user.app.screens["triad-picker"].widget
    picker.rules.edition.value = "ffxiv"
    picker.rules.show_opponent("Memeroon")
    qtbot.keyClicks(picker.collection.search, "stars 3")
    qtbot.mouseClick(picker.collection.all, Qt.MouseButton.LeftButton)
    qtbot.mouseClick(picker.start, Qt.MouseButton.LeftButton)
    qtbot.waitUntil(picker.take.isEnabled, timeout=60_000)
    qtbot.mouseClick(picker.take, Qt.MouseButton.LeftButton)
    hand = picker.current.hand
    picker.close()
    user.app.show_tool("triad-companion")
    assert (user.state.table.edition, user.state.table.opponent.name) == ("ffxiv", "Memeroon")
    assert user.match_input.match.hand(0) == user.match_input.farming.tally("ffxiv", "Memeroon").deck == hand
    assert user.window.headline.text() == "What is their card Y?"


def test_nothing_is_cut_short_in_the_smallest_picker(begin, qtbot):
    user = begin(skips_opponent=False)
    user.type("memer\r⎋p")
    picker = user.app.screens["triad-picker"].widget
    rules = picker.rules
    picker.show_detail("A long verdict on the hand. " * 4)
    for edition in ("ff8", "ffxiv"):
        rules.edition.value = edition
        qtbot.mouseClick(picker.collection.all, Qt.MouseButton.LeftButton)
        picker.resize(1, 1)
        qtbot.wait(20)
        assert rules.boxes["plus"].height() >= rules.boxes["plus"].sizeHint().height()
        count = picker.collection.count
        assert count.width() > count.fontMetrics().horizontalAdvance(count.text())


def test_a_new_opponent_may_be_of_the_other_game(begin):
    user = begin(skips_opponent=False)
    user.type("Somebody↓\r")
    assert (user.state.table.edition, user.state.table.opponent.name) == ("ffxiv", "Somebody")
