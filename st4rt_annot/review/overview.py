"""What a report opens with: coverage, what needs a decision, what would be lost and what changed."""

from collections import Counter
from collections.abc import Sequence
from typing import get_args

from msgspec import Struct

from st4rt_annot.mapping.changes import Changes
from st4rt_annot.mapping.keys import without_namespaces
from st4rt_annot.mapping.model import UNRESOLVED, Decision, Status
from st4rt_annot.mapping.plan import walk
from st4rt_annot.names import split_iri
from st4rt_annot.project import Project
from st4rt_annot.rendering import Limit
from st4rt_annot.schema.samples import Observed

MAPPED = ("confirmed", "accepted")  # the statuses that use the reference ontology
_OUTPUTS = {"java": "Java", "rml": "RML", "template": "Template", "sssom": "SSSOM"}


class Coverage(Struct, frozen=True):
    counts: dict[Status, int]
    total: int
    mapped: int
    percent: int  # rounded down, so that 100 means all


class Finding(Struct, frozen=True):
    """One sentence that holds for some types and members."""

    text: str
    keys: list[str]


class Overview(Struct, frozen=True):
    coverage: Coverage
    sampled: Coverage  # of what occurs in the samples
    losses: list[Finding]
    caveats: list[str]  # what holds for a whole output, whatever is decided
    changes: list[Finding]


def overview(project: Project, observed: Observed, limits: Sequence[Limit], changes: Changes) -> Overview:
    decisions = project.mapping.decisions
    statuses = {key: decisions.get(key, UNRESOLVED).status for key in project.keys}
    return Overview(
        _coverage(list(statuses.values())),
        _coverage([status for key, status in statuses.items() if key in observed.occurrences]),
        _losses(project, limits),
        [_worded(limit) for limit in limits if not limit.key],
        _changes(changes),
    )


def route_text(decision: Decision) -> str:
    return " / ".join(split_iri(iri)[1] for iri in decision.route) or ("flattened" if decision.flatten else "")


def _coverage(statuses: list[Status]) -> Coverage:
    counts = Counter(statuses)
    mapped = sum(status in MAPPED for status in statuses)
    percent = 100 * mapped // max(len(statuses), 1)
    return Coverage({status: counts[status] for status in get_args(Status)}, len(statuses), mapped, percent)


def _losses(project: Project, limits: Sequence[Limit]) -> list[Finding]:
    slots = (slot for planned in project.plan.types.values() for slot in walk(planned.slots))
    dropped = [("Ignored, so dropped from every output", slot.member.key) for slot in slots if slot.kind == "ignored"]
    return _grouped([*dropped, *((_worded(limit), limit.key) for limit in limits if limit.key)])


def _worded(limit: Limit) -> str:
    return f"{_OUTPUTS.get(limit.output, limit.output)}: {limit.message}"


def _changes(changes: Changes) -> list[Finding]:
    def was(earlier: Decision) -> str:
        return f"Was accepted as {route_text(earlier)}" if earlier.status == "accepted" else "Newly accepted"

    return _grouped(
        [
            *(("Gone from the schema", key) for key in changes.gone),
            *((f"Probably renamed from {without_namespaces(old)}", new) for old, new in changes.renamed.items()),
            *(("New in the schema", key) for key in changes.new),
            *((was(earlier), key) for key, earlier in changes.redecided.items()),
        ]
    )


def _grouped(pairs: list[tuple[str, str]]) -> list[Finding]:
    groups: dict[str, list[str]] = {}
    for text, key in dict.fromkeys(pairs):
        groups.setdefault(text, []).append(key)
    return [Finding(text, keys) for text, keys in groups.items()]
