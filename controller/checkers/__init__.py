"""The tools that belong to Chinese Checkers."""

from controller.window.tools import Tool
from model.language import _

ANSWER, WORKSHOP = "checkers-effectiveness", "checkers-workshop"

TOOLS = (
    Tool(
        ANSWER,
        _("How Effective Is Minimax?"),
        "controller.checkers.effectiveness:EffectivenessScreen",
        has_tab=False,
    ),
    Tool(
        WORKSHOP,
        _("Score Workshop"),
        "controller.checkers.workshop:WorkshopScreen",
        has_tab=False,
        has_button=False,
    ),
    Tool(
        "checkers-editor",
        _("Edit Position…"),
        "controller.checkers.editor:EditorScreen",
        is_page=False,
        has_button=False,
    ),
)
