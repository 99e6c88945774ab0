"""Describe the members of a schema, in one way for those that are learned and those that are asked about."""

from collections.abc import Sequence
from functools import cache

from st4rt_annot.knowledge.model import Traits
from st4rt_annot.labeler.profile import profile_of
from st4rt_annot.matching.shapes import Shapes
from st4rt_annot.output import digest
from st4rt_annot.schema.model import TEXT, Member
from st4rt_annot.schema.samples import Observed

MIN_MEMBERS = 3  # smaller types are built alike by chance


class Describer:
    def __init__(self, shapes: Shapes, observed: Observed) -> None:
        self._shapes, self._schema, self._observed = shapes, shapes.schema, observed
        self._places = cache(self._find_places)
        self._routes_to: dict[str, list[tuple[str, ...]]] = {}
        for route in observed.routes:
            self._routes_to.setdefault(route[-1], []).append(route)

    def traits(self, member: Member, steps: Sequence[str] = (), query: bool = False) -> Traits:
        """`steps` lead to the value, where a decision says so. Otherwise wrappers are looked through."""
        simple = self._path(member, steps)[-1].simple
        held = self._schema.types[member.type] if member.type else None
        return Traits(
            owner=self._schema.types[member.owner].name,
            name=member.label,
            type=held.name if held and not held.anonymous else simple.name if simple else "",
            builtin=simple.builtin if simple else "",
            place=self._places(member.owner).get(member.key, ""),
            facets=simple.patterns if simple else (),
            profile=profile_of(self.values(member, steps), query),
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
