"""Triple Triad's own tools."""

from controller.window.tools import Tool
from model.language import _

TOOLS = (
    Tool("triad-companion", _("Companion"), "controller.triad.companion:Companion", "Ctrl+K", is_page=False),
    Tool("triad-picker", _("Hand Picker"), "controller.triad.picker:Picker", "Ctrl+Shift+K", is_page=False),
)
