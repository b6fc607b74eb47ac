"""The manual's examples run, and its links lead somewhere."""

import doctest
import re
from pathlib import Path

import pytest

from model.files.document import parse_document
from model.files.saved_game import read_record

ROOT = Path(__file__).parent.parent
README = ROOT / "README.md"
PAGES = [*sorted(ROOT.glob("*.md")), *sorted((ROOT / "docs").glob("*.md"))]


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


def links(page):
    """Each link within the project, as its file and its heading."""
    found = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8"))
    return [((page.parent / (file or page.name)).resolve(), heading) for file, heading in found]


def headings(page):
    """As GitHub spells them in links."""
    titles = re.findall(r"(?m)^#+ (.*)", page.read_text("utf-8"))
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    assert [file.name for file, _ in links(page) if not file.exists()] == []
    assert [heading for file, heading in links(page) if heading and heading not in headings(file)] == []


def test_the_readme_lists_every_page():
    assert {page.resolve() for page in PAGES if page != README} <= {file for file, _ in links(README)}
