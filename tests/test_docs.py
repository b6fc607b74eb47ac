"""The manual's examples run, and its links lead somewhere."""

import doctest
import re
from pathlib import Path

import pytest

from model.files.document import parse_document
from model.files.saved_game import read_record

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(language, pattern=""):
    return [
        pytest.param(text, id=f"{page.name}-{number}")
        for page in PAGES
        for number, text in enumerate(re.findall(rf"```{language}\n(.*?)```", page.read_text("utf-8"), re.S))
        if re.match(pattern, text)
    ]


@pytest.mark.parametrize("text", blocks("pycon"))
def test_python_examples(text, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    example = doctest.DocTestParser().get_doctest(text, {}, "example", None, 0)
    result = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(example)
    assert result.attempted
    assert not result.failed


@pytest.mark.parametrize("text", blocks("yaml", r"(version: \d+\n)?game:"))
def test_positions_open(text):
    assert f"game: {read_record(parse_document(text)).game.name}" in text


def test_links_lead_somewhere_and_the_readme_lists_every_page():
    links = {page: re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text("utf-8")) for page in PAGES}
    assert not [link for page in PAGES for link in links[page] if not (page.parent / link).exists()]
    assert {f"docs/{page.name}" for page in PAGES[1:]} <= set(links[PAGES[0]])
