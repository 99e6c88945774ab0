"""Take the decisions of an SSSOM table into a mapping file, without losing one that a person made on either side."""

from collections import defaultdict
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from st4rt_annot.errors import InputError
from st4rt_annot.mapping.editing import save_decisions
from st4rt_annot.mapping.file import read_content
from st4rt_annot.mapping.keys import short_key
from st4rt_annot.mapping.model import UNRESOLVED, Decision
from st4rt_annot.mapping.planner import build_plan
from st4rt_annot.project import Project, open_project
from st4rt_annot.specs.sssom.claims import Claim, ClaimReader, Unusable
from st4rt_annot.specs.sssom.table import Table, read_table
from st4rt_annot.specs.sssom.vocabulary import decision_seal, note_seal, without_remarks


class Imported(Struct, frozen=True):
    changed: tuple[str, ...]  # keys, as in the mapping file
    conflicts: tuple[str, ...]  # `table:line: key`, where a person decided otherwise in the mapping file, which stands
    skipped: tuple[str, ...]  # `table:line: reason`


def import_sssom(table: Path | str, into: Path | str, *, overwrite: bool = False, dry_run: bool = False) -> Imported:
    """With `overwrite`, the table wins where people decided differently in it and in the mapping file."""
    table, into = Path(table), Path(into)
    content, rows = read_content(into), read_table(table)
    project = open_project(into)
    mapping = project.mapping
    claims, skipped = _claims(rows, project, table)
    changes, lines, conflicts = {}, {}, []
    for key, about_key in claims.items():
        label, current = short_key(key, mapping.xml_prefixes), mapping.decisions.get(key, UNRESOLVED)
        claim = _strongest(about_key, current, label, table)
        decision = current
        if claim and without_remarks(claim.decision) != without_remarks(current):
            if not current.is_users or (claim.origin == "edited" and claim.decision_seal == decision_seal(current)):
                decision = claim.decision if _is_news(claim, current) else current
            elif _is_by_a_person(claim) and overwrite:
                decision = claim.decision
            elif _is_by_a_person(claim):
                conflicts.append(f"{table}:{claim.line}: {label}")
        decision = _with_remarks(decision, current, about_key)
        if decision != current:
            changes[key], lines[key] = decision, (claim or about_key[0]).line
    # A decision that cannot apply is refused here, with its row's line, and not by the next `generate`.
    build_plan(project.schema, replace(mapping, path=table, decisions=mapping.decisions | changes, lines=lines))
    if changes and not dry_run:
        save_decisions(into, changes, content, rows.curie_map)
    return Imported(tuple(short_key(key, mapping.xml_prefixes) for key in changes), tuple(conflicts), tuple(skipped))


def _claims(table: Table, project: Project, path: Path) -> tuple[dict[str, list[Claim]], list[str]]:
    reader = ClaimReader(project, table.curie_map)
    claims: dict[str, list[Claim]] = defaultdict(list)
    skipped: dict[int, Unusable] = {}
    for line, row in table.rows.items():
        try:
            claim = reader.claim(row, line)
            claims[claim.key].append(claim)
        except Unusable as reason:
            skipped[line] = reason
        except InputError as error:
            cure = error.cure.replace("under prefixes", "under curie_map")
            raise InputError(error.problem, cure=cure, file=path, line=line) from None
    if skipped and not claims:
        line = min(skipped)
        raise InputError(f"no row applies: {skipped[line]}", cure=reader.hint(table.rows[line]), file=path, line=line)
    return claims, [f"{path}:{line}: {reason}" for line, reason in skipped.items()]


def _is_by_a_person(claim: Claim) -> bool:
    return claim.decision.is_users or claim.origin == "edited" or bool(claim.rejected)


def _is_news(claim: Claim, current: Decision) -> bool:
    """A suggestion only fills a gap, since the mapping file's may be the later one."""
    return _is_by_a_person(claim) or (current.status == "unresolved" and claim.decision != UNRESOLVED)


def _strongest(claims: list[Claim], current: Decision, label: str, path: Path) -> Claim | None:
    """What a person added or changed comes first, then what they had decided before, then a sole suggestion."""
    stated = [claim for claim in claims if not claim.rejected]
    by_people = [claim for claim in stated if _is_by_a_person(claim)]
    fresh = [claim for claim in by_people if claim.origin != "exported"]
    if rivals := fresh or by_people:
        if other := next((claim for claim in rivals if claim.decision != rivals[0].decision), None):
            problem = f"line {rivals[0].line} decides {label} otherwise"
            raise InputError(problem, cure="Keep one of the two rows.", file=path, line=other.line)
        return rivals[0]
    if rejection := next((claim for claim in claims if claim.rejected and claim.rejected == current.route), None):
        return rejection
    suggested = [claim for claim in stated if claim.decision != UNRESOLVED]
    return suggested[0] if suggested and all(claim.decision == suggested[0].decision for claim in suggested) else None


def _with_remarks(decision: Decision, current: Decision, claims: list[Claim]) -> Decision:
    rejected = tuple(dict.fromkeys([*current.rejected, *(claim.rejected for claim in claims if claim.rejected)]))
    if decision.status == "accepted" and decision.route in rejected:
        decision = UNRESOLVED
    note = current.note
    for claim in claims:
        if note_seal(claim.note) == note_seal(note) or (note and note_seal(claim.note) == claim.note_seal):
            continue
        if claim.note_seal == note_seal(note):
            note = claim.note
        elif claim.note not in note:  # both sides have written one
            note = f"{note}\n{claim.note}".strip()
    return replace(decision, note=note, rejected=rejected)
