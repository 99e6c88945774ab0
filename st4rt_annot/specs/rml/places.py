"""Where elements can stand in the messages of a plan, and what each becomes there."""

from collections import defaultdict
from functools import cache

from msgspec import Struct

from st4rt_annot.mapping.plan import Plan, Slot
from st4rt_annot.schema.model import Element, Member
from st4rt_annot.specs.rml import xpath
from st4rt_annot.specs.rml.twins import twin_conditions

# A *holder* is what an element's members are lifted by: its type's id, or `Slot.local` where it is flattened.
Holders = frozenset[str]


class Place(Struct, frozen=True, eq=False):
    element: Element
    parent: str | None = None  # the holder that declares it; None for a root
    slot: Slot | None = None
    holder: str | None = None  # unless an xsi:type says otherwise; None if the element has no members to lift

    @property
    def key(self) -> str:
        return self.slot.member.key if self.slot else self.holder or ""

    @property
    def is_node(self) -> bool:
        return self.holder is not None and self.holder == self.element.type

    @property
    def is_ignored(self) -> bool:
        return self.slot is not None and self.slot.kind == "ignored"

    @property
    def has_entry(self) -> bool:
        return self.slot is not None and self.slot.entries

    @property
    def is_substitute(self) -> bool:
        return self.slot is not None and self.slot.member.substitutes is not None


class Places:
    """All places that the roots lead to, but for those inside ignored elements."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.twins = twin_conditions(plan)
        self.family = cache(self._family)
        self.all: list[Place] = []
        self.by_name: dict[str, list[Place]] = defaultdict(list)
        self.by_holder: dict[str, list[Place]] = defaultdict(list)
        self.slots: dict[str, tuple[Slot, ...]] = {}  # by holder, without the inherited ones
        for name in plan.roots:
            root = plan.schema.elements[name]
            self._add(Place(root, holder=root.type))
        for place in self.all:  # which grows meanwhile
            if place.holder and self.by_holder[place.holder][0] is place:
                self._enter(place, place.holder)

    def _add(self, place: Place) -> None:
        self.all.append(place)
        self.by_name[place.element.name].append(place)
        if place.holder:
            self.by_holder[place.holder].append(place)

    def _enter(self, place: Place, holder: str) -> None:
        if place.slot and place.slot.kind == "flatten":
            self._declare(holder, place.slot.children)
            return
        for relative in self.relatives(holder):
            if relative not in self.slots:
                self._declare(relative, self.plan.types[relative].slots)

    def _declare(self, parent: str, slots: tuple[Slot, ...]) -> None:
        self.slots[parent] = slots
        for slot in slots:
            if slot.member.kind == "element":
                for element in self.plan.schema.alternatives(slot.member):
                    holder = {"node": element.type, "flatten": slot.local}.get(slot.kind)
                    self._add(Place(element, parent, slot, holder))

    def _family(self, holder: str) -> Holders:
        """The holder and all that derive from it."""
        derived = self.plan.schema.children.get(holder, ())
        return frozenset([holder]).union(*(self.family(child) for child in derived if child in self.plan.types))

    def base(self, holder: str) -> str | None:
        return self.plan.schema.types[holder].base if holder in self.plan.types else None

    def relatives(self, holder: str) -> list[str]:
        """The holders whose slots an element that is declared with this one can have."""
        if holder not in self.plan.types:
            return [holder]
        return [*(above.id for above in self.plan.schema.lineage(holder)[:-1]), *sorted(self.family(holder))]

    def items(self, slot: Slot, holder: str, above: str) -> str:
        """The path to a slot's elements, attribute or text. `above` leads through the flattened elements."""
        if slot.member.kind == "wildcard":
            names = self.declared(holder, "element")
            return above + (f"*[not({xpath.is_named(names)})]" if names else "*")
        if slot.member.kind == "text" and slot.member.repeated:
            return above + xpath.PIECES
        return above + self.step(slot.member)

    def step(self, member: Member) -> str:
        return xpath.step(member) + self.twins.get(member.key, "")

    def types(self, member: Member) -> list[str | None]:
        return [element.type for element in self.plan.schema.alternatives(member)]

    def names(self, slot: Slot) -> list[str]:
        return [element.name for element in self.plan.schema.alternatives(slot.member)]

    def declared(self, holder: str, kind: str) -> list[str]:
        """The names of all elements, or of all attributes, that the holder and its relatives declare."""
        slots = (slot for relative in self.relatives(holder) for slot in self.slots.get(relative, ()))
        return list(dict.fromkeys(name for slot in slots if slot.member.kind == kind for name in self.names(slot)))
