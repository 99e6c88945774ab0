"""Pieces of XPath 3.1. Names are written `Q{namespace}local`, so the prefixes in a message make no difference."""

from collections.abc import Iterable, Sequence

from st4rt_annot.mapping.patterns import Pattern
from st4rt_annot.names import XSI, local_of, namespace_of
from st4rt_annot.schema.model import Member

XSI_TYPE = f"@Q{{{XSI}}}type"
XSI_NIL = f"@Q{{{XSI}}}nil"
TYPE_QNAME = f"{XSI_TYPE}/resolve-QName(normalize-space(), ..)"
TRIMMED = r"replace(., '^\s+|\s+$', '')"
FALSE = "false()"
IS_MARKUP = f"* or @* except {XSI_NIL}"  # for an xs:anyType

# A comment cuts mixed text into two text nodes, but only an element ends a piece. Its first node stands for a piece.
PIECES = "text()[not(preceding-sibling::node()[self::* or self::text()][1][self::text()])]"
PIECE = "(let $end := following-sibling::*[1] return string-join((., following-sibling::text()[not(. >> $end)])))"
ELEMENTS_BEFORE = "count(preceding-sibling::*)"


def string(text: str) -> str:
    literal = "'" + text.replace("'", "''") + "'"
    # RMLMapper takes any rule that has two carets in a row for a typed literal.
    return "(" + literal.replace("^", "^' || '") + ")" if "^^" in text else literal


def name(qualified: str) -> str:
    return "Q" + qualified if qualified.startswith("{") else "Q{}" + qualified


def qname(qualified: str) -> str:
    return f"QName({string(namespace_of(qualified))}, {string(local_of(qualified))})"


def spelled(qname_expression: str) -> str:
    """A QName as the text `{namespace}local`, or as `local` if it has no namespace."""
    braced = "namespace-uri-from-QName(.)[. != ''] ! concat('{', ., '}')"
    return f"{qname_expression} ! concat({braced}, local-name-from-QName(.))"


def sequence(expressions: Iterable[str]) -> str:
    distinct = list(dict.fromkeys(expressions))
    return distinct[0] if len(distinct) == 1 else f"({', '.join(distinct)})"


def either(tests: Iterable[str]) -> str:
    return " or ".join(dict.fromkeys(tests)) or FALSE


def is_named(names: Iterable[str]) -> str:
    return either(f"self::{name(qualified)}" for qualified in names)


def children(names: Sequence[str]) -> str:
    """The child elements with any of these names, in document order."""
    if len(names) == 1:
        return name(names[0])
    return f"*[node-name() = {sequence(map(qname, names))}]"


def step(member: Member) -> str:
    """From an element to one of its members. The text of simple content is that of the element itself."""
    if member.kind == "text":
        return "."
    if member.kind == "attribute":
        return "@" + name(member.name)
    return children(member.element_names)


def lookup(table: dict[str, str], key: str) -> str:
    """What a table of texts has under `key`. All of them are expressions."""
    return f"{key} ! map {{{', '.join(f'{entry}: {string(text)}' for entry, text in table.items())}}}(.)"


def matches(regex: str) -> str:
    return f"matches(., {string(f'^({regex})$')})"


def field(pattern: Pattern, index: int) -> str:
    """One field of the context text, or nothing if the text does not fit."""
    return f".[{matches(pattern.regex)}] ! replace(., {string(f'^{pattern.regex}$')}, '${index + 1}')"


def composed(pattern: Pattern, values: Sequence[str], function: str = "") -> str:
    """The text that the values make, each passed through `function`; nothing if one is absent or does not fit."""
    bindings, pieces = [], [string(pattern.texts[0])]
    for number, (value, width, after) in enumerate(zip(values, pattern.widths, pattern.texts[1:], strict=True), 1):
        bindings.append(f"$f{number} in {value}" + (f"[string-length() = {width}]" if width else ""))
        pieces += [f"{function}($f{number})" if function else f"$f{number}", string(after)]
    text = " || ".join(piece for piece in pieces if piece != "''")
    return f"(for {', '.join(bindings)} return {text})"
