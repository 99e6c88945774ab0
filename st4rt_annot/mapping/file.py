"""Read a mapping file."""

import re
from pathlib import Path
from typing import Any, TypeVar, get_args

import msgspec

from st4rt_annot.errors import InputError, did_you_mean
from st4rt_annot.mapping import syntax
from st4rt_annot.mapping.defaults import require_package
from st4rt_annot.mapping.entries import Notation, decision_of
from st4rt_annot.mapping.keys import full_key
from st4rt_annot.mapping.model import Decision, Jaxb, Mapping, Method, Settings, Status
from st4rt_annot.mapping.syntax import FORMAT, Entry, Head
from st4rt_annot.mapping.yaml_text import Block, parse
from st4rt_annot.names import is_iri
from st4rt_annot.textfile import decode, read_limited

MAX_BYTES = 100_000_000  # NeTEx's mapping has less than 1 MB

_Shape = TypeVar("_Shape")
_PREFIX = re.compile(r"[^\W\d](?:[\w.-]*[\w-])?")


def read_mapping(path: Path) -> Mapping:
    return parse_mapping(decode(read_content(path), path), path)


def read_content(path: Path) -> bytes:
    return read_limited(path, MAX_BYTES, "Give a mapping file.")


def parse_mapping(text: str, path: Path) -> Mapping:
    return mapping_of(parse(text, path), path)


def mapping_of(document: Any, path: Path) -> Mapping:
    head = _head(document, path)
    notation = Notation(head.xml_prefixes, head.prefixes)
    entries = document.get("decisions") or Block(flow=False)
    if not isinstance(entries, Block):
        cure = "Write a line such as `Type/Member: ref:property` for each."
        raise InputError("decisions is not a mapping", cure=cure, file=path, line=_line(document, "decisions"))
    decisions: dict[str, Decision] = {}
    lines: dict[str, int] = {}
    for written_key, written in entries.items():
        try:
            key = full_key(written_key, head.xml_prefixes)
            if key in decisions:
                raise InputError(f"line {lines[key]} has the same key", cure="Keep one of the two.")
            entry = written if isinstance(written, str) else _convert(written, Entry)
            decisions[key], lines[key] = decision_of(entry, "/" in written_key, notation), _line(entries, written_key)
        except InputError as error:
            line = error.line or _line(entries, written_key)
            raise InputError(f"{written_key}: {error.problem}", cure=error.cure, file=path, line=line) from None
    return Mapping(path, _settings(head, path), decisions, head.xml_prefixes, head.prefixes, lines)


def _line(block: Block, key: str) -> int:
    return block.spans[key].start + 1


def _head(document: Any, path: Path) -> Head:
    if not isinstance(document, Block) or "format" not in document:
        cure = f"A mapping file starts with `format: {FORMAT}`; `st4rt-annot annotate` writes one."
        raise InputError("is not a mapping file", cure=cure, file=path, line=1)
    if document["format"] != str(FORMAT):
        problem = f"has format {document['format']}, and this release reads format {FORMAT}"
        raise InputError(problem, cure="Upgrade st4rt-annot.", file=path, line=_line(document, "format"))
    fields = Block(flow=False)
    fields.update(
        {name: value for name, value in document.items() if name != "decisions" and value != ""}, format=FORMAT
    )
    fields.spans = document.spans
    known = {info.name: info.required for info in msgspec.structs.fields(Head)}
    missing = [name for name, required in known.items() if required and name not in fields]
    if missing and fields.keys() <= known.keys():  # a misspelt one is named below
        cure = "See docs/mapping-file.md, or start from the file that `st4rt-annot annotate XSD --no-match` writes."
        raise InputError(f"lacks {', '.join(missing)}", cure=cure, file=path, line=1)
    try:
        head = _convert(fields, Head)
    except InputError as error:
        raise InputError(error.problem, cure=error.cure, file=path, line=error.line or 1) from None
    faults = [("namespace", head.namespace)] if not is_iri(head.namespace) else []
    faults += [
        ("prefixes", name) for name, iri in head.prefixes.items() if not (_PREFIX.fullmatch(name) and is_iri(iri))
    ]
    faults += [("xml_prefixes", name) for name in head.xml_prefixes if not _PREFIX.fullmatch(name)]
    if faults:
        field, value = faults[0]
        cure = "A prefix is a plain name, and an RDF namespace an absolute IRI such as https://example.org/terms#."
        raise InputError(f"{field}: {value} is not valid", cure=cure, file=path, line=_line(document, field))
    require_package(head.package, path, _line(document, "package"))
    return head


def _convert(written: Any, shape: type[_Shape]) -> _Shape:
    try:
        return msgspec.convert(written, shape, strict=False)
    except msgspec.ValidationError as error:
        problem, _, place = str(error).partition(" - at `$")
    cure, top_field = "See docs/mapping-file.md for what belongs there.", re.match(r"\.(\w+)", place)
    field = top_field[1] if top_field else ""
    if unknown := re.fullmatch(r"Object contains unknown field `(.*)`", problem):
        shapes = (Head,) if shape is Head else (Entry, syntax.Hop, syntax.Individual)
        known = [info.encode_name for model in shapes for info in msgspec.structs.fields(model)]
        problem, cure = f"there is no field {unknown[1]}", did_you_mean(unknown[1], known, cure)
        field = field or unknown[1]
    elif choices := {"status": Status, "jaxb": Jaxb, "method": Method}.get(field):
        cure = f"Write one of {', '.join(get_args(choices))}."
    for ours, theirs in (
        ("a list", "`array`"),
        ("a mapping", "`object`"),
        ("text", "`str`"),
        ("true or false", "`bool`"),
    ):
        problem = problem.replace(theirs, ours)
    line = _line(written, field) if isinstance(written, Block) and field in written.spans else None
    where = f"{place.strip('.`')}: " if place else ""
    raise InputError(where + problem[0].lower() + problem[1:], cure=cure, line=line)


def _settings(head: Head, path: Path) -> Settings:
    def absolute(written: str) -> Path:
        return (path.parent / written.replace("\\", "/")).resolve()

    try:
        roots = tuple(full_key(root, head.xml_prefixes).removeprefix("{}") for root in head.roots)
    except InputError as error:
        raise InputError(f"roots: {error.problem}", cure=error.cure, file=path) from None
    return Settings(
        schemas=tuple(map(absolute, head.schemas)),
        namespace=head.namespace,
        package=head.package,
        ontologies=tuple(map(absolute, head.ontologies)),
        samples=tuple(map(absolute, head.samples)),
        catalogs=tuple(map(absolute, head.catalogs)),
        roots=roots,
        jaxb=head.jaxb,
        annotation_types=head.annotation_types,
        java_sources=absolute(head.java_sources) if head.java_sources else None,
        method=head.method,
        vectors=absolute(head.vectors) if head.vectors else None,
        glossaries=tuple(map(absolute, head.glossaries)),
        knowledge=absolute(head.knowledge) if head.knowledge else None,
    )
