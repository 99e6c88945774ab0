"""Lifting as RML. Its size grows with types and members, however many routes they form."""

from collections.abc import Iterator

from st4rt_annot.mapping.plan import Plan, TypePlan
from st4rt_annot.names import RDF
from st4rt_annot.rendering import Limit, Rendered
from st4rt_annot.specs.rml import xpath
from st4rt_annot.specs.rml.layout import LayoutMaps
from st4rt_annot.specs.rml.model import TermMap, TriplesMap
from st4rt_annot.specs.rml.names import Namer
from st4rt_annot.specs.rml.nodes import NodeMaps
from st4rt_annot.specs.rml.places import Places
from st4rt_annot.specs.rml.selection import MAX_ANCESTORS, Selector
from st4rt_annot.specs.rml.turtle import turtle


def render_rml(plan: Plan) -> Rendered:
    rules = _Rules(plan)
    return Rendered({"specs/lifting.rml.ttl": turtle(rules.maps(), plan)}, tuple(dict.fromkeys(rules.limits())))


class _Rules:
    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._places = Places(plan)
        self._selector = Selector(self._places)
        self._namer = Namer(self._places, self._selector)
        self._layout = LayoutMaps(self._places, self._selector, self._namer)
        self._types = [own for own in plan.types.values() if own.id in self._places.slots]

    def maps(self) -> Iterator[TriplesMap]:
        for own in self._types:
            yield from self._of_type(own)
        yield from self._classes_by_xsi_type()
        yield from self._layout.common()

    def _of_type(self, own: TypePlan) -> Iterator[TriplesMap]:
        """A type's members are lifted once for its whole family, but a node gets the class of its own type alone."""
        title, family = self._plan.schema.types[own.id].name, self._places.family(own.id)
        has_class = self._states_own_class(own)
        if _has_content(own, self._plan) and (iterator := self._selector.instances(family)):
            yield from NodeMaps(own, self._places, self._namer).maps(
                title, iterator, own.rdf_class if has_class else None
            )
            yield from self._layout.of_type(own, title, iterator)
        if not has_class and (iterator := self._selector.elements(self._places.by_holder.get(own.id, ()))):
            untyped = f"{iterator}[not({xpath.XSI_TYPE})]"
            yield TriplesMap(f"{title} class", untyped, self._namer.node([own.id]), [], own.rdf_class)

    def _states_own_class(self, own: TypePlan) -> bool:
        return len(self._places.family(own.id)) == 1 and _has_content(own, self._plan)

    def _classes_by_xsi_type(self) -> Iterator[TriplesMap]:
        named = [own for own in self._types if not self._plan.schema.types[own.id].anonymous]
        classes = {xpath.qname(own.id): own.rdf_class for own in named if not self._states_own_class(own)}
        nodes = [place for place in self._places.all if place.is_node]
        if classes and (iterator := self._selector.elements(nodes)):
            rdf_class = TermMap(xpath.lookup(classes, xpath.TYPE_QNAME), "iri")
            subject = self._namer.node(place.holder for place in nodes)
            yield TriplesMap(
                "Classes by xsi:type", f"{iterator}[{xpath.XSI_TYPE}]", subject, [(RDF + "type", rdf_class)]
            )

    def limits(self) -> Iterator[Limit]:
        yield Limit("", "rml", "elements, attributes and texts that the schema does not allow are not lifted")
        yield Limit("", "rml", "an xsi:type on an element that is simple or flattened may not be lifted")
        yield Limit("", "rml", "codes match by spelling, so 01 is not 1")
        yield Limit("", "rml", "a default is not lifted for a key, a join, a wrapper, a complex type or a group's head")
        for place in self._places.all:
            if place in self._selector.confused:
                problem = f"its {MAX_ANCESTORS} nearest ancestors do not tell it from a namesake of another type"
                yield Limit(place.key, "rml", f"{problem}, so it may be mislifted")
            if place in self._selector.unguarded:
                problem = "an element in its open content is lifted twice if it has the name of a declared one"
                yield Limit(place.key, "rml", f"{problem}; with fewer `roots` that may be avoided")


def _has_content(own: TypePlan, plan: Plan) -> bool:
    return bool(own.slots or own.constants or own.joins or plan.schema.types[own.id].any_attribute)
