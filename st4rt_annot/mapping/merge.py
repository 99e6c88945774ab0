"""Bring suggestions into the decisions without changing any of the user's."""

from collections.abc import Iterable

from msgspec.structs import replace

from st4rt_annot.mapping.model import UNRESOLVED, Decision
from st4rt_annot.matching.model import Suggestion
from st4rt_annot.schema.model import Schema


def merge(
    schema: Schema, keys: Iterable[str], decisions: dict[str, Decision], suggestions: dict[str, Suggestion]
) -> dict[str, Decision]:
    """A decision for each of `keys`, and all earlier ones but those that left the schema with nothing of the user's.

    A key without a suggestion keeps what it had.
    """
    merged = {
        key: decision
        for key, decision in decisions.items()
        if key in schema.types or key in schema.members or has_users_work(decision)
    }
    for key in keys:
        earlier = merged.setdefault(key, UNRESOLVED)
        if key in suggestions and not earlier.is_users:
            accepted = suggestions[key].accepted
            fresh = (
                replace(accepted, status="accepted")
                if accepted and accepted.route not in earlier.rejected
                else UNRESOLVED
            )
            merged[key] = replace(fresh, rejected=earlier.rejected, note=earlier.note, default=earlier.default)
    return merged


def adopt(decisions: dict[str, Decision], offered: dict[str, Decision]) -> dict[str, Decision]:
    """Add what a person decided elsewhere, where the mapping file has no decision of theirs."""
    adopted = dict(decisions)
    for key, decision in offered.items():
        earlier = decisions.get(key, UNRESOLVED)
        if decision.is_users and not earlier.is_users:
            adopted[key] = replace(decision, rejected=earlier.rejected, note=earlier.note or decision.note)
    return adopted


def has_users_work(decision: Decision) -> bool:
    return decision.is_users or bool(decision.note or decision.rejected) or decision.default is not None
