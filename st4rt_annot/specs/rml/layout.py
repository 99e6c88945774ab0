"""The triples maps for entries and layout facts. Most are alike for all types, and so are written once."""

from collections.abc import Callable, Iterable, Iterator

from st4rt_annot.convert.terms import XMLNS, XSI_NIL, XSI_TYPE
from st4rt_annot.mapping import plan as layout
from st4rt_annot.mapping.plan import Slot, TypePlan
from st4rt_annot.names import XSD, XSI
from st4rt_annot.specs.rml import xpath
from st4rt_annot.specs.rml.model import TermMap, TriplesMap
from st4rt_annot.specs.rml.names import ENTRY, Namer
from st4rt_annot.specs.rml.places import Place, Places
from st4rt_annot.specs.rml.selection import Selector

_ROOT = (layout.ROOT, TermMap("'true'"))
_MARKUP = (layout.MARKUP, TermMap("serialize(.)"))
_TEXT = (layout.VALUE, TermMap("."))
_NAME = (layout.ELEMENT, TermMap(xpath.spelled("node-name()")))
_XSI_FACTS = [(layout.TYPE, TermMap(xpath.spelled(xpath.TYPE_QNAME))), (layout.NIL, TermMap(xpath.XSI_NIL))]
_IS_XSI = f"[{xpath.XSI_TYPE} or {xpath.XSI_NIL}]"
_OTHER_XSI = f"@Q{{{XSI}}}*[not(local-name() = ('type', 'nil'))]"


class LayoutMaps:
    def __init__(self, places: Places, selector: Selector, namer: Namer) -> None:
        self._places, self._selector, self._namer = places, selector, namer

    def common(self) -> Iterator[TriplesMap]:
        roots = [place for place in self._places.all if place.parent is None and place.is_node]
        if roots:
            yield TriplesMap("Root", _at_top(roots), self._node(roots), [_ROOT, _NAME])
        if simple := [place for place in self._places.all if place.parent is None and not place.is_node]:
            yield TriplesMap("Simple root", _at_top(simple), ENTRY, [_ROOT, _NAME, _MARKUP], layout.ENTRY)
        yield from self._entries()
        yield from self._node_facts()

    def _node(self, places: list[Place]) -> TermMap:
        return self._namer.node(place.holder for place in places)

    def _where(self, wanted: Callable[[Place], object]) -> list[Place]:
        return [place for place in self._places.all if wanted(place)]

    def _entries(self) -> Iterator[TriplesMap]:
        nodes = self._where(lambda place: place.has_entry and place.is_node)
        texts = self._where(lambda place: place.has_entry and place.element.simple)
        untyped = self._where(lambda place: place.has_entry and not (place.element.simple or place.is_node))
        either = [
            (layout.VALUE, TermMap(f".[not({xpath.IS_MARKUP})]")),
            (layout.MARKUP, TermMap(f".[{xpath.IS_MARKUP}] ! serialize(.)")),
            (layout.NIL, TermMap(f".[not({xpath.IS_MARKUP})]/{xpath.XSI_NIL}")),
        ]
        for title, places, content in (
            ("Entries of nodes", nodes, [(layout.VALUE, self._node(nodes)), *_XSI_FACTS]),
            ("Entries of texts", texts, [_TEXT, *_XSI_FACTS]),
            ("Entries of untyped elements", untyped, either),
        ):
            if iterator := self._selector.elements(places):
                yield TriplesMap(title, iterator, ENTRY, content, layout.ENTRY)
        if iterator := self._selector.elements(self._where(lambda place: place.has_entry and place.is_substitute)):
            yield TriplesMap("Entries of substitutes", iterator, ENTRY, [_NAME])

    def _node_facts(self) -> Iterator[TriplesMap]:
        direct = self._where(lambda place: place.is_node and not place.has_entry)
        if iterator := self._selector.elements(direct):
            yield TriplesMap("xsi:type and xsi:nil", iterator + _IS_XSI, self._node(direct), _XSI_FACTS)
        substitutes = [place for place in direct if place.is_substitute]
        if iterator := self._selector.elements(substitutes):
            yield TriplesMap("Substitutes", iterator, self._node(substitutes), [_NAME])
        nodes = self._where(lambda place: place.is_node)
        if iterator := self._selector.elements(nodes):
            yield from _attributes("Other xsi attributes", iterator, self._node(nodes), _OTHER_XSI)

    def of_type(self, plan: TypePlan, title: str, iterator: str) -> Iterator[TriplesMap]:
        """For what only the parent's type can find: positions, wildcards, mixed text, prefixes, other attributes."""
        if numbered := list(self._numbered(plan.slots, plan.id, "")):
            pairs = ", ".join(f"({items}) ! [{bearer.value}, position()]" for items, bearer in numbered)
            subject = TermMap("?1", "either" if any(bearer.kind == "either" for _, bearer in numbered) else "blank")
            position = (layout.POSITION, TermMap("?2", datatype=XSD + "int"))
            yield TriplesMap(f"{title} positions", f"{iterator} ! ({pairs})", subject, [position])
        for slot, items in self._walk(plan.slots, plan.id, ""):
            if slot.kind == "wildcard":
                yield TriplesMap(f"{title} wildcard", f"{iterator}/{items}", ENTRY, [_MARKUP], layout.ENTRY)
            elif slot.member.kind == "text" and slot.entries:
                before = (layout.POSITION, TermMap(xpath.ELEMENTS_BEFORE, datatype=XSD + "int"))
                piece = [(layout.VALUE, TermMap(xpath.PIECE)), before]
                yield TriplesMap(f"{title} text", f"{iterator}/{items}", ENTRY, piece, layout.ENTRY)
            if slot.member.simple and slot.member.simple.builtin == "QName":
                yield from _prefixes(f"{title} prefixes", iterator, self._namer.node([plan.id]), items)
        if self._places.plan.schema.types[plan.id].any_attribute:
            known = [XSI_TYPE, XSI_NIL, *self._places.declared(plan.id, "attribute")]
            undeclared = f"@*[not(node-name() = {xpath.sequence(map(xpath.qname, known))})]"
            yield from _attributes(f"{title} attributes", iterator, self._namer.node([plan.id]), undeclared)

    def _walk(self, slots: Iterable[Slot], holder: str, above: str) -> Iterator[tuple[Slot, str]]:
        for slot in slots:
            if slot.kind == "flatten":
                yield from self._walk(slot.children, slot.local, self._places.items(slot, holder, above) + "/")
            elif slot.kind in ("wildcard", "literal"):
                yield slot, self._places.items(slot, holder, above)

    def _numbered(self, slots: tuple[Slot, ...], holder: str, above: str) -> Iterator[tuple[str, TermMap]]:
        """Each run's elements, to be numbered in one go. Counting each one's earlier siblings takes quadratic time."""
        runs: dict[tuple[str, tuple[str, ...]], list[Slot]] = {}
        for slot in slots:
            member = slot.member
            if slot.kind == "flatten":
                yield from self._numbered(slot.children, slot.local, self._places.items(slot, holder, above) + "/")
            elif (slot.ordered or slot.kind == "ignored") and member.kind in ("element", "wildcard"):
                run = next(run for run in self._places.plan.schema.types[member.owner].runs if member.id in run)
                runs.setdefault((member.owner, run), []).append(slot)
        for slots_of_run in runs.values():
            if ordered := [slot for slot in slots_of_run if slot.ordered]:
                items = " | ".join(self._places.items(slot, holder, above) for slot in slots_of_run)
                # Ignored elements are counted, but have nothing to bear their position.
                ignored = [name for slot in slots_of_run if not slot.ordered for name in self._places.names(slot)]
                bearer = self._bearer(ordered)
                yield items, bearer.of(f".[not({xpath.is_named(ignored)})]") if ignored else bearer

    def _bearer(self, run: list[Slot]) -> TermMap:
        """The entry or the node that has the position of an element of the run."""
        direct = [slot for slot in run if not slot.entries]
        if not direct:
            return ENTRY
        node = self._namer.node(type_id for slot in direct for type_id in self._places.types(slot.member))
        if len(direct) == len(run):
            return node
        names = (name for slot in direct for name in self._places.names(slot))
        return TermMap(f"(if ({xpath.is_named(names)}) then {node.value} else {ENTRY.value})", node.kind)


def _at_top(roots: list[Place]) -> str:
    return "/" + xpath.children([place.element.name for place in roots])


def _attributes(title: str, iterator: str, subject: TermMap, attributes: str) -> Iterator[TriplesMap]:
    entries = (layout.ATTRIBUTE, ENTRY.of(attributes))
    yield TriplesMap(title, f"{iterator}[{attributes}]", subject, [entries])
    yield TriplesMap(f"{title} entries", f"{iterator}/{attributes}", ENTRY, [_NAME, _TEXT], layout.ENTRY)


def _prefixes(title: str, iterator: str, subject: TermMap, items: str) -> Iterator[TriplesMap]:
    """An xs:QName means nothing without its prefix's namespace, so that is kept like an undeclared attribute."""
    found = (
        "for $item in ., $prefix in distinct-values(tokenize(.) ! substring-before(., ':')) return "
        "(namespace-uri-for-prefix($prefix, ancestor-or-self::*[1]), ''[not($prefix)])[1]"
        " ! [generate-id($item) || 'ns' || translate(encode-for-uri($prefix), '%.', 'xy'), $prefix, .]"
    )
    entry = TermMap("?1", "blank")
    yield TriplesMap(title, iterator, subject, [(layout.ATTRIBUTE, entry.of(f"{items} ! ({found})"))])
    facts = [(layout.ELEMENT, TermMap(f"'{XMLNS}' || ?2")), (layout.VALUE, TermMap("?3"))]
    yield TriplesMap(f"{title} entries", f"{iterator}/{items} ! ({found})", entry, facts, layout.ENTRY)
