"""Triples maps, as far as lifting needs them."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace


class TermMap(Struct, frozen=True):
    value: str  # an XPath expression, or the IRI of a "constant"
    # "either" gives an IRI for a node that has its identity, and else the label of a blank node, which has no colon.
    kind: Literal["literal", "constant", "iri", "blank", "either"] = "literal"
    datatype: str | None = None
    language: str | None = None

    def of(self, items: str) -> "TermMap":
        """The terms of what a path leads to, in place of the context's own."""
        return replace(self, value=f"{items} ! {self.value}")


Statement = tuple[str, TermMap]  # with its predicate


class TriplesMap(Struct, frozen=True):
    title: str
    iterator: str
    subject: TermMap
    statements: list[Statement]
    rdf_class: str | None = None
