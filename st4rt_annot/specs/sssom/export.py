"""Write a row for each type and member, and one for each suggestion that was rejected."""

import json
from collections.abc import Iterator
from typing import Any

from st4rt_annot.mapping.entries import Notation, written_form
from st4rt_annot.mapping.keys import short_key
from st4rt_annot.mapping.merge import has_users_work
from st4rt_annot.mapping.model import UNRESOLVED, Decision, Mapping, Route
from st4rt_annot.names import split_iri
from st4rt_annot.project import Project
from st4rt_annot.rendering import Limit, Rendered
from st4rt_annot.schema.model import Schema
from st4rt_annot.specs.sssom.table import Row, as_text, table_text
from st4rt_annot.specs.sssom.vocabulary import BUILT_IN, SSSOM, decision_seal, note_seal, subjects, without_remarks

MAX_CELL = 32_767  # characters that Excel keeps

_BY_A_PERSON = "semapv:ManualMappingCuration"
_BY_THE_MATCHER = "semapv:CompositeMatching"
_OWN_SLOTS = ("links", "details", "seal")
_OWN_NAMESPACE = "urn:st4rt-annot:sssom#"


def render_sssom(mapping: Mapping, schema: Schema) -> Rendered:
    iris, writer = subjects(mapping, schema), _RowWriter(mapping)
    rows: list[Row] = []
    limits = []
    for key in dict.fromkeys([*Project(mapping, schema).keys, *mapping.decisions]):
        decision = mapping.decisions.get(key, UNRESOLVED)
        if key in iris:
            first, *rejected = writer.rows(key, iris[key], decision)
            rows += [first, *rejected]
            if max(len(first.details), len(first.comment)) > MAX_CELL:
                limits.append(Limit(key, "sssom", f"a spreadsheet may cut its row's cells to {MAX_CELL} characters"))
        elif has_users_work(decision):
            limits.append(Limit(key, "sssom", "it is no longer in the schema, so it has no row"))
    slots = [{"slot_name": name, "property": writer.curie(_OWN_NAMESPACE + name)} for name in _OWN_SLOTS]
    head = {
        "curie_map": writer.prefixes,
        "mapping_set_id": mapping.settings.namespace + "mapping-set",
        "license": SSSOM + "license/unspecified",
        "mapping_tool": "st4rt-annot",
        "extension_definitions": slots,
    }
    return Rendered({"specs/mapping.sssom.tsv": table_text(head, rows)}, tuple(limits))


class _RowWriter:
    def __init__(self, mapping: Mapping) -> None:
        self.prefixes = {name: BUILT_IN[name] for name in ("skos", "semapv", "sssom")}
        self._prefix_of = {namespace: prefix for prefix, namespace in BUILT_IN.items()}
        for prefix, namespace in mapping.prefixes.items():
            self._declare(prefix, namespace)
        self._local = mapping.settings.namespace
        self._declare("local", self._local)
        self._declare("st4rt", _OWN_NAMESPACE)
        self._notation = Notation(mapping.xml_prefixes, self.prefixes)

    def _declare(self, wanted: str, namespace: str) -> str:
        if namespace not in self._prefix_of:
            prefix, number = wanted, 1
            while prefix in self.prefixes or prefix in BUILT_IN:
                prefix = f"{wanted}{(number := number + 1)}"
            self._prefix_of[namespace] = prefix
        self.prefixes[self._prefix_of[namespace]] = namespace
        return self._prefix_of[namespace]

    def curie(self, iri: str) -> str:
        """SSSOM/TSV allows no full IRI in a cell, so a namespace without a prefix gets one."""
        namespace = self._local if iri.startswith(self._local) else split_iri(iri)[0]
        return f"{self._declare('ns', namespace)}:{iri.removeprefix(namespace)}"

    def rows(self, key: str, iri: str, decision: Decision) -> Iterator[Row]:
        subject = (self.curie(iri), short_key(key, self._notation.xml_prefixes))
        # A marker's property says that the member is there, which is not what the member means.
        predicate, target, links = self._route(decision.route if decision.meaning or not decision.marker else ())
        reason = _BY_A_PERSON if decision.is_users else _BY_THE_MATCHER
        seal = f"{decision_seal(decision)}-{note_seal(decision.note)}"
        note = as_text("\n".join(decision.note.splitlines()))
        yield Row(*subject, predicate, "", target, reason, note, links, self._details(decision), seal)
        for route in decision.rejected:
            predicate, target, links = self._route(route)
            yield Row(*subject, predicate, "Not", target, _BY_A_PERSON, links=links)

    def _route(self, route: Route) -> tuple[str, str, str]:
        *links, target = [self.curie(iri) for iri in route] or ["sssom:NoTermFound"]
        # A tool that knows nothing of links must not take the end of a chain for the member's equal.
        return "skos:closeMatch" if links else "skos:exactMatch", target, "|".join(links)

    def _details(self, decision: Decision) -> str:
        """What the entry says beyond the other columns."""
        if decision is UNRESOLVED:
            return ""
        written = written_form(without_remarks(decision), self._notation)
        fields: dict[str, Any] = {"flatten": decision.flatten} if isinstance(written, str) else written
        said = {"property", "class", "status", "seal"}
        if decision.meaning and all(isinstance(hop, str) for hop in fields.get("links", ())):
            said.add("links")
        details = {name: value for name, value in fields.items() if value is not False and name not in said}
        if decision.status == "ignored":
            details["status"] = "ignored"
        return json.dumps(details, ensure_ascii=False) if details else ""
