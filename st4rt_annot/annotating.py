"""The main job: match a schema to an ontology, then write the mapping file, Java, specs and report."""

from pathlib import Path
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from st4rt_annot.arguments import Names, Paths, names_in, paths_in
from st4rt_annot.artifacts import destined, record_of, render_artifacts
from st4rt_annot.console import log, progress
from st4rt_annot.errors import InputError
from st4rt_annot.garbage import collector_paused
from st4rt_annot.generating import GROUP
from st4rt_annot.mapping.changes import announce, find_changes, with_redecided
from st4rt_annot.mapping.defaults import new_mapping, require_package
from st4rt_annot.mapping.editing import encoded_like, mapping_text, save_text, with_prefixes
from st4rt_annot.mapping.file import parse_mapping, read_content
from st4rt_annot.mapping.merge import merge
from st4rt_annot.mapping.model import Jaxb, Mapping, Method, Settings
from st4rt_annot.mapping.planner import resolve_roots
from st4rt_annot.mapping.versions import follow_namespaces
from st4rt_annot.matching.model import Suggestion
from st4rt_annot.ontology.model import Ontology
from st4rt_annot.output import publishing
from st4rt_annot.project import Project, require_files, schema_of
from st4rt_annot.rendering import Limit
from st4rt_annot.review.report import render_report
from st4rt_annot.schema.samples import Observed, observe
from st4rt_annot.textfile import decode

_MOST_FAULTS = 10  # on the console


class Annotation(Struct, frozen=True):
    project: Project  # the mapping as it was saved, with its schema
    suggestions: dict[str, Suggestion]
    limits: tuple[Limit, ...]


@collector_paused()
def annotate(
    schemas: Paths = (),
    *,
    out: Path | str,
    ontologies: Paths = (),
    roots: Names = (),
    samples: Paths = (),
    mapping: Path | str | None = None,
    knowledge: Path | str | None = None,
    java_sources: Path | str | None = None,
    in_place: bool = False,
    method: Method | None = None,
    vectors: Path | str | None = None,
    glossaries: Paths = (),
    catalogs: Paths = (),
    package: str | None = None,
    jaxb: Jaxb | None = None,
    annotation_types: bool | None = None,
    match: bool = True,
) -> Annotation:
    """Do what `st4rt-annot annotate` does. What is left out is taken from the mapping file, if there is one."""
    if package is not None:
        require_package(package)
    out = Path(out)
    path = Path(mapping) if mapping else out / "mapping.yaml"
    lists = {"schemas": schemas, "ontologies": ontologies, "samples": samples}
    lists |= {"glossaries": glossaries, "catalogs": catalogs}
    singles = {"knowledge": knowledge, "java_sources": java_sources, "vectors": vectors}
    options: dict[str, Any] = {name: _absolute(paths) for name, paths in lists.items()}
    options |= {name: given and Path(given).resolve() for name, given in singles.items()}
    options |= {"roots": names_in(roots), "method": method}
    options |= {"package": package, "jaxb": jaxb, "annotation_types": annotation_types}

    content = read_content(path) if path.exists() else None
    text, earlier = _opened(path, content, {name: value for name, value in options.items() if value not in (None, ())})
    observed = _observed(earlier)
    ontology = _ontology(earlier.mapping) if match else Ontology({}, {})
    project, suggestions = _decided(earlier, ontology, observed, match)
    changes = find_changes(project.schema, project.keys, earlier.mapping.decisions)
    changes = with_redecided(changes, earlier.mapping.decisions, project.mapping.decisions)

    artifacts = render_artifacts(project)
    with progress("Writing the report"):
        report = render_report(project, ontology, suggestions, observed, artifacts.limits, changes)
        text = mapping_text(project.mapping, text)
    files, edits = destined(artifacts, project, in_place)
    record = record_of(project, encoded_like(text, content), in_place)
    with publishing(out, {GROUP: files, "report": report.encoded()}, record, edits):
        save_text(path, text, content)
    announce(changes, earlier.mapping, project.mapping.xml_prefixes)
    if match and project.with_status("confirmed"):
        _warn_of_faults(Project(parse_mapping(text, path), project.schema), ontology)
    return Annotation(project, suggestions, artifacts.limits)


def _warn_of_faults(saved: Project, ontology: Ontology) -> None:
    """A misspelt term would otherwise go into the Java unnoticed."""
    from st4rt_annot.checking.mapping import check_mapping
    from st4rt_annot.checking.vocabulary import Vocabulary

    errors = sorted({found for found in check_mapping(saved, Vocabulary(ontology)) if found.severity == "error"})
    for found in errors[:_MOST_FAULTS]:
        log.warning("%s:%d: %s. %s", found.file, found.line, found.cause, found.cure)
    if len(errors) > _MOST_FAULTS:
        log.warning("`st4rt-annot check %s` lists %d more", saved.mapping.path, len(errors) - _MOST_FAULTS)


def _absolute(paths: Paths) -> tuple[Path, ...]:
    return tuple(dict.fromkeys(path.resolve() for path in paths_in(paths)))


def _opened(path: Path, content: bytes | None, options: dict[str, Any]) -> tuple[str | None, Project]:
    """The text of the mapping file if there is one, and its decisions under this run's settings."""
    text = None if content is None else decode(content, path)
    if not text or text.isspace():
        if "schemas" not in options:
            raise InputError("no schema is given, and there is no mapping file to name one", cure="Name the XSD files.")
        schema = schema_of(Settings(options["schemas"], "", "", catalogs=options.get("catalogs", ())), None)
        text, mapping = None, new_mapping(path, schema)
    else:
        mapping = parse_mapping(text, path)
        schema = schema_of(replace(mapping.settings, **options), path)
        text, mapping = follow_namespaces(text, mapping, schema)
    settings = replace(mapping.settings, **options)
    roots = resolve_roots(schema, settings.roots, settings.schemas[0] if "roots" in options else path)
    return text, Project(replace(mapping, settings=replace(settings, roots=roots)), schema)


def _observed(project: Project) -> Observed:
    settings = project.mapping.settings
    require_files(project.mapping.path, *settings.samples, settings.java_sources)
    return observe(project.schema, settings.samples)


def _ontology(mapping: Mapping) -> Ontology:
    from st4rt_annot.ontology.reader import read_ontology

    settings = mapping.settings
    if not settings.ontologies:
        raise InputError("no ontology is given", cure="Add --ontology FILE, or --no-match to map nothing for now.")
    require_files(mapping.path, *settings.ontologies, *settings.glossaries, settings.vectors, settings.knowledge)
    with progress("Reading the ontology"):
        return read_ontology(settings.ontologies)


def _decided(
    earlier: Project, ontology: Ontology, observed: Observed, match: bool
) -> tuple[Project, dict[str, Suggestion]]:
    """The user's decisions, then those in their Java, then the suggestions that are confident enough."""
    schema, settings, decisions = earlier.schema, earlier.mapping.settings, earlier.mapping.decisions
    if settings.java_sources:
        from st4rt_annot.sources.decisions import adopt_from_java

        with progress("Reading the Java sources"):
            decisions = adopt_from_java(decisions, settings.java_sources, schema)
    suggestions: dict[str, Suggestion] = {}
    if match:
        from st4rt_annot.matching.matcher import open_matcher

        suggestions = open_matcher(schema, ontology, settings, observed).suggest(decisions)
    mapping = replace(earlier.mapping, decisions=merge(schema, earlier.keys, decisions, suggestions))
    return Project(with_prefixes(mapping, ontology.prefixes, schema.prefixes), schema), suggestions
