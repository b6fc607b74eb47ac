import os
import signal
import tempfile
import threading
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from controller.qt_check import require_qt
from model.errors import InputError

os.environ["QT_QPA_PLATFORM"] = "offscreen"
os.environ["PLYGROUND_LANGUAGE"] = "en"  # in place of the system's
os.environ["PLYGROUND_LISTEN"] = "127.0.0.1"  # the table for phones stays on this machine
# Shared between runs, so that the kernels compile once.
os.environ.setdefault("PLYGROUND_CACHE", str(Path(tempfile.gettempdir()) / "plyground-test-cache"))

# A run started in the background ignores Ctrl-C, and the processes under test would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)

settings.register_profile(
    "quick",
    max_examples=40,
    deadline=None,
    derandomize=True,
    database=None,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.load_profile("quick")


def pytest_addoption(parser):
    parser.addoption("--soak", action="store_true", help="run the endurance tests at full length")


@pytest.fixture
def soak(request):
    return request.config.getoption("--soak")


@pytest.hookimpl(tryfirst=True)  # before pytest-qt imports Qt
@pytest.fixture(scope="session")
def lacking():
    """Ends a test whose program or font is not here. CI installs them all, so there it fails."""
    return pytest.fail if os.environ.get("PLYGROUND_TEST_EVERYTHING") else pytest.skip


def pytest_configure():
    try:
        require_qt(needs_display=False)
    except InputError as error:
        pytest.exit(str(error), 2)


@pytest.fixture(autouse=True, scope="session")
def application(qapp):
    """A command that draws would start a lesser kind, with which any later test's first widget aborts."""
    from PySide6.QtCore import QLocale

    QLocale.setDefault(QLocale("en_US"))  # dates and numbers, whatever the machine's habits


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test sees the user's own settings or games."""
    monkeypatch.setenv("PLYGROUND_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture
def open_app(qtbot):
    """Opens the whole window, at instant speed unless told otherwise, and closes it afterwards."""
    from PySide6.QtCore import QCoreApplication, QEvent

    from ai.engine import engine_of
    from controller.window.shell.app import App
    from model.games import GAME_NAMES, game_named

    apps, crashes = [], []

    def open_app(record=None, speed="instant"):
        for name in GAME_NAMES:
            engine_of(game_named(name)).load()
        app = App(record)
        apps.append(app)
        app.jobs.crashed.connect(crashes.append)
        app.window.play.speed.value = speed
        with qtbot.waitActive(app.window):
            app.window.show()
            app.window.activateWindow()
        return app

    open_app.crashes = crashes
    yield open_app
    for app in apps:
        app.shut_down()
        app.window.close()
        app.window.deleteLater()
        app.deleteLater()
    QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    assert not crashes


@pytest.fixture(autouse=True)
def no_leaked_threads():
    before = set(threading.enumerate())
    yield
    started = set(threading.enumerate()) - before
    for thread in started:
        thread.join(5)
    assert not [thread.name for thread in started if thread.is_alive()]
