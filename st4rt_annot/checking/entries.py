"""Read a mapping file past its faulty entries, so that one run shows them all."""

from pathlib import Path
from typing import Any

from msgspec.structs import replace

from st4rt_annot.checking.findings import Fault, Finding
from st4rt_annot.errors import InputError
from st4rt_annot.mapping.file import mapping_of, read_content
from st4rt_annot.mapping.model import Mapping
from st4rt_annot.mapping.yaml_text import Block, parse
from st4rt_annot.project import Project, schema_of
from st4rt_annot.textfile import decode

_MOST_UNFIT = 25  # each one costs another plan


def open_leniently(path: Path) -> tuple[Project | None, list[Finding]]:
    """The project without the entries that cannot be read or applied, and a finding for each of those.

    A file that is no mapping at all, or whose schema cannot be read, is bad input.
    """
    mapping, findings = _readable(parse(decode(read_content(path), path), path), path)
    schema = schema_of(mapping.settings, path)
    for _ in range(_MOST_UNFIT):
        project = Project(mapping, schema)
        try:
            _ = project.plan
            return project, findings
        except InputError as error:
            kept = {key: decision for key, decision in mapping.decisions.items() if mapping.lines[key] != error.line}
            if len(kept) == len(mapping.decisions):
                raise
            findings.append(_finding(error, path))
            mapping = replace(mapping, decisions=kept)
    return None, findings


def _readable(document: Any, path: Path) -> tuple[Mapping, list[Finding]]:
    entries = document.get("decisions") if isinstance(document, Block) else None
    if not isinstance(entries, Block):
        return mapping_of(document, path), []

    def read(keys: list[str]) -> Mapping:
        document["decisions"] = chosen = Block(flow=False)
        chosen.update({key: entries[key] for key in keys})
        chosen.spans = entries.spans
        return mapping_of(document, path)

    def sound(keys: list[str]) -> list[str]:
        try:
            read(keys)
            return keys
        except InputError as error:
            if len(keys) == 1:
                findings.append(_finding(error, path))
                return []
        return sound(keys[: len(keys) // 2]) + sound(keys[len(keys) // 2 :])

    findings: list[Finding] = []
    read([])  # a fault in the settings is no entry's
    try:
        return read(list(entries)), []
    except InputError:
        return read(sound(list(entries))), findings


def _finding(error: InputError, path: Path) -> Finding:
    is_prefix = "prefix" in error.problem and error.problem.endswith("is not declared")
    rule = "undeclared-prefix" if is_prefix else "invalid-mapping"
    return Fault(rule, error.problem, error.cure).at(path, error.line or 1)
