"""Write Java and specs from a mapping file. No ontology, model or network is needed."""

from pathlib import Path
from typing import NamedTuple

from st4rt_annot.freshness import recorded_if_fresh
from st4rt_annot.garbage import collector_paused
from st4rt_annot.output import drift, publishing

GROUP = "generated"


class Generation(NamedTuple):  # not a Struct: importing msgspec would slow the run that has nothing to do
    changes: dict[str, str]  # by path from the output folder: "is missing", "differs" or "is stale"
    unresolved: tuple[str, ...] = ()  # with `require_resolved`: what stopped the run, as `file:line: key`


def generate(
    mapping: Path | str, out: Path | str, *, check: bool = False, require_resolved: bool = False, in_place: bool = False
) -> Generation:
    """Bring `out` up to date, and return what was out of date. With `check`, or while `require_resolved` is not met,
    nothing is written.
    """
    mapping, out = Path(mapping), Path(out)
    recorded = recorded_if_fresh(mapping, out, GROUP)
    if recorded and recorded.get("in_place") == in_place and not (require_resolved and recorded.get("unresolved") != 0):
        return Generation({})
    return _generate(mapping, out, check, require_resolved, in_place)


@collector_paused()
def _generate(path: Path, out: Path, check: bool, require_resolved: bool, in_place: bool) -> Generation:
    from st4rt_annot.artifacts import destined, record_of, render_artifacts
    from st4rt_annot.mapping.changes import announce, find_changes
    from st4rt_annot.mapping.file import parse_mapping, read_content
    from st4rt_annot.mapping.keys import place_of
    from st4rt_annot.mapping.versions import follow_namespaces
    from st4rt_annot.project import Project, schema_of
    from st4rt_annot.textfile import decode

    content = read_content(path)
    text = decode(content, path)
    mapping = parse_mapping(text, path)
    schema = schema_of(mapping.settings, path)
    _, mapping = follow_namespaces(text, mapping, schema)
    project = Project(mapping, schema)
    announce(find_changes(schema, project.keys, mapping.decisions), mapping, mapping.xml_prefixes)
    if require_resolved and (unresolved := project.with_status("unresolved")):
        return Generation({}, tuple(place_of(key, mapping) for key in unresolved))
    files, edits = destined(render_artifacts(project), project, in_place)
    edited = {str(source): "differs" if source.exists() else "is missing" for source in edits}
    if check:
        return Generation(drift(out, GROUP, files) | edited)
    with publishing(out, {GROUP: files}, record_of(project, content, in_place), edits) as changes:
        return Generation(changes | edited)
