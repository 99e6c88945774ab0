"""Decide which first candidates go into the mapping without asking, and say why a confident one does not."""

from collections import defaultdict
from collections.abc import Callable

from st4rt_annot.mapping.model import UNRESOLVED, Decision, Route
from st4rt_annot.matching.candidates import Ranking
from st4rt_annot.matching.shapes import Shapes
from st4rt_annot.schema.model import Member

FLATTEN = Decision(flatten=True)

Verdicts = tuple[dict[str, Decision], dict[str, str]]  # by key: what is accepted, and why the rest is held back


def accepted_types(
    shapes: Shapes, rankings: dict[str, Ranking], decisions: dict[str, Decision], accept_at: float
) -> Verdicts:
    accepted, held = {}, {}
    for type_id, ranking in _confident(rankings, decisions, accept_at).items():
        first, item = ranking.candidates[0], shapes.listed(type_id)
        inner = rankings.get(item.type or "", Ranking()).candidates[:1] if item and item.type != type_id else ()
        if shapes.is_value(type_id):
            held[type_id] = "it is only a value or a list, and needs no class. Confirm one only to make it a node"
        elif item and any(each.target == first.target for each in inner):
            held[type_id] = f"it is a list of {item.label}, and not one itself. Flatten it, or give it another class"
        else:
            accepted[type_id] = first.decision
    return accepted, held


def accepted_members(
    shapes: Shapes,
    rankings: dict[str, Ranking],
    classes: dict[str, int],
    decisions: dict[str, Decision],
    accept_at: float,
    can_flatten: Callable[[Member], bool],
) -> Verdicts:
    """`classes` holds the types that have a class, by the user's word or by acceptance."""
    members = shapes.schema.members
    settled = {key: decision for key, decision in decisions.items() if decision.is_users and key in rankings}
    sure, held = {}, {}
    for key, ranking in _confident(rankings, decisions, accept_at).items():
        wrapper = shapes.schema.types[members[key].owner]
        if wrapper.id in shapes.wrapped and wrapper.id not in classes:
            held[key] = f"{wrapper.name} only wraps a value or a list. Map the elements of that type instead"
        elif ranking.misfit or ranking.guess:
            held[key] = ranking.misfit or ranking.guess
        else:
            sure[key] = ranking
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
        node = nodes.get(member.owner, member.owner)
        if first.links and sure[key].start not in (None, classes.get(node)):
            name = shapes.schema.types[node].name
            held[key] = (
                f"its links start at another class than that of {name}. Check that class first"
                if node in classes
                else f"its links start at a class that {name} does not have yet. Confirm the class of {name} first"
            )
        elif rival := claims.add(member, first.decision):
            held[key] = f"{rival.label} has it already on the same node. Choose another for one of the two"
        else:
            accepted[key] = first.decision
    return accepted, {key: reason for key, reason in held.items() if key not in accepted}


def _confident(rankings: dict[str, Ranking], decisions: dict[str, Decision], accept_at: float) -> dict[str, Ranking]:
    return {
        key: ranking
        for key, ranking in rankings.items()
        if ranking.candidates and ranking.candidates[0].confidence >= accept_at
        if not decisions.get(key, UNRESOLVED).is_users
    }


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

    def add(self, member: Member, decision: Decision) -> Member | None:
        """Returns the member that has the chain already, if one has."""
        rivals = self._taken[decision.route] if decision.route else []
        holder = next((rival for rival in rivals if self._share_node(member, rival)), None)
        if not holder or decision.is_users:
            rivals.append(member)
        return holder

    def _share_node(self, one: Member, other: Member) -> bool:
        first, second = (self._nodes.get(member.owner, member.owner) for member in (one, other))
        lineages = ({each.id for each in self._schema.lineage(type_id)} for type_id in (first, second))
        return second in next(lineages) or first in next(lineages)
