"""Patterns such as `{country:2}{code}`, which take a text apart and put it together again."""

import re
from collections.abc import Sequence
from functools import lru_cache

from msgspec import Struct

_FIELD = re.compile(r"\{([^{}]*?)(?::([1-9]\d{0,3}))?\}")
# Only what needs escaping in Python, Java and XPath alike: XPath refuses any other escape.
_SPECIAL = re.compile(r"[\\.?*+{}()\[\]|^$]")


class Pattern(Struct, frozen=True):
    fields: tuple[str, ...]
    widths: tuple[int | None, ...]  # a field's exact length, if it has one
    texts: tuple[str, ...]  # what stands before each field, and after the last

    @property
    def regex(self) -> str:
        """An expression with a group for each field, to be matched in full. Python, Java and XPath read it alike."""
        groups = [f"(.{{{width}}})" if width else "(.+?)" for width in self.widths]
        return _interleave([_SPECIAL.sub(r"\\\g<0>", text) for text in self.texts], groups)

    def split(self, text: str) -> tuple[str, ...] | None:
        match = _compiled(self).fullmatch(text)
        return match.groups() if match else None

    def join(self, values: Sequence[str]) -> str | None:
        """The text, or None if a value does not have its field's width."""
        if any(width and len(value) != width for value, width in zip(values, self.widths, strict=True)):
            return None
        return _interleave(self.texts, values)


def parse_pattern(source: str) -> Pattern:
    """Raises ValueError for a pattern that could not take its own result apart."""
    pieces = _FIELD.split(source)
    texts, fields = tuple(pieces[::3]), tuple(pieces[1::3])
    widths = tuple(int(width) if width else None for width in pieces[2::3])
    if not fields or any(brace in text for text in texts for brace in "{}"):
        raise ValueError("it needs at least one {field}, and braces in pairs")
    if len(set(fields)) < len(fields):
        raise ValueError("it names a field twice")
    open_ended = None
    for field, width, before in zip(fields, widths, texts, strict=False):
        if before:
            open_ended = None
        if not width:
            if open_ended is not None:
                raise ValueError(f"nothing says where {{{open_ended}}} ends and {{{field}}} begins")
            open_ended = field
    return Pattern(fields, widths, texts)


def reference_pattern(template: str) -> Pattern:
    """An IRI template with `{}`, as a pattern with one field."""
    before, _, after = template.partition("{}")
    return Pattern(("",), (None,), (before, after))


@lru_cache(1024)
def _compiled(pattern: Pattern) -> re.Pattern[str]:
    return re.compile(pattern.regex)


def _interleave(texts: Sequence[str], values: Sequence[str]) -> str:
    return "".join(text + value for text, value in zip(texts, (*values, ""), strict=True))
