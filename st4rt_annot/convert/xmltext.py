"""The tree that lowering builds, and its text."""

import re
from collections.abc import Iterator

from lxml import etree
from msgspec import Struct

from st4rt_annot.convert.terms import XMLNS, XSI_TYPE
from st4rt_annot.convert.wording import excerpt
from st4rt_annot.errors import InputError
from st4rt_annot.names import XML, XS, XSI, local_of, namespace_of
from st4rt_annot.xmlfile import parse_xml_bytes

_FORBIDDEN = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_SPECIAL = re.compile('[&<>"\0-\x1f\ud800-\udfff\ufffe\uffff]').search
_IN_TEXT = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", "\r": "&#13;"})
_IN_ATTRIBUTE = _IN_TEXT | str.maketrans({'"': "&quot;", "\n": "&#10;", "\t": "&#9;"})
_DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n'


class Out(Struct):
    """An element. One with `markup` is written as that."""

    name: str
    attributes: dict[str, str]
    children: "list[Out | str]"
    text: str | None = None  # before the children
    is_mixed: bool = False  # so that it cannot be indented inside
    markup: str | None = None
    missing: list[str] | None = None  # required members that it lacks


def missing_in(element: Out, path: str = "") -> Iterator[str]:
    """The path of each required member that stayed empty."""
    path = path or "/" + local_of(element.name)
    yield from (f"{path}/{member}" for member in element.missing or ())
    children = [child for child in element.children if isinstance(child, Out)]
    for child, step in zip(children, steps_of([child.name for child in children]), strict=True):
        yield from missing_in(child, f"{path}/{step}")


def steps_of(names: list[str]) -> list[str]:
    """Name siblings as XPath does, with a number where a name repeats."""
    totals: dict[str, int] = {}
    numbered = []
    for name in map(local_of, names):
        totals[name] = totals.get(name, 0) + 1
        numbered.append((name, totals[name]))
    return [f"{name}[{number}]" if totals[name] > 1 else name for name, number in numbered]


class _NeedsPrefixes(Exception):
    """A name has no namespace, so the root's cannot be the default one."""


def to_xml(root: Out, prefixes: dict[str, str], bound: set[str], file: str) -> str:
    """`bound` has the prefixes that elements declare for their own values."""
    try:
        return _Writer("" if bound else namespace_of(root.name), prefixes, bound, file).document(root)
    except _NeedsPrefixes:
        return _Writer("", prefixes, bound, file).document(root)


class _Writer:
    def __init__(self, default: str, wanted: dict[str, str], bound: set[str], file: str) -> None:
        self._default, self._wanted, self._bound, self._file = default, wanted, bound, file
        self._prefixes: dict[str, str] = {}
        self._tags: dict[str, str] = {}
        self._parts = [_DECLARATION]

    def document(self, root: Out) -> str:
        self._element(root, "", "\n")
        if root.markup is None:
            declared = {"xmlns": self._default} if self._default else {}
            declared |= {f"xmlns:{prefix}": namespace for namespace, prefix in self._prefixes.items()}
            written = "".join(f' {name}="{self._escaped(space, _IN_ATTRIBUTE)}"' for name, space in declared.items())
            start = "<" + self._tags[root.name]
            self._parts[1] = self._parts[1].replace(start, start + written, 1)
        return "".join(self._parts) + "\n"

    def _element(self, element: Out, before: str, indent: str) -> None:
        if element.markup is not None:
            self._parts += (before, self._markup(element.markup))
            return
        parts, text = self._parts, element.text
        start = tag = self._tags.get(element.name) or self._tag(element.name)
        for name, value in element.attributes.items():
            if name[0] == "{":
                value = self._tag(value) if name == XSI_TYPE else value
                name = self._prefixed(name)
            start += f' {name}="{self._escaped(value, _IN_ATTRIBUTE) if _SPECIAL(value) else value}"'
        if text and _SPECIAL(text):
            text = self._escaped(text, _IN_TEXT)
        if not element.children:
            parts.append(f"{before}<{start}>{text}</{tag}>" if text else f"{before}<{start}/>")
            return
        parts.append(f"{before}<{start}>{text or ''}")
        indent = "" if element.is_mixed else indent
        inner = indent and indent + "  "
        for child in element.children:
            if isinstance(child, str):
                parts.append(self._escaped(child, _IN_TEXT))
            else:
                self._element(child, inner, inner)
        parts.append(f"{indent}</{tag}>")

    def _tag(self, name: str) -> str:
        namespace, _, local = name.rpartition("}")
        if not namespace and self._default:
            raise _NeedsPrefixes
        if (namespace := namespace[1:]) == self._default:
            tag = local
        else:
            tag = f"{self._prefixes[namespace]}:{local}" if namespace in self._prefixes else self._prefixed(name)
        self._tags[name] = tag
        return tag

    def _prefixed(self, name: str) -> str:
        namespace, _, local = name[1:].rpartition("}")
        if name.startswith(XMLNS):
            return f"xmlns:{local}" if local else "xmlns"
        if namespace == XML:
            return f"xml:{local}"
        if namespace not in self._prefixes:
            prefix = wanted = {XSI: "xsi", XS: "xs"}.get(namespace) or self._wanted.get(namespace, "ns")
            number = 1
            while prefix in self._bound or prefix in self._prefixes.values() or prefix in ("xml", "xmlns"):
                prefix = f"{wanted}{(number := number + 1)}"
            self._prefixes[namespace] = prefix
        return f"{self._prefixes[namespace]}:{local}"

    def _markup(self, markup: str) -> str:
        element = parse_xml_bytes(markup.encode(), f"{self._file} (layout:markup)")
        if self._default and None not in element.nsmap and next(element.iter("{}*"), None) is not None:
            raise _NeedsPrefixes
        return etree.tostring(element, encoding="unicode")

    def _escaped(self, text: str, escapes: dict[int, str]) -> str:
        if not _SPECIAL(text):
            return text
        if found := _FORBIDDEN.search(text):
            problem = f"{excerpt(_FORBIDDEN.sub('?', text))} has the character U+{ord(found[0]):04X}"
            raise InputError(problem, cure="Remove it: XML cannot hold that character.", file=self._file)
        return text.translate(escapes)
