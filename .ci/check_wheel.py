"""Run by an installed Plyground's Python, away from the checkout: every game must work from the wheel."""

import json
import os
import subprocess
import sys
from pathlib import Path

import model
from model.games import GAME_NAMES

os.environ["QT_QPA_PLATFORM"] = "offscreen"
command = Path(sys.executable).with_name("plyground")
assert Path(model.__file__).is_relative_to(sys.prefix), "the checkout was imported, not the wheel"

hello = subprocess.run([command, "engine"], input='{"op": "hello"}\n', text=True, stdout=subprocess.PIPE)
assert json.loads(hello.stdout)["protocol"] == 1
for game in GAME_NAMES:
    reply = subprocess.check_output([command, "analyse", game, "--seconds", "0.1", "--json"])
    assert json.loads(reply)["move"]
    subprocess.run([command, "render", game, f"{game}.png"], check=True)
    assert Path(f"{game}.png").read_bytes().startswith(b"\x89PNG")

OPEN_EVERY_SCREEN = """
from PySide6.QtWidgets import QApplication
from controller.window.shell.app import App
qt, app = QApplication([]), App()
app.window.show()
for name in app.tools:
    app.show_tool(name)
    qt.processEvents()
assert not app.window.windowIcon().pixmap(32).isNull() and "Plyground" in app.window.windowTitle()
app.shut_down()
__import__("os")._exit(0)
"""
subprocess.run([sys.executable, "-P", "-c", OPEN_EVERY_SCREEN], check=True)
print("The wheel works.")
