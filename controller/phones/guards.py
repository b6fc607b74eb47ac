"""What the server refuses before the table hears of it. docs/phones.md lists the limits."""

import asyncio
import time
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from http import HTTPStatus
from ipaddress import ip_address

from aiohttp import web

from model.errors import InputError
from model.language import _

BODY_BYTES = 2_000
BODY_SECONDS = 5.0
LINE_BYTES = 8_000  # of a header; cookies of other programs at this address come too
HEADERS = 40
IDLE_SECONDS = 30.0
CONNECTIONS = 128
CONNECTIONS_PER_DEVICE = 64
WAITING_PER_LINK = 8
REQUESTS_A_SECOND = 50
REQUESTS_AT_ONCE = 300

_MOST_COUNTED = 1_000  # senders
_FULL = (
    b"HTTP/1.1 503 Service Unavailable\r\nConnection: close\r\nContent-Length: 0\r\nRetry-After: 1\r\n\r\n"
)


class RefusedError(InputError):
    def __init__(self, status: HTTPStatus, message: str) -> None:
        super().__init__(message)
        self.status = status


def check_sender(request: web.Request) -> None:
    """Refuse other web pages. One that points its own name at this computer still sends that name as Host."""
    origin = request.headers.get("Origin")
    is_embedded = request.headers.get("Sec-Fetch-Site", "none") not in ("none", "same-origin") and (
        request.headers.get("Sec-Fetch-Dest") != "document"  # a link that was tapped in a chat
    )
    if not _is_address(request.host) or origin not in (None, f"http://{request.host}") or is_embedded:
        raise RefusedError(HTTPStatus.FORBIDDEN, _("Only the table's own page may ask this. Open your link."))


def _is_address(host: str) -> bool:
    name = host[1:].partition("]")[0] if host.startswith("[") else host.partition(":")[0]
    try:
        ip_address(name)
    except ValueError:
        return name == "localhost"
    return True


async def read_body(request: web.Request) -> str:
    if request.content_type != "application/json":
        raise RefusedError(HTTPStatus.UNSUPPORTED_MEDIA_TYPE, _("Send JSON, as application/json."))
    try:
        if (request.content_length or 0) > BODY_BYTES:
            raise web.HTTPRequestEntityTooLarge(BODY_BYTES, request.content_length or 0)
        return (await asyncio.wait_for(request.read(), BODY_SECONDS)).decode()
    except web.HTTPRequestEntityTooLarge:
        message = _("A request holds at most {limit:,} bytes.").format(limit=BODY_BYTES)
        raise RefusedError(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, message) from None
    except (TimeoutError, ConnectionError, web.RequestPayloadError):
        raise RefusedError(HTTPStatus.REQUEST_TIMEOUT, _("The request did not arrive whole.")) from None
    except UnicodeError:
        raise RefusedError(HTTPStatus.BAD_REQUEST, _("Send the request as UTF-8.")) from None


class RateLimit:
    """A token bucket for each sender."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._buckets: dict[Hashable, tuple[float, float]] = {}  # what was left, and when; the latest last

    def count(self, sender: Hashable) -> None:
        now = self._clock()
        left, then = self._buckets.pop(sender, (REQUESTS_AT_ONCE, now))
        left = min(REQUESTS_AT_ONCE, left + (now - then) * REQUESTS_A_SECOND)
        self._buckets[sender] = (left - 1 if left >= 1 else left, now)
        if len(self._buckets) > _MOST_COUNTED:
            del self._buckets[next(iter(self._buckets))]
        if left < 1:
            raise RefusedError(HTTPStatus.TOO_MANY_REQUESTS, _("That is too many requests. Wait a moment."))


class Connections:
    """At the limit, a new connection takes the place of the one longest unused, or else is refused."""

    def __init__(self) -> None:
        self._devices: dict[asyncio.Transport, str] = {}  # the one used last comes last
        self._in_use: set[asyncio.Transport | None] = set()

    def admit(self, transport: asyncio.Transport) -> bool:
        device = (transport.get_extra_info("peername") or ("",))[0]
        self._devices = {other: at for other, at in self._devices.items() if not other.is_closing()}
        own = [other for other, at in self._devices.items() if at == device]
        counted = own if len(own) >= CONNECTIONS_PER_DEVICE else self._devices
        if counted is own or len(counted) >= CONNECTIONS:
            unused = next((other for other in counted if other not in self._in_use), None)
            if unused is None:
                return False
            unused.abort()
        self._devices[transport] = device
        return True

    @contextmanager
    def in_use(self, request: web.Request) -> Iterator[None]:
        """While a phone waits for us. A connection that keeps us waiting does not count as in use."""
        transport = request.transport
        if transport in self._devices:
            self._devices[transport] = self._devices.pop(transport)
            self._in_use.add(transport)
        try:
            yield
        finally:
            self._in_use.discard(transport)

    def close(self) -> None:
        for transport in self._devices:
            transport.abort()


class Gate(asyncio.Protocol):
    """Hands a new connection to aiohttp, which has no limit on them, if there is room."""

    def __init__(self, connections: Connections, make_handler: Callable[[], asyncio.Protocol]) -> None:
        self._connections, self._make_handler = connections, make_handler

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        assert isinstance(transport, asyncio.Transport)
        if self._connections.admit(transport):
            handler = self._make_handler()
            transport.set_protocol(handler)
            handler.connection_made(transport)
        else:
            transport.write(_FULL)
            transport.close()
