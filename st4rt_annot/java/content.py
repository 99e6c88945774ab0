"""Share out the members of each type among fields, so that JAXB keeps the order of the message.

A member has a field to itself where its place is fixed. Members that interleave share a list. So do those that JAXB
could not tell apart: an element name that a subtype declares again, a second wildcard, and mixed text.
"""

from msgspec import Struct

from st4rt_annot.mapping.plan import Plan
from st4rt_annot.schema.model import WILDCARD, Member


class XmlField(Struct, eq=False):
    host: str  # the id of the type whose class declares the field
    members: list[Member]  # of the host and of its subtypes
    names: set[str]  # of the elements, with WILDCARD for any
    is_mixed: bool = False
    merged_into: "XmlField | None" = None

    @property
    def is_shared(self) -> bool:
        return self.is_mixed or len(self.members) > 1


class Content(Struct, frozen=True):
    fields: dict[str, list[XmlField]]  # by type id: those that the class declares, in document order
    runs: dict[str, int]  # by member key: the number of its run, counted on from the base's


def share_out(plan: Plan) -> Content:
    schema = plan.schema
    lineages: dict[str | None, list[XmlField]] = {None: []}  # the fields of the elements, the inherited ones first
    singles: dict[str, list[XmlField]] = {}
    runs: dict[str, int] = {}
    for type_id in plan.types:
        owner = schema.types[type_id]
        fields = lineages[type_id] = list(lineages[owner.base])
        singles[type_id] = []
        for run in owner.runs:
            members = [schema.members[f"{type_id}/{member_id}"] for member_id in run]
            members = [member for member in members if member.substitutes != ()]
            runs |= {member.key: len(fields) for member in members}
            names = {name for member in members for name in member.element_names or [WILDCARD]}
            fields += [XmlField(type_id, members, names)] if members else []
        for member in owner.members:
            # JAXB allows @XmlValue only in a class that extends none of its own.
            if member.kind == "text" and (member.repeated or owner.base or owner.runs):
                runs[member.key] = 0
                fields.append(XmlField(type_id, [member], set(), is_mixed=True))
            elif member.kind in ("text", "attribute"):
                singles[type_id].append(XmlField(type_id, [member], set()))
    while sum(map(_merge_clashes, lineages.values())):  # a merge gives the base's field new names, for all subtypes
        pass
    declared = {
        type_id: [field for field in lineages[type_id] if field.host == type_id and not field.merged_into] + own
        for type_id, own in singles.items()
    }
    return Content(declared, runs)


def _merge_clashes(lineage: list[XmlField]) -> bool:
    """Merge two fields that clash, with all between them. Returns whether there were any."""
    fields = [field for field in lineage if not field.merged_into]
    if len(fields) > 1 and any(field.is_mixed for field in fields):
        return _merge(fields)
    seen: set[str] = set()
    for last, field in enumerate(fields):
        if not seen.isdisjoint(field.names):
            first = next(place for place, earlier in enumerate(fields) if earlier.names & field.names)
            return _merge(fields[first : last + 1])
        seen |= field.names
    return False


def _merge(fields: list[XmlField]) -> bool:
    first, *others = fields
    for other in others:
        first.members += other.members
        first.names |= other.names
        first.is_mixed |= other.is_mixed
        other.merged_into = first
    return True
