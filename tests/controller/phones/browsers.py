"""A phone's browser, as Chromium with a touch screen or as WebKit, the engine of an iPhone."""

import base64
import http.client
import json
import os
import shutil
import socket
import subprocess
import time
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from tests.driving import PATIENCE
from tests.phoning import Phone

_CHROMIUMS = ("chromium-headless-shell", "chromium", "chromium-browser")  # the first is much the quickest
_CHROMIUM_FLAGS = (
    *("--disable-gpu", "--disable-quic", "--no-first-run"),
    *("--disable-background-networking", "--disable-component-update", "--disable-sync"),
    "--autoplay-policy=document-user-activation-required",  # as on a phone
)
_ENTER = "\ue007"  # as WebDriver writes it

# Counts what a phone would let its owner hear and feel, and lets a test set its clock and its network.
_PROBES = """
window.probe = {tones: 0, buzzes: 0, animations: 0, faults: [], clock: 0, network: "up", asleep: false};
const spy = (kind, method, note) => {
  const real = kind.prototype[method];
  kind.prototype[method] = function (...given) { note(this); return real.apply(this, given); };
};
spy(OscillatorNode, "start", (tone) => (probe.tones += tone.context.state === "running"));
spy(AudioContext, "resume", (speaker) => (probe.speaker = speaker));
spy(Element, "animate", () => probe.animations++);
if (navigator.vibrate) spy(Navigator, "vibrate", () => probe.buzzes++);
addEventListener("pointerdown", (tap) => Object.defineProperty(tap, "timeStamp", {value: probe.clock}), true);
Object.defineProperty(Document.prototype, "hidden", {get: () => probe.asleep});
Object.defineProperty(MediaQueryList.prototype, "matches", {get: () => !probe.animated});
const realTimeout = setTimeout;  // a page that waits for a long timer to rescue it has failed
window.setTimeout = (call, ms) => realTimeout(call, ms > 5000 ? 2 ** 30 : ms);
const realFetch = fetch;
window.fetch = async (url, options) => {
  if (probe.network === "down") throw new TypeError("offline");
  const response = await realFetch(url, options);
  if (!probe.asleep) return response;
  probe.lost = true;
  return new Promise((_never, fail) => options.signal.addEventListener("abort", fail));
};
for (const fault of ["error", "unhandledrejection", "securitypolicyviolation"])
  addEventListener(fault, (e) => probe.faults.push(`${e.message ?? e.reason ?? e.blockedURI}`));
dispatchEvent(new Event("online"));  // so that the waiting request goes through the above
"""


class LackingError(Exception):
    """Something that must be installed first."""


class Page:
    """What a guest sees and does. `wait_until` keeps the window, if there is one, working meanwhile."""

    def __init__(self, tab, wait_until):
        self.tab, self._wait_until = tab, wait_until

    def load(self, link):
        self.tab.goto(Phone(link).link)
        self.run(_PROBES)

    def run(self, script, *arguments):
        return self.tab.run(script, arguments)

    def get(self, expression):
        return self.run(f"return {expression}")

    def until(self, expression):
        self._wait_until(lambda: self.get(f"Boolean({expression})"), timeout=PATIENCE)

    def texts(self, selector):
        """Of those that are shown."""
        return self.get(f"{_shown(selector)}.map((each) => each.textContent)")

    def text(self, selector):
        return " ".join(self.texts(selector))

    def labels(self, selector):
        return self.get(f"{_shown(selector)}.map((each) => each.getAttribute('aria-label'))")

    def sees(self, selector, words=""):
        def check():
            assert [text for text in self.texts(selector) if words in text], self.get(
                "document.body.innerText"
            )

        self._wait_until(check, timeout=PATIENCE)

    def at_step(self, step):
        self.sees(f'#table[data-step="{step}"]')

    def box(self, selector):
        self.sees(selector)
        self.get(f"{_shown(selector)}[0].scrollIntoView({{block: 'nearest'}})")
        return self.get(f"{_shown(selector)}[0].getBoundingClientRect().toJSON()")

    def middle(self, selector):
        box = self.box(selector)
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def tap(self, selector, right=0, down=0):
        """So many pixels off its middle."""
        x, y = self.middle(selector)
        self.tap_at(x + right, y + down)

    def tap_at(self, x, y, after_ms=1000):
        self.run("probe.clock += arguments[0]; probe.clicked = false", after_ms)
        self.run("addEventListener('click', () => (probe.clicked = true), {capture: true, once: true})")
        self.tab.touch(x, y)
        self.until("probe.clicked")

    def press(self, *spots):
        for key in spots:
            self.tap(spot(key))

    def press_by_reader(self, key):
        """As a screen reader does, with no finger."""
        self.sees(spot(key))
        click = "new MouseEvent('click', {bubbles: true, detail: 1})"
        self.get(f"{_shown(spot(key))}[0].dispatchEvent({click})")

    def press_by_key(self, key):
        self.get(f"{_shown(spot(key))}[0].focus()")
        self.tab.enter()

    def type_name(self, name):
        self.sees("#name")
        self.run("document.getElementById('name').value = arguments[0]", name)

    @contextmanager
    def asleep(self):
        """The screen is off, and whatever the host sends meanwhile is lost without a word."""
        flip = "probe.asleep = !probe.asleep; document.dispatchEvent(new Event('visibilitychange'))"
        self.run(flip)
        yield
        self.run(flip)


def spot(key):
    return f'[data-spot="{key}"]'


def _shown(selector):
    return f"[...document.querySelectorAll({json.dumps(selector)})].filter((e) => e.getClientRects().length)"


@contextmanager
def chromium(_folder):
    """Yields a way to open a phone of 360 by 640 pixels."""
    if not (program := next(filter(None, map(shutil.which, _CHROMIUMS)), None)):
        raise LackingError("Chromium is not on the PATH")
    try:
        from playwright.sync_api import sync_playwright
    except ImportError:
        raise LackingError("Playwright is missing: python3 run.py --install browser") from None
    with (
        sync_playwright() as playwright,
        closing(playwright.chromium.launch(executable_path=program, args=_CHROMIUM_FLAGS)) as browser,
    ):
        yield lambda scheme: _ChromiumTab(browser, scheme)


class _ChromiumTab:
    def __init__(self, browser, scheme):
        size = {"width": 360, "height": 640}
        context = browser.new_context(
            viewport=size, is_mobile=True, has_touch=True, color_scheme=scheme, locale="en-US"
        )
        page = context.new_page()
        self._tools = context.new_cdp_session(page)
        self.goto, self.touch, self.screenshot = page.goto, page.touchscreen.tap, page.screenshot
        self.close, self.enter = context.close, lambda: page.keyboard.press("Enter")

    def run(self, script, arguments):
        """Not by Playwright's `evaluate`, which counts as a tap and so allows sound."""
        call = f"(function () {{ {script}\n}})(...{json.dumps(arguments)})"
        reply = self._tools.send("Runtime.evaluate", {"expression": call, "returnByValue": True})
        assert "exceptionDetails" not in reply, reply
        return reply["result"].get("value")


@contextmanager
def webkit(folder: Path):
    """Yields a way to open a narrow window. WebKitGTK has a mouse and no touch, and needs a display."""
    if not (shutil.which("WebKitWebDriver") and shutil.which("Xvfb")):
        raise LackingError("WebKitWebDriver and Xvfb are not both on the PATH")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with ExitStack() as stack:

        def start(*command, **options):
            process = stack.enter_context(subprocess.Popen(command, stderr=subprocess.DEVNULL, **options))
            stack.callback(process.terminate)
            return process

        screen = start("Xvfb", "-displayfd", "1", "-nolisten", "tcp", stdout=subprocess.PIPE, text=True)
        display = f":{screen.stdout.readline().strip()}"
        environment = {"PATH": os.environ["PATH"], "HOME": str(folder), "DISPLAY": display}
        environment |= {"WEBKIT_DISABLE_COMPOSITING_MODE": "1"}  # without a GPU, it is slow
        driver = start("WebKitWebDriver", f"--port={port}", "--host=127.0.0.1", env=environment)
        session = None
        while not session:
            assert driver.poll() is None
            time.sleep(0.05)
            with suppress(ConnectionRefusedError):
                session = _command(port, "POST", "", capabilities={})["sessionId"]
        stack.callback(_command, port, "DELETE", f"/{session}")
        windows = _WebKitWindows(port, session)
        yield lambda _scheme: _WebKitTab(windows)


def _command(port, method, path, **body):
    with closing(http.client.HTTPConnection("127.0.0.1", port, timeout=PATIENCE / 1000)) as driver:
        driver.request(method, f"/session{path}", json.dumps(body) if method == "POST" else None)
        response = driver.getresponse()
        value = json.load(response)["value"]
    assert response.status == 200, value
    return value


class _WebKitWindows:
    """Opening a window takes a second, so each is used again."""

    def __init__(self, port, session):
        self._port, self._session = port, session
        self._current = _command(port, "GET", f"/{session}/window")
        self.idle, self.busy = [self._current], []

    def take(self):
        window = (
            self.idle.pop() if self.idle else self.ask(self._current, "window/new", type="window")["handle"]
        )
        for other in self.busy:  # they share one store, and each stands for a phone of its own
            self.ask(other, "execute/sync", script="localStorage.clear()", args=[])
        self.ask(window, "window/rect", x=500 * len(self.busy), y=0, width=360, height=780)  # none covered
        self.busy.append(window)
        return window

    def ask(self, window, path, method="POST", **body):
        if window != self._current:
            _command(self._port, "POST", f"/{self._session}/window", handle=window)
            self._current = window
        return _command(self._port, method, f"/{self._session}/{path}", **body)


class _WebKitTab:
    def __init__(self, windows):
        self._windows, self._window = windows, windows.take()

    def _ask(self, path, method="POST", **body):
        return self._windows.ask(self._window, path, method, **body)

    def goto(self, link):
        self._ask("url", url=link)

    def run(self, script, arguments):
        return self._ask("execute/sync", script=script, args=arguments)

    def touch(self, x, y):
        steps = [{"type": "pointerMove", "x": round(x), "y": round(y), "duration": 0}]
        steps += [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self._ask("actions", actions=[{"type": "pointer", "id": "finger", "actions": steps}])

    def enter(self):
        steps = [{"type": kind, "value": _ENTER} for kind in ("keyDown", "keyUp")]
        self._ask("actions", actions=[{"type": "key", "id": "keyboard", "actions": steps}])

    def screenshot(self):
        return base64.b64decode(self._ask("screenshot", "GET"))

    def close(self):
        self.goto("about:blank")
        self._windows.busy.remove(self._window)
        self._windows.idle.append(self._window)
