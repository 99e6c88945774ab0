"""Turn the entries of a mapping file into decisions, and back."""

import re
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from st4rt_annot.errors import InputError, did_you_mean
from st4rt_annot.mapping.keys import full_key, full_member, short_key, short_member
from st4rt_annot.mapping.model import UNRESOLVED, Constant, Decision, Link, Meaning, Status, Term
from st4rt_annot.mapping.syntax import Entry, Hop, Individual, Place, Statement, content_of, seal_of
from st4rt_annot.names import STANDARD_PREFIXES, is_iri

_WORDS = {
    "unresolved": UNRESOLVED,
    "none": Decision("none"),
    "ignored": Decision("ignored"),
    "ignore": Decision("ignored"),
    "flatten": Decision("confirmed", flatten=True),
}
_TYPE_FIELDS = {"class", "key", "iri", "constants", "joins"}
_FULL_IRI = re.compile(r"[A-Za-z][\w+.-]*://|urn:")
_FIELD = re.compile(r"\{[^{}]*\}")


class Notation(Struct, frozen=True):
    """The prefixes of one file."""

    xml_prefixes: dict[str, str]
    prefixes: dict[str, str]

    def expand(self, written: str, *, template: bool = False) -> str:
        prefix, colon, local = written.partition(":")
        if written.startswith("<") and written.endswith(">"):
            iri = written[1:-1]
        elif _FULL_IRI.match(written):
            iri = written
        elif colon and (namespace := self.prefixes.get(prefix) or STANDARD_PREFIXES.get(prefix)):
            iri = namespace + local
        elif colon:
            cure = did_you_mean(prefix, self.prefixes, f"Add `{prefix}: NAMESPACE` under prefixes.")
            raise InputError(f"the prefix of {written} is not declared", cure=cure)
        else:
            raise InputError(f'"{written}" is not a term', cure="Write prefix:name or a full IRI.")
        if not is_iri(_FIELD.sub("", iri) if template else iri):
            raise InputError(f'"{written}" is not a valid IRI', cure="Remove spaces and other signs that IRIs forbid.")
        return iri

    def shorten(self, iri: str) -> str:
        known = (STANDARD_PREFIXES | self.prefixes).items()
        short = [f"{prefix}:{iri.removeprefix(namespace)}" for prefix, namespace in known if iri.startswith(namespace)]
        readable = [name for name in short if not _FULL_IRI.match(name)]
        return min(readable, key=len, default=iri if _FULL_IRI.match(iri) else f"<{iri}>")


def decision_of(written: str | Entry, is_member: bool, notation: Notation) -> Decision:
    if isinstance(written, str):
        if written in _WORDS or not written:
            return _WORDS.get(written, UNRESOLVED)
        if ":" not in written:
            cure = did_you_mean(written, _WORDS, f"Write a term such as ref:name, or one of {', '.join(_WORDS)}.")
            raise InputError(f'"{written}" is not a decision', cure=cure)
        written = Entry(property=written) if is_member else Entry(rdf_class=written)
    status = _status(written)
    if misplaced := [name for name in content_of(written) if name != "flatten" and (name in _TYPE_FIELDS) == is_member]:
        cure = "A type takes class, key, iri, constants, joins and flatten; the other fields are a member's."
        raise InputError(f"{misplaced[0]} does not apply to a {'member' if is_member else 'type'}", cure=cure)
    routes = ([route] if isinstance(route, str) else route for route in written.rejected if route)
    remarks = Decision(status, tuple(tuple(map(notation.expand, route)) for route in routes), written.note)
    if status in ("none", "ignored", "unresolved"):
        return replace(remarks, default=written.default)
    return (_member_decision if is_member else _type_decision)(remarks, written, notation)


def _status(entry: Entry) -> Status:
    content = content_of(entry)
    if entry.status == "accepted" and entry.seal not in (None, seal_of(entry)):
        return "confirmed" if content else "none"
    if entry.status in ("confirmed", "accepted") and not content:
        raise InputError(f"it is {entry.status}, but says nothing", cure="Add a class or a property, or write none.")
    if entry.status == "unresolved" and content.keys() - {"default"}:
        raise InputError("it is unresolved, but holds a decision", cure="Remove the status to confirm the decision.")
    return entry.status or ("confirmed" if content else "unresolved")


def _type_decision(remarks: Decision, entry: Entry, notation: Notation) -> Decision:
    return replace(
        remarks,
        flatten=entry.flatten,
        rdf_class=entry.rdf_class and notation.expand(entry.rdf_class),
        key=entry.key and full_member(entry.key, notation.xml_prefixes),
        iri=entry.iri and notation.expand(entry.iri, template=True),
        constants=tuple(_constant(statement, notation) for statement in entry.constants),
        joins={pattern: _meaning(place, notation) for pattern, place in entry.joins.items()},
    )


def _member_decision(remarks: Decision, entry: Entry, notation: Notation) -> Decision:
    if entry.flatten and (entry.property or entry.split):
        raise InputError("a flattened member has no property", cure="Move the property into links, or drop flatten.")
    described = entry.datatype or entry.language or entry.codes or entry.individuals or entry.reference
    has_meaning = entry.property or described or (entry.links and not entry.flatten)
    if bool(entry.split) != bool(entry.parts) or (entry.split and has_meaning):
        raise InputError("split needs parts, and no property", cure="Give each field of the pattern its own part.")
    return replace(
        remarks,
        flatten=entry.flatten,
        flatten_links=_links(entry.links, notation) if entry.flatten else (),
        meaning=_meaning(entry, notation) if has_meaning else None,
        value=tuple(full_member(step, notation.xml_prefixes) for step in (entry.value or "").split("/") if step),
        split=entry.split,
        parts={name: _meaning(place, notation) for name, place in entry.parts.items()},
        marker=_constant(entry.marker, notation) if entry.marker else None,
        count=_meaning(entry.count, notation) if entry.count else None,
        default=entry.default,
    )


def _meaning(place: str | Place, notation: Notation) -> Meaning:
    if isinstance(place, str):
        return Meaning(notation.expand(place))
    if not place.property:
        raise InputError("a property is missing", cure="Add `property: prefix:name`.")
    literal_form = place.datatype or place.language
    if (place.datatype and place.language) or (place.reference and (literal_form or place.codes or place.individuals)):
        raise InputError("a value has one form", cure="Keep one of datatype, language and reference.")
    codes = {value: Term(code) for value, code in place.codes.items()}
    codes |= {value: Term(notation.expand(iri), is_iri=True) for value, iri in place.individuals.items()}
    reference = place.reference
    if reference:
        is_template = "{}" in reference
        reference = (
            notation.expand(reference, template=True) if is_template else full_key(reference, notation.xml_prefixes)
        )
    datatype = place.datatype and notation.expand(place.datatype)
    links = _links(place.links, notation)
    return Meaning(notation.expand(place.property), links, datatype, place.language, codes, reference)


def _links(hops: list[str | Hop], notation: Notation) -> tuple[Link, ...]:
    def term(value: str | Individual) -> Term:
        return Term(value) if isinstance(value, str) else Term(notation.expand(value.iri), is_iri=True)

    return tuple(
        Link(
            notation.expand(hop.property),
            hop.rdf_class and notation.expand(hop.rdf_class),
            tuple((notation.expand(name), term(value)) for name, value in hop.where.items()),
        )
        for hop in (Hop(hop) if isinstance(hop, str) else hop for hop in hops)
    )


def _constant(statement: Statement, notation: Notation) -> Constant:
    if bool(statement.value) == bool(statement.iri):
        raise InputError("a constant has either a value or an iri", cure="Give exactly one of the two.")
    term = Term(notation.expand(statement.iri), is_iri=True) if statement.iri else Term(statement.value or "")
    return Constant(_meaning(statement, notation), term)


def written_form(decision: Decision, notation: Notation) -> str | dict[str, Any]:
    """The shortest entry that `decision_of` reads as this decision."""
    if decision.status in ("unresolved", "none", "ignored") and decision == _WORDS[decision.status]:
        return decision.status
    entry = msgspec.convert(_fields(decision, notation), Entry)
    if decision.status == "accepted":
        entry = replace(entry, seal=seal_of(entry))
    is_implied = decision.status == ("confirmed" if content_of(entry) else "unresolved")
    fields: dict[str, Any] = msgspec.to_builtins(replace(entry, status=None if is_implied else decision.status))
    if fields == {"flatten": True}:
        return "flatten"
    return str(*fields.values()) if fields.keys() in ({"property"}, {"class"}) else fields


def _fields(decision: Decision, notation: Notation) -> dict[str, Any]:
    shorten = notation.shorten

    def place(meaning: Meaning) -> str | dict[str, Any]:
        return shorten(meaning.property) if meaning == Meaning(meaning.property) else _place(meaning, notation)

    def statement(constant: Constant) -> dict[str, Any]:
        term = constant.term
        return _place(constant.meaning, notation) | (
            {"iri": shorten(term.value)} if term.is_iri else {"value": term.value}
        )

    fields = (
        _place(decision.meaning, notation) if decision.meaning else {"links": _hops(decision.flatten_links, notation)}
    )
    return fields | {
        "class": decision.rdf_class and shorten(decision.rdf_class),
        "key": decision.key and short_member(decision.key, notation.xml_prefixes),
        "iri": decision.iri and shorten(decision.iri),
        "constants": [statement(constant) for constant in decision.constants],
        "joins": {pattern: place(meaning) for pattern, meaning in decision.joins.items()},
        "flatten": decision.flatten,
        "value": "/".join(short_member(step, notation.xml_prefixes) for step in decision.value) or None,
        "split": decision.split,
        "parts": {name: place(meaning) for name, meaning in decision.parts.items()},
        "marker": decision.marker and statement(decision.marker),
        "count": decision.count and place(decision.count),
        "default": decision.default,
        "rejected": [
            shorten(route[0]) if len(route) == 1 else list(map(shorten, route)) for route in decision.rejected
        ],
        "note": decision.note,
    }


def _place(meaning: Meaning, notation: Notation) -> dict[str, Any]:
    reference = meaning.reference
    if reference:
        reference = short_key(reference, notation.xml_prefixes) if reference[0] == "{" else notation.shorten(reference)
    return {
        "property": notation.shorten(meaning.property),
        "links": _hops(meaning.links, notation),
        "datatype": meaning.datatype and notation.shorten(meaning.datatype),
        "language": meaning.language,
        "codes": {value: term.value for value, term in meaning.codes.items() if not term.is_iri},
        "individuals": {value: notation.shorten(term.value) for value, term in meaning.codes.items() if term.is_iri},
        "reference": reference,
    }


def _hops(links: tuple[Link, ...], notation: Notation) -> list[str | dict[str, Any]]:
    shorten = notation.shorten
    return [
        {
            "property": shorten(link.property),
            "class": link.rdf_class and shorten(link.rdf_class),
            "where": {shorten(name): {"iri": shorten(t.value)} if t.is_iri else t.value for name, t in link.where},
        }
        if link.rdf_class or link.where
        else shorten(link.property)
        for link in links
    ]
