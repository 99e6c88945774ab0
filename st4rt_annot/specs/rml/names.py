"""The names of nodes. One without an identity is blank, so that the graphs of two messages never mix in a store."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache

from st4rt_annot.mapping.model import Link
from st4rt_annot.mapping.plan import Composite, Slot
from st4rt_annot.specs.rml import xpath
from st4rt_annot.specs.rml.model import TermMap
from st4rt_annot.specs.rml.places import Holders, Places
from st4rt_annot.specs.rml.selection import Selector

UNIQUE = TermMap("generate-id()", "blank")
ENTRY = TermMap("(generate-id() || 'entry')", "blank")


class Namer:
    def __init__(self, places: Places, selector: Selector) -> None:
        self._places, self._selector = places, selector
        self._keyed = {type_id: plan.identity for type_id, plan in places.plan.types.items() if plan.identity}
        self._among = cache(self._name_among)
        self._chains: dict[object, int] = {}

    def node(self, declared: Iterable[str | None]) -> TermMap:
        """The name of the context element, which is declared with one of these types."""
        if not self._keyed:
            return UNIQUE
        return self._among(frozenset[str]().union(*(self._places.family(type_id) for type_id in declared if type_id)))

    def _name_among(self, types: Holders) -> TermMap:
        by_identity: dict[Composite, list[str]] = defaultdict(list)
        for type_id in sorted(types & self._keyed.keys()):
            by_identity[self._keyed[type_id]].append(type_id)
        cases = []
        for identity, owners in by_identity.items():
            iri = self.composite(identity, owners[0], "encode-for-uri")
            is_only = len(owners) == len(types)
            cases.append(iri if is_only else f".[{self._selector.is_of(frozenset(owners), types)}] ! {iri}")
        return TermMap(f"({', '.join(cases)}, {UNIQUE.value})[1]", "either") if cases else UNIQUE

    def link(self, chain: tuple[Link, ...]) -> TermMap:
        """The node at the end of a chain. A base type and its subtypes reach the same one."""
        number = self._chains.setdefault(tuple((link.property, link.where) for link in chain), len(self._chains) + 1)
        return TermMap(f"({UNIQUE.value} || 'link{number}')", "blank")

    def composite(self, composite: Composite, type_id: str, function: str = "") -> str:
        paths = dict(self._paths(self._places.plan.all_slots(type_id), ""))
        values = [f"({paths[local]} ! {xpath.TRIMMED})[.]" for local in composite.slots]
        return xpath.composed(composite.pattern, values, function)

    def _paths(self, slots: Iterable[Slot], above: str) -> Iterator[tuple[str, str]]:
        for slot in slots:
            if slot.kind in ("literal", "flatten"):
                path = above + self._places.step(slot.member)
                yield slot.local, path
                yield from self._paths(slot.children, path + "/")
