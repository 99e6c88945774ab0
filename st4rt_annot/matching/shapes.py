"""The schema as the matcher reads it: what each member really holds, once wrappers are looked through."""

from collections import defaultdict
from collections.abc import Container, Iterator
from functools import cached_property
from typing import Literal

from msgspec import Struct

from st4rt_annot.schema.model import ComplexType, Member, Particle, Schema, SimpleType
from st4rt_annot.words.split import singular, split_name

ValueKind = Literal["node", "reference", "identifier", "code", "flag", "option", "text", "number", "time", "boolean"]

_NUMBERS = ("decimal", "float", "double", "integer", "int", "long", "short", "byte")
_TIMES = ("date", "time", "duration", "gyear", "gmonth", "gday")
_VALUE_ATTRIBUTES = ("ref", "href", "idref", "value")
_MAX_WRAPPING = 3


class Value(Struct, frozen=True):
    kind: ValueKind
    path: tuple[Member, ...] = ()  # through wrappers, down to the member that holds it
    simple: SimpleType | None = None
    type: str | None = None  # of a node, or of what a reference names

    @property
    def is_literal(self) -> bool:
        return self.kind in ("identifier", "code", "text", "number", "time", "boolean")

    @property
    def steps(self) -> tuple[str, ...]:
        """The path as a decision's `value`. The text of simple content is what a member stands for anyway."""
        return tuple(step.id for step in self.path if step.kind != "text" or step.repeated)


def datatype_kind(name: str) -> ValueKind:
    """The kind of a built-in XSD type, by its local name."""
    lower = name.lower()
    if lower.endswith(_NUMBERS):
        return "number"
    if lower.startswith(_TIMES) or lower.endswith("duration"):
        return "time"
    return "boolean" if lower == "boolean" else "text"


class Shapes:
    def __init__(self, schema: Schema, roots: tuple[str, ...]) -> None:
        self.schema = schema
        covered = schema.reachable(roots) if roots else schema.types
        self.types = [each for each in schema.types.values() if each.id in covered]
        self.members = {each.id: [one for one in each.members if one.kind != "wildcard"] for each in self.types}
        self._contents = {
            each.id: [one for one in schema.all_members(each.id) if one.kind != "wildcard" and one.fixed is None]
            for each in self.types
        }
        self._options = dict(pair for each in self.types for pair in self._options_in(each, each.particle))
        self.wrapped = {each.id: inner for each in self.types if (inner := self._wrapped_member(each))}
        self.values = {member.key: self.value(member) for members in self.members.values() for member in members}

    @cached_property
    def uses(self) -> dict[str, list[Member]]:
        """The members that hold each type, directly or through wrappers."""
        uses = defaultdict(list)
        for members in self.members.values():
            for member in members:
                held = [element.type for element in self.schema.alternatives(member)]
                for type_id in dict.fromkeys([*held, self.values[member.key].type]):
                    if type_id:
                        uses[type_id].append(member)
        return {each.id: uses[each.id] for each in self.types}

    @cached_property
    def holders(self) -> dict[str, list[str]]:
        """The other types, wrappers aside, that have a member which holds each type."""
        return {
            type_id: [
                owner
                for owner in dict.fromkeys(use.owner for use in uses)
                if owner != type_id and owner not in self.wrapped
            ]
            for type_id, uses in self.uses.items()
        }

    def likes(self, key: str) -> str:
        """What a member has in common with those that probably mean the same: its choice, or else its name."""
        return self._options.get(key) or self.schema.members[key].label

    def documentation(self, member: Member) -> str:
        """The member's own, or else what its type says."""
        value = self.values[member.key]
        if value.simple:
            return member.documentation or value.simple.documentation or value.simple.name
        return member.documentation or (self.schema.types[value.type].documentation if value.type else "")

    def is_value(self, type_id: str) -> bool:
        """Whether the type stands for a value or a list, and not for a thing."""
        return type_id in self.wrapped or not self._contents[type_id]

    def listed(self, type_id: str) -> Member | None:
        """The repeated element that the type's own elements are the plural of, as `Stop` in `Stops`."""
        names = {split_name(use.label) for use in self.uses[type_id] if use.type == type_id and not use.repeated}
        plurals = {(*name[:-1], singular(name[-1])) for name in names if name and singular(name[-1]) != name[-1]}
        return next((one for one in self._contents[type_id] if one.repeated and split_name(one.label) in plurals), None)

    def _is_empty(self, member: Member) -> bool:
        if not member.type or member.substitutes is not None or self._contents[member.type]:
            return False
        # An empty base stands for the types derived from it.
        below = any(derived.members for derived in self.schema.descendants(member.type) if not derived.anonymous)
        return not below and not any(inner.kind == "wildcard" for inner in self.schema.all_members(member.type))

    def _options_in(self, owner: ComplexType, particle: Particle | None) -> Iterator[tuple[str, str]]:
        """Empty elements of which a message chooses one: a code list in disguise. `X` against `NO_X` is a boolean.

        Each comes with the key of the first in its choice.
        """
        if particle is None:
            return
        if particle.kind == "choice":
            firsts = (self.schema.members.get(f"{owner.id}/{_first(branch).member}") for branch in particle.children)
            empty = [member for member in firsts if member and self._is_empty(member)]
            if len(empty) > 1 and not any(is_negated(member) for member in empty[:2]):
                yield from ((member.key, empty[0].key) for member in empty)
        for child in particle.children:
            yield from self._options_in(owner, child)

    def _wrapped_member(self, owner: ComplexType) -> Member | None:
        members = self._contents[owner.id]
        elements = [member for member in members if member.kind == "element"]
        text = next((member for member in members if member.kind == "text"), None)
        if not elements:
            named = [member for member in members if member.label[1:].lower() in _VALUE_ATTRIBUTES]
            required = [member for member in named if member.required]
            return next(iter(required), None) or text or next(iter(members if len(members) == 1 else named), None)
        if text:
            return text if text.repeated else None
        if owner.abstract or any(member.required for member in members if member.kind == "attribute"):
            return None
        things = [member for member in elements if not _names_reference(member)]
        if all(member.repeated for member in elements) and len(things) <= 1:
            return (things or elements)[0]
        return elements[0] if len(members) == 1 else None

    def value(self, member: Member, things: Container[str] = ()) -> Value:
        """`things` are types that look like wrappers, but are known to be nodes."""
        path: list[Member] = []
        holder = member
        while holder.type in self.wrapped and holder.type not in things and len(path) < _MAX_WRAPPING:
            holder = self.wrapped[holder.type]
            path.append(holder)
        if holder.type:
            if self._is_empty(holder) and holder.type not in things:
                return Value("option" if member.key in self._options else "flag")
            return Value("node", tuple(path), type=holder.type)
        simple = holder.simple
        if simple and simple.codes:
            return Value("code", tuple(path), simple)
        if (simple and simple.builtin.startswith("IDREF")) or any(map(_names_reference, (member, *path))):
            return Value("reference", tuple(path), simple)
        return Value(datatype_kind(simple.builtin) if simple else "text", tuple(path), simple)


def is_negated(member: Member) -> bool:
    return split_name(member.label)[:1] in (("no",), ("not",))


def _first(particle: Particle) -> Particle:
    return _first(particle.children[0]) if particle.children else particle


def _names_reference(member: Member) -> bool:
    words = [singular(word) for word in split_name(member.label) if word != "list"]
    return bool(words) and words[-1] in ("ref", "idref", "href")
