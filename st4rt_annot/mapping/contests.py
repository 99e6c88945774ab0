"""Settle what happens where several slots of one node use the same properties."""

from collections.abc import Callable, Iterable, Iterator

from msgspec import Struct
from msgspec.structs import replace

from st4rt_annot.mapping.model import Constant, Link, Meaning, route_of
from st4rt_annot.mapping.plan import Slot, TypePlan
from st4rt_annot.schema.model import Schema

_HopClasses = dict[tuple[object, ...], str | None]


class _Claim(Struct, frozen=True):
    """A chain that something on a node writes to."""

    meaning: Meaning
    slots: tuple[str, ...] = ()  # whose presence it depends on; none for a constant of the type
    reads: bool = False
    # What else tells its values from those of another slot: the markers above it, and the class of its nodes.
    signs: tuple[object, ...] = ()


def settle(schema: Schema, types: dict[str, TypePlan]) -> dict[str, TypePlan]:
    """Mark the slots that could take each other's values, and give each shared link node one class."""
    contested: set[str] = set()
    silenced: set[str] = set()
    claims: dict[str | None, list[_Claim]] = {None: []}
    joined = {local for plan in types.values() for join in plan.joins for local in join.source.slots}
    for plan in types.values():
        own = list(_claims(plan, types))
        inherited = claims[schema.types[plan.id].base]
        claims[plan.id] = inherited + own
        earlier: dict[str, list[_Claim]] = {}
        for number, claim in enumerate(claims[plan.id] if own else ()):
            rivals = earlier.setdefault(route_of(claim.meaning)[0], [])
            for rival in rivals if number >= len(inherited) else ():
                _judge(rival, claim, contested, silenced)
            rivals.append(claim)
    # A slot is the same in all subtypes, so a contest in one of them marks it everywhere.
    settled = dict(types)
    hop_classes: dict[str | None, _HopClasses] = {None: {}}
    for plan in types.values():
        inherited = claims[base := schema.types[plan.id].base]
        hop_classes[plan.id] = _hop_classes(claims[plan.id][len(inherited) :]) | hop_classes[base]
        if len(claims[plan.id]) > len(inherited) or contested:
            settled[plan.id] = _marked(plan, contested, silenced, joined, hop_classes[plan.id])
    return settled


def _claims(plan: TypePlan, types: dict[str, TypePlan]) -> Iterator[_Claim]:
    def of_slots(slots: Iterable[Slot], markers: tuple[Constant, ...]) -> Iterator[_Claim]:
        for slot in slots:
            guards = (*markers, slot.marker) if slot.marker else markers
            child = types.get(slot.member.type or "") if not slot.inner else None
            signs = (guards, child.rdf_class if child and child.rdf_class != child.local_class else None)
            yield from (_Claim(meaning, (slot.local,), True, signs) for meaning in slot.meanings)
            stated = [constant.meaning for constant in (slot.marker, *slot.constants) if constant]
            yield from (_Claim(meaning, (slot.local,)) for meaning in (*stated, slot.count) if meaning)
            if slot.children:
                yield from of_slots(slot.children, guards)

    joins = (_Claim(join.meaning, join.source.slots, True) for join in plan.joins)
    for claim in (*(_Claim(constant.meaning) for constant in plan.constants), *of_slots(plan.slots, ()), *joins):
        yield claim
        links = claim.meaning.links
        for depth, link in enumerate(links, 1):
            yield from (_Claim(Meaning(name, links[:depth]), claim.slots) for name, _ in link.where)


def _judge(first: _Claim, second: _Claim, contested: set[str], silenced: set[str]) -> None:
    if not (_can_read(first, second) or _can_read(second, first)):
        return
    contested.update(first.slots, second.slots)
    if not first.slots or not second.slots:
        # A constant is always there, so nothing could show that the slot was empty.
        silenced.update(first.slots, second.slots)
    elif first.reads and second.reads and first.signs == second.signs and _alike(first.meaning, second.meaning):
        silenced.update(set(second.slots) - set(first.slots))


def _can_read(reader: _Claim, writer: _Claim) -> bool:
    """Whether following the reader's chain can end at something that the writer made."""
    route = route_of(reader.meaning)
    if not reader.reads or route != route_of(writer.meaning)[: len(route)]:
        return False
    hops = zip(reader.meaning.links, writer.meaning.links, strict=False)
    return all(set(ours.where) <= set(theirs.where) for ours, theirs in hops)


def _alike(first: Meaning, second: Meaning) -> bool:
    same_place = first.property == second.property and _hop_keys(first.links) == _hop_keys(second.links)
    own_codes = first.codes and second.codes and set(first.codes.values()).isdisjoint(second.codes.values())
    return same_place and first.language == second.language and not own_codes


def _hop_keys(links: tuple[Link, ...]) -> tuple[object, ...]:
    return tuple((link.property, link.where) for link in links)


def _hop_classes(claims: list[_Claim]) -> _HopClasses:
    classes: _HopClasses = {}
    for claim in claims:
        links = claim.meaning.links
        for depth, link in enumerate(links, 1):
            hop = _hop_keys(links[:depth])
            classes[hop] = classes.get(hop) or link.rdf_class
    return classes


def _marked(
    plan: TypePlan, contested: set[str], silenced: set[str], joined: set[str], classes: _HopClasses
) -> TypePlan:
    def unified(meaning: Meaning) -> Meaning:
        links = meaning.links
        hops = (replace(link, rdf_class=classes[_hop_keys(links[:depth])]) for depth, link in enumerate(links, 1))
        return replace(meaning, links=tuple(hops))

    def marked(slot: Slot) -> Slot:
        if slot.local in contested or slot.local in joined:
            slot = replace(slot, keeps_local=True, stable=None)
            slot = replace(slot, contested=slot.local in contested, lowers=slot.local not in silenced)
        return replace(
            slot,
            meanings=tuple(map(unified, slot.meanings)),
            marker=slot.marker and _restated(slot.marker, unified),
            count=slot.count and unified(slot.count),
            constants=tuple(_restated(constant, unified) for constant in slot.constants),
            children=tuple(map(marked, slot.children)),
        )

    return replace(
        plan,
        slots=tuple(map(marked, plan.slots)),
        constants=tuple(_restated(constant, unified) for constant in plan.constants),
        joins=tuple(replace(join, meaning=unified(join.meaning)) for join in plan.joins),
    )


def _restated(constant: Constant, change: Callable[[Meaning], Meaning]) -> Constant:
    return Constant(change(constant.meaning), constant.term)
