"""The page's files as they are served, with the window's colours and our translated words filled in."""

import html
import json
from dataclasses import asdict
from pathlib import Path
from string import Template

from model.language import _, retold, spoken
from model.limits import NAME_LENGTH
from model.record import AnyRecord
from view.game_view import styles_of
from view.paint.marbles import PALETTE
from view.paint.theme import DARK, LIGHT, Theme
from view.text.briefing import SeatLook

INDEX = "index.html"
_FOLDER = Path(__file__).parent / "page"
_ICON = Path(__file__).parents[1] / "assets" / "plyground.svg"
# Not left to `mimetypes`, which on Windows believes a registry that may call scripts plain text.
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}

WORDS = {
    "connecting": _("Finding the table…"),
    "offline": _("Reconnecting… Your seat is kept."),
    "not_sent": _("That did not reach the table. Try again."),
    "no_link": _("You are not at this table"),
    "no_script": _("This page needs JavaScript."),
    "welcome": _("Join the game"),
    "your_name": _("Your name"),
    "choose_seat": _("Take a seat"),
    "no_seat": _("Every seat is taken. Ask the host to offer you one."),
    "taken": _("Taken"),
    "you": _("You"),
    "mend": _("Change name or seat"),
    "give_name": _("Add your name"),
    "seat_fixed": _("You cannot change seats now."),
    "done": _("Done"),
    "rules": _("Rules"),
    "board": _("Board"),
    "players": _("Players"),
    "hint": _("Hint"),
    "undo": _("Undo"),
    "rematch": _("Rematch"),
    "leave": _("Let a computer play for me"),
    "return": _("Take my seat back"),
    "stood_in": _("A computer is playing for you."),
    "set_back": _("The board has been set back."),
    "allow_sound": _("Tap for sound"),
    "sound": _("Sound"),
    "about_sound": _(
        "Your turn chimes while this page is on the screen. An iPhone's silent switch mutes the chime, "
        "and an iPhone does not vibrate for a page."
    ),
    "goal": _("Goal"),
    "marble": _("Marble on {hole}"),
    "marble_in_goal": _("Marble on {hole}, in the goal"),
    "rival": _("{name} on {hole}"),
    "which_hole": _("That was between two holes. Tap the one you mean."),
    "cell": _("Row {row}, column {column}"),
    "where_to": _("Now tap where it goes."),
    "which_move": _("Choose a move below."),
    "column_full": _("That column is full."),
    "cell_taken": _("That cell is taken."),
    "not_there": _("You cannot play there."),
    "choose_card": _("Tap one of your cards first."),
    "which_card": _("Which card is it?"),
    "cut_again": _("Tap again for {cut}."),
}


def page_files() -> dict[str, tuple[str, str]]:
    """By name, each file's content type and text."""
    paths = [path for path in (*_FOLDER.iterdir(), _ICON) if path.suffix in _TYPES]
    texts = {path.name: path.read_text("utf-8") for path in paths}
    words = {key: retold(sentence) for key, sentence in WORDS.items()}
    fillings = words | {"words": json.dumps(words), "language": spoken(), "name_length": str(NAME_LENGTH)}
    fillings |= {"light": LIGHT.window, "dark": DARK.window}
    texts[INDEX] = Template(texts[INDEX]).substitute({k: html.escape(text) for k, text in fillings.items()})
    texts["theme.css"] = (
        f"{_variables(LIGHT)}\n@media (prefers-color-scheme: dark) {{ {_variables(DARK)} }}\n"
    )
    return {name: (_TYPES[Path(name).suffix], text) for name, text in texts.items()}


def seat_looks(record: AnyRecord) -> dict[str, SeatLook]:
    return {
        seat: SeatLook(style.title, style.colour.name(), style.ink.name(), PALETTE[style.colour_name][2])
        for seat, style in styles_of(record).items()
    }


def _variables(theme: Theme) -> str:
    colours = {name: value for name, value in asdict(theme).items() if isinstance(value, str)}
    return ":root { " + " ".join(f"--{n.replace('_', '-')}: {c};" for n, c in colours.items()) + " }"
