"""Dresses the application's widgets in a theme."""

from dataclasses import asdict
from pathlib import Path
from string import Template

from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QApplication

from view.paint.drawing import text_points
from view.paint.theme import Theme, look

ASSETS = Path(__file__).parent.parent / "assets"
_SIZES = {
    "QWidget": 1.0,
    'QLabel[role="title"]': 1.6,
    'QLabel[role="heading"]': 1.2,
    'QLabel[role="caption"]': 0.88,
}


def apply_theme(app: QApplication, theme: Theme, scale: float = 1.0) -> None:
    if (look.theme, look.scale) == (theme, scale) and app.styleSheet():
        return
    look.theme, look.scale = theme, scale
    if not app.styleSheet():
        app.setStyle("Fusion")
    app.setPalette(_palette(theme))
    sheet = Template((ASSETS / "style.qss").read_text(encoding="utf-8"))
    app.setStyleSheet(text_sizes(scale) + sheet.substitute(asdict(theme), assets=ASSETS.as_posix()))


def text_sizes(scale: float) -> str:
    """Style rules, for the application or for one widget."""
    points = text_points(scale)
    return "".join(
        f"{selector} {{ font-size: {points * share:.1f}pt; }}\n" for selector, share in _SIZES.items()
    )


def scale_for_screen(height: int) -> float:
    """A taller screen is farther away, or finer than its system has allowed for."""
    return 1.0 if height < 1000 else 1.2 if height < 1400 else 1.4 if height < 2000 else 2.0


def _palette(theme: Theme) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(QColor(theme.panel), QColor(theme.window))
    colours = {
        theme.text: (role.WindowText, role.Text, role.ButtonText, role.ToolTipText),
        theme.panel: (role.Base, role.ToolTipBase),
        theme.sunken: (role.AlternateBase,),
        theme.muted: (role.PlaceholderText,),
        theme.accent: (role.Highlight, role.Accent, role.Link),
        theme.on_accent: (role.HighlightedText,),
    }
    for colour, roles in colours.items():
        for each in roles:
            palette.setColor(each, QColor(colour))
    for each in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(theme.muted))
    return palette
