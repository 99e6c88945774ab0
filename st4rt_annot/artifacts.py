"""Render all that follows from a mapping and its schema: Java, specs and the extension ontology."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from st4rt_annot.console import progress
from st4rt_annot.errors import InputError
from st4rt_annot.freshness import fingerprint
from st4rt_annot.java.render import render_java
from st4rt_annot.mapping.keys import short_key
from st4rt_annot.output import digest, digest_of_file
from st4rt_annot.project import Project, require_files
from st4rt_annot.rendering import Limit, Rendered
from st4rt_annot.specs.extension import render_extension
from st4rt_annot.specs.rml import render_rml
from st4rt_annot.specs.spec import render_spec
from st4rt_annot.specs.sssom import render_sssom
from st4rt_annot.specs.template import render_template

LIMITS = "limits.txt"


def render_artifacts(project: Project) -> Rendered:
    renderers: list[Callable[[], Rendered]] = [
        partial(_render_java, project),
        partial(render_spec, project.plan),
        partial(render_rml, project.plan),
        partial(render_template, project.plan),
        partial(render_sssom, project.mapping, project.schema),
        partial(render_extension, project.plan),
    ]
    files: dict[str, str | bytes] = {}
    limits: list[Limit] = []
    with progress("Writing Java and specs", len(renderers)) as advance:
        for render in renderers:
            rendered = render()
            files |= rendered.files
            limits += rendered.limits
            advance(1)
    return Rendered(files | {LIMITS: _listed(limits, project.mapping.xml_prefixes)}, tuple(limits))


def _render_java(project: Project) -> Rendered:
    sources = project.mapping.settings.java_sources
    if not sources:
        return render_java(project.plan)
    from st4rt_annot.sources.annotate import annotate_sources  # brings a Java parser

    require_files(project.mapping.path, sources)
    return annotate_sources(project.plan, sources)


def _listed(limits: Sequence[Limit], xml_prefixes: dict[str, str]) -> str:
    lines = (f"{limit.output}: {short_key(limit.key, xml_prefixes) or 'all'}: {limit.message}\n" for limit in limits)
    return "# What each output cannot carry. lift, lower and convert have none of these limits.\n" + "".join(lines)


def record_of(project: Project, mapping_content: bytes, in_place: bool) -> dict[str, Any]:
    """What the manifest keeps, so that the next run can tell that there is nothing to do."""
    facts = {"unresolved": len(project.with_status("unresolved")), "in_place": in_place}
    return fingerprint(project.mapping.path, mapping_content, project.inputs) | facts


def destined(artifacts: Rendered, project: Project, in_place: bool) -> tuple[dict[str, bytes], dict[Path, bytes]]:
    """The files for the output folder, and the Java sources that change in place."""
    files, folder = artifacts.encoded(), project.mapping.settings.java_sources
    if not in_place:
        return files, {}
    if not folder:
        cure = "Name them with `annotate --java-sources`, or leave out --in-place."
        raise InputError("names no Java sources to change in place", cure=cure, file=project.mapping.path)
    sources = {folder / name.removeprefix("java/"): files.pop(name) for name in list(files) if name.startswith("java/")}
    return files, {path: content for path, content in sources.items() if digest_of_file(path) != digest(content)}
