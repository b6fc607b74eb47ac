"""Run by the Python of an installed wheel or a bundle: every game, screen and kind of process must work."""

import json
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from urllib.parse import urljoin
from urllib.request import ProxyHandler, build_opener

import model
from ai.runtime.processes import IN_BUNDLE
from model.games import GAME_NAMES

os.environ["QT_QPA_PLATFORM"] = "offscreen"
os.environ["PLYGROUND_LISTEN"] = "127.0.0.1"
BOT = Path(__file__).resolve().parents[1] / "examples" / "bot.py"
scratch = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
os.chdir(scratch.name)
os.environ["PLYGROUND_HOME"] = str(Path("home").resolve())
command = sys.executable if IN_BUNDLE else Path(sys.executable).with_name("plyground")
assert Path(model.__file__).is_relative_to(sys.prefix), "the checkout was imported"

hello = subprocess.run([command, "engine"], input='{"op": "hello"}\n', text=True, stdout=subprocess.PIPE)
assert json.loads(hello.stdout)["protocol"] == 1
for game in GAME_NAMES:
    reply = subprocess.check_output([command, "analyse", game, "--seconds", "0.1", "--json"])
    assert json.loads(reply)["move"]
    subprocess.run([command, "render", game, f"{game}.png"], check=True)
    assert Path(f"{game}.png").read_bytes().startswith(b"\x89PNG")

terms = ["--players", "master,bot:mine", "--bot", f"mine='{BOT}'", "--games", "2", "--nodes", "500", "--json"]
outputs = ["--out", "arena", "--workers", "1", "--chart", "chart.png", "--report", "report.html"]
standings = json.loads(subprocess.check_output([command, "arena", "checkers", *terms, *outputs]))["standings"]
assert [(row["games"], row["forfeits"]) for row in standings] == [(2, 0), (2, 0)]

with subprocess.Popen([command, "host", "triad", "--port", "0", "--json"], stdout=subprocess.PIPE) as host:
    try:
        link = json.loads(host.stdout.readline())["seats"]["blue"]
        fetch = build_opener(ProxyHandler({})).open
        assert json.load(fetch(f"{link}/state"))["picture"]
        routes = [link]
        for route in routes:  # the page, and every file that it or its scripts name
            names = re.findall(r'"(?:/page|\.)/((?!types)[\w.]+)"', fetch(route).read().decode())
            routes += {urljoin(link, f"/page/{name}") for name in names} - {*routes}
        assert urljoin(link, "/page/cards.js") in routes
    finally:
        host.terminate()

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
print("The installation works.")
