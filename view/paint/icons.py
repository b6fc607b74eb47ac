"""Line icons of our own drawing, on a 24-unit grid."""

from functools import cache

from PySide6.QtCore import QByteArray, Qt
from PySide6.QtGui import QIcon, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer

_PATHS = {
    "undo": "M9 5 4 10l5 5M4 10h10.5a5 5 0 0 1 0 10H11",
    "redo": "m15 5 5 5-5 5m5-5H9.5a5 5 0 0 0 0 10H13",
    "hint": "M9.5 21h5M9 17.5h6c0-3.5 3.2-4.3 3.2-8.3a6.2 6.2 0 0 0-12.4 0c0 4 3.2 4.8 3.2 8.3z",
    "play": "M7.5 5v14L19 12z",
    "pause": "M8.5 5v14m7-14v14",
    "stop": "M7 7h10v10H7zm1.5 1.5h7v7h-7zM10 10h4v4h-4zm1.5 1.5h1v1h-1z",  # solid, unlike a check box
    "step": "M6 5.5v13l9-6.5zM18.5 5.5v13",
    "step-back": "M18 5.5v13L9 12zM5.5 5.5v13",
    "previous": "m14.5 6-6 6 6 6",
    "next": "m9.5 6 6 6-6 6",
    "hurry": "M4 6v12l8-6zm9 0v12l8-6z",
    "down": "m6 9.5 6 6 6-6",
    "edit": "m4 20 1-4.5L16.5 4 20 7.5 8.5 19zM14 6.5l3.5 3.5",
    "chart": "M4 4v16h16M8.5 16v-4m4.5 4V7m4.5 9v-6",
    "people": "M9 11a3 3 0 1 0 0-6 3 3 0 0 0 0 6zm-6.5 9c0-8 13-8 13 0M16 5c3 1 3 5 0 6m2 4c2 1 3.5 2 3.5 5",
    "sofa": "M5.5 11V6h13v5M3 18v-7h4v3h10v-3h4v7zm2.5 0v2m13-2v2",
    "phone": "M9 3h6q2 0 2 2v14q0 2-2 2H9q-2 0-2-2V5q0-2 2-2zm2 14.8h2",
    "options": "M4 8h8m4 0h4M4 16h4m4 0h8M14 5.5v5m-4 3v5",
    "plus": "M12 5v14M5 12h14",
    "minus": "M5 12h14",
    "close": "m6.5 6.5 11 11m0-11-11 11",
    "export": "M12 4v11m-4.5-4L12 15.5l4.5-4.5M5 19.5h14",
    "fit": "M4 9V4h5m6 0h5v5m0 6v5h-5m-6 0H4v-5",
    "help": "M8.5 9a3.5 3.5 0 1 1 5.2 3c-1.1.7-1.7 1.3-1.7 2.7M12 19v.1",
    "line": "M4 18l6-8 4 4 6-8m-5 0h5v5",
}
_PIXELS = 72  # sharp up to 400%


@cache
def icon(name: str, colour: str) -> QIcon:
    svg = (
        f'<svg viewBox="0 0 24 24"><path d="{_PATHS[name]}" fill="none" stroke="{colour}" '
        'stroke-width="1.9" stroke-linecap="round" stroke-linejoin="round"/></svg>'
    )
    pixmap = QPixmap(_PIXELS, _PIXELS)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        QSvgRenderer(QByteArray(svg.encode())).render(painter)
    return QIcon(pixmap)
