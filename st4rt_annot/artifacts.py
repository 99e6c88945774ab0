"""Render all that follows from a mapping and its schema: Java, specs and the extension ontology."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

from st4rt_annot.console import progress
from st4rt_annot.errors import InputError
from st4rt_annot.freshness import fingerprint
from st4rt_annot.mapping.keys import short_key
from st4rt_annot.output import digest, digest_of_file
from st4rt_annot.project import Project, require_files
from st4rt_annot.rendering import Limit, Rendered
from st4rt_annot.specs.extension import render_extension

LIMITS = "limits.txt"


def render_artifacts(project: Project) -> Rendered:
    renderers = list(_renderers(project))
    files: dict[str, str | bytes] = {}
    limits: list[Limit] = []
    with progress("Writing Java and specs", len(renderers)) as advance:
        for render in renderers:
            rendered = render()
            files |= rendered.files
            limits += rendered.limits
            advance(1)
    return Rendered(files | {LIMITS: _listed(limits, project.mapping.xml_prefixes)}, tuple(limits))


def _renderers(project: Project) -> Iterator[Callable[[], Rendered]]:
    plan, sources = project.plan, project.mapping.settings.java_sources
    if sources:
        require_files(project.mapping.path, sources)
        yield _pending("sources.annotate", "annotate_sources", plan, sources)
    else:
        yield _pending("java.render", "render_java", plan)
    yield _pending("specs.spec", "render_spec", plan)
    yield _pending("specs.rml", "render_rml", plan)
    yield _pending("specs.template", "render_template", plan)
    yield _pending("specs.sssom", "render_sssom", project.mapping, project.schema)
    yield lambda: render_extension(plan)


def _pending(module: str, name: str, *arguments: Any) -> Callable[[], Rendered]:
    """TEMPORARY, while the renderers are being written: one that fails is skipped with a warning."""

    def call() -> Rendered:
        import os
        import traceback
        from importlib import import_module

        from st4rt_annot.console import log

        if os.environ.get("ST4RT_ONLY", "") not in module:
            return Rendered({})
        try:
            return getattr(import_module(f"st4rt_annot.{module}"), name)(*arguments)  # type: ignore[no-any-return]
        except InputError:
            raise
        except Exception:
            log.warning("SKIPPED %s: %s", module, traceback.format_exc(-1))
            return Rendered({})

    return call


def _listed(limits: Sequence[Limit], xml_prefixes: dict[str, str]) -> str:
    lines = (f"{limit.output}: {short_key(limit.key, xml_prefixes) or 'all'}: {limit.message}\n" for limit in limits)
    return "# What each output cannot carry. lift, lower and convert have none of these limits.\n" + "".join(lines)


def inputs_of(project: Project) -> list[Path]:
    """The files and folders that are read to render the artifacts, beside the mapping file."""
    settings = project.mapping.settings
    return [*project.schema.files, *settings.catalogs, *filter(None, [settings.java_sources])]


def record_of(project: Project, mapping_content: bytes, in_place: bool) -> dict[str, Any]:
    """What the manifest keeps, so that the next run can tell that there is nothing to do."""
    facts = {"unresolved": len(project.with_status("unresolved")), "in_place": in_place}
    return fingerprint(project.mapping.path, mapping_content, inputs_of(project)) | facts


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
