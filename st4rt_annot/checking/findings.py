"""The rules, and what a broken one looks like."""

from pathlib import Path
from typing import Literal

from msgspec import Struct

Severity = Literal["error", "warning"]

# A warning is for what may well be meant; it does not fail the check.
RULES: dict[str, tuple[Severity, str]] = {
    "invalid-mapping": ("error", "The mapping file cannot be applied to its schema."),
    "gone-member": ("warning", "A decision is about something that the schema no longer has."),
    "unknown-term": ("error", "The ontology does not declare a term."),
    "wrong-namespace": ("error", "The ontology declares a term in another namespace."),
    "wrong-kind": ("error", "A class stands where a property belongs, or the reverse."),
    "deprecated-term": ("warning", "The ontology has deprecated a term."),
    "domain": ("error", "A property is used on a class outside its domain."),
    "range": ("error", "A property leads to a value outside its range."),
    "malformed-name": ("error", "A name is neither prefix:local nor a full IRI."),
    "undeclared-prefix": ("error", "A prefix is not registered where it is used."),
    "shifted-namespaces": ("error", "A @Namespaces list is not in pairs of prefix and IRI."),
    "prefix-clash": ("error", "One prefix stands for two namespaces."),
    "missing-query": ("error", "A query is named, but sparql_queries.xml lacks it."),
    "bad-query": ("error", "A query cannot run as it is declared."),
    "not-a-node": ("error", "A class that is lifted as a node lacks what a node needs."),
    "not-indexed": ("error", "A subclass is missing from the class index, and loses its fields."),
    "hidden-field": ("error", "No getter has a field's exact name, so the converter does not see it."),
    "lossy-literal": ("error", "A decimal or a time is corrupted on the way."),
    "unsupported-type": ("error", "The converter throws on a field's type."),
    "rdf-list": ("error", "isList loses or refuses the items on lowering."),
    "lost-order": ("warning", "Repeated elements come back in any order."),
    "dropped-field": ("warning", "A field of an annotated class has no annotation, and is lost."),
    "never-lowered": ("warning", "A value is lifted, but nothing is ever lowered into it."),
    "catch-all": ("error", "A list of several members has the meaning of one."),
    "same-property": ("error", "Two fields of one node have the same property."),
    "same-link": ("error", "Two fields of one node have separate links with the same property."),
    "shared-link": ("error", "A Shared link merges the items of a repeated element."),
    "bad-flattening": ("error", "A list, an abstract class or a recursive class is flattened."),
    "named-graph": ("warning", "A class is lowered from one graph only."),
    "bad-marker": ("error", "A value marker cannot be lowered."),
}


class Fault(Struct, frozen=True):
    """A finding that has no place yet."""

    rule: str
    cause: str
    cure: str

    def at(self, file: Path, line: int) -> "Finding":
        return Finding(file, line, RULES[self.rule][0], self.rule, self.cause, self.cure)


class Finding(Struct, frozen=True, order=True):
    file: Path
    line: int
    severity: Severity
    rule: str
    cause: str
    cure: str
