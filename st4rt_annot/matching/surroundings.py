"""Put the question about a type's members, from what is believed about the types around it."""

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator
from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from st4rt_annot.matching.concepts import Belief
from st4rt_annot.matching.naming import Naming
from st4rt_annot.matching.shapes import Shapes, Value
from st4rt_annot.schema.model import Member

FROM_ABOVE = 0.5  # what a class around a type counts for, against the type's own
_MOST_MEMBERS = 200  # in one question
_NEIGHBOURS = 6
_CLASSES = 4
_LEVELS = 3


class Asked(Struct, frozen=True):
    key: str
    value: Value
    belief: Belief  # about the class of what it holds or refers to
    repeats: bool
    precedents: tuple[int, ...]  # the properties that people chose for members of the same name


class Question(Struct, frozen=True, dict=True):
    """Members of one type, and all that is believed around them. The same question always gets the same answer."""

    members: tuple[Asked, ...]
    owner: Belief
    above: Belief  # about the types that hold the owner or inherit from it, in case it is no node of its own
    root: int | None  # for the route method: the class of the root

    @cached_property
    def classes(self) -> Belief:
        """Those that the members' chains may start at."""
        return (*self.owner, *((number, FROM_ABOVE * share) for number, share in self.above))


def belief_of(shares: Iterable[tuple[int, float]]) -> Belief:
    """The likeliest classes. Rounding lets the members' ranking be reused when a belief barely moves."""
    ranked = sorted(shares, key=lambda pair: (-pair[1], pair[0]))[:_CLASSES]
    return tuple((number, round(share * 25) / 25) for number, share in ranked if share >= 0.06)


class Surroundings(Struct, frozen=True):
    shapes: Shapes
    naming: Naming
    beliefs: dict[str, Belief]
    things: Container[str]  # types that look like wrappers, but have a class
    precedents: dict[str, tuple[int, ...]]  # by `Shapes.likes`
    roots: dict[str, str]  # for the route method: the type that each type's route starts at

    def questions(self, type_id: str) -> Iterator[Question]:
        declared = self.shapes.members[type_id]
        root = self.beliefs[self.roots[type_id]] if self.roots else ()
        for start in range(0, len(declared), _MOST_MEMBERS):
            members = tuple(map(self.asked, declared[start : start + _MOST_MEMBERS]))
            yield Question(members, self.beliefs[type_id], self._above(type_id), root[0][0] if root else None)

    def asked(self, member: Member) -> Asked:
        value = self.shapes.values[member.key]
        if any(holder.type in self.things for holder in (member, *value.path)):
            value = self.shapes.value(member, self.things)
        referent = self.naming.referents.get(member.key)
        if referent and value.kind != "node":
            value = replace(value, kind="reference", type=referent)
        elif value.kind in ("text", "number") and self.naming.identifies(member):
            value = replace(value, kind="identifier")
        repeats = any(holder.repeated for holder in (member, *value.path))
        belief = self.beliefs[value.type] if value.type else ()
        return Asked(
            member.key,
            value,
            belief,
            repeats,
            self.precedents.get(self.shapes.likes(member.key), ()) if self.precedents else (),
        )

    def _above(self, type_id: str, levels: int = _LEVELS) -> Belief:
        """What a type around this one leaves open is passed on to those around that."""
        heirs = [child for child in self.shapes.schema.children[type_id] if child in self.beliefs]
        around = (self.shapes.holders[type_id] + heirs)[:_NEIGHBOURS]
        total: dict[int, float] = defaultdict(float)
        for other in around:
            belief = self.beliefs[other]
            doubt = 1 - (belief[0][1] if belief else 0)
            further = self._above(other, levels - 1) if levels > 1 and doubt > 0.2 and len(around) < 3 else ()
            for number, share in belief:
                total[number] += share * (1 - doubt / 2 if further else 1) / len(around)
            for number, share in further:
                total[number] += share * doubt / len(around)
        return belief_of(total.items())
