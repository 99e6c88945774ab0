"""See which types, members and values occur in sample messages."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from lxml import etree
from msgspec import Struct

from st4rt_annot.errors import InputError, did_you_mean
from st4rt_annot.names import XSI, local_of, namespace_of
from st4rt_annot.schema.model import Member, Schema
from st4rt_annot.textfile import read_limited
from st4rt_annot.xmlfile import parse_xml_bytes

MAX_SAMPLE_BYTES = 200_000_000  # a sample is held in memory whole


class Observed(Struct, frozen=True):
    roots: tuple[str, ...] = ()  # qualified names of the samples' root elements
    occurrences: dict[str, int] = {}  # by key; an instance counts for its type and for each ancestor
    values: dict[str, list[str]] = {}  # by member key: the trimmed, non-empty texts in document order
    routes: dict[tuple[str, ...], list[str]] = {}  # the same texts, by the member keys from the root down to them


def observe(schema: Schema, paths: Sequence[Path]) -> Observed:
    roots: dict[str, None] = {}
    occurrences: Counter[str] = Counter()
    values: dict[str, list[str]] = {}
    routes: dict[tuple[str, ...], list[str]] = {}

    @cache
    def members_of(type_id: str) -> dict[tuple[str, str], tuple[Member, str | None]]:
        """By kind and name, each member with the type that an element of that name has."""
        return {
            (member.kind, element.name): (member, element.type)
            for member in schema.all_members(type_id)
            for element in schema.alternatives(member)
        }

    def see(member: Member, text: str | None, route: tuple[str, ...]) -> None:
        key = member.key
        occurrences[key] += 1
        if text and (text := text.strip()):
            values.setdefault(key, []).append(text)
            routes.setdefault((*route, key), []).append(text)

    def visit(element: etree._Element, declared: str, route: tuple[str, ...]) -> None:
        type_id = _xsi_type(element, schema) or declared
        occurrences.update(ancestor.id for ancestor in schema.lineage(type_id))
        members = members_of(type_id)
        if text := members.get(("text", "")):
            see(text[0], element.text, route)
        for name, value in element.items():
            if attribute := members.get(("attribute", name)):
                see(attribute[0], value, route)
        for child in element:
            member, child_type = members.get(("element", str(child.tag)), (None, None))
            if member:
                see(member, None if child_type else child.text, route)
                if child_type:
                    visit(child, child_type, (*route, member.key))

    for path in paths:
        root = _read_sample(path, schema)
        roots[str(root.tag)] = None
        if root_type := schema.elements[str(root.tag)].type:
            visit(root, root_type, ())
    return Observed(tuple(roots), dict(occurrences), values, routes)


def _read_sample(path: Path, schema: Schema) -> etree._Element:
    root = parse_xml_bytes(read_limited(path, MAX_SAMPLE_BYTES, "Use a part of it as the sample."), path)
    tag = str(root.tag)
    if tag not in schema.elements:
        if twins := [namespace_of(name) for name in schema.elements if local_of(name) == local_of(tag)]:
            cure = f'The schema has it in the namespace "{twins[0]}": is the message of another version?'
        else:
            cure = did_you_mean(local_of(tag), map(local_of, schema.elements), "Give a message of this standard.")
        raise InputError(f"its root {tag} is not an element of the schema", cure=cure, file=path, line=root.sourceline)
    return root


def _xsi_type(element: etree._Element, schema: Schema) -> str | None:
    written = element.get(f"{{{XSI}}}type")
    if written is None:
        return None
    prefix, _, local = written.strip().rpartition(":")
    type_id = f"{{{element.nsmap.get(prefix or None, '')}}}{local}"
    return type_id if type_id in schema.types else None
