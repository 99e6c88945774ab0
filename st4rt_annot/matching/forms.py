"""Turn a chain of properties into a decision that fits its member: with wrapped value, codes, reference or marker."""

from functools import cache

from st4rt_annot.mapping.model import Constant, Decision, Link, Meaning, Term
from st4rt_annot.mapping.plan import INSTANCES
from st4rt_annot.matching.code_lists import CodeLists
from st4rt_annot.matching.kinds import PropertyKind, property_kind
from st4rt_annot.matching.shapes import Value, is_negated
from st4rt_annot.names import XSD, local_of, split_iri
from st4rt_annot.ontology.model import Ontology
from st4rt_annot.schema.model import Code, Member

_NO_NODE = "the element is a node, and the property takes a value. Map the member that holds the value instead"
_NO_TERM = "the ontology has no individual for this empty element. Confirm it with the value that it stands for"
_UNPAIRED = "the codes could not be paired with the ontology's individuals. List them under `individuals`"
_INVENTED = "the property takes a node, and its IRI would be invented. Confirm it with the right `reference`"


class Forms:
    def __init__(self, ontology: Ontology, code_lists: CodeLists) -> None:
        self._ontology, self._code_lists = ontology, code_lists
        self._kind = cache(self._find_kind)

    def decision(
        self, member: Member, value: Value, links: tuple[Link, ...], iri: str, names: str | None = None
    ) -> Decision:
        """`names` is what a reference names, where that is known: a class, or the id of a type that has a key."""
        kind = self._kind(iri)
        if value.kind in ("flag", "option"):
            return self._presence(member, Meaning(iri, links), kind)
        if value.kind == "node":
            return Decision(meaning=Meaning(iri, links), value=value.steps)
        if value.simple and (codes := self._code_lists.individuals(value.simple.codes, iri)):
            return Decision(meaning=Meaning(iri, links, codes=codes), value=value.steps)
        refers = kind in ("node", "coded") or (value.kind == "reference" and kind == "object")
        reference = self._reference(iri, names) if refers and value.simple else None
        if reference and value.simple and value.simple.builtin == "anyURI" and value.kind != "reference":
            reference = None  # it is an address already
        return Decision(meaning=Meaning(iri, links, reference=reference), value=value.steps)

    def completed(self, member: Member, value: Value, decision: Decision) -> Decision:
        """Give a form to a decision that only names a chain."""
        meaning = decision.meaning
        if not meaning or meaning != Meaning(meaning.property, meaning.links):
            return decision
        return self.decision(member, value, meaning.links, meaning.property)

    def misfit(self, value: Value, decision: Decision) -> str:
        """Empty if it gives a literal where the property takes one, and a node where it takes a node. Else why not."""
        iri = decision.route[-1]
        kind = self._kind(iri)
        if value.kind == "node":
            return "" if kind in ("node", "object", "open") else _NO_NODE
        if decision.marker:
            return "" if kind == "boolean" or decision.marker.term.value in self._ontology.individuals else _NO_TERM
        reference = decision.meaning.reference if decision.meaning else None
        if not reference:
            return ""
        is_listed = bool(value.simple and value.simple.codes)
        if is_listed and reference.startswith(INSTANCES) and self._code_lists.may_take_some(iri):
            return _UNPAIRED
        # A reference made of any other value would name a node that nobody knows.
        if value.kind in ("reference", "identifier") or (kind == "coded" and not self._code_lists.spellings(iri)):
            return ""
        return _INVENTED

    def _find_kind(self, iri: str) -> PropertyKind:
        return property_kind(self._ontology.properties[iri], self._ontology)

    def _reference(self, iri: str, names: str | None) -> str:
        if names and names.startswith("{"):
            return names
        ranges = [each for each in self._ontology.properties[iri].ranges if split_iri(each)[1] != "Concept"]
        # As a key names the nodes of that class, so the two meet as soon as the user gives the type its key.
        return f"{INSTANCES}{split_iri(names or next(iter(ranges), iri))[1]}/{{}}"

    def _presence(self, member: Member, meaning: Meaning, kind: PropertyKind) -> Decision:
        """An empty element says something by being there."""
        if kind == "node":
            return Decision(meaning=meaning)
        name = local_of(member.name)
        if kind == "boolean":
            boolean = Meaning(meaning.property, meaning.links, XSD + "boolean")
            return Decision(marker=Constant(boolean, Term("false" if is_negated(member) else "true")))
        term = self._code_lists.individuals((Code(name),), meaning.property).get(name)
        if not term and kind == "coded":
            term = Term(self._reference(meaning.property, None).replace("{}", name), is_iri=True)
        return Decision(marker=Constant(meaning, term or Term(name)))
