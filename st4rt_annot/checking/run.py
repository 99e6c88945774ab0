"""Check mapping files and folders of annotated Java."""

from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

from st4rt_annot.arguments import Names, Paths, names_in, paths_in
from st4rt_annot.checking.entries import open_leniently
from st4rt_annot.checking.fields import check_fields
from st4rt_annot.checking.findings import Finding
from st4rt_annot.checking.mapping import check_mapping
from st4rt_annot.checking.names import check_names, check_namespaces
from st4rt_annot.checking.nodes import check_nodes
from st4rt_annot.checking.resources import check_index, check_queries, find_resources, is_resource
from st4rt_annot.checking.structure import check_structure
from st4rt_annot.checking.vocabulary import Vocabulary
from st4rt_annot.console import log
from st4rt_annot.errors import InputError
from st4rt_annot.ontology.reader import read_ontology
from st4rt_annot.project import require_files
from st4rt_annot.sources.codebase import read_codebase
from st4rt_annot.sources.converter import Converter


def check(paths: Paths, ontologies: Paths = (), ignore: Names = ()) -> list[Finding]:
    """Find the faults in mapping files and in Java files or folders, in the order of their places.

    All the Java is checked as one program. Without `ontologies`, those that the mapping files name are used.
    """
    places, given, ignored = paths_in(paths), paths_in(ontologies), names_in(ignore)
    mappings, java = _sorted_out(places)
    vocabulary = cache(_vocabulary)
    used = list(given)
    findings: list[Finding] = []
    for path in mappings:
        project, unreadable = open_leniently(path)
        findings += unreadable
        if project:
            named = given or project.mapping.settings.ontologies
            require_files(path, *named)
            used += named
            findings += check_mapping(project, vocabulary(named))
    if java:
        findings += _check_java(java, find_resources(places), vocabulary(tuple(dict.fromkeys(used))))
    return sorted({finding for finding in findings if finding.rule not in ignored})


def _sorted_out(paths: Sequence[Path]) -> tuple[list[Path], list[Path]]:
    """The mapping files and the Java files that some paths name, each once."""
    files: dict[Path, Path] = {}
    for path in paths:
        found = [*sorted(path.glob("*mapping.yaml")), *sorted(path.rglob("*.java"))] if path.is_dir() else [path]
        if not found and not find_resources([path]):
            cure = "Name a mapping file, or the folder that the packages start in."
            raise InputError("holds no mapping file and no Java", cure=cure, file=path)
        files |= {file.resolve(): file for file in found if not is_resource(file)}
    if not files:
        raise InputError("there is nothing to check", cure="Name a mapping file or Java sources too.")
    java = [file for file in files.values() if file.suffix == ".java"]
    return [file for file in files.values() if file.suffix != ".java"], java


def _vocabulary(ontologies: tuple[Path, ...]) -> Vocabulary | None:
    if not ontologies:
        log.warning("Terms, domains and ranges are not checked without an ontology. Give one with --ontology.")
        return None
    return Vocabulary(read_ontology(ontologies))


def _check_java(java: list[Path], resources: list[Path], vocabulary: Vocabulary | None) -> Iterator[Finding]:
    converter = Converter(read_codebase(java))
    yield from check_namespaces(converter)
    yield from check_names(converter, vocabulary)
    yield from check_nodes(converter)
    yield from check_fields(converter)
    yield from check_structure(converter, vocabulary)
    yield from check_queries(converter, resources)
    yield from check_index(converter, resources)
