"""Gather terms from statements, in all the ways that real ontologies give domains and ranges."""

import re
from collections import defaultdict
from pathlib import Path

from msgspec.structs import replace

from st4rt_annot.names import OWL, RDF, RDFS, XSD, split_iri
from st4rt_annot.ontology.model import Ontology, Term, TermKind, closure
from st4rt_annot.ontology.statements import Statements, is_blank

SKOS = "http://www.w3.org/2004/02/skos/core#"
_LABELS = (SKOS + "prefLabel", RDFS + "label", SKOS + "altLabel", SKOS + "hiddenLabel", SKOS + "notation")
_DEFINITIONS = (
    SKOS + "definition",
    "http://purl.obolibrary.org/obo/IAO_0000115",
    RDFS + "comment",
    "http://purl.org/dc/terms/description",
    "http://purl.org/dc/elements/1.1/description",
    SKOS + "scopeNote",
)
_REPLACED_BY = "http://purl.org/dc/terms/isReplacedBy"
_CLASS_TYPES = {OWL + "Class", RDFS + "Class"}
# Where a property is declared in several ways, the first of these counts.
_PROPERTY_TYPES: dict[str, TermKind] = {
    OWL + "DatatypeProperty": "datatype",
    OWL + "ObjectProperty": "object",
    RDF + "Property": "property",
    OWL + "FunctionalProperty": "property",
    OWL + "AnnotationProperty": "annotation",
}
_FILLERS = (OWL + "allValuesFrom", OWL + "someValuesFrom", OWL + "onClass", OWL + "onDataRange")
_LITERALS = {RDFS + "Literal", RDF + "PlainLiteral", RDF + "langString", RDF + "XMLLiteral", RDF + "HTML"}
# How UML tools and schema.org name the XSD datatypes, in lower case.
_DATATYPE_NAMES = {
    name.lower(): XSD + name
    for name in (
        "string",
        "boolean",
        "decimal",
        "integer",
        "int",
        "long",
        "short",
        "unsignedInt",
        "unsignedLong",
        "nonNegativeInteger",
        "positiveInteger",
        "duration",
        "float",
        "double",
        "date",
        "dateTime",
        "time",
    )
} | {"text": XSD + "string", "number": XSD + "decimal", "url": XSD + "anyURI", "anyuri": XSD + "anyURI"}

Sets = dict[str, set[str]]


def build_ontology(statements: Statements, prefixes: dict[str, str], files: tuple[Path, ...]) -> Ontology:
    types: Sets = defaultdict(set)
    for subject, kind in statements.pairs(RDF + "type"):
        if not is_blank(subject):
            types[subject].add(kind)
    classes = _classes(statements, types)
    restrictions = _restrictions(statements, classes)
    properties = _properties(statements, types, classes, restrictions)
    narrowed = {
        owner: {
            name: tuple(sorted(filter(classes.__contains__, fillers))) for name, fillers in sorted(restricted.items())
        }
        for owner, restricted in restrictions.items()
    }
    usable = {prefix: space for prefix, space in sorted(prefixes.items()) if prefix and space.endswith(("#", "/", ":"))}
    return Ontology(classes, properties, _individuals(statements, types, classes), narrowed, usable, files)


def _described(statements: Statements, iri: str, kind: TermKind, parents: set[str]) -> Term:
    labels = statements.texts(iri, _LABELS)
    flags = statements.texts(iri, [OWL + "deprecated"])
    return Term(
        iri,
        kind,
        label=labels[0] if labels else "",
        synonyms=tuple(labels[1:]),
        definition=next(iter(statements.texts(iri, _DEFINITIONS)), ""),
        parents=tuple(sorted(parents - {iri})),
        deprecated=any(flag.lower() not in ("false", "0") for flag in flags),
    )


def _is_own(iri: str) -> bool:
    """Whether it is a term of the ontology, and not of the language that the ontology is written in."""
    return not iri.startswith(("_:", OWL, RDF, XSD)) and iri not in (RDFS + "Resource", RDFS + "Class", *_LITERALS)


def _conditions(statements: Statements, iri: str) -> list[str]:
    """The class expressions that hold for every instance of a class."""
    stated = statements.objects(iri, RDFS + "subClassOf", OWL + "equivalentClass")
    stated += [item for head in statements.objects(iri, OWL + "intersectionOf") for item in statements.items(head)]
    return statements.operands(stated, (OWL + "intersectionOf",))


def _classes(statements: Statements, types: Sets) -> dict[str, Term]:
    found = {iri for iri, kinds in types.items() if kinds & _CLASS_TYPES}
    found.update(node for pair in statements.pairs(RDFS + "subClassOf") for node in pair)
    found |= statements.named(target for _, target in statements.pairs(RDFS + "domain", RDFS + "range"))
    found = {iri for iri in found if _is_own(iri) and _may_be_class(types.get(iri, set())) and not _is_primitive(iri)}

    parents = {iri: found.intersection(_conditions(statements, iri)) for iri in found}
    for iri, equivalent in statements.pairs(OWL + "equivalentClass"):
        for part in found.intersection(statements.operands([equivalent], (OWL + "unionOf",))):
            parents[part] |= {iri} & found
    classes = {iri: _described(statements, iri, "class", parents[iri]) for iri in sorted(found)}

    # A class that moved to another namespace leaves bare mentions of its old IRI behind. They mean the same class.
    for namesakes in _by_name(classes).values():
        described = [iri for iri in namesakes if not classes[iri].is_bare]
        for stale in set(namesakes).difference(described):
            for iri in described:
                parents[iri].add(stale)
                parents[stale].add(iri)
    return {iri: replace(term, parents=tuple(sorted(parents[iri] - {iri}))) for iri, term in classes.items()}


def _may_be_class(declared: set[str]) -> bool:
    return RDFS + "Datatype" not in declared and (declared.isdisjoint(_PROPERTY_TYPES) or bool(declared & _CLASS_TYPES))


def _is_primitive(iri: str) -> bool:
    """UML tools export `string` and its like as classes of the model."""
    name = split_iri(iri)[1]
    return _DATATYPE_NAMES.get(name.lower()) == XSD + name


def _by_name(classes: dict[str, Term]) -> dict[str, list[str]]:
    namesakes = defaultdict(list)
    for iri, term in classes.items():
        namesakes[term.name].append(iri)
    return dict(namesakes)


def _restrictions(statements: Statements, classes: dict[str, Term]) -> dict[str, Sets]:
    """For each class, the properties that it restricts, with the classes and datatypes that their values have."""
    found: dict[str, Sets] = {}
    for iri in classes:
        for condition in filter(is_blank, statements.operands(_conditions(statements, iri))):
            for restricted in filter(_is_own, statements.objects(condition, OWL + "onProperty")):
                fillers = statements.named(statements.objects(condition, *_FILLERS))
                found.setdefault(iri, {}).setdefault(restricted, set()).update(fillers)
    return found


def _ends(statements: Statements, end: str, classes: dict[str, Term]) -> Sets:
    """The domains or the ranges of properties: by RDFS, by `domainIncludes`, or by annotations such as `umlDomain`."""
    stating = re.compile(rf"(^{end}(Includes)?|[a-z0-9]{end.title()})$")
    found: Sets = defaultdict(set)
    for predicate in [name for name in statements.links if stating.search(split_iri(name)[1])]:
        for subject, target in statements.pairs(predicate):
            found[subject] |= statements.named([target])
    namesakes = _by_name(classes)
    for predicate in [name for name in statements.literals if stating.search(split_iri(name)[1])]:
        for subject, literals in statements.literals[predicate].items():
            for name in re.findall(r"[\w.-]+", " ".join(literal.value for literal in literals)):
                datatype = _DATATYPE_NAMES.get(name.lower())
                found[subject].update(namesakes.get(name) or ([datatype] if datatype else []))
    return found


def _properties(
    statements: Statements, types: Sets, classes: dict[str, Term], restrictions: dict[str, Sets]
) -> dict[str, Term]:
    domains, ranges = _ends(statements, "domain", classes), _ends(statements, "range", classes)
    for owner, restricted in restrictions.items():
        for iri, fillers in restricted.items():
            domains[iri].add(owner)
            ranges[iri] |= fillers
    for one, other in statements.pairs(OWL + "inverseOf"):
        for iri, inverse in ((one, other), (other, one)):
            domains[iri] = domains[iri] or set(ranges[inverse])
            ranges[iri] = ranges[iri] or set(domains[inverse])

    supers = statements.links[RDFS + "subPropertyOf"]
    found = {iri for iri, kinds in types.items() if not kinds.isdisjoint(_PROPERTY_TYPES)} | {*domains, *supers}
    found.update(above for _, above in statements.pairs(RDFS + "subPropertyOf"))
    scheme_predicates = [name for name in statements.links if name.endswith("ConceptScheme")]
    properties = {}
    for iri in sorted(filter(_is_own, found)):
        declared = types.get(iri, set())
        lineage = closure(iri, supers)
        domain = next((domains[above] for above in lineage if domains.get(above)), set())
        values = next((ranges[above] for above in lineage if ranges.get(above)), set())
        datatypes = {_datatype(value, types) for value in values} - {""}
        kind: TermKind = next((kind for name, kind in _PROPERTY_TYPES.items() if name in declared), "property")
        parents = statements.objects(iri, RDFS + "subPropertyOf", OWL + "equivalentProperty")
        # A range that is itself a property is no range. It points at the broader term that such values are stated with.
        pointed = sorted(value for value in ranges.get(iri, ()) if value in found and value not in classes)
        successors = {*statements.objects(iri, _REPLACED_BY), *(other for other in pointed if _repeats(iri, other))}
        properties[iri] = replace(
            _described(statements, iri, kind, set(filter(_is_own, parents + pointed))),
            domains=tuple(sorted(filter(classes.__contains__, domain))),
            ranges=tuple(sorted(value for value in values if value in classes and not _datatype(value, types))),
            datatypes=tuple(sorted(datatypes)),
            schemes=tuple(sorted(statements.named(statements.objects(iri, *scheme_predicates)))),
            stands_for=min(filter(_is_own, (successors & found) - {iri}), default=""),
            functional=OWL + "FunctionalProperty" in declared,
        )
    return properties


def _repeats(iri: str, other: str) -> bool:
    """Whether one name is the other or starts with it, as `desc` and `description`."""
    shorter, longer = sorted((split_iri(each)[1].lower() for each in (iri, other)), key=len)
    return longer.startswith(shorter)


def _datatype(iri: str, types: Sets) -> str:
    """The datatype that a range stands for, or nothing if it is a class."""
    if iri.startswith(XSD) or iri in _LITERALS or RDFS + "Datatype" in types.get(iri, ()):
        return iri
    namespace, name = split_iri(iri)
    return _DATATYPE_NAMES.get(name.lower(), "") if namespace.endswith("://schema.org/") or _is_primitive(iri) else ""


def _individuals(statements: Statements, types: Sets, classes: dict[str, Term]) -> dict[str, Term]:
    groups: Sets = defaultdict(set)
    for iri, kinds in types.items():
        if own := {kind for kind in kinds if kind in classes or kind == SKOS + "Concept"}:
            groups[iri] = own
    for concept, scheme in statements.pairs(SKOS + "inScheme", SKOS + "topConceptOf"):
        groups[concept].add(scheme)
    for scheme, concept in statements.pairs(SKOS + "hasTopConcept"):
        groups[concept].add(scheme)
    for iri in classes:
        for expression in [iri, *_conditions(statements, iri)]:
            for head in statements.objects(expression, OWL + "oneOf"):
                for item in statements.items(head):
                    groups[item].add(iri)
    return {iri: _described(statements, iri, "individual", groups[iri]) for iri in sorted(filter(_is_own, groups))}
