"""Read YAML with the place of each entry, and change single entries so that the rest of the text stays as it is.

Every scalar is read as text, so the codes `01` and `NO` stay what they are.
"""

import json
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import yaml
from msgspec import Struct

from st4rt_annot.errors import InputError

MAX_NESTING = 20
WIDTH = 120

_LINE = re.compile("[^\r\n\x85\u2028\u2029]*(?:\r\n|[\r\n\x85\u2028\u2029]|\\Z)")  # YAML's own line breaks
_PLAIN = re.compile(r"(?:[^\W\d]|\(|\.\.?/)(?:[\w./@()~#+-]|[: ](?=[\w/(]))*")
_NOT_TEXT = {"true", "false", "yes", "no", "on", "off", "y", "n", "null"}
_UNPRINTABLE = re.compile("[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]")
_USUAL_CAUSES = {
    "^<{7} ": "Resolve the merge conflict in it first.",
    "^```": "Remove the Markdown fences around it.",
    "^ *\t": "Indent with spaces, not tabs.",
    "^ *\xa0|:\xa0": "Replace the no-break space in that line with a plain one.",
}


class Span(Struct, frozen=True):
    """The lines of one entry of a mapping, counted from 0 with the end excluded."""

    start: int
    end: int
    indent: int


class Block(dict[str, Any]):
    """A YAML mapping that knows where its entries are."""

    def __init__(self, *, flow: bool) -> None:
        self.flow = flow
        self.spans: dict[str, Span] = {}


def parse(text: str, file: Path) -> Any:
    try:
        events = yaml.parse(text, Loader=yaml.CBaseLoader)
        next(events)
        if isinstance(next(events), yaml.StreamEndEvent):
            return None
        value, _ = _value(next(events), events, file, 0)
        next(events)
        if not isinstance(extra := next(events), yaml.StreamEndEvent):
            raise InputError("holds a second document", cure="Remove the ---.", file=file, line=_line(extra))
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        problem = getattr(error, "problem", None) or str(error).splitlines()[0]
        line = mark and mark.line + 1
        cure = "Mend the YAML there, and put quotes around a value that starts with @ or {."
        for sign, its_cure in _USUAL_CAUSES.items():
            if found := re.search(sign, text, re.MULTILINE):
                line, cure = text.count("\n", 0, found.start()) + 1, its_cure
                break
        raise InputError(f"is not valid YAML: {problem}", cure=cure, file=file, line=line) from None
    return value


def _line(event: Any) -> int:
    return int(event.start_mark.line) + 1


def _value(event: Any, events: Iterator[Any], file: Path, depth: int) -> tuple[Any, int]:
    """The value that starts with this event, and the line after its last."""
    if isinstance(event, yaml.ScalarEvent):
        return event.value, _after(event)
    if isinstance(event, yaml.AliasEvent) or depth > MAX_NESTING:
        problem = f"uses a YAML alias, or nests more than {MAX_NESTING} deep"
        raise InputError(problem, cure="Write the value out in place.", file=file, line=_line(event))
    end = _line(event)
    items: list[Any] = []
    block = Block(flow=bool(event.flow_style))
    while not isinstance(inner := next(events), yaml.CollectionEndEvent):
        item, end = _value(inner, events, file, depth + 1)
        if isinstance(event, yaml.SequenceStartEvent):
            items.append(item)
            continue
        if not isinstance(item, str):
            raise InputError("has a key that is not text", cure="Put quotes around it.", file=file, line=_line(inner))
        if item in block:
            cure = f"Keep one of the two; the other is on line {block.spans[item].start + 1}."
            raise InputError(f"{item} is given twice", cure=cure, file=file, line=_line(inner))
        block[item], end = _value(next(events), events, file, depth + 1)
        block.spans[item] = Span(_line(inner) - 1, end, inner.start_mark.column)
    return items if isinstance(event, yaml.SequenceStartEvent) else block, _after(inner) if event.flow_style else end


def _after(event: Any) -> int:
    return int(event.end_mark.line + (event.end_mark.column > 0))


def entry_lines(key: str, value: Any, indent: int, *, flow: bool = True) -> list[str]:
    """One entry: on a single line if `flow` allows and it fits, and else with a line for each of its items."""
    head, inline = f"{' ' * indent}{_flow(key)}:", _flow(value)
    if not value or not isinstance(value, dict | list) or (flow and len(head) + len(inline) < WIDTH):
        return [f"{head} {inline}"]
    if isinstance(value, list):
        return [head, *(f"{' ' * indent}  - {_flow(item)}" for item in value)]
    return [head, *(line for name, item in value.items() for line in entry_lines(name, item, indent + 2))]


def _flow(value: Any) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_flow(name)}: {_flow(item)}" for name, item in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(_flow, value)) + "]"
    if isinstance(value, str) and _PLAIN.fullmatch(value) and value.lower() not in _NOT_TEXT:
        return value
    return _UNPRINTABLE.sub(lambda match: f"\\u{ord(match[0]):04x}", json.dumps(value, ensure_ascii=False))


class Editor:
    """Collects changes to a text that `parse` has read, and applies them all at once."""

    def __init__(self, text: str) -> None:
        self._lines: list[str] = _LINE.findall(text)
        self._newline = "\r\n" if self._lines[0].endswith("\r\n") else "\n"
        self._replaced: dict[int, tuple[int, list[str]]] = {}
        self._inserted: dict[int, list[str]] = {}

    def replace(self, span: Span, lines: list[str]) -> None:
        """Put these lines, or none, in place of an entry. Its comments stay."""
        comments = self.comments(span)
        if lines and 0 in comments:
            lines = [f"{lines[0]}  {comments.pop(0)}", *lines[1:]]
        self._replaced[span.start] = span.end, [" " * span.indent + comment for comment in comments.values()] + lines

    def insert(self, before_line: int, lines: list[str]) -> None:
        self._inserted.setdefault(before_line, []).extend(lines)

    def comments(self, span: Span) -> dict[int, str]:
        """The comments inside an entry, by line from its start."""
        lines = self._lines[span.start : span.end]
        if not any("#" in line for line in lines):
            return {}
        free_from = [0] * len(lines)  # on each line, the column after the last scalar
        scan: Callable[..., Iterator[Any]] = yaml.scan
        for token in scan("".join(lines), Loader=yaml.CBaseLoader):
            if isinstance(token, yaml.ScalarToken) and (start := token.start_mark) and (end := token.end_mark):
                for number in range(start.line + (token.style in ("|", ">")), min(end.line + 1, len(lines))):
                    free_from[number] = end.column if number == end.line else len(lines[number])
        rests = (line[column:].partition("#") for line, column in zip(lines, free_from, strict=True))
        return {number: "#" + comment.rstrip() for number, (_, sign, comment) in enumerate(rests) if sign}

    def text(self) -> str:
        result: list[str] = []

        def add(lines: list[str]) -> None:
            if lines and result and not result[-1].endswith(("\n", "\r")):
                result.append(self._newline)
            result.extend(line + self._newline for line in lines)

        skip_to = 0
        for number, line in enumerate([*self._lines, ""]):
            add(self._inserted.get(number, []))
            if number in self._replaced:
                skip_to, lines = self._replaced[number]
                add(lines)
            elif number >= skip_to and line:
                result.append(line)
        return "".join(result)
