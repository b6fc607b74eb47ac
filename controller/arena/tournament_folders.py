"""Where the window keeps its tournaments."""

import uuid
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from ai.runtime.folders import data_folder
from model.arena.folder import TERMS, load_tournament
from model.errors import InputError
from model.game import AnyGame
from model.games import Games
from model.wording import player_title

_MOST_LISTED = 15
_LONGEST_TITLE = 90


def new_folder(game: AnyGame) -> Path:
    return _tournaments_folder() / f"{datetime.now():%Y-%m-%d-%H%M%S}-{game.name}-{uuid.uuid4().hex[:4]}"


def earlier_tournaments(games: Games = ()) -> list[tuple[str, Path]]:
    """The title and folder of each, the latest first."""
    found = []
    for terms in sorted(_tournaments_folder().glob(f"*/{TERMS}"), reverse=True)[:_MOST_LISTED]:
        with suppress(InputError, OSError):
            tournament, begun = (
                load_tournament(terms.parent, games),
                datetime.fromtimestamp(terms.stat().st_mtime),
            )
            players = " · ".join(map(player_title, tournament.entrants))
            title = f"{begun:%Y-%m-%d %H:%M}  {tournament.game.title}: {players}"
            found.append(
                (title if len(title) <= _LONGEST_TITLE else title[:_LONGEST_TITLE] + "…", terms.parent)
            )
    return found


def _tournaments_folder() -> Path:
    return data_folder() / "tournaments"
