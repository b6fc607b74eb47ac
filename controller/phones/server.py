"""The web server, on a thread of its own.

It never touches the game. It serves the states that were last published, and passes each wish to the host.
A phone follows the game by long polling, so one that stalls is just one that has not asked again.
"""

import asyncio
import errno
import hashlib
import json
import logging
import os
import socket
import threading
import time
from collections import Counter
from collections.abc import Awaitable, Callable, Mapping
from concurrent.futures import Future, wait
from contextlib import suppress
from functools import cache
from http import HTTPStatus
from typing import NamedTuple

from aiohttp import web

from controller.phones import guards
from controller.phones.guards import RefusedError
from model.errors import InputError
from model.files.document import parse_json
from model.files.field import Field
from model.language import _, best_language, retold, speaking, spoken
from view.phones.files import INDEX, page_files
from view.text.pictures import Data

ACTIONS = ("move", "join", "hint", "undo", "leave", "return", "rematch", "rename", "reseat")
POLL_SECONDS = 20.0
AWAY_SECONDS = 4.0  # with no request open, after which a phone counts as away
TABLE_SECONDS = 10.0

_FAREWELL_SECONDS = 0.02  # for the last states to go out before the connections are cut
_SENDING_SECONDS = 0.015  # at most, for which the game's thread stands back while a change goes out
_POLICY = "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": _POLICY,
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "Server": "Plyground",
    "X-Content-Type-Options": "nosniff",
}
_log = logging.getLogger(__name__)

LISTEN = "listen"  # asks the host to publish in the language that is spoken, too
Ask = Callable[[str, str, Field], "Future[Data]"]  # a token, LISTEN or one of ACTIONS, and the request's body
States = Mapping[str, Mapping[str, Data]]  # by token, then by language


class _State(NamedTuple):
    version: str
    body: bytes


class Server:
    """It holds its port from the moment that it is made. `on_presence` hears which tokens are connected."""

    def __init__(
        self, address: str, port: int, ask: Ask, on_presence: Callable[[frozenset[str]], object]
    ) -> None:
        self._ask, self._on_presence = ask, on_presence
        self._socket = _listen(address, port)
        self.address, self.port = address, int(self._socket.getsockname()[1])
        self._states: dict[str, dict[str, _State]] = {}
        self._waiting: Counter[str] = Counter()
        self._last_heard: dict[str, float] = {}
        self._present: frozenset[str] = frozenset()
        self._files_in = cache(lambda _language: page_files())
        self._rate, self._connections = guards.RateLimit(), guards.Connections()
        self._news, self._closing = asyncio.Event(), asyncio.Event()
        self._loop = asyncio.SelectorEventLoop()  # on Windows too, where it is not the default
        self._thread = threading.Thread(target=self._run, name="phones", daemon=True)

    def start(self, states: States) -> None:
        """Begin to answer, with the states in place, so that no returning phone finds its link unknown."""
        self._adopt(states)
        self._thread.start()

    def publish(self, states: States) -> None:
        """By token, what each link is to be told from now on. Any other link is refused.

        The caller stands back meanwhile: were it to redraw, each reply would have to win the GIL from it.
        """
        wait([asyncio.run_coroutine_threadsafe(self._send_out(states), self._loop)], _SENDING_SECONDS)

    def close(self) -> None:
        self._loop.call_soon_threadsafe(self._closing.set)
        self._thread.join()

    # The rest runs on the server's thread

    def _run(self) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._serve())

    async def _serve(self) -> None:
        app = web.Application(middlewares=[_in_its_language, self._guard], client_max_size=guards.BODY_BYTES)
        app.router.add_get("/page/{name}", self._file)
        app.router.add_get("/t/{token}{slash:/?}", self._page)
        app.router.add_get("/t/{token}/state", self._state)
        app.router.add_post(f"/t/{{token}}/{{action:{'|'.join(ACTIONS)}}}", self._act)
        runner = web.AppRunner(
            app,
            access_log=None,
            logger=logging.Logger(__name__, logging.CRITICAL),  # aiohttp's messages quote the link
            handler_cancellation=True,
            auto_decompress=False,
            keepalive_timeout=guards.IDLE_SECONDS,
            lingering_time=1.0,
            max_line_size=guards.LINE_BYTES,
            max_field_size=guards.LINE_BYTES,
            max_headers=guards.HEADERS,
            shutdown_timeout=0.1,
        )
        await runner.setup()
        handlers = runner.server
        assert handlers
        listener = await self._loop.create_server(
            lambda: guards.Gate(self._connections, handlers), sock=self._socket
        )
        while not await _happens(self._closing, 1.0):
            self._note_presence()
        listener.close()
        await asyncio.sleep(_FAREWELL_SECONDS)
        self._connections.close()
        await runner.cleanup()

    @web.middleware
    async def _guard(
        self, request: web.Request, handler: Callable[[web.Request], Awaitable[web.StreamResponse]]
    ) -> web.StreamResponse:
        try:
            token = request.match_info.get("token")
            self._rate.count((request.remote, token if token in self._states else None))
            guards.check_sender(request)
            response = await handler(request)
        except RefusedError as error:
            response = _refusal(error.status, retold(str(error)))
        except InputError as error:
            response = _refusal(HTTPStatus.BAD_REQUEST, str(error))
        except web.HTTPException as error:
            response = _refusal(error.status, _("There is no such route. Open your link."))
        except Exception:
            _log.exception("A phone's request failed")
            response = _refusal(HTTPStatus.INTERNAL_SERVER_ERROR, _("Something went wrong at the table."))
        response.headers.update(_HEADERS)
        return response

    async def _file(self, request: web.Request) -> web.Response:
        return self._send(request.match_info["name"])

    async def _page(self, request: web.Request) -> web.Response:
        """A dead link gets the page too, which then says what to do."""
        is_known = request.match_info["token"] in self._states
        return self._send(INDEX, HTTPStatus.OK if is_known else HTTPStatus.NOT_FOUND)

    async def _state(self, request: web.Request) -> web.Response:
        """Given `after`, it waits for a state of another version."""
        token, after = self._token(request), request.query.get("after")
        if spoken() not in self._states[token]:
            await self._answer(request, LISTEN, Field.of(None))
        if after and self._waiting[token] >= guards.WAITING_PER_LINK:
            raise RefusedError(HTTPStatus.TOO_MANY_REQUESTS, _("This link is open too many times."))
        deadline = time.monotonic() + POLL_SECONDS
        self._waiting[token] += 1
        try:
            self._note_presence()
            with self._connections.in_use(request):
                while self._states[self._token(request)][spoken()].version == after:
                    if not await _happens(self._news, deadline - time.monotonic()):
                        break
        finally:
            self._waiting[token] -= 1
            self._last_heard[token] = time.monotonic()
        return _json(self._states[self._token(request)][spoken()].body)

    async def _act(self, request: web.Request) -> web.Response:
        self._token(request)
        body = parse_json(await guards.read_body(request))
        return _json(_packed(await self._answer(request, request.match_info["action"], body)).body)

    async def _answer(self, request: web.Request, action: str, body: Field) -> Data:
        answer = asyncio.wrap_future(self._ask(self._token(request), action, body))
        try:
            with self._connections.in_use(request):
                return await asyncio.wait_for(answer, TABLE_SECONDS)
        except TimeoutError:
            raise RefusedError(HTTPStatus.SERVICE_UNAVAILABLE, _("The table is busy. Try again.")) from None

    def _token(self, request: web.Request) -> str:
        if (token := request.match_info["token"]) not in self._states:
            raise dead_link()
        return token

    def _send(self, name: str, status: HTTPStatus = HTTPStatus.OK) -> web.Response:
        if name not in (files := self._files_in(spoken())):
            raise web.HTTPNotFound
        content_type, text = files[name]
        return web.Response(status=status, text=text, content_type=content_type)

    async def _send_out(self, states: States) -> None:
        self._adopt(states)
        await asyncio.sleep(0)  # the waiting requests have their turn

    def _adopt(self, states: States) -> None:
        self._states = {
            token: {language: _packed(state) for language, state in told.items()}
            for token, told in states.items()
        }
        self._news.set()
        self._news = asyncio.Event()

    def _note_presence(self) -> None:
        since = time.monotonic() - AWAY_SECONDS
        self._last_heard = {token: heard for token, heard in self._last_heard.items() if heard > since}
        self._waiting = +self._waiting
        if (present := frozenset({*self._waiting, *self._last_heard})) != self._present:
            self._present = present
            self._on_presence(present)


@web.middleware
async def _in_its_language(
    request: web.Request, handler: Callable[[web.Request], Awaitable[web.StreamResponse]]
) -> web.StreamResponse:
    """A browser lists its user's languages with the favourite first."""
    wanted = request.headers.get("Accept-Language", "").split(",")
    with speaking(best_language(entry.partition(";")[0] for entry in wanted)):
        return await handler(request)


def dead_link() -> RefusedError:
    return RefusedError(HTTPStatus.NOT_FOUND, _("This link no longer works. Ask the host for a new one."))


def _listen(address: str, port: int) -> socket.socket:
    try:
        return socket.create_server(
            (address, port), family=socket.AF_INET6 if ":" in address else socket.AF_INET
        )
    except OSError as error:
        messages = {
            errno.EADDRINUSE: _("Port {port} is in use on {address}. Choose another port."),
            errno.EADDRNOTAVAIL: _("{address} is not an address of this computer now. Choose another."),
        }
        other = _("Plyground cannot listen at {address}, port {port}: {cause}. Choose another.")
        code = error.errno or 0
        message = messages.get(code, other).format(address=address, port=port, cause=os.strerror(code))
        raise InputError(message) from None


async def _happens(event: asyncio.Event, seconds: float) -> bool:
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await event.wait()
    return event.is_set()


def _packed(state: Data) -> _State:
    """The version comes from the content, so a phone is woken only by news for its own seat."""
    body = json.dumps(state, separators=(",", ":")).encode()
    version = hashlib.blake2s(body, digest_size=8).hexdigest()
    return _State(version, body[:-1] + f',"version":"{version}"}}'.encode())  # spares encoding it twice


def _json(body: bytes, status: int = HTTPStatus.OK) -> web.Response:
    return web.Response(status=status, body=body, content_type="application/json")


def _refusal(status: int, message: str) -> web.Response:
    return _json(json.dumps({"error": message}).encode(), status)
