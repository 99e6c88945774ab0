"""What kind of value a property takes, and how well each kind of member fits it."""

from collections import Counter
from typing import Literal, get_args

import numpy as np

from st4rt_annot.matching.concepts import Concept
from st4rt_annot.matching.shapes import ValueKind, datatype_kind
from st4rt_annot.names import XSD, split_iri
from st4rt_annot.ontology.model import Ontology, Term
from st4rt_annot.words.vectors import Floats

# "literal" is any literal. "object" is a resource of no known class, and with "open" nothing at all is known.
PropertyKind = Literal["node", "coded", "text", "number", "time", "boolean", "literal", "object", "open"]

# Schemas often give numbers and codes as plain strings, so text fits nearly any literal.
_FIT: dict[ValueKind, tuple[float, ...]] = {
    #             node coded text number time boolean literal object open
    "node":      (1.0, 0.3, 0.0, 0.0, 0.0, 0.1, 0.0, 0.9, 0.7),
    "reference": (1.0, 0.6, 0.5, 0.2, 0.0, 0.0, 0.5, 0.9, 0.7),
    "identifier":(0.7, 0.9, 1.0, 0.8, 0.0, 0.0, 1.0, 0.8, 0.9),
    "code":      (0.5, 1.0, 0.8, 0.4, 0.1, 0.6, 0.7, 0.8, 0.7),
    "flag":      (0.6, 0.8, 0.0, 0.0, 0.0, 1.0, 0.0, 0.5, 0.5),
    "option":    (0.4, 1.0, 0.1, 0.0, 0.0, 0.5, 0.1, 0.5, 0.5),
    "text":      (0.4, 0.7, 1.0, 0.7, 0.6, 0.5, 1.0, 0.7, 0.9),
    "number":    (0.2, 0.5, 0.6, 1.0, 0.3, 0.3, 0.7, 0.5, 0.8),
    "time":      (0.3, 0.0, 0.3, 0.2, 1.0, 0.0, 0.6, 0.5, 0.8),
    "boolean":   (0.1, 0.6, 0.3, 0.1, 0.0, 1.0, 0.4, 0.4, 0.7),
}  # fmt: skip
_TYPED: dict[PropertyKind, ValueKind] = {"coded": "code", "number": "number", "time": "time", "boolean": "boolean"}
_RARE = 0.05


def property_kind(term: Term, ontology: Ontology) -> PropertyKind:
    if term.ranges and term.kind != "datatype":
        if term.datatypes:
            return "open"
        concepts = term.schemes or any(split_iri(iri)[1] == "Concept" for iri in term.ranges)
        listed = all(ontology.individuals_of(iri) and not ontology.properties_of(iri) for iri in term.ranges)
        return "coded" if concepts or listed else "node"
    kinds = {datatype_kind(split_iri(iri)[1]) if iri.startswith(XSD) else "literal" for iri in term.datatypes}
    if kinds or term.kind == "datatype":
        return next((kind for kind in get_args(PropertyKind) if kinds == {kind}), "literal")
    if term.schemes:
        return "coded"
    return "object" if term.kind == "object" else "open"


def fits(properties: list[Concept], ontology: Ontology, used: Counter[ValueKind]) -> dict[ValueKind, Floats]:
    """For each kind of value, its fit to each property: the best over the namesakes that say what they take.

    `used` counts the schema's members. Where it has no booleans, say, its strings may be booleans.
    """
    order = get_args(PropertyKind)
    kinds = [
        [order.index(property_kind(term, ontology)) for term in each.terms if term is each.term or not term.is_bare]
        for each in properties
    ]
    text = list(_FIT["text"])
    for kind, value in _TYPED.items():
        if used[value] < _RARE * used["text"]:
            text[order.index(kind)] = 0.9
    table = _FIT.copy()
    table["text"] = tuple(text)
    return {
        value: np.array([max(row[kind] for kind in options) for options in kinds], np.float32)
        for value, row in table.items()
    }


def fit(value: ValueKind, term: Term, ontology: Ontology) -> float:
    return _FIT[value][get_args(PropertyKind).index(property_kind(term, ontology))]
