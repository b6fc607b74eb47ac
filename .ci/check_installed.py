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

import plyground
from ai.runtime.processes import IN_BUNDLE, python_command
from model.games import GAME_NAMES

os.environ["QT_QPA_PLATFORM"] = "offscreen"
os.environ["PLYGROUND_LISTEN"] = "127.0.0.1"
BOT = Path(__file__).resolve().parents[1] / "examples" / "bot.py"
scratch = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
os.chdir(scratch.name)
os.environ["PLYGROUND_HOME"] = str(Path("home").resolve())
command = sys.executable if IN_BUNDLE else Path(sys.executable).with_name("plyground")
assert Path(plyground.__file__).is_relative_to(sys.prefix), "the checkout was imported"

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

# What a student's bot may expect of any Python.
Path("student.py").write_text("""
import concurrent.futures.process, logging.handlers, multiprocessing, os, sys, unittest.mock, xml.dom.minidom
def double(number):
    return 2 * number
if __name__ == "__main__":
    assert getattr(sys, "_MEIPASS", "?") not in os.environ.get("LD_LIBRARY_PATH", "")
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        exit(pool.map(double, [21])[0])
""")
as_a_bot = python_command("import runpy; runpy.run_path('student.py', run_name='__main__')")
assert subprocess.run(as_a_bot, timeout=120).returncode == 42

with subprocess.Popen([command, "host", "triad", "--port", "0", "--json"], stdout=subprocess.PIPE) as host:
    try:
        link = json.loads(host.stdout.readline())["seats"]["blue"]
        fetch = build_opener(ProxyHandler({})).open
        assert json.load(fetch(f"{link}/state"))["picture"]
        routes = [link]
        for route in routes:  # the page, and every file that it or its scripts name
            names = re.findall(r'"(?:/page|\.)/((?!types)[\w.]+)"', fetch(route).read().decode())
            routes += {urljoin(link, f"/page/{name}") for name in names} - {*routes}
        assert urljoin(link, "/page/triad.js") in routes
    finally:
        host.terminate()

OPEN_EVERY_SCREEN = """
from PySide6.QtWidgets import QApplication
from controller.window.shell.app import App
from view.shell.plugins_form import EXAMPLES
assert (EXAMPLES / "evaluation.py").is_file()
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
