"""The two orders in which a person meets a schema: as a tree, and as a queue of decisions."""

from collections import Counter, deque
from collections.abc import Iterator
from math import log1p

from msgspec import Struct

from st4rt_annot.mapping.plan import Plan
from st4rt_annot.matching.model import Suggestion
from st4rt_annot.schema.model import Member, Schema
from st4rt_annot.schema.samples import Observed

_MOST_VALUES = 5
_LONGEST_VALUE = 80  # characters


class Row(Struct, frozen=True, omit_defaults=True):
    """A type or a member, with all about it that no decision changes."""

    key: str
    name: str
    parent: int | None = None  # the row above in the tree: a member's type, or the member where a type first appears
    is_type: bool = False
    type: int | None = None  # the row of a member's complex type, or of a type's base
    datatype: str = ""
    facts: tuple[str, ...] = ()
    codes: tuple[str, ...] = ()
    documentation: str = ""
    occurrences: int = 0  # in the samples
    values: tuple[str, ...] = ()  # the commonest there


def tree(plan: Plan, observed: Observed, *, with_values: bool = False) -> list[Row]:
    """A row for each type and each member, depth first. A type stands once, where it is nearest to a root."""
    schema = plan.schema
    placed: dict[str | None, list[str]] = {}
    for type_id, home in _homes(plan, observed).items():
        placed.setdefault(home, []).append(type_id)
    parents: dict[str, str | None] = {}
    pending: list[tuple[str, str | None]] = [(type_id, None) for type_id in reversed(placed.get(None, []))]
    while pending:
        key, parent = pending.pop()
        parents[key] = parent
        below = [member.key for member in _decidable(schema, key)] if key in schema.types else placed.get(key, [])
        pending += [(child, key) for child in reversed(below)]
    numbers: dict[str | None, int] = {key: number for number, key in enumerate(parents)}

    def row(key: str) -> Row:
        parent, occurrences = numbers.get(parents[key]), observed.occurrences.get(key, 0)
        if owner := schema.types.get(key):
            facts = tuple(fact for fact in ("anonymous", "abstract") if getattr(owner, fact))
            base, documentation = numbers.get(owner.base), owner.documentation
            return Row(key, owner.name, parent, True, base, "", facts, (), documentation, occurrences)
        member = schema.members[key]
        simple = member.simple
        return Row(
            key,
            member.label,
            parent,
            type=numbers.get(member.type),
            datatype=simple.builtin if simple else "",
            facts=tuple(_facts(member)),
            codes=tuple(code.value for code in simple.codes) if simple else (),
            documentation=member.documentation or (simple.documentation if simple else ""),
            occurrences=occurrences,
            values=_commonest(observed.values.get(key, [])) if with_values else (),
        )

    return [row(key) for key in parents]


def queue(rows: list[Row], plan: Plan, observed: Observed, suggestions: dict[str, Suggestion]) -> list[int]:
    """The numbers of the rows, first those whose decision settles most others.

    A class narrows the properties of its type's members, inherited ones too, and of the members that lead to it. So
    the roots come first, then what occurs in the samples, then the rest; each with its types before its members.
    A type settles nothing unless the ontology has a class for it, so its reach is weighed by its best candidate.
    """
    schema = plan.schema
    roots = {schema.elements[name].type for name in (*plan.settings.roots, *observed.roots)}
    reach = Counter(member.type for member in schema.members.values())
    for type_id in plan.types:
        for derived in (schema.types[type_id], *schema.descendants(type_id)):
            reach[type_id] += len(derived.members)

    def rank(number: int) -> tuple[bool, bool, bool, float]:
        row = rows[number]
        best = suggestions[row.key].candidates[:1] if row.is_type and row.key in suggestions else ()
        chance = round(best[0].confidence, 2) if best else 1
        return row.key not in roots, not row.occurrences, not row.is_type, -chance * log1p(reach[row.key])

    # Members keep together by type, so that a person need not change context with each of them.
    by_type = sorted(range(len(rows)), key=lambda n: n if rows[n].is_type else rows[n].parent or 0)
    return sorted(by_type, key=rank)


def _homes(plan: Plan, observed: Observed) -> dict[str, str | None]:
    """For each type, the key of the member under which it stands; None at the top."""
    schema = plan.schema
    homes: dict[str, str | None] = {}
    pending: deque[str] = deque()

    def place(type_id: str | None, home: str | None) -> None:
        if type_id in plan.types and type_id not in homes:
            fresh = [owner.id for owner in schema.lineage(type_id) if owner.id not in homes]
            homes.update(dict.fromkeys([fresh[-1], *fresh[:-1]], home))
            pending.extend(fresh)

    def spread() -> None:
        while pending:
            for member in schema.types[pending.popleft()].members:
                for type_id in (member.type, *(element.type for element in schema.alternatives(member))):
                    place(type_id, member.key)

    for name in (*plan.settings.roots, *observed.roots):
        place(schema.elements[name].type, None)
    spread()
    used = {element.type for member in schema.members.values() for element in schema.alternatives(member)}
    for name in plan.roots:
        if schema.elements[name].type not in used:
            place(schema.elements[name].type, None)
            spread()
    # What is left occurs only through xsi:type, and so stands beside its base, or does not occur at all.
    for type_id in plan.types:
        place(type_id, homes.get(schema.types[type_id].base or ""))
        spread()
    return homes


def _decidable(schema: Schema, type_id: str) -> list[Member]:
    return [member for member in schema.types[type_id].members if member.kind != "wildcard"]


def _commonest(values: list[str]) -> tuple[str, ...]:
    commonest = (value for value, _ in Counter(values).most_common(_MOST_VALUES))
    return tuple(value[:_LONGEST_VALUE] + "…" * (len(value) > _LONGEST_VALUE) for value in commonest)


def _facts(member: Member) -> Iterator[str]:
    if member.simple and member.simple.name:
        yield member.simple.name
    yield "required" if member.required else "optional"
    if member.repeated:
        yield "repeats"
    if member.simple and member.simple.is_list:
        yield "a list of values"
    if member.substitutes:
        yield "substitution group"
    if member.fixed is not None:
        yield f"always {member.fixed}"
