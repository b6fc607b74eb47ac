import configparser
import os
import shlex
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest
from PySide6.QtGui import QImage

from controller.main import main
from model.games import GAME_NAMES


@pytest.mark.parametrize("game", GAME_NAMES)
def test_every_game_renders_as_png_and_svg(qapp, tmp_path, game):
    for name in ("out.png", "out.svg"):
        assert main(["render", game, str(tmp_path / name)]) == 0
    image = QImage(str(tmp_path / "out.png"))
    colours = {image.pixel(x, y) for x in range(0, image.width(), 9) for y in range(0, image.height(), 9)}
    assert len(colours) > 10
    assert len(list(ElementTree.parse(tmp_path / "out.svg").iter())) > 30


def test_render_needs_no_display_and_no_widgets(tmp_path):
    script = "import sys; from controller.main import main; main(sys.argv[1:]); "
    script += "print('PySide6.QtWidgets' in sys.modules)"
    env = {key: value for key, value in os.environ.items() if key not in ("DISPLAY", "QT_QPA_PLATFORM")}
    output = subprocess.check_output(
        [sys.executable, "-c", script, "render", "checkers", tmp_path / "a.png"], env=env
    )
    assert output.strip() == b"False"
    assert (tmp_path / "a.png").exists()


def test_an_unknown_picture_format_is_refused(qapp, tmp_path, capsys):
    assert main(["render", "checkers", str(tmp_path / "out.gif")]) == 2
    assert ".png or .svg" in capsys.readouterr().err


@pytest.mark.skipif(sys.platform != "linux", reason="desktop entries")
def test_the_desktop_entry_starts_this_installation(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    path, parser = tmp_path / "applications" / "plyground.desktop", configparser.RawConfigParser()
    assert main(["desktop"]) == 0
    parser.read(path)
    entry = parser["Desktop Entry"]
    assert Path(entry["Icon"]).exists()
    assert subprocess.check_output(shlex.split(entry["Exec"].replace("%f", "--version"))).startswith(
        b"Plyground"
    )
    assert main(["desktop", "--remove"]) == 0
    assert not path.exists()
