"""report.json: every type and member with its status and its candidates, for other programs to read."""

from collections.abc import Iterable

import msgspec
from msgspec import Struct

from st4rt_annot.mapping.model import UNRESOLVED, Status
from st4rt_annot.matching.model import Suggestion
from st4rt_annot.project import Project
from st4rt_annot.rendering import Limit

FORMAT = 1


class _Candidate(Struct, frozen=True):
    target: str
    links: tuple[str, ...]
    confidence: float
    reasons: tuple[str, ...]


class _Choice(Struct, frozen=True):
    target: str
    links: tuple[str, ...]


class _Entry(Struct, frozen=True, omit_defaults=True):
    type: str
    member: str | None
    key: str
    status: Status
    candidates: list[_Candidate]
    decision: _Choice | None = None
    limits: tuple[str, ...] = ()


def render_entries(project: Project, suggestions: dict[str, Suggestion], limits: Iterable[Limit]) -> bytes:
    decisions = project.mapping.decisions
    limits_by_key: dict[str, list[str]] = {}
    for limit in limits:
        limits_by_key.setdefault(limit.key, []).append(f"{limit.output}: {limit.message}")

    def entry(type_name: str, member: str | None, key: str) -> bytes:
        decision = decisions.get(key, UNRESOLVED)
        candidates = [
            _Candidate(each.target, each.links, round(float(each.confidence), 4), each.reasons)
            for each in (suggestions[key].candidates if key in suggestions else ())
        ]
        in_force = decision.route if decision.status in ("confirmed", "accepted") else ()
        choice = _Choice(in_force[-1], in_force[:-1]) if in_force else None
        known_limits = tuple(limits_by_key.get(key, ()))
        return msgspec.json.encode(_Entry(type_name, member, key, decision.status, candidates, choice, known_limits))

    entries: list[bytes] = []
    texts: list[bytes] = []
    for owner in map(project.schema.types.__getitem__, project.plan.types):
        entries.append(entry(owner.name, None, owner.id))
        for member in owner.members:
            if member.kind != "wildcard":
                (texts if member.kind == "text" else entries).append(entry(owner.name, member.label, member.key))
    # One entry a line, so that the file can be searched and compared with line tools.
    lines = b",\n".join
    return b'{"format": %d, "entries": [\n%s\n], "texts": [\n%s\n]}\n' % (FORMAT, lines(entries), lines(texts))
