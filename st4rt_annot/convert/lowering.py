"""Lower a graph to the tree of a message."""

import re
from collections.abc import Sequence

from msgspec import Struct

from st4rt_annot.convert import terms
from st4rt_annot.convert.choosing import Choice, Chooser
from st4rt_annot.convert.datatypes import XML_NAME, spelled_for
from st4rt_annot.convert.graph import NOTHING, Graph, Properties, Route, fact_in, in_order, position_in, steps_in
from st4rt_annot.convert.shapes import Field, Form, Shape, Shapes
from st4rt_annot.convert.terms import (
    ELEMENT,
    MARKUP,
    NIL,
    TYPE,
    VALUE,
    XMLNS,
    XSI_NIL,
    XSI_TYPE,
    A,
    Pair,
    Triple,
    text_of,
)
from st4rt_annot.convert.values import Shared, Value, local_values, meant_values, shared_values
from st4rt_annot.convert.wording import excerpt
from st4rt_annot.convert.xmltext import Out
from st4rt_annot.errors import InputError
from st4rt_annot.schema.model import TEXT

MAX_DEPTH = 256  # as for the XML that is read
MAX_GROWTH = 100  # elements per statement: a node that many others link to is written each time
SPARE_ELEMENTS = 10_000  # which any graph may make, however small

_NAME = re.compile(r"(\{[^{}]+\})?" + XML_NAME).fullmatch


class _Scope(Struct):
    """A node, as its element and those flattened into it see it."""

    node: str
    properties: Properties
    names: frozenset[str]  # of the properties
    shape: Shape
    route: Route | None  # none for this standard's own graphs, where each link reaches one node
    is_nil: bool = False
    is_settled: bool = False  # a contested slot has a local form
    shared: Sequence[Shared] = ()
    undeclared: dict[str, list[Pair]] | None = None  # by the flattened element that has them, or the empty text
    written: dict[str, str] = {}  # by `Slot.local`, where there are shared values


_Written = list[tuple[int | None, Out | str]]  # elements or texts, each with its position


class _Given(Struct, frozen=True):
    """Values for a member inside a wrapper."""

    path: tuple[str, ...]  # the member ids down to it
    values: list[Value]


class Lowering:
    """Lowers one message."""

    def __init__(self, shapes: Shapes, chooser: Chooser, graph: Graph) -> None:
        self._shapes, self._chooser, self._graph, self._file = shapes, chooser, graph, graph.file
        self._open: set[str] = set()  # the nodes of the elements being written
        self._depth = 0
        self._allowance = SPARE_ELEMENTS + MAX_GROWTH * graph.size
        self.is_native = False  # the graph was lifted from this standard, so all its layout facts apply
        self.is_complete = True
        self.used: list[Triple] = []
        self.nodes: list[tuple[str, Shape]] = []  # those written
        self.surplus: dict[str, None] = {}  # members that have more values than they hold
        self.doubts: dict[str, None] = {}  # warnings about what may be written in the wrong place
        self.bound: set[str] = set()  # the prefixes that elements declare for their xs:QName values

    def message(self, node: str, choice: Choice) -> Out:
        facts = self._graph.nodes[node]
        self.is_native = fact_in(facts, ELEMENT) == choice.form.name
        if choice.type:
            return self._element(choice, node, facts, None)
        self.used += [(node, MARKUP, term) for term in facts.get(MARKUP, ())]
        return self._leaf(choice.form, Value(fact_in(facts, VALUE), None, facts))

    def _element(self, choice: Choice, node: str, facts: Properties, given: _Given | None) -> Out:
        """With the empty node it holds only what is given."""
        shape, graph = self._shapes[choice.type], self._graph
        out = Out(choice.form.name, {XSI_TYPE: self._name(choice.xsi_type)} if choice.xsi_type else {}, [])
        properties = graph.nodes.get(node, NOTHING)
        scope = _Scope(node, properties, frozenset(properties), shape, None if self.is_native else {})
        self.nodes.append((node, shape))
        if not self.is_native and shape.is_decided and shape.rdf_class not in properties.get(A, (shape.rdf_class,)):
            self.doubts[f"a {properties[A][0]} is written as {choice}, whose class is {shape.rdf_class}"] = None
        if choice.rival:
            self.doubts[f"{choice} is written, but {choice.rival} has the same class and fits as well"] = None
        if NIL in facts and (self.is_native or choice.form.content.nillable):
            out.attributes[XSI_NIL] = nil = fact_in(facts, NIL) or ""
            scope.is_nil = nil.strip() in ("true", "1")
        if self.is_native and (terms.ATTRIBUTE in properties or terms.EXTRA in properties):
            scope.undeclared = {}
            for name in (terms.ATTRIBUTE, terms.EXTRA):
                for term in properties.get(name, ()):
                    within = graph.nodes.get(term, NOTHING).get(terms.WITHIN, ("",))[0]
                    scope.undeclared.setdefault(within, []).append((name, term))
        if shape.contested_locals:
            scope.is_settled = not shape.contested_locals.isdisjoint(properties)
        if shape.has_composites:
            scope.shared = shared_values(graph, node, shape, scope.route)
        for constant in shape.constants:
            self.used += graph.proof(node, constant)
        self._open.add(node)
        self._content(out, shape, scope, None, given)
        self._open.discard(node)
        for shared in scope.shared:
            if shared.texts.items() <= scope.written.items():
                self.used += shared.trail
        return out

    def _content(self, out: Out, shape: Shape, scope: _Scope, within: Field | None, given: _Given | None) -> bool:
        """Fill an element. Returns whether the graph had anything for it."""
        self._depth, self._allowance = self._depth + 1, self._allowance - 1
        if self._depth > MAX_DEPTH or self._allowance < 0:
            raise self._too_large()
        properties, children, is_real, present = scope.properties, out.children, False, 0
        run: _Written = []  # what is waiting to be put in order
        run_number = 0
        pieces: list[tuple[int | None, str]] = []
        for field, shortcut in shape.agenda(scope.names, bool(scope.shared or given)):
            slot = field.slot
            if run and slot.run != run_number:
                children += in_order(run)
                run = []
            written, has_values = None, True
            if shortcut and slot.kind == "node":
                written = self._own_nodes(field, properties[shortcut], scope, shortcut)
            elif shortcut and len(objects := properties[shortcut]) == 1 and (term := objects[0])[0] == '"':
                # Most values are of this kind: one text, directly on the node.
                self.used.append((scope.node, shortcut, term))
                present, is_real = present | field.bit, True
                text = spelled_for(term, field.number) if field.number else text_of(term)
                if slot.member == "attribute":
                    out.attributes[slot.name] = text
                elif slot.member == "element":
                    children.append(Out(slot.name, {}, [], text))
                else:
                    out.text = text
                continue
            if written is None:
                written, has_values = self._field(field, scope, given)
            if written:
                present, is_real = present | field.bit, is_real or has_values
            for place, item in written:
                if not isinstance(item, Out):
                    if slot.member == "attribute":
                        out.attributes[slot.name] = item
                    elif item:
                        pieces.append((place, item))
                elif slot.ordered:
                    run.append((place, item))
                    run_number = slot.run
                else:
                    children.append(item)
        if run:
            children += in_order(run)
        if scope.undeclared and (entries := scope.undeclared.get(within.local if within else "")):
            self._undeclared(out, scope.node, entries, pieces)
            is_real = True
        if pieces or (shape.text and children):
            out.children, out.is_mixed = _woven(children, pieces), True
        if (missing := shape.missing(present)) and not scope.is_nil:
            out.missing, self.is_complete = missing, False
        self._depth -= 1
        return is_real

    def _own_nodes(self, field: Field, nodes: list[str], scope: _Scope, name: str) -> _Written | None:
        """The quick way for child nodes that this standard lifted; None if anything calls for `_field`."""
        slot = field.slot
        if not self.is_native or scope.shape.identity or (len(nodes) > 1 and not slot.repeated):
            return None
        found, graph = [], self._graph.nodes
        plain = self._chooser.as_declared(field)
        for node in nodes:
            facts = graph.get(node, NOTHING)
            if plain and TYPE not in facts and facts.get(A) == plain[1]:
                choice: Choice | None = plain[0]
            else:
                form = field.form if slot.substitutes is None else field.forms.get(fact_in(facts, ELEMENT) or "")
                choice = self._chooser.as_lifted(form, facts, facts)
            if not choice or node in self._open:
                return None
            found.append((choice, node, facts))
        self.used += [(scope.node, name, node) for node in nodes]
        return [(position_in(facts), self._element(choice, node, facts, None)) for choice, node, facts in found]

    def _field(self, field: Field, scope: _Scope, given: _Given | None) -> tuple[_Written, bool]:
        """What is written for a member, and whether that came from the graph."""
        local = scope.properties.get(field.local)
        given = given if given and given.path[0] == field.slot.id else None
        proof = self._graph.proof(scope.node, field.marker) if field.marker else ()
        if field.marker and not (proof or local or given):
            return [], False
        if proof and field.marker and scope.route is not None:
            scope.route = steps_in(field.marker.chain, proof) | scope.route
        if field.inside:
            written, is_real = self._flattened(field, field.inside, scope, bool(local), bool(proof), given)
        else:
            written, is_real = self._member(field, scope, local, bool(proof), given)
        if written:
            self.used += proof
        if written and field.count:
            counts = self._graph.follow(scope.node, field.count)
            self.used += [trail[-1] for term, trail in counts if term.startswith(f'"{len(written)}"')]
        return written, is_real

    def _flattened(
        self, field: Field, shape: Shape, scope: _Scope, is_local: bool, is_marked: bool, given: _Given | None
    ) -> tuple[_Written, bool]:
        if field.slot.contested and scope.is_settled and not is_local:
            return [], False
        out = Out(field.slot.name, {}, [])
        inner = _Given(given.path[1:], given.values) if given and given.path[1:] else None
        is_real = self._content(out, shape, scope, field, inner) or is_local or (is_marked and not self.is_native)
        if not is_real and (self.is_native or scope.is_nil or not field.slot.required):
            return [], False
        if is_local:
            self.used.append((scope.node, field.local, terms.TRUE))
        for constant in field.constants:
            self.used += self._graph.proof(scope.node, constant)
        return [(None, out)], is_real

    def _member(
        self, field: Field, scope: _Scope, local: list[str] | None, is_marked: bool, given: _Given | None
    ) -> tuple[_Written, bool]:
        slot, path, is_real = field.slot, field.slot.inner, True
        if given:
            values, path = given.values, given.path[1:]
        elif local and slot.kind != "ignored":
            values, path = local_values(self._graph, scope.node, field, local), ()
        else:
            values = self._meant(field, scope)
            if not values and not scope.is_nil:
                if slot.default is not None:
                    values, is_real = [Value(slot.default)], False
                elif slot.fixed and slot.required and not self.is_native:
                    values, is_real = [Value(slot.implied)], False
                elif is_marked and not self.is_native and not slot.meanings:
                    values, path = [Value(node="") if field.form.type else Value("")], ()
                if not is_real and field.form.type and not path:
                    path = (TEXT,)
        if path:
            return self._wrappers(field, path, values), is_real
        if values[1:] and self.is_native and scope.shape.identity:
            # Elements with one key are one node, which then has the children of all of them.
            values = list({value.position or id(value): value for value in values}.values())
        written: _Written = []
        for value in values:
            if written and not slot.repeated:
                if value.text is not None and value.text == values[0].text:
                    self.used += value.trail
                elif value.text is not None or not scope.shape.identity:
                    self.surplus[field.label] = None
            elif (item := self._item(field, value, scope, bool(local or given))) is not None:
                written.append((value.position, item))
                self.used += value.trail
                if scope.shared and value.text is not None:
                    scope.written[slot.local] = value.text.strip()
        return written, is_real

    def _meant(self, field: Field, scope: _Scope) -> list[Value]:
        slot = field.slot
        is_stated = field.chains and field.chains[0].start in scope.properties
        if slot.contested and scope.is_settled:
            return []
        if not slot.lowers:
            if is_stated and self._graph.ends(scope.node, field.chains[0]):
                self.doubts[f"{field.label} stays empty, since an earlier member takes the values of its chain"] = None
            return []
        if is_stated:
            if values := meant_values(self._graph, scope.node, field, scope.route if field.is_routed else None):
                return values
            if self.is_native and not slot.contested and self._graph.ends(scope.node, field.chains[0]):
                self.doubts[f"{field.label} stays empty, since its value is outside the codes or pattern"] = None
        return [Value(shared.texts[slot.local]) for shared in scope.shared if slot.local in shared.texts][:1]

    def _item(self, field: Field, value: Value, scope: _Scope, is_own: bool) -> Out | str | None:
        slot, node = field.slot, value.node
        if slot.member in ("attribute", "text"):
            return value.text
        form: Form | None = field.form
        if slot.substitutes is not None:
            form = field.forms.get(fact_in(value.facts, ELEMENT) or slot.name)
        if node is None:
            if form is None or form.type:
                form = next((other for other in field.forms.values() if not other.type), None)
            has_content = MARKUP in value.facts or (value.text is not None and slot.kind != "wildcard")
            return self._leaf(form, value) if form and has_content else None
        if node and node in self._open:  # a circle of links has to end somewhere
            return None
        properties = self._graph.nodes.get(node, NOTHING)
        choice = self._chooser.as_lifted(form, value.facts, properties) if self.is_native else None
        if choice is None and (is_own or not self._belongs_to_rival(field, scope.shape, properties)):
            choice = self._chooser.for_member(self._graph, field, node)
        return self._element(choice, node, value.facts, None) if choice else None

    def _belongs_to_rival(self, field: Field, shape: Shape, properties: Properties) -> bool:
        """Of the members that read one chain, a node goes to the one that has its class."""
        if not field.slot.contested or not field.chains or self._chooser.names_class(field, properties):
            return False
        rivals = (rival for rival in shape.contested if rival.slot.kind == "node" and rival.chains)
        return any(rival.chains[0].property == field.chains[0].property for rival in rivals if rival is not field)

    def _wrappers(self, field: Field, path: tuple[str, ...], values: list[Value]) -> _Written:
        choice = self._chooser.for_member(self._graph, field, "") if values else None
        if choice is None:
            return []
        written: _Written = []
        for group in [[value] for value in values] if field.slot.repeated else [values]:
            before = len(self.used)
            wrapper = self._element(choice, "", NOTHING, _Given(path, group))
            if len(self.used) > before or not group[0].trail:
                written.append((group[0].position, wrapper))
        return written

    def _leaf(self, form: Form, value: Value) -> Out:
        out = Out(form.name, {}, [], value.text)
        if facts := value.facts:
            out.markup = fact_in(facts, MARKUP)
            if (written := fact_in(facts, TYPE)) is not None:
                out.attributes[XSI_TYPE] = self._name(written)
            if (nil := fact_in(facts, NIL)) is not None:
                out.attributes[XSI_NIL] = nil
        return out

    def _undeclared(self, out: Out, node: str, entries: list[Pair], pieces: list[tuple[int | None, str]]) -> None:
        self.used += [(node, *entry) for entry in entries]
        attributes = [self._graph.nodes.get(term, NOTHING) for name, term in entries if name == terms.ATTRIBUTE]
        extras = [self._graph.nodes.get(term, NOTHING) for name, term in entries if name == terms.EXTRA]
        for name, text in sorted((fact_in(facts, ELEMENT) or "", fact_in(facts, VALUE) or "") for facts in attributes):
            if name.startswith(XMLNS):
                self.bound.add(name.removeprefix(XMLNS))
            out.attributes[name if name == XMLNS else self._name(name)] = self._name(text) if name == XSI_TYPE else text
        for facts in sorted(extras, key=lambda facts: position_in(facts) or 0):
            if MARKUP in facts:
                out.children.insert(position_in(facts) or 0, Out("", {}, [], markup=fact_in(facts, MARKUP) or ""))
            else:
                pieces.append((position_in(facts), fact_in(facts, VALUE) or ""))

    def _name(self, name: str) -> str:
        if not _NAME(name):
            raise InputError(f"{excerpt(name)} is not an XML name", cure="Correct that layout fact.", file=self._file)
        return name

    def _too_large(self) -> InputError:
        if self._depth > MAX_DEPTH:
            problem = f"its nodes nest more than {MAX_DEPTH} deep"
            return InputError(problem, cure="Split the graph into several messages.", file=self._file)
        problem = f"its shared nodes would make more than {MAX_GROWTH} elements for each statement"
        return InputError(problem, cure="Map the members that repeat them as references.", file=self._file)


def _woven(elements: list[Out | str], pieces: list[tuple[int | None, str]]) -> list[Out | str]:
    """Put each text after as many elements as its position says."""
    keyed: list[tuple[int, int, Out | str]] = [(place or 0, 0, text) for place, text in pieces]
    keyed += [(number, 1, element) for number, element in enumerate(elements)]
    return [item for _, _, item in sorted(keyed, key=lambda item: item[:2])]
