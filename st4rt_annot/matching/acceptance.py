"""Decide which first candidates go into the mapping without asking."""

from collections import defaultdict
from collections.abc import Callable

from st4rt_annot.mapping.model import UNRESOLVED, Decision, Route
from st4rt_annot.matching.candidates import Ranking
from st4rt_annot.matching.shapes import Shapes
from st4rt_annot.schema.model import Member

FLATTEN = Decision(flatten=True)


def accepted_members(
    shapes: Shapes,
    rankings: dict[str, Ranking],
    classes: dict[str, int],
    decisions: dict[str, Decision],
    accept_at: float,
    can_flatten: Callable[[Member], bool],
) -> dict[str, Decision]:
    """`classes` holds the types that have a class, by the user's word or by acceptance."""
    members = shapes.schema.members
    settled = {key: decision for key, decision in decisions.items() if decision.is_users and key in rankings}
    sure = {
        key: ranking
        for key, ranking in rankings.items()
        if ranking.candidates and ranking.candidates[0].confidence >= accept_at and ranking.fits and key not in settled
        if members[key].owner not in shapes.wrapped or members[key].owner in classes
    }
    accepted: dict[str, Decision] = {}
    nodes = {type_id: type_id for type_id in classes}  # for each type, the type of the node that its members are on
    for owner in reversed(shapes.types):
        uses = shapes.uses[owner.id]
        if owner.id in classes or len(uses) != 1 or uses[0].owner not in classes or uses[0].type != owner.id:
            continue
        starts = [sure[member.key].start for member in shapes.members[owner.id] if member.key in sure]
        belongs_above = bool(starts) and all(start == classes[uses[0].owner] for start in starts)
        is_free = not (uses[0].key in sure or uses[0].key in settled or decisions.get(owner.id, UNRESOLVED).is_users)
        if is_free and belongs_above and can_flatten(uses[0]):
            accepted[uses[0].key] = FLATTEN
        if uses[0].key in accepted or _is_flattened(uses[0], settled, decisions):
            nodes[owner.id] = uses[0].owner

    claims = _Claims(shapes, nodes)
    for key, decision in settled.items():
        claims.add(members[key], decision)
    for key in sorted(sure, key=lambda key: -sure[key].candidates[0].confidence):
        member, first = members[key], sure[key].candidates[0]
        # Links lead from a certain class. On a node that may be of another, they would be a guess.
        starts_right = sure[key].start is None or sure[key].start == classes.get(nodes.get(member.owner, ""))
        if (starts_right or not first.links) and claims.add(member, first.decision):
            accepted[key] = first.decision
    return accepted


def _is_flattened(use: Member, settled: dict[str, Decision], decisions: dict[str, Decision]) -> bool:
    own = settled.get(use.key, UNRESOLVED)
    return (own.flatten and not own.flatten_links) or (
        not own.route and decisions.get(use.type or "", UNRESOLVED).flatten
    )


class _Claims:
    """Which members have taken which chain, so that no two of one node take the same."""

    def __init__(self, shapes: Shapes, nodes: dict[str, str]) -> None:
        self._schema, self._nodes = shapes.schema, nodes
        self._taken: dict[Route, list[Member]] = defaultdict(list)

    def add(self, member: Member, decision: Decision) -> bool:
        rivals = self._taken[decision.route] if decision.route else []
        is_free = not any(self._share_node(member, rival) for rival in rivals)
        if is_free or decision.is_users:
            rivals.append(member)
        return is_free

    def _share_node(self, one: Member, other: Member) -> bool:
        first, second = (self._nodes.get(member.owner, member.owner) for member in (one, other))
        lineages = ({each.id for each in self._schema.lineage(type_id)} for type_id in (first, second))
        return second in next(lineages) or first in next(lineages)
