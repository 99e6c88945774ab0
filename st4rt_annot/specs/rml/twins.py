"""An extension may declare an element name again that its base has. Only document order tells the two apart."""

from collections import defaultdict

from st4rt_annot.mapping.plan import Plan
from st4rt_annot.schema.model import Member, Schema
from st4rt_annot.specs.rml import xpath


def twin_conditions(plan: Plan) -> dict[str, str]:
    """By the key of each such member, a predicate that holds for its own elements and not for its twin's."""
    schema = plan.schema
    conditions: dict[str, str] = defaultdict(str)
    declared: dict[str | None, dict[str, Member]] = {None: {}}  # by type, the last member with each element name
    for type_id in plan.types:
        owner = schema.types[type_id]
        inherited = declared[owner.base]
        own = {name: member for member in owner.members for name in member.element_names}
        declared[type_id] = inherited | own
        for name in sorted(own.keys() & inherited.keys()):
            first, is_it = inherited[name], xpath.is_named([name])
            signs = [*_later_names(schema, type_id, first), *(() if first.repeated else first.element_names)]
            is_past_first = f"preceding-sibling::*[{xpath.is_named(signs)}]"
            if (not_second := f"[not({is_it} and {is_past_first})]") not in conditions[first.key]:
                conditions[first.key] += not_second
            conditions[own[name].key] += f"[not({is_it}) or {is_past_first}]"
    return dict(conditions)


def _later_names(schema: Schema, type_id: str, first: Member) -> list[str]:
    """The names that an element of the type can have only after the run of `first`."""
    runs = [[f"{owner.id}/{member}" for member in run] for owner in schema.lineage(type_id) for run in owner.runs]
    names = [[name for key in run for name in schema.members[key].element_names] for run in runs]
    cut = next(number for number, run in enumerate(runs, 1) if first.key in run)
    earlier = {name for run in names[:cut] for name in run}
    return [name for run in names[cut:] for name in run if name not in earlier]
