"""What a mapping says. Terms are full IRIs here, and keys are those of the schema graph."""

from pathlib import Path
from typing import Literal

from msgspec import Struct

Status = Literal["confirmed", "accepted", "unresolved", "none", "ignored"]
Jaxb = Literal["javax", "jakarta"]
Method = Literal["ranker", "routes"]

Route = tuple[str, ...]  # a class alone, or the properties of a chain with the final one last


class Term(Struct, frozen=True, omit_defaults=True):
    """An RDF value that the mapping spells out: a plain literal or an IRI."""

    value: str
    is_iri: bool = False


class Link(Struct, frozen=True, omit_defaults=True):
    """One hop to an intermediate node. Hops from one node with the same property and `where` reach the same node."""

    property: str
    rdf_class: str | None = None
    # Lifting states these about the node; lowering follows the hop only to nodes that have them.
    where: tuple[tuple[str, Term], ...] = ()


class Meaning(Struct, frozen=True, omit_defaults=True):
    """Where a value is stated in the reference ontology, and in what form."""

    property: str
    links: tuple[Link, ...] = ()
    datatype: str | None = None
    language: str | None = None
    codes: dict[str, Term] = {}  # XML value to individual or to another code; the first of equals is lowered
    # The value names a node. In a decision: the id of a type that has an identity, or an IRI template with `{}`.
    # In a plan: always the template.
    reference: str | None = None


def route_of(meaning: Meaning) -> Route:
    return (*(link.property for link in meaning.links), meaning.property)


class Constant(Struct, frozen=True, omit_defaults=True):
    """A statement whose value comes from the mapping and not from the message."""

    meaning: Meaning
    term: Term


class Decision(Struct, frozen=True):
    """What one type or one member means."""

    status: Status = "unresolved"
    rejected: tuple[Route, ...] = ()  # never to be suggested again
    note: str = ""
    # The element gets no node: its members go on the parent. On a type, it holds wherever that is possible.
    flatten: bool = False

    # Types only.
    rdf_class: str | None = None
    key: str | None = None  # the id of the member that identifies the node
    iri: str | None = None  # or a template for the node's IRI, with member ids in braces
    constants: tuple[Constant, ...] = ()
    joins: dict[str, Meaning] = {}  # by pattern, whose fields are member ids: `{Country:2}{LocalCode}`

    # Members only.
    meaning: Meaning | None = None
    value: tuple[str, ...] = ()  # member ids down to what holds the value, where the element only wraps it
    flatten_links: tuple[Link, ...] = ()  # with `flatten`: the members go on the end of this chain
    split: str | None = None  # a pattern such as `{country:2}{code}`
    parts: dict[str, Meaning] = {}  # by field of `split`
    marker: Constant | None = None  # stated when the element is present, and needed to lower it
    count: Meaning | None = None  # states how often the member occurs
    default: str | None = None  # what lowering writes where the graph has no value

    @property
    def route(self) -> Route:
        """The class or the chain that was decided on; empty where there is none."""
        if meaning := self.meaning or (self.marker and self.marker.meaning):
            return route_of(meaning)
        return (self.rdf_class,) if self.rdf_class else ()

    @property
    def all_meanings(self) -> list[Meaning]:
        stated = (constant.meaning for constant in (*self.constants, self.marker) if constant)
        every = (self.meaning, self.count, *self.parts.values(), *self.joins.values(), *stated)
        return [meaning for meaning in every if meaning]

    @property
    def is_users(self) -> bool:
        """Whether a person settled it, so that no run may change it."""
        return self.status in ("confirmed", "none", "ignored")


UNRESOLVED = Decision()


class Settings(Struct, frozen=True):
    """The head of a mapping file. Paths are absolute here, and relative to the file in it."""

    schemas: tuple[Path, ...]
    namespace: str  # the mapping's own, for all that has no counterpart
    package: str
    ontologies: tuple[Path, ...] = ()
    samples: tuple[Path, ...] = ()
    catalogs: tuple[Path, ...] = ()  # XML catalogs, or folders that hold copies of remote imports
    roots: tuple[str, ...] = ()  # qualified element names; none means every type
    jaxb: Jaxb = "javax"
    annotation_types: bool = True  # also emit declarations of the converter's annotations
    java_sources: Path | None = None  # annotate these classes in place of generating new ones
    method: Method = "ranker"
    vectors: Path | None = None
    glossaries: tuple[Path, ...] = ()  # abbreviations beside the built-in ones
    knowledge: Path | None = None


class Mapping(Struct, frozen=True):
    path: Path
    settings: Settings
    decisions: dict[str, Decision]  # by key, in the order of the file
    xml_prefixes: dict[str, str] = {}  # prefix to XML namespace; "default" is for keys with no prefix
    prefixes: dict[str, str] = {}  # prefix to RDF namespace
    lines: dict[str, int] = {}  # where each decision stands in the file
