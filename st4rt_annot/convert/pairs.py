"""Convert pairs of equivalent messages both ways, and compare each result with its counterpart by meaning."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from os import PathLike
from pathlib import Path

from lxml import etree
from msgspec import Struct

from st4rt_annot.convert.batches import find_messages
from st4rt_annot.convert.conversion import Conversion, convert_message, traced
from st4rt_annot.convert.datatypes import value_of
from st4rt_annot.convert.files import read_whole
from st4rt_annot.convert.nodes import Source, values_in
from st4rt_annot.convert.standard import Standard
from st4rt_annot.convert.wording import excerpt
from st4rt_annot.errors import InputError
from st4rt_annot.garbage import collector_paused
from st4rt_annot.names import local_of
from st4rt_annot.xmlfile import parse_xml_bytes

_PAIRING = (
    "Give the two messages of a pair one name in two folders (a/x.xml, b/x.xml), one stem (x.a.xml, x.b.xml), "
    "or a folder of their own."
)


class Comparison(Struct, frozen=True):
    source: Path
    expected: Path
    conversion: Conversion
    differences: list[str]

    @property
    def passed(self) -> bool:
        return self.conversion.is_valid and not self.differences


def validate(first: Standard, second: Standard, folder: str | PathLike[str]) -> list[Comparison]:
    """Two comparisons for each pair in the folder: there, and back."""
    return [
        comparison
        for one, other in _pairs(first, second, Path(folder))
        for comparison in (_compare(first, second, one, other), _compare(second, first, other, one))
    ]


def _root_of(path: Path) -> str:
    return str(parse_xml_bytes(*read_whole(path)).tag)


def _pairs(first: Standard, second: Standard, folder: Path) -> list[tuple[Path, Path]]:
    roots = {path: _root_of(path) for path in find_messages([folder])}
    for path, root in roots.items():
        if root not in first.shapes.roots and root not in second.shapes.roots:
            raise InputError(f"its root {root} is a root of neither spec", cure="Move it out of the folder.", file=path)
    rules: tuple[Callable[[Path], object], ...] = (
        lambda path: (path.parent, re.sub(r"[._-][^._-]*$", "", path.stem)),
        lambda path: path.name,
        lambda path: (path.parent, re.sub(r"^[^._-]*[._-]", "", path.stem)),
        lambda path: path.parent,
    )
    pairs = []
    for rule in rules:
        groups: dict[object, list[Path]] = {}
        for path in roots:
            groups.setdefault(rule(path), []).append(path)
        for group in (group for group in groups.values() if len(group) == 2):
            for one, other in (group, group[::-1]):
                if roots[one] in first.shapes.roots and roots[other] in second.shapes.roots:
                    pairs.append((one, other))
                    del roots[one], roots[other]
                    break
    if roots:
        raise InputError("has no counterpart in the other standard", cure=_PAIRING, file=next(iter(roots)))
    return sorted(pairs)


@collector_paused()
def _compare(source: Standard, target: Standard, message: Path, expected: Path) -> Comparison:
    conversion = convert_message(source, target, message, _root_of(expected))
    wanted = _meaning(target, *read_whole(expected))
    got = _meaning(target, conversion.xml.encode(), "result") if conversion.xml else {}
    return Comparison(message, expected, conversion, list(_differences(wanted, got)))


class _Said(Struct):
    """What a message says at one path. Repeated simple values count as a set with repeats, since RDF has no order."""

    values: list[object]
    texts: list[str]

    def agrees_with(self, other: "_Said") -> bool:
        return self.values == other.values or Counter(self.values) == Counter(other.values)


class _Paths(dict[etree._Element, str]):
    """The first of a name has no number, so that its path does not depend on whether others follow."""

    def __missing__(self, element: etree._Element) -> str:
        parent, counts = element.getparent(), dict[str, int]()
        above = "" if parent is None else self[parent]
        for sibling in [element] if parent is None else parent:
            name = local_of(str(sibling.tag))
            count = counts[name] = counts.get(name, 0) + 1
            self[sibling] = f"{above}/{name}[{count}]" if count > 1 else f"{above}/{name}"
        return self[element]


def _meaning(standard: Standard, content: bytes, file: str) -> dict[str, _Said]:
    said: dict[str, _Said] = {}
    paths = _Paths()

    def add(path: str, value: object, text: str) -> None:
        found = said.get(path) or said.setdefault(path, _Said([], []))
        found.values.append(value)
        found.texts.append(text)

    lifting = traced(standard, content, file)
    for source in lifting.sources or ():
        if not _says_nothing(source):
            path = paths[element := source.element]
            if path[-1] == "]" and not len(element) and len(values_in(element)) <= 1:
                path = path.rpartition("[")[0]
            add(f"{path}/{source.step}" if source.step else path, _value(source), source.text)
    for element, type_id in lifting.subtypes:
        add(paths[element] + "/@xsi:type", type_id, local_of(type_id))
    siblings: dict[etree._Element | None, list[str]] = {}
    for element in lifting.repeated:
        siblings.setdefault(element.getparent(), []).append(local_of(str(element.tag)))
    for parent, names in siblings.items():
        if parent is not None and len(set(names)) > 1:  # paths show the order only among elements of one name
            add(paths[parent] + "/*", tuple(names), " ".join(names))
    return said


def _says_nothing(source: Source) -> bool:
    slot = source.field.slot if source.field else None
    if slot is None:
        return False
    is_implied = slot.member == "attribute" and source.text == slot.implied
    return slot.kind == "ignored" or is_implied or (slot.member == "text" and not source.text.strip())


def _value(source: Source) -> object:
    chain = source.field.chains[0] if source.field and source.field.chains else None
    builtin = source.form.content.builtin if source.form else None
    return (chain and chain.codes and chain.encode(source.text)) or value_of(source.text, builtin)


def _differences(wanted: dict[str, _Said], got: dict[str, _Said]) -> Iterator[str]:
    def shown(said: _Said | None) -> str:
        return ", ".join(map(excerpt, said.texts)) if said else "nothing"

    for path in wanted | got:
        expected, found = wanted.get(path), got.get(path)
        if not expected or not found or not expected.agrees_with(found):
            yield f"{path}: expected {shown(expected)}, got {shown(found)}"
