"""Check the names in annotated Java: their form, their prefixes and the terms that they stand for."""

from collections.abc import Iterator

from st4rt_annot.checking.findings import Fault, Finding
from st4rt_annot.checking.vocabulary import Role, Shorten, Vocabulary, stray_colon
from st4rt_annot.errors import did_you_mean
from st4rt_annot.mapping.entries import Notation
from st4rt_annot.names import STANDARD_PREFIXES, is_iri
from st4rt_annot.sources.converter import Converter, declared_prefixes, is_full_iri, is_ignore
from st4rt_annot.sources.model import Annotation, JavaClass

_NAMES: dict[str, dict[str, Role]] = {
    "RdfsClass": {"value": "class"},
    "RdfProperty": {"propertyName": "property", "datatype": "datatype"},
    "Link": {"propertyName": "property", "rdfType": "class"},
}


def shortener(converter: Converter, scope: JavaClass) -> Shorten:
    return Notation({}, converter.prefixes_at(scope)).shorten


def check_namespaces(converter: Converter) -> Iterator[Finding]:
    first = {prefix: (namespace, "as the converter presets it") for prefix, namespace in STANDARD_PREFIXES.items()}
    for source in converter.classes:
        if not (listed := source.annotation("Namespaces")):
            continue
        yield from (fault.at(source.path, listed.line) for fault in _pairs(listed))
        for prefix, namespace in declared_prefixes(listed).items():
            earlier, other = first.setdefault(prefix, (namespace, f"on {source.name}"))
            if earlier != namespace:
                cause = f'"{prefix}" is {namespace} here, and {earlier} {other}'
                cure = "Rename one of the two: the converter has one table for all classes, and the last one wins."
                yield Fault("prefix-clash", cause, cure).at(source.path, listed.line)


def _pairs(listed: Annotation) -> Iterator[Fault]:
    items = listed.texts()
    if len(items) < len(listed.values.get("value", ())):
        return  # it has constants from elsewhere
    misplaced = [(place, item) for place, item in enumerate(items) if (":" in item) != bool(place % 2)]
    if misplaced:
        place, item = misplaced[0]
        cause = (
            f'item {place + 1} of @Namespaces, "{item}", stands where {"an IRI" if place % 2 else "a prefix"} belongs'
        )
        yield Fault("shifted-namespaces", cause, "Add or remove an item there: the list is prefix, IRI, prefix, IRI.")
    elif len(items) % 2:
        yield Fault("shifted-namespaces", f'@Namespaces ends in the prefix "{items[-1]}"', "Add its IRI, or remove it.")


def check_names(converter: Converter, vocabulary: Vocabulary | None) -> Iterator[Finding]:
    for source in converter.classes:
        outer = (annotation for declaration in (source, *source.members) for annotation in declaration.annotations)
        for annotation in (inner for top in outer for inner in top.walk()):
            if annotation.name not in _NAMES or is_ignore(annotation):
                continue
            for place, (element, role) in enumerate(_NAMES[annotation.name].items()):
                for name in annotation.texts(element):
                    if name or not place:  # the second is optional, and empty by default
                        faults = _name(name, role, source, converter, vocabulary)
                        yield from (fault.at(source.path, annotation.line) for fault in faults)


def _name(
    name: str, role: Role, scope: JavaClass, converter: Converter, vocabulary: Vocabulary | None
) -> Iterator[Fault]:
    prefixes = converter.prefixes_at(scope)
    prefix, colon, local = name.partition(":")
    if stray := stray_colon(name):
        yield stray
        return
    if not (colon and local and is_iri(name if is_full_iri(name) else f"x:{name}")):
        yield Fault("malformed-name", f'"{name}" is not a name', "Write prefix:local or a full IRI, without spaces.")
        return
    if not is_full_iri(name) and prefix not in prefixes:
        cure = did_you_mean(prefix, prefixes, f'Add "{prefix}" and its IRI to @Namespaces on the root class.')
        if prefix in converter.all_prefixes:
            cure = "Add it to @Namespaces on the root class: the class that has it is no node above this one."
        yield Fault(
            "undeclared-prefix", f'the prefix of "{name}" is not declared, so the name is taken for an IRI', cure
        )
    iri = converter.expand(name, scope)
    if vocabulary and iri and not converter.is_local(iri, scope):
        yield from vocabulary.term(iri, role, shortener(converter, scope))
