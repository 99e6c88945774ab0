"""Change a user's file by adding text only, in the file's own line ends."""

import json
import re
from collections.abc import Iterable

from msgspec import Struct


class Insertion(Struct, frozen=True):
    offset: int
    text: str


def insert(content: bytes, insertions: Iterable[Insertion]) -> bytes:
    """Insertions at one offset keep their order."""
    line_end = re.search(rb"\r\n?|\n", content)
    newline = line_end[0] if line_end else b"\n"
    pieces, done = [], 0
    for insertion in sorted(insertions, key=lambda insertion: insertion.offset):
        pieces += [content[done : insertion.offset], _in_ascii(insertion.text).replace(b"\n", newline)]
        done = insertion.offset
    return b"".join([*pieces, content[done:]])


def _in_ascii(text: str) -> bytes:
    """With Java's escapes, which read the same in every encoding that we accept."""
    return (text if text.isascii() else re.sub(r"[^\0-~]", lambda letter: json.dumps(letter[0])[1:-1], text)).encode()


def indent_at(content: bytes, offset: int) -> str | None:
    """The blanks before an offset, or None if anything else stands before it on its line."""
    start = offset
    while start and content[start - 1] in b" \t":
        start -= 1
    return content[start:offset].decode() if not start or content[start - 1] in b"\r\n" else None


def lines_before(content: bytes, offset: int, text: str, line_break: str = "\n") -> Insertion:
    """Whole lines, to stand above the line of an offset if that starts it, or else to break that line."""
    indent = indent_at(content, offset)
    return Insertion(offset, line_break + text) if indent is None else Insertion(offset - len(indent), text)
