"""Which class the converter makes of a node: the declared one, or the subclass that the index has for its rdf:type."""

from st4rt_annot.mapping.plan import Plan, walk
from st4rt_annot.schema.model import Member, Schema


def common_type(schema: Schema, member: Member) -> str | None:
    """The most special type that all the nodes of a member have; None if they have none in common."""
    if member.substitutes is None:
        return member.type
    types = dict.fromkeys(element.type for element in schema.alternatives(member) if element.type)
    lineages = zip(*([ancestor.id for ancestor in schema.lineage(type_id)] for type_id in types), strict=False)
    return next((level[0] for level in reversed(list(lineages)) if len(set(level)) == 1), None)


def family(plan: Plan, type_id: str | None) -> list[str]:
    """The concrete types that a field of this type can hold, each after its base."""
    schema = plan.schema
    types = [schema.types[type_id], *schema.descendants(type_id)] if type_id else schema.types.values()
    return [owner.id for owner in types if not owner.abstract and owner.id in plan.types]


def look_alikes(plan: Plan) -> set[str]:
    """The types whose decided class does not tell them from a sibling that can stand in the same field.

    Where those with one class descend from each other, the most special one has room for them all.
    """
    if all(planned.rdf_class == planned.local_class for planned in plan.types.values()):
        return set()
    members = (slot.member for planned in plan.types.values() for slot in walk(planned.slots) if slot.kind == "node")
    found: set[str] = set()
    for declared in {common_type(plan.schema, member) for member in members}:
        by_class: dict[str, list[str]] = {}
        for type_id in family(plan, declared):
            by_class.setdefault(plan.types[type_id].rdf_class, []).append(type_id)
        for alike in by_class.values():
            if alike[1:] and not {ancestor.id for ancestor in plan.schema.lineage(alike[-1])}.issuperset(alike):
                found.update(type_id for type_id in alike if type_id != declared)
    return found
