"""Dresses the application's widgets in a theme."""

from dataclasses import asdict
from pathlib import Path
from string import Template

from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QApplication

from view.paint.theme import Theme, look

ASSETS = Path(__file__).parent.parent / "assets"


def apply_theme(app: QApplication, theme: Theme) -> None:
    if look.theme == theme and app.styleSheet():
        return
    look.theme = theme
    if not app.styleSheet():
        app.setStyle("Fusion")
    app.setPalette(_palette(theme))
    sheet = Template((ASSETS / "style.qss").read_text(encoding="utf-8"))
    size = max(app.font().pointSizeF(), 10.0)
    sizes = {"body": size, "small": size * 0.88, "large": size * 1.2, "huge": size * 1.6}
    points = {name: f"{value:.1f}pt" for name, value in sizes.items()}
    app.setStyleSheet(sheet.substitute(asdict(theme), assets=ASSETS.as_posix(), **points))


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
