"""Pictures as PNG or SVG. Needs a QGuiApplication, but no display and no GUI thread."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

from PySide6.QtCore import QBuffer, QIODevice, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QImage, QImageWriter, QPaintDevice, QPainter
from PySide6.QtSvg import QSvgGenerator

from model.errors import InputError
from model.files.writing import write_file
from model.language import _
from view.game_view import GameView
from view.paint.drawing import smooth_painter
from view.paint.theme import look
from view.scene import Scene

Paint = Callable[[QPainter, QRectF], None]

_HEIGHT = 1000
_THUMBNAIL_UNITS = 400


def export_scene(path: Path, view: GameView[Any, Any], scene: Scene[Any, Any]) -> None:
    size = QSize(round(_HEIGHT * view.aspect), _HEIGHT)
    export_picture(
        path, size, lambda painter, area: view.paint(painter, area.adjusted(20, 20, -20, -20), scene)
    )


def thumbnail(view: GameView[Any, Any], scene: Scene[Any, Any], pixels: int) -> QImage:
    """A square on a clear ground, drawn larger and scaled down so that fine lines stay fine."""
    image = QImage(2 * pixels, 2 * pixels, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    with smooth_painter(image) as painter:
        painter.scale(image.width() / _THUMBNAIL_UNITS, image.width() / _THUMBNAIL_UNITS)
        view.paint(painter, QRectF(0, 0, _THUMBNAIL_UNITS, _THUMBNAIL_UNITS), replace(scene, recent=()))
    return image.scaledToWidth(pixels, Qt.TransformationMode.SmoothTransformation)


def export_picture(path: Path, size: QSize, paint: Paint) -> None:
    write_file(path, encode_picture(path, size, paint))


def encode_picture(path: Path, size: QSize, paint: Paint) -> bytes:
    """What `paint` draws, in the format that the file's ending names."""
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    if path.suffix.lower() == ".svg":
        generator = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)
        generator.setOutputDevice(buffer)
        generator.setSize(size)
        generator.setViewBox(QRect(0, 0, size.width(), size.height()))
        generator.setTitle("Plyground")
        _draw(generator, size, paint)
    elif path.suffix.lower() == ".png":
        image = QImage(size, QImage.Format.Format_RGB32)
        _draw(image, size, paint)
        QImageWriter(buffer, b"png").write(image)
    else:
        raise InputError(_("{path}: End the name with .png or .svg.").format(path=path))
    return bytes(buffer.data().data())


def _draw(device: QPaintDevice, size: QSize, paint: Paint) -> None:
    area = QRectF(0, 0, size.width(), size.height())
    with smooth_painter(device) as painter:
        painter.fillRect(area, QColor(look.theme.window))
        paint(painter, area)
