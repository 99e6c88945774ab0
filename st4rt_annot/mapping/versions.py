"""Keep decisions in force when a new version of a standard comes with a new XML namespace."""

from st4rt_annot.console import log
from st4rt_annot.mapping.editing import with_xml_prefixes
from st4rt_annot.mapping.file import parse_mapping
from st4rt_annot.mapping.keys import owner_of
from st4rt_annot.mapping.model import Mapping
from st4rt_annot.names import local_of, namespace_of
from st4rt_annot.schema.model import Schema


def moved_namespaces(mapping: Mapping, schema: Schema) -> dict[str, str]:
    """By prefix: for each namespace that left the schema, the new one that has most of its types."""
    present = {*schema.prefixes, *(owner.namespace for owner in schema.types.values())}
    left = {prefix: namespace for prefix, namespace in mapping.xml_prefixes.items() if namespace not in present}
    if not left:
        return {}
    before = _names_by_namespace([owner_of(key) for key in mapping.decisions])
    after = _names_by_namespace(list(schema.types))
    arrived = [namespace for namespace in after if namespace not in mapping.xml_prefixes.values()]
    moved = {}
    for prefix, namespace in left.items():
        names = before.get(namespace, set())
        shared = {new: len(names & after[new]) for new in arrived}
        best = max(shared, key=shared.__getitem__, default=None)
        if best is not None and names and 2 * shared[best] >= len(names):
            moved[prefix] = best
            arrived.remove(best)
    return moved


def follow_namespaces(text: str, mapping: Mapping, schema: Schema) -> tuple[str, Mapping]:
    """The text and its mapping, with each prefix bound to where its types are now."""
    moved = moved_namespaces(mapping, schema)
    if not moved:
        return text, mapping
    for prefix, namespace in moved.items():
        log.info('The namespace "%s" is now "%s"; its decisions still apply.', mapping.xml_prefixes[prefix], namespace)
    text = with_xml_prefixes(text, mapping.path, mapping.xml_prefixes | moved)
    return text, parse_mapping(text, mapping.path)


def _names_by_namespace(type_ids: list[str]) -> dict[str, set[str]]:
    names: dict[str, set[str]] = {}
    for type_id in type_ids:
        names.setdefault(namespace_of(type_id), set()).add(local_of(type_id))
    return names
