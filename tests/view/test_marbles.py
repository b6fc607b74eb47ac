from PySide6.QtGui import QIcon

from view.paint.marbles import marble_icon


def test_a_marble_keeps_its_colour_in_a_selected_row(qapp):
    icon = marble_icon("yellow")
    assert icon.pixmap(16, 16, QIcon.Mode.Selected).toImage() == icon.pixmap(16, 16).toImage()
