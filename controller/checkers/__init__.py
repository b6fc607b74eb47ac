"""The tools that belong to Chinese Checkers."""

from controller.window.tools import Tool
from model.language import _

TOOLS = (
    Tool(
        "checkers-effectiveness",
        _("How Effective Is Minimax?"),
        "controller.checkers.effectiveness:EffectivenessScreen",
        has_tab=False,
    ),
    Tool(
        "checkers-editor",
        _("Edit Position…"),
        "controller.checkers.editor:EditorScreen",
        is_page=False,
        has_button=False,
    ),
)
