"""Work out what each row of a table says about which type or member."""

import json
from typing import Any, Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from st4rt_annot.errors import InputError, did_you_mean
from st4rt_annot.mapping.entries import Notation, decision_of
from st4rt_annot.mapping.keys import short_key
from st4rt_annot.mapping.model import UNRESOLVED, Decision, Route
from st4rt_annot.mapping.syntax import Entry, Place
from st4rt_annot.names import OWL
from st4rt_annot.project import Project
from st4rt_annot.specs.sssom.table import Row
from st4rt_annot.specs.sssom.vocabulary import BUILT_IN, SEMAPV, SKOS, SSSOM, decision_seal, subjects

_SAME = {SKOS + "exactMatch", SKOS + "closeMatch", OWL + "equivalentClass", OWL + "equivalentProperty", OWL + "sameAs"}
_BY_A_PERSON = {SEMAPV + name for name in ("ManualMappingCuration", "MappingReview", "UnspecifiedMatching")}
_OF_A_PROPERTY = {*Place.__struct_fields__, "value"}


class Claim(Struct, frozen=True):
    key: str
    line: int
    # "exported": the row is as it was written. "edited": a person has changed it since. "new": it has no seal.
    origin: Literal["exported", "edited", "new"]
    decision: Decision
    note: str
    decision_seal: str
    note_seal: str
    rejected: Route = ()  # of a row that says Not


class Unusable(Exception):
    """A row that is good SSSOM, but no decision of this mapping."""


class ClaimReader:
    def __init__(self, project: Project, curie_map: dict[str, str]) -> None:
        mapping, self._schema = project.mapping, project.schema
        prefixes = {"local": mapping.settings.namespace} | BUILT_IN | mapping.prefixes | curie_map
        self._notation = Notation(mapping.xml_prefixes, prefixes)
        iris = subjects(mapping, project.schema)
        self._by_iri = {iri: key for key, iri in iris.items()}
        self._by_label = {short_key(key, mapping.xml_prefixes): key for key in iris}

    def claim(self, row: Row, line: int) -> Claim:
        key, expand = self._key(row), self._notation.expand
        if row.predicate_id and expand(row.predicate_id) not in _SAME:
            raise Unusable(f"{row.predicate_id} does not say that the two mean the same")
        if row.predicate_modifier.lower() not in ("", "not"):
            raise InputError(f"{row.predicate_modifier} is no predicate_modifier", cure="Write Not, or nothing.")
        sealed, _, sealed_note = row.seal.partition("-")
        by_a_person = not row.mapping_justification or expand(row.mapping_justification) in _BY_A_PERSON
        decision = self._decision(row, key, by_a_person)
        rejected = decision.route if row.predicate_modifier else ()
        if row.predicate_modifier:
            decision = UNRESOLVED
        claim = Claim(key, line, "exported" if sealed else "new", decision, row.comment, sealed, sealed_note, rejected)
        if sealed and sealed != decision_seal(decision):
            # Whoever changes a row decides, even if they leave the matcher's justification in it.
            decision = replace(decision, status="confirmed") if decision.status == "accepted" else decision
            return replace(claim, origin="edited", decision=decision)
        return claim

    def _key(self, row: Row) -> str:
        by_iri = self._by_iri.get(self._notation.expand(row.subject_id)) if row.subject_id else None
        by_label = self._by_label.get(row.subject_label)
        if by_iri and by_label and by_iri != by_label:
            problem = f"{row.subject_id} and {row.subject_label} are not the same member"
            raise InputError(problem, cure="Empty the one of the two cells that is wrong.")
        if key := by_iri or by_label:
            return key
        raise Unusable(f"the schema has no {row.subject_label or row.subject_id or 'member without a name'}")

    def hint(self, row: Row) -> str:
        return did_you_mean(row.subject_label, self._by_label, "Give the mapping file of the table's schema.")

    def _decision(self, row: Row, key: str, by_a_person: bool) -> Decision:
        if not row.object_id:
            return UNRESOLVED
        fields, is_member = _details(row), key in self._schema.members
        if self._notation.expand(row.object_id) != SSSOM + "NoTermFound":
            fields.pop("status", None)
            fields["property" if is_member else "class"] = row.object_id
            fields["links"] = _hops(row.links, fields.get("links"))
        else:
            needless = _OF_A_PROPERTY - (
                {"links"} if "flatten" in fields else {"value"} if "split" in fields else set()
            )
            fields = {name: value for name, value in fields.items() if name not in needless}
        if "status" not in fields:
            statuses = ("confirmed", "accepted") if fields.keys() - {"default"} else ("none", "unresolved")
            fields["status"] = statuses[0 if by_a_person else 1]
        try:
            return decision_of(msgspec.convert(fields, Entry), is_member, self._notation)
        except msgspec.ValidationError as error:
            raise InputError(f"details: {error}", cure="Use the fields of docs/mapping-file.md.") from None


def _details(row: Row) -> dict[str, Any]:
    try:
        fields = json.loads(row.details or "{}")
    except (ValueError, RecursionError):
        fields = None
    if not isinstance(fields, dict):
        raise InputError("details is not a JSON object", cure='Write fields as in {"datatype": "xsd:date"}, or none.')
    return fields


def _hops(links: str, detailed: Any) -> list[Any]:
    """The column's chain. As far as it is still the one in the details, its hops keep their class and conditions."""
    hops: list[Any] = links.replace("|", " ").split()
    for index, hop in enumerate(detailed[: len(hops)] if isinstance(detailed, list) else ()):
        if (hop.get("property") if isinstance(hop, dict) else hop) != hops[index]:
            break
        hops[index] = hop
    return hops
