"""The catalogues, and what must not change with the language. A sentence may lack a translation."""

import io
import json
import re
import subprocess
import sys
from gettext import GNUTranslations
from pathlib import Path
from string import Formatter

import pytest
from PySide6.QtGui import QFontDatabase

from ai.runtime.child import Child
from ai.runtime.control import Control
from controller.settings import Settings
from controller.window.shell.language import window_language
from model.blocks.state import size_text
from model.language import _, best_language, capitalised, ngettext, speaking
from tests.catalogues import OTHERS, catalogue_of, compiled, sentences, source_of
from tests.driving import notice
from tests.touring import game_title, in_english


def forms(text):
    return (text,) if isinstance(text, str) else text


def placeholders(*texts):
    """A translation may leave out the commas between thousands, which German would read as decimals."""
    parts = (part for text in texts for part in Formatter().parse(text))
    return {(name, form.replace(",", "")) for _text, name, form, _conversion in parts if name is not None}


def translations():
    """Each sentence of today's source, in each catalogue that has it."""
    catalogues = [catalogue_of(language) for language in OTHERS]
    for context, text in sentences():
        for catalogue in catalogues:
            if (message := catalogue.get(text, context)) and any(forms(message.string)):
                yield catalogue, message, forms(text), forms(message.string)


def test_translations_keep_their_placeholders_plurals_and_file_patterns():
    for catalogue, message, english, translated in translations():
        assert len(translated) == (catalogue.num_plurals if message.pluralizable else 1), english
        assert all(translated), english
        assert placeholders(*translated[: len(english)]) <= placeholders(*english), english
        assert ":," in english[-1] or ":," not in translated[-1], english  # it may be given a word
        needed = placeholders(english[0]) & placeholders(english[-1])
        assert needed <= placeholders(translated[-1]), english
        assert re.findall(r"\*\.\w+", translated[0]) == re.findall(r"\*\.\w+", english[0]), english


@pytest.mark.parametrize("language", OTHERS)
def test_the_compiled_catalogue_is_that_of_its_source(language):
    def entries(data):
        return {key: text for key, text in GNUTranslations(io.BytesIO(data))._catalog.items() if key}

    assert entries(source_of(language).with_suffix(".mo").read_bytes()) == entries(compiled(language))


def test_german_never_has_a_comma_between_thousands():
    assert not [
        words
        for one, _message, _english, words in translations()
        if one.locale.language == "de" and ":," in "".join(words)
    ]
    with speaking("de"):
        assert size_text((1728, 2, 1)) == "1\u202f728 × 2 × 1"


def test_plurals_follow_the_language_and_a_new_sentence_stays_english():
    def moves(count):
        return ngettext("{count} move", "{count} moves", count).format(count=count)

    with speaking("de"):
        assert [moves(0), moves(1), moves(2)] == ["0 Züge", "1 Zug", "2 Züge"]
        assert _("A sentence of tomorrow.") == "A sentence of tomorrow."
    with speaking("zh-Hans"):
        assert [moves(1), moves(2)] == ["1步", "2步"]
    assert moves(2) == "2 moves"


@pytest.mark.parametrize(
    ("wanted", "best"),
    [("de-AT en", "de"), ("en-GB de", "en"), ("fr zh_CN de", "zh-Hans"), ("fr C ../de", "en"), ("", "en")],
)
def test_the_first_language_that_we_have_is_taken(wanted, best):
    assert best_language(wanted.split()) == best


def test_the_menus_choice_outranks_the_system_until_it_is_taken_back(open_app, monkeypatch):
    monkeypatch.setenv("PLYGROUND_LANGUAGE", "zh_CN")
    app = open_app()
    system, _english, german, _chinese = app.preferences.languages.actions()
    assert (system.isChecked(), window_language(app.settings)) == (True, "zh-Hans")
    system.trigger()
    german.trigger()
    assert notice(app).startswith("Die Sprache wechselt")
    app.shut_down()
    assert window_language(Settings()) == "de"
    system.trigger()
    assert window_language(app.settings) == "zh-Hans"


def test_a_child_process_speaks_its_parents_language():
    with speaking("de"):
        child = Child()
    try:
        assert child.call(game_title, control=Control()) == "Sternhalma"
    finally:
        child.close()


@pytest.mark.parametrize("language", OTHERS)
def test_every_screen_fits_while_files_and_english_phones_are_as_ever(lacking, language):
    command = [sys.executable, "-m", "tests.touring", language]
    tour = subprocess.run(command, cwd=Path(__file__).parents[1], capture_output=True, timeout=200)
    assert tour.returncode == 0, tour.stderr
    report = json.loads(tour.stdout)
    assert report["in_english"] == json.loads(json.dumps(list(in_english())))
    if language == "zh-Hans" and not QFontDatabase.families(QFontDatabase.WritingSystem.SimplifiedChinese):
        lacking("no font has Chinese to measure")
    assert report["misfits"] == []


def test_none_of_the_windows_sentences_is_made_before_the_language_is_known():
    script = """
import sys, model.language
model.language._ = lambda sentence: print(sys._getframe(1).f_globals["__name__"])
import controller.main, controller.commands.companion, controller.window.shell.language
"""
    makers = subprocess.check_output([sys.executable, "-c", script], cwd=Path(__file__).parents[1], text=True)
    assert set(makers.split()) == {"controller.commands"}  # which only the terminal shows


def test_a_sentences_capital_leaves_german_nouns_theirs():
    assert capitalised("in 3 von 4 Partien") == "In 3 von 4 Partien"
