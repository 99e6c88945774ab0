"""Choose the element and the type that a node is lowered as."""

from collections.abc import Iterable
from functools import cache

from msgspec import Struct
from msgspec.structs import replace

from st4rt_annot.convert.graph import NOTHING, Graph, Properties, fact_in
from st4rt_annot.convert.shapes import Field, Form, Shapes
from st4rt_annot.convert.terms import ELEMENT, ROOT, TRUE, TYPE, A, bare, iri
from st4rt_annot.names import local_of, namespace_of, qualified


class Choice(Struct, frozen=True):
    form: Form
    type: str
    xsi_type: str | None = None
    rival: "Choice | None" = None  # one that fits the node just as well

    def __str__(self) -> str:
        return local_of(self.form.name) + (f" of type {local_of(self.xsi_type)}" if self.xsi_type else "")


class _Options(Struct, frozen=True):
    by_class: dict[str, list[Choice]]
    declared: list[Choice]  # the member's own element with its own type, if that is concrete
    others: list[Choice]
    general: frozenset[str]  # the classes of the declared type and of its ancestors


class Chooser:
    def __init__(self, shapes: Shapes) -> None:
        self._shapes = shapes
        self._options = cache(lambda field: self._options_of(field.forms.values(), field.form))
        self.as_declared = cache(self._as_declared)
        self._root_options = cache(lambda roots: self._options_of(map(shapes.element, roots), None))

    def as_lifted(self, form: Form | None, facts: Properties, properties: Properties) -> Choice | None:
        """What the layout facts say, if the node's class agrees."""
        if form is None or form.type is None:
            return None
        written = fact_in(facts, TYPE) if TYPE in facts else None
        type_id = (written and self._shapes.type_named(written)) or form.type
        agrees = self._shapes[type_id].rdf_class in properties.get(A, ())
        return Choice(form, type_id, written) if agrees else None

    def _as_declared(self, field: Field) -> tuple[Choice, list[str]] | None:
        """What `as_lifted` gives for a node with no layout:type, and the classes that such a node has."""
        type_id = field.form.type if field.slot.substitutes is None else None
        return (Choice(field.form, type_id), [self._shapes[type_id].rdf_class]) if type_id else None

    def names_class(self, field: Field, properties: Properties) -> bool:
        return any(name in self._options(field).by_class for name in properties.get(A, ()))

    def for_member(self, graph: Graph, field: Field, node: str) -> Choice | None:
        options, classes = self._options(field), graph.nodes.get(node, NOTHING).get(A, [])
        if found := [choice for name in classes for choice in options.by_class.get(name, ())]:
            return _first(self._best(graph, node, found))
        if options.declared:
            return options.declared[0]
        # A subtype with a class of its own would claim what the graph does not say, unless the node has no more
        # special class and its properties point to that subtype alone.
        is_general = options.general.issuperset(classes)
        open_to = [choice for choice in options.others if is_general or not self._shapes.type(choice.type).decided]
        best = self._best(graph, node, open_to)
        return best[0] if len(best) == 1 else None

    def roots(self, graph: Graph, wanted: str | None) -> list[tuple[str, Choice | None]]:
        """The nodes that messages start at, each with its element if one fits."""
        names = (wanted,) if wanted else self._shapes.spec.head.roots
        marked = [node for node, facts in graph.nodes.items() if ROOT in facts and TRUE in map(bare, facts[ROOT])]
        found = [(node, self._root(graph, node, names)) for node in marked]
        if any(choice for _, choice in found):
            return found
        # No root has the class: the message may lie inside the other standard's envelope, or come from another tool.
        options = self._root_options(names)
        fitting = [node for node, facts in graph.nodes.items() if options.by_class.keys() & facts.get(A, ())]
        inner = {term for node in fitting for terms in graph.nodes[node].values() for term in terms}
        outer = [node for node in fitting if node not in inner]
        if len(outer) == 1 or (outer and not marked):
            return [(node, self._root(graph, node, names)) for node in outer]
        guesses = [(node, self._best(graph, node, options.others)) for node in marked]
        return [(node, best[0] if len(best) == 1 else None) for node, best in guesses]

    def _root(self, graph: Graph, node: str, names: tuple[str, ...]) -> Choice | None:
        facts = graph.nodes[node]
        if (name := fact_in(facts, ELEMENT)) and name in names:
            form = self._shapes.element(name)
            return self.as_lifted(form, facts, facts) or Choice(form, form.type or "")
        options = self._root_options(names)
        found = [choice for name in facts.get(A, ()) for choice in options.by_class.get(name, ())]
        return _first(self._best(graph, node, found)) if found else None

    def _best(self, graph: Graph, node: str, choices: list[Choice]) -> list[Choice]:
        """Those whose constants hold, then those that read most of the node, then those that need no xsi:type."""

        def fit(choice: Choice) -> tuple[object, ...]:
            shape = self._shapes[choice.type]
            proofs = [bool(graph.proof(node, constant)) for constant in shape.constants]
            return all(proofs), sum(proofs), len(shape.properties & properties.keys()), not choice.xsi_type

        if len(choices) < 2:
            return choices
        properties = graph.nodes.get(node, NOTHING)
        fits = [fit(choice) for choice in choices]
        best = max(fits)
        return [choice for choice, own in zip(choices, fits, strict=True) if own == best]

    def _options_of(self, forms: Iterable[Form], head: Form | None) -> _Options:
        lineage = self._shapes.lineage(head.type) if head and head.type else []
        options = _Options({}, [], [], frozenset(iri(ancestor.rdf_class) for ancestor in lineage))
        for form in forms:
            for type_id in self._shapes.family(form.type) if form.type else ():
                if not (own := self._shapes.type(type_id)).abstract:
                    is_declared = type_id == form.type
                    name = None if is_declared else qualified(namespace_of(type_id), local_of(type_id))
                    choice = Choice(form, type_id, name)
                    options.by_class.setdefault(iri(own.rdf_class), []).append(choice)
                    is_head = is_declared and head is not None and form.name == head.name
                    (options.declared if is_head else options.others).append(choice)
        return options


def _first(equals: list[Choice]) -> Choice:
    return replace(equals[0], rival=equals[1]) if equals[1:] else equals[0]
