"""Describe the members of a schema, in one way for those that are learned and those that are asked about."""

from collections.abc import Sequence
from functools import cache
from itertools import pairwise

from st4rt_annot.knowledge.model import Traits
from st4rt_annot.labeler.profile import MAX_VALUES, fingerprints_of, profile_of, sample_of
from st4rt_annot.matching.shapes import Shapes
from st4rt_annot.output import digest
from st4rt_annot.schema.model import TEXT, Member
from st4rt_annot.schema.samples import Observed

MIN_MEMBERS = 3  # smaller types are built alike by chance
DEPTH_INSIDE = 4
TELLING = 3  # shorter values are equal by chance


class Describer:
    def __init__(self, shapes: Shapes, observed: Observed) -> None:
        self._shapes, self._schema, self._observed = shapes, shapes.schema, observed
        self._places = cache(self._find_places)
        self._routes_to: dict[str, list[tuple[str, ...]]] = {}
        self._routes_through: dict[str, list[tuple[str, ...]]] = {}
        for route in observed.routes:
            self._routes_to.setdefault(route[-1], []).append(route)
            for key in route[-1 - DEPTH_INSIDE : -1]:
                self._routes_through.setdefault(key, []).append(route)

    def traits(self, member: Member, steps: Sequence[str] = (), query: bool = False) -> Traits:
        """`steps` lead to the value, where a decision says so. Otherwise wrappers are looked through."""
        path = self._path(member, steps)
        simple = path[-1].simple
        held = self._schema.types[member.type] if member.type else None
        return Traits(
            owner=self._schema.types[member.owner].name,
            name=member.label,
            type=held.name if held and not held.anonymous else simple.name if simple else "",
            kind=self._shapes.value(path[-1]).kind,
            place=self._places(member.owner).get(member.key, ""),
            facets=simple.patterns if simple else (),
            profile=profile_of(self.values(member, steps), query),
            inside=fingerprints_of(sample_of(list(self._values_inside(member))), query),
        )

    def values(self, member: Member, steps: Sequence[str] = ()) -> list[str]:
        """The member's values in the samples. Its codes stand in where there are none."""
        path = self._path(member, steps)
        keys = tuple(step.key for step in path)
        if len(keys) == 1:
            seen = self._observed.values.get(member.key, [])
        else:  # a wrapper's type serves many members, and each has values of its own
            routes = [route for route in self._routes_to.get(keys[-1], ()) if route[-len(keys) :] == keys]
            seen = [text for route in routes for text in self._observed.routes[route]]
        return seen or [code.value for code in (path[-1].simple.codes if path[-1].simple else ())]

    def _values_inside(self, member: Member) -> set[str]:
        """Also each two neighbours joined, since another standard may have a country and a code as one value."""
        routes = self._routes_through.get(member.key, [])
        columns = [self._observed.routes[route] for route in routes]
        for (one, first), (other, second) in pairwise(zip(routes, list(columns), strict=True)):
            if one[:-1] == other[:-1] and len(first) == len(second):
                columns.append(list(map(str.__add__, first[:MAX_VALUES], second)))
        return {text for texts in columns for text in texts[:MAX_VALUES] if len(text) >= TELLING}

    def _path(self, member: Member, steps: Sequence[str]) -> list[Member]:
        if not steps:
            return [member, *self._shapes.value(member).path]
        path = [member]
        for step in (*steps, TEXT):
            inside = self._schema.all_members(path[-1].type) if path[-1].type else []
            path += [inner for inner in inside if inner.id == step][-1:]
        return path

    def _find_places(self, type_id: str) -> dict[str, str]:
        """A place outlasts renaming, as between two versions or translations of a standard."""
        members = self._schema.types[type_id].members
        if len(members) < MIN_MEMBERS:
            return {}
        build = [(each.kind, each.required, each.repeated, each.simple and each.simple.builtin) for each in members]
        outline = digest(repr(build).encode())[:8]
        return {member.key: f"{outline}/{position}" for position, member in enumerate(members)}
