"""The annotations of single types and members, to show beside their decisions."""

from collections.abc import Iterable

from st4rt_annot.java.classes import Classes
from st4rt_annot.mapping.plan import Plan


def annotations_of(plan: Plan, keys: Iterable[str]) -> dict[str, str]:
    """The converter's annotations with what they stand on, for each key that has any."""
    classes, members = Classes(plan), plan.schema.members
    planned = (key for key in keys if (members[key].owner if key in members else key) in plan.types)
    excerpts = {key: classes.excerpt(key).replace("@XmlTransient\n", "").replace("protected ", "") for key in planned}
    return {key: text.rstrip() for key, text in excerpts.items() if text}
