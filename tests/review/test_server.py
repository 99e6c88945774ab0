"""Who may use the review server, and what it does when the file changes under it."""

import json
import stat
import threading
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

import pytest

from st4rt_annot.output import digest
from st4rt_annot.review.launch import browser_at
from st4rt_annot.review.server import MAX_REQUEST_BYTES
from tests.review.example import NS, decision, serving, write_entry
from tests.support import run


@pytest.fixture
def server(mapping):
    with serving(mapping) as started:
        yield started


def request(server, name="", body=None, token=None, **headers):
    connection = HTTPConnection(*server.server_address)
    path = f"/{server.token if token is None else token}/{name}"
    connection.request("GET" if body is None else "POST", path, body, headers)
    with connection.getresponse() as response:
        return response.status, response.read().decode(), response.headers


def ignoring(mapping):
    actions = [{"verb": "ignore", "key": NS + "Segment/Carrier"}]
    return json.dumps({"revision": digest(mapping.read_bytes()), "actions": actions})


def test_it_listens_on_loopback_and_serves_its_own_page(server, mapping):
    status, _, headers = request(server)

    assert server.server_address[0] == "127.0.0.1"
    assert status == 200
    assert "frame-ancestors 'none'" in headers["Content-Security-Policy"]
    assert "Access-Control-Allow-Origin" not in headers
    assert request(server, "act", ignoring(mapping), Origin=server.url.rsplit("/", 2)[0])[0] == 200
    assert decision(mapping, "Segment/Carrier").status == "ignored"


@pytest.mark.parametrize(
    "stranger",
    [
        {"token": ""},
        {"token": "guessed"},
        {"Origin": "https://other.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Host": "rebound.example", "Origin": "http://rebound.example"},
        {"Host": "127.0.0.1.rebound.example"},
    ],
    ids=str,
)
def test_a_stranger_can_neither_read_nor_write(server, mapping, stranger):
    before = mapping.read_bytes()

    for name, body in (("", None), ("act", ignoring(mapping)), ("sample", '{"number": 0}')):
        status, text, _ = request(server, name, body, **stranger)
        assert status == 403
        assert server.token not in text
    assert mapping.read_bytes() == before


def test_bad_requests_get_a_reason(server):
    assert request(server, "../mapping.yaml")[0] == 404
    assert request(server, "nothing", "{}")[0] == 404
    assert request(server, "act", "{")[0] == 400
    assert request(server, "act", b'{"revision": "\xff"}')[0] == 400
    assert request(server, "act", "", **{"Content-Length": str(MAX_REQUEST_BYTES + 1)})[0] == 413
    assert request(server, "sample", '{"number": 99}')[0] == 422


def test_a_change_from_outside_is_never_overwritten(server, mapping):
    step = ignoring(mapping)
    write_entry(mapping, "Seat", "none")
    edited = mapping.read_bytes()

    status, text, _ = request(server, "act", step)

    assert (status, mapping.read_bytes()) == (409, edited)
    assert "Nothing was overwritten" in text
    request(server)  # a reload goes on from the changed file, but a page from before it does not
    assert request(server, "act", step)[0] == 409
    assert request(server, "act", ignoring(mapping))[0] == 200
    assert decision(mapping, "Seat").status == "none"


def test_a_file_that_was_broken_meanwhile_is_reported_with_its_line(server, mapping):
    write_entry(mapping, "Seat", "nonsense")

    status, text, _ = request(server)

    assert status == 422
    assert f"mapping.yaml:{mapping.read_text().splitlines().index('  Seat: nonsense') + 1}: Seat" in text


def test_a_port_that_is_taken_is_bad_input(server, mapping):
    assert "Choose another --port" in run("review", mapping, "--port", server.server_address[1], status=2).stderr


def test_the_browser_gets_the_secret_from_a_private_file(server, monkeypatch):
    arguments, called = [], threading.Event()
    monkeypatch.setattr("webbrowser.open", lambda address: (arguments.append(address), called.set()))

    with browser_at(server.url):
        assert called.wait(30)
        forward = Path(url2pathname(urlsplit(arguments[0]).path))
        assert server.token not in arguments[0]
        assert server.url in forward.read_text()
        assert stat.S_IMODE(forward.parent.stat().st_mode) == 0o700
    assert not forward.exists()
