"""A mapping with its schema."""

from functools import cached_property
from pathlib import Path

from msgspec import Struct

from st4rt_annot.console import progress
from st4rt_annot.errors import InputError
from st4rt_annot.mapping.file import read_mapping
from st4rt_annot.mapping.model import UNRESOLVED, Mapping, Settings, Status
from st4rt_annot.mapping.plan import Plan
from st4rt_annot.mapping.planner import build_plan, covered_types, resolve_roots
from st4rt_annot.mapping.versions import moved_namespaces
from st4rt_annot.schema.model import Schema
from st4rt_annot.schema.reader import read_schema


class Project(Struct, frozen=True, dict=True):
    mapping: Mapping
    schema: Schema

    @cached_property
    def plan(self) -> Plan:
        return build_plan(self.schema, self.mapping)

    @cached_property
    def keys(self) -> list[str]:
        """All that can be decided: each covered type, followed by its members but wildcards."""
        roots = resolve_roots(self.schema, self.mapping.settings.roots, self.mapping.path)
        return [
            key
            for owner in covered_types(self.schema, roots)
            for key in (owner.id, *(member.key for member in owner.members if member.kind != "wildcard"))
        ]

    @property
    def inputs(self) -> list[Path]:
        """The files and folders that `generate` reads, beside the mapping file."""
        settings = self.mapping.settings
        return [*self.schema.files, *settings.catalogs, *filter(None, [settings.java_sources])]

    def with_status(self, status: Status) -> list[str]:
        return [key for key in self.keys if self.mapping.decisions.get(key, UNRESOLVED).status == status]


def open_project(mapping_path: Path) -> Project:
    mapping = read_mapping(mapping_path)
    schema = schema_of(mapping.settings, mapping_path)
    for prefix, namespace in moved_namespaces(mapping, schema).items():
        problem = f'has "{mapping.xml_prefixes[prefix]}" under xml_prefixes, and the schema now has "{namespace}"'
        raise InputError(problem, cure="Change it there, or run annotate again.", file=mapping_path)
    return Project(mapping, schema)


def schema_of(settings: Settings, mapping_path: Path | None) -> Schema:
    if mapping_path:
        require_files(mapping_path, *settings.schemas, *settings.catalogs)
    with progress("Reading the schema"):
        return read_schema(settings.schemas, settings.catalogs)


def require_files(mapping_path: Path, *named: Path | None) -> None:
    for path in named:
        if path and not path.exists():
            cure = "Correct the path, which is relative to the mapping file."
            raise InputError(f"names {path}, which does not exist", cure=cure, file=mapping_path)
