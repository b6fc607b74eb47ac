"""`python -m tests.catalogues` brings each .po file up to date with the source, and compiles it.

Babel's own commands miss a sentence inside an f-string, and take "5% slips" for a format.
"""

import ast
import io
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from model.language import CATALOGUES, DOMAIN, ENGLISH, LANGUAGES

OTHERS = [tag for tag in LANGUAGES if tag != ENGLISH]
_LAYERS = ("ai", "controller", "model", "view")
_TEXTS = {"_": 1, "ngettext": 2, "pgettext": 2}  # how many of each function's arguments are text


def source_of(language):
    return CATALOGUES / language.replace("-", "_") / "LC_MESSAGES" / f"{DOMAIN}.po"


def catalogue_of(language):
    return read_po(io.BytesIO(source_of(language).read_bytes()), abort_invalid=True)


def sentences():
    """Yields each one's context, if it has one, and its text or its two forms."""
    for path in (path for layer in _LAYERS for path in (Path(__file__).parents[1] / layer).rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Call) and (name := getattr(node.func, "id", "")) in _TEXTS:
                texts = tuple(
                    each.value for each in node.args[: _TEXTS[name]] if isinstance(each, ast.Constant)
                )
                if texts:
                    yield texts if name == "pgettext" else (None, texts if name == "ngettext" else texts[0])


def compiled(language):
    """Without the untranslated, for which Babel would give Chinese the English singular at any count."""
    catalogue, data = catalogue_of(language), io.BytesIO()
    for message in [each for each in catalogue if not any(each.string)]:
        catalogue.delete(message.id, message.context)
    write_mo(data, catalogue)
    return data.getvalue()


def main():
    found = sorted(set(sentences()), key=repr)
    for language in OTHERS:
        path = source_of(language)
        catalogue = catalogue_of(language) if path.exists() else Catalog(path.parents[1].name, fuzzy=False)
        template = Catalog(creation_date=catalogue.creation_date)
        for context, text in found:
            template.add(text, context=context)
        catalogue.update(template, no_fuzzy_matching=True)
        for message in catalogue:
            message.flags &= {"fuzzy"}
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("wb") as source:
            write_po(source, catalogue, width=0, sort_output=True, ignore_obsolete=True)
        path.with_suffix(".mo").write_bytes(compiled(language))


if __name__ == "__main__":
    main()
