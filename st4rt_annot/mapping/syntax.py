"""The shape of a mapping file. docs/mapping.schema.json is made from these models."""

import json
from hashlib import sha256
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct, field

from st4rt_annot.mapping.model import Jaxb, Method, Status

FORMAT = 1


class _Strict(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    pass


class Individual(_Strict, frozen=True):
    """An IRI, where plain text would be a literal."""

    iri: str


class Hop(_Strict, frozen=True):
    """A link to an intermediate node. `where` holds statements that single the node out."""

    property: str
    rdf_class: str | None = field(default=None, name="class")
    where: dict[str, str | Individual] = {}


class Place(_Strict, frozen=True):
    """Where a value is stated in the ontology, and in what form."""

    property: str | None = None
    links: list[str | Hop] = []
    datatype: str | None = None
    language: Annotated[str, Meta(pattern="^[A-Za-z]{1,8}(-[A-Za-z0-9]{1,8})*$")] | None = None
    codes: dict[str, str] = {}
    individuals: dict[str, str] = {}
    reference: str | None = None


class Statement(Place, frozen=True):
    """A constant: a literal in `value`, or an individual in `iri`."""

    value: str | None = None
    iri: str | None = None


class Entry(Place, frozen=True):
    """The decision on a type or a member."""

    rdf_class: str | None = field(default=None, name="class")
    key: str | None = None
    iri: str | None = None
    constants: list[Statement] = []
    joins: dict[str, str | Place] = {}
    flatten: bool = False
    value: str | None = None
    split: str | None = None
    parts: dict[str, str | Place] = {}
    marker: Statement | None = None
    count: str | Place | None = None
    default: str | None = None
    status: Status | None = None
    seal: str | None = None
    rejected: list[str | list[str]] = []
    note: str = ""


class Head(_Strict, frozen=True, kw_only=True):
    """A st4rt-annot mapping. Paths are relative to the file."""

    format: Literal[1]
    schemas: Annotated[list[str], Meta(min_length=1)]
    catalogs: list[str] = []
    ontologies: list[str] = []
    samples: list[str] = []
    roots: list[str] = []
    method: Method = "ranker"
    vectors: str | None = None
    glossaries: list[str] = []
    knowledge: str | None = None
    namespace: str
    package: str
    jaxb: Jaxb = "javax"
    annotation_types: bool = True
    java_sources: str | None = None
    xml_prefixes: dict[str, str]
    prefixes: dict[str, str] = {}
    decisions: dict[str, str | Entry] = {}


def content_of(entry: Entry) -> dict[str, Any]:
    """What an entry says about meaning, without its bookkeeping."""
    written = msgspec.to_builtins(entry)
    return {name: value for name, value in written.items() if name not in ("status", "seal", "rejected", "note")}


def seal_of(entry: Entry) -> str:
    """A digest of an accepted entry. If it no longer fits, a person has edited the entry, and it is theirs."""
    return "s" + sha256(json.dumps(content_of(entry), sort_keys=True).encode()).hexdigest()[:5]


def json_schema() -> dict[str, Any]:
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **msgspec.json.schema(Head)}
