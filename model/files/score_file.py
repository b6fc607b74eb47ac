"""A score as a file. docs/workshop.md describes the format, and each game reads its own terms."""

from pathlib import Path
from typing import Any

from model.evaluation import AnyEvaluation
from model.files.document import load_document
from model.files.field import Field, fold
from model.files.writing import write_document
from model.game import AnyGame
from model.language import _

VERSION = 1


def is_score_file(path: Path) -> bool:
    return path.suffix.lower() in (".yaml", ".yml", ".json")


def load_score(game: AnyGame, name: str, path: Path) -> AnyEvaluation:
    return load_document(path, lambda document: read_document(game, name, document))


def save_score(game: AnyGame, score: AnyEvaluation, path: Path) -> None:
    write_document(path, score_document(game, score))


def read_document(game: AnyGame, name: str, document: Field) -> AnyEvaluation:
    document.check_version(VERSION)
    meant = document.peek("score")
    if game.score_keys and not (meant and fold(meant.text()) == game.name):
        raise meant.error(_("A score for this game has the line 'score: {name}'.").format(name=game.name))
    return game.read_score(name, document, also=("version", "score"))


def score_document(game: AnyGame, score: AnyEvaluation) -> dict[str, Any]:
    return {"version": VERSION, "score": game.name, **score.weights()}
