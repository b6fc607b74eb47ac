"""The tools that belong to Chinese Checkers."""

from controller.window.tools import Tool
from model.language import _

TOOLS = (
    Tool(
        "checkers-editor",
        _("Edit Position…"),
        "controller.checkers.editor:EditorScreen",
        is_page=False,
        icon="edit",
    ),
)
