"""Users' text as Java source. The result is ASCII, so that javac reads it alike in every encoding."""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from hashlib import sha256
from json.encoder import encode_basestring_ascii

from st4rt_annot.mapping.plan import LAYOUT, Plan
from st4rt_annot.names import STANDARD_PREFIXES, split_iri

INDENT = "    "

_MOST_ARGUMENTS = 200  # each costs 7 of the 65,535 bytes that a method may have
_LONGEST_PIECE = 10_000  # a string constant may have 65,535 bytes
# Javadoc is HTML, `@` starts a tag, `*/` ends the comment, and javac reads a backslash with `u` as any character.
_NOT_JAVADOC = re.compile(r"[^ -~]|[&<>@\\]|(?<=\*)/")
_ENTITIES = {"&": "&amp;", "<": "&lt;", ">": "&gt;"}
_LINE = re.compile(r"(.{1,108}|\S+)(?: |$)")
_LOCAL_NAME = re.compile(r"[\w.-]+")
_SCHEMES = ("http", "https", "urn")


def literal(text: str) -> str:
    """A string of JSON is one of Java too."""
    return encode_basestring_ascii(text)


def literals(texts: Sequence[str]) -> str:
    """The arguments for a `String...` parameter."""
    if len(texts) <= _MOST_ARGUMENTS:
        return ", ".join(map(literal, texts))
    table = "".join(text + "\0" for text in texts)
    pieces = (table[start : start + _LONGEST_PIECE] for start in range(0, len(table), _LONGEST_PIECE))
    return f"Slot.unpack({', '.join(map(literal, pieces))})"


def commented(text: str) -> str:
    """The text on one line, safe inside any comment."""
    return _NOT_JAVADOC.sub(lambda found: _ENTITIES.get(found[0]) or f"&#{ord(found[0])};", " ".join(text.split()))


@cache
def javadoc(*paragraphs: str) -> str:
    """A comment with its line end; empty if all the paragraphs are."""
    texts = list(filter(None, map(commented, paragraphs)))
    lines = _LINE.findall(texts[0]) if texts else []
    for text in texts[1:]:
        lines += ["", *_LINE.findall("<p>" + text)]
    if len(lines) < 2:
        return f"/** {lines[0]} */\n" if lines else ""
    return "/**\n" + "".join(f" * {line}\n" if line else " *\n" for line in lines) + " */\n"


def indented(text: str) -> str:
    """Indent lines, each of which has its line end."""
    return text and (INDENT + text[:-1].replace("\n", "\n" + INDENT) + "\n").replace(f"\n{INDENT}\n", "\n\n")


def body(parts: Iterable[str]) -> str:
    """Declarations between braces, with a blank line between them."""
    return "{\n" + indented("\n".join(filter(None, parts))) + "}\n"


def array(items: Sequence[str]) -> str:
    """An array in an annotation."""
    return f"{{{items[0]}}}" if len(items) == 1 else "{\n" + indented(",\n".join(items) + "\n") + "}"


class Terms:
    """IRIs as the annotations write them."""

    def __init__(self, plan: Plan) -> None:
        own = plan.settings.namespace
        # The converter has one table of prefixes for all standards, so each needs another for its own namespace.
        self.declared = {
            prefix: namespace
            for prefix, namespace in plan.prefixes.items()
            if namespace not in (own, LAYOUT) and prefix not in (*STANDARD_PREFIXES, *_SCHEMES, "")
        } | {f"local_{sha256(own.encode()).hexdigest()[:4]}": own}
        self._prefixes = {namespace: prefix for prefix, namespace in (self.declared | STANDARD_PREFIXES).items()}

    def short(self, iri: str) -> str:
        namespace, local = split_iri(iri)
        prefix = self._prefixes.get(namespace)
        return f"{prefix}:{local}" if prefix and _LOCAL_NAME.fullmatch(local) else iri

    def quoted(self, iri: str) -> str:
        return literal(self.short(iri))
