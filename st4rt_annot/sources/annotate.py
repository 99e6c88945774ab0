"""Annotate existing JAXB classes for the converter."""

from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from st4rt_annot.console import log
from st4rt_annot.errors import InputError
from st4rt_annot.java.library import copied, library_files, source_path, support_package
from st4rt_annot.java.mirrors import mirror_classes
from st4rt_annot.java.render import render_java
from st4rt_annot.java.resources import QUERIES, resource_files
from st4rt_annot.java.text import literal
from st4rt_annot.locations import TEMPLATES
from st4rt_annot.mapping.keys import DEFAULT, short_key
from st4rt_annot.mapping.model import Jaxb, Settings
from st4rt_annot.mapping.plan import Plan
from st4rt_annot.rendering import Limit, Rendered
from st4rt_annot.sources.by_hand import ByHand
from st4rt_annot.sources.codebase import Codebase, java_paths, parse_codebase
from st4rt_annot.sources.converter import Converter, has_queries
from st4rt_annot.sources.editor import Editor
from st4rt_annot.sources.fitting import fit_plan
from st4rt_annot.sources.holding import binding_of
from st4rt_annot.sources.hosts import NO_CLASS, Hosts, find_hosts
from st4rt_annot.sources.marks import is_generated, without_additions
from st4rt_annot.sources.parser import read_java_bytes

QUERIES_TO_MERGE = "sparql_queries.st4rt-annot.xml"

_MOST_WARNINGS = 5


def annotate_sources(plan: Plan, folder: Path) -> Rendered:
    """A copy of each Java file under `java/`, beside the support classes and the converter's resources."""
    read = {path: read_java_bytes(path) for path in java_paths(folder)}
    contents = {path: without_additions(content) for path, content in read.items() if not is_generated(content)}
    if not contents:  # all are classes that we generated
        return render_java(plan)
    converter = Converter(parse_codebase(contents))
    by_hand = ByHand(converter)
    hosts = find_hosts(plan, converter, by_hand)
    if not hosts.classes:
        reason = next((f" ({limit.message})" for limit in hosts.limits if limit.message != NO_CLASS), "")
        cure = "Name the sources that xjc made from this schema, with their package-info.java."
        raise InputError(f"has no JAXB class for a type of the schema{reason}", cure=cure, file=folder)
    plan, limits = fit_plan(_for_sources(plan, hosts, converter), hosts, converter, by_hand)
    mirrored = mirror_classes(plan, binding_of(plan, hosts, converter))
    edited = Editor(plan, hosts, converter, mirrored).edited_files()
    top = folder if folder.is_dir() else folder.parent
    files = {f"java/{path.relative_to(top).as_posix()}": edited.get(path, old) for path, old in contents.items()}
    resources = resource_files(mirrored)
    if mirrored.queries and any(map(has_queries, converter.classes)):
        resources[f"resources/{QUERIES_TO_MERGE}"] = resources.pop(f"resources/{QUERIES}")
        limits.append(Limit("", "java", f"the converter reads one {QUERIES}: add those of {QUERIES_TO_MERGE} to yours"))
    _warn([*hosts.limits, *limits], plan)
    library = _library(plan.settings, hosts, converter.codebase)
    return Rendered({**library, **files, **resources}, (*hosts.limits, *limits, *mirrored.limits))


def _for_sources(plan: Plan, hosts: Hosts, converter: Converter) -> Plan:
    """With the JAXB of the sources, and no prefix that they use for something else: the converter has one table."""
    files = (converter.codebase.files[source.path] for source in hosts.classes.values())
    jaxb: Jaxb = "jakarta" if any(b"jakarta.xml.bind" in file.content for file in files) else "javax"
    prefixes = {name: iri for name, iri in plan.prefixes.items() if converter.all_prefixes.get(name, iri) == iri}
    return replace(plan, settings=replace(plan.settings, jaxb=jaxb), prefixes=prefixes)


def _library(settings: Settings, hosts: Hosts, codebase: Codebase) -> dict[str, str]:
    """The support classes, and the annotation types that the sources do not declare themselves."""
    registries = [source for source in codebase.classes.values() if source.annotation("XmlRegistry")]
    served = {registry.package for registry in registries}
    listed = [*registries, *(source for source in hosts.classes.values() if source.package not in served)]
    support = support_package(settings)
    files = library_files(settings) | copied(TEMPLATES / "sources/support", support, settings)
    names = ", ".join(literal(source.binary) for source in listed)
    files[source_path(support, "Registry")] = files[source_path(support, "Registry")].replace("/* CLASSES */", names)
    if settings.annotation_types:
        files |= copied(TEMPLATES / "sources/persistence", "javax.persistence", settings)
    declared = {source_path(source.package, source.name) for source in codebase.classes.values()}
    if clash := next((name for name in files if name in declared and "/support/" in name), None):
        cure = "Choose another --package: the support classes go into its package `support`."
        raise InputError(f"the sources have a class of their own at {clash.removeprefix('java/')}", cure=cure)
    return {name: code for name, code in files.items() if name not in declared}


def _warn(limits: Sequence[Limit], plan: Plan) -> None:
    prefixes = {DEFAULT: plan.schema.main_namespace} | {name: iri for iri, name in plan.schema.prefixes.items()}
    for limit in limits[:_MOST_WARNINGS]:
        log.warning(f"{short_key(limit.key, prefixes) or 'Java'}: {limit.message}.")
    if limits[_MOST_WARNINGS:]:
        log.warning(f"limits.txt has {len(limits) - _MOST_WARNINGS} more of these.")
