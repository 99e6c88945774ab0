"""Declare the terms that a plan uses beside those of the reference ontology, as `extension.ttl`."""

from collections.abc import Callable, Iterator

from st4rt_annot.mapping import plan as layout
from st4rt_annot.mapping.plan import Plan, Slot, TypePlan
from st4rt_annot.rendering import Rendered
from st4rt_annot.specs.turtle import Prefixes, quoted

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
    prefixes = Prefixes({prefix: plan.prefixes[prefix] for prefix in ("rdf", "rdfs", "owl", "local", "layout")})
    comment = "Terms for what has no counterpart in the reference ontology, and for giving the XML back unchanged."
    lines = [
        prefixes.declarations,
        f"<{namespace.rstrip('#/')}> a owl:Ontology ;\n  rdfs:comment {quoted(comment)} .",
        "",
    ]
    lines += [
        f"{prefixes.name(iri)} a {kind} ; rdfs:comment {quoted(meaning)} ."
        for iri, (kind, meaning) in _LAYOUT_TERMS.items()
    ]
    for planned in plan.types.values():
        lines += ["", *_declarations(planned, plan, prefixes.name)]
    return Rendered({"extension.ttl": "\n".join(lines) + "\n"})


def _declarations(planned: TypePlan, plan: Plan, name: Callable[[str], str]) -> Iterator[str]:
    def declared(iri: str, kind: str, label: str, documentation: str, *facts: str) -> str:
        comment = [f"rdfs:comment {quoted(documentation)}"] if documentation else []
        return " ;\n  ".join([f"{name(iri)} a {kind}", f"rdfs:label {quoted(label)}", *facts, *comment]) + " ."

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
