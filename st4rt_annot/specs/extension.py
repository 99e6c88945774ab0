"""Declare the terms that a plan uses beside those of the reference ontology, as `extension.ttl`."""

import json
import re
from collections.abc import Iterator

from st4rt_annot.mapping import plan as layout
from st4rt_annot.mapping.plan import Plan, Slot, TypePlan
from st4rt_annot.rendering import Rendered

_PLAIN_NAME = re.compile(r"[A-Za-z_](?:[\w.-]*[\w-])?", re.ASCII)
_LAYOUT_TERMS = {
    layout.ENTRY: ("owl:Class", "One occurrence of a member, with facts about how it is written."),
    layout.VALUE: ("rdf:Property", "The text or the node that an entry stands for."),
    layout.POSITION: ("owl:DatatypeProperty", "The place among elements that repeat or mingle, counted from 1."),
    layout.ELEMENT: ("owl:DatatypeProperty", "The qualified XML name, where the member does not fix it."),
    layout.TYPE: ("owl:DatatypeProperty", "The qualified name in xsi:type."),
    layout.NIL: ("owl:DatatypeProperty", "The text of xsi:nil."),
    layout.MARKUP: ("owl:DatatypeProperty", "An element that the schema does not describe, as XML."),
    layout.ATTRIBUTE: ("owl:ObjectProperty", "An attribute that the type does not declare."),
    layout.ROOT: ("owl:DatatypeProperty", "Marks the node of a message's root element."),
}


def render_extension(plan: Plan) -> Rendered:
    namespace = plan.settings.namespace
    lines = [f"@prefix {prefix}: <{plan.prefixes[prefix]}> ." for prefix in ("rdf", "rdfs", "owl", "local", "layout")]
    comment = "Terms for what has no counterpart in the reference ontology, and for giving the XML back unchanged."
    lines += ["", f"<{namespace.rstrip('#/')}> a owl:Ontology ;\n  rdfs:comment {_text(comment)} .", ""]
    lines += [
        f"layout:{iri.removeprefix(layout.LAYOUT)} a {kind} ; rdfs:comment {_text(meaning)} ."
        for iri, (kind, meaning) in _LAYOUT_TERMS.items()
    ]
    for planned in plan.types.values():
        lines += ["", *_declarations(planned, plan)]
    return Rendered({"extension.ttl": "\n".join(lines) + "\n"})


def _declarations(planned: TypePlan, plan: Plan) -> Iterator[str]:
    def name(iri: str) -> str:
        local = iri.removeprefix(plan.settings.namespace)
        return f"local:{local}" if _PLAIN_NAME.fullmatch(local) else f"<{iri}>"

    def declared(iri: str, kind: str, label: str, documentation: str, *facts: str) -> str:
        comment = [f"rdfs:comment {_text(documentation)}"] if documentation else []
        return " ;\n  ".join([f"{name(iri)} a {kind}", f"rdfs:label {_text(label)}", *facts, *comment]) + " ."

    def properties(slots: tuple[Slot, ...]) -> Iterator[str]:
        for slot in slots:
            if slot.keeps_local or slot.stable:
                is_object = slot.entries or slot.kind == "node"
                kind = "owl:ObjectProperty" if is_object else "owl:DatatypeProperty"
                yield declared(slot.local, kind, slot.member.label, slot.member.documentation, *domain)
            yield from properties(slot.children)

    owner = plan.schema.types[planned.id]
    # A type with a decided class is no subclass of its own local one, so that class must not be inferred for it.
    family = [planned, *(plan.types[below.id] for below in plan.schema.descendants(owner.id) if below.id in plan.types)]
    all_local = all(relative.rdf_class == relative.local_class for relative in family)
    domain = [f"rdfs:domain {name(planned.local_class)}"] if all_local else []
    if planned.rdf_class == planned.local_class:
        above = [f"rdfs:subClassOf {name(plan.types[owner.base].rdf_class)}"] if owner.base else []
        yield declared(planned.local_class, "owl:Class", owner.name, owner.documentation, *above)
    yield from properties(planned.slots)


def _text(value: str) -> str:
    return json.dumps(value, ensure_ascii=False)  # Turtle has the escapes of JSON
