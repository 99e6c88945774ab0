"""Serve a review on loopback, to the one browser that knows its secret address.

The secret is the first step of every path. A cookie would not do: browsers send it to all ports of a host, and so to
the servers of other users of the machine.
"""

import os
import secrets
import threading
from collections.abc import Callable
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from socketserver import TCPServer
from typing import Any

import msgspec
from msgspec import Struct

from st4rt_annot.errors import InputError
from st4rt_annot.review.actions import Action
from st4rt_annot.review.search import Query
from st4rt_annot.review.session import Review

MAX_REQUEST_BYTES = 1_000_000

_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "frame-ancestors 'none'",  # the page itself states the rest of the policy
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class _Step(Struct, frozen=True, forbid_unknown_fields=True):
    revision: str  # the one that the page shows
    actions: list[Action] = []


class _Trial(Struct, frozen=True, forbid_unknown_fields=True):
    key: str
    action: Action | None = None


class _Sample(Struct, frozen=True, forbid_unknown_fields=True):
    number: int


class _Refused(Exception):
    def __init__(self, status: HTTPStatus, problem: str, cure: str) -> None:
        self.status, self.problem, self.cure = status, problem, cure


class ReviewServer(ThreadingHTTPServer):
    allow_reuse_address = os.name != "nt"  # on Windows it would let another program take over the port

    def __init__(self, path: Path, port: int = 0) -> None:
        self.path, self.token = path, secrets.token_urlsafe(24)
        self._lock = threading.Lock()
        self._review = Review(path)
        try:
            super().__init__(("127.0.0.1", port), _Handler)
        except OSError as error:
            cure = "Choose another --port, or leave it out to get a free one."
            raise InputError(f"cannot listen on port {port}: {error.strerror}", cure=cure) from None

    def server_bind(self) -> None:
        TCPServer.server_bind(self)  # HTTPServer would also ask DNS for the machine's name

    def server_close(self) -> None:
        with self._lock:  # a step that is being saved finishes first
            super().server_close()

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.server_address[1]}/{self.token}/"

    def page(self) -> str:
        with self._lock:
            if self._review.is_stale:
                self._review = Review(self.path)
            return self._review.page()

    def answer(self, name: str, body: bytes) -> object:
        match name:
            case "act" | "undo" | "rerank":
                step = msgspec.json.decode(body, type=_Step)
                with self._lock:
                    self._require_current(step.revision)
                    if name == "act":
                        return self._review.act(step.actions)
                    return self._review.undo() if name == "undo" else self._review.rerank()
            case "search":
                return self._review.finder.search(msgspec.json.decode(body, type=Query))
            case "preview":
                trial = msgspec.json.decode(body, type=_Trial)
                return self._review.preview(trial.key, trial.action)
            case "sample":
                return self._review.sample(msgspec.json.decode(body, type=_Sample).number)
            case "overview":
                return self._review.check_outputs()
        raise _Refused(HTTPStatus.NOT_FOUND, "there is no such request", "Reload the page.")

    def _require_current(self, revision: str) -> None:
        if self._review.is_stale or revision != self._review.revision:
            cure = "Nothing was overwritten. Reload the page to go on from the changed file."
            raise _Refused(HTTPStatus.CONFLICT, f"{self.path.name} was changed outside this page", cure)


class _Handler(BaseHTTPRequestHandler):
    server: ReviewServer
    disable_nagle_algorithm = True
    timeout = 30  # seconds that a silent client may hold a thread

    def do_GET(self) -> None:
        self._respond(self._page)

    def do_POST(self) -> None:
        self._respond(self._answer)

    def log_message(self, format: str, *args: Any) -> None:
        """Keep paths, which hold the secret, out of logs."""

    def _page(self, name: str) -> tuple[str, bytes]:
        if name:
            raise _Refused(HTTPStatus.NOT_FOUND, "there is no such page", "Open the address that the command printed.")
        return "text/html", self.server.page().encode()

    def _answer(self, name: str) -> tuple[str, bytes]:
        length = self.headers.get("Content-Length", "")
        if not length.isdecimal() or len(length) > 10 or int(length) > MAX_REQUEST_BYTES:
            raise _Refused(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, "the request is too large", "Decide less in one step.")
        return "application/json", msgspec.json.encode(self.server.answer(name, self.rfile.read(int(length))))

    def _authorised_name(self) -> str:
        """What the path asks for after the secret."""
        token, slash, name = self.path.removeprefix("/").partition("/")
        host = self.headers.get("Host", "")
        # Any port will do, for a tunnel's sake: it is by its name that a page can pass for loopback.
        is_loopback = host.partition(":")[0] in ("127.0.0.1", "localhost")
        is_own_page = self.headers.get("Origin", f"http://{host}") == f"http://{host}"
        knows_secret = secrets.compare_digest(token.encode(), self.server.token.encode())
        if not (is_loopback and is_own_page and knows_secret and slash):
            raise _Refused(HTTPStatus.FORBIDDEN, "this review is private", "Open the address that the command printed.")
        return name

    def _respond(self, produce: Callable[[str], tuple[str, bytes]]) -> None:
        try:
            return self._send(HTTPStatus.OK, *produce(self._authorised_name()))
        except (ConnectionError, TimeoutError):
            return None  # the browser has gone
        except _Refused as refused:
            status, problem, cure = refused.status, refused.problem, refused.cure
        except msgspec.DecodeError as error:
            status, problem, cure = HTTPStatus.BAD_REQUEST, f"the request is not valid: {error}", "Reload the page."
        except InputError as error:
            # An action has no place in a file yet; a page that cannot open has.
            problem = str(error).partition("\n")[0] if self.command == "GET" else error.problem
            status, cure = HTTPStatus.UNPROCESSABLE_ENTITY, error.cure
        except OSError as error:
            problem, cure = f"{error.filename}: {error.strerror}", "Check the file, its permissions and the free space."
            status = HTTPStatus.INTERNAL_SERVER_ERROR
        return self._send(status, "text/plain", f"{problem}\n{cure}".encode())

    def _send(self, status: HTTPStatus, media_type: str, body: bytes) -> None:
        self.send_response(status)
        headers = {"Content-Type": f"{media_type}; charset=utf-8", "Content-Length": str(len(body)), **_HEADERS}
        for header, value in headers.items():
            self.send_header(header, value)
        self.end_headers()
        self.wfile.write(body)
