"""The ways in which real ontologies say what a property is for."""

import pytest

from st4rt_annot.names import XSD
from st4rt_annot.ontology.reader import read_ontology
from tests.matching.support import REF, write_ontology
from tests.support import standard

CLASSES = ":Leg a owl:Class . :Trip a owl:Class . :Stop a owl:Class . :Quay a owl:Class ."


@pytest.fixture
def read(tmp_path):
    return lambda body: read_ontology([write_ontology(tmp_path, CLASSES + body)])


def names(iris):
    return [iri.removeprefix(REF) for iri in iris]


@pytest.mark.parametrize(
    ("body", "domains", "ranges"),
    [
        (":p rdfs:domain :Leg ; rdfs:range :Stop .", ["Leg"], ["Stop"]),
        (":p rdfs:domain [owl:unionOf (:Leg [owl:unionOf (:Trip)])] .", ["Leg", "Trip"], []),
        (":p <https://schema.org/domainIncludes> :Leg, :Trip ; :rangeIncludes :Stop .", ["Leg", "Trip"], ["Stop"]),
        (":Leg rdfs:subClassOf [owl:onProperty :p ; owl:someValuesFrom :Stop] .", ["Leg"], ["Stop"]),
        (
            ":Leg owl:equivalentClass [owl:intersectionOf (:Trip [owl:onProperty :p ; owl:cardinality 1])] .",
            ["Leg"],
            [],
        ),
        (":p rdfs:subPropertyOf :q . :q rdfs:domain :Leg ; rdfs:range :Stop .", ["Leg"], ["Stop"]),
        (":p owl:inverseOf :q . :q rdfs:domain :Stop ; rdfs:range :Leg .", ["Leg"], ["Stop"]),
        (':p :i2rumlDomain "Leg" ; :i2rumlRange "Quay or Stop" .', ["Leg"], ["Quay", "Stop"]),
        (":p rdfs:domain owl:Thing .", [], []),
    ],
)
def test_domains_and_ranges(read, body, domains, ranges):
    term = read(":p a owl:ObjectProperty ." + body).properties[REF + "p"]
    assert (names(term.domains), names(term.ranges)) == (domains, ranges)


@pytest.mark.parametrize("stated", ["rdfs:range xsd:date", ':umlRange "Date"', "rdfs:range [owl:onDatatype xsd:date]"])
def test_an_object_property_can_take_a_literal(read, stated):
    term = read(f":p a owl:ObjectProperty ; {stated} .").properties[REF + "p"]
    assert (term.datatypes, term.ranges) == ((XSD + "date",), ())


def test_a_class_inherits_properties_and_narrows_their_values(read):
    ontology = read(""":p rdfs:domain :Trip ; rdfs:range :Stop .
        :Leg rdfs:subClassOf :Trip, [owl:onProperty :p ; owl:allValuesFrom :Quay] . :Ride rdfs:subClassOf :Leg .""")
    assert [term.name for term in ontology.properties_of(REF + "Ride")] == ["p"]
    assert names(ontology.ranges_on(REF + "Ride", REF + "p")) == ["Quay"]


def test_cycles_of_classes_properties_and_lists_end(read):
    ontology = read(""":Leg rdfs:subClassOf :Trip . :Trip rdfs:subClassOf :Leg .
        :p rdfs:subPropertyOf :q . :q rdfs:subPropertyOf :p ; rdfs:domain [owl:unionOf _:list] .
        _:list rdf:first :Stop ; rdf:rest _:list .""")
    assert names(ontology.ancestors(REF + "Leg")) == ["Leg", "Trip"]
    assert names(ontology.properties[REF + "p"].domains) == ["Stop"]


def test_english_is_preferred_and_another_language_will_do(read):
    classes = read(':Leg rdfs:label "Etappe"@de, "leg"@en-GB . :Stop rdfs:label "Halt"@de .').classes
    assert (classes[REF + "Leg"].label, classes[REF + "Stop"].label) == ("leg", "Halt")


def test_individuals_come_from_types_schemes_and_enumerations(read):
    ontology = read(":a a :Stop . :b skos:inScheme :Codes . :Quay owl:oneOf (:c) . :Quay rdfs:subClassOf :Stop .")
    assert [term.name for term in ontology.individuals_of(REF + "Stop")] == ["a", "c"]
    assert [term.name for term in ontology.individuals_of(REF + "Codes")] == ["b"]


def test_most_properties_of_it2rail_get_a_domain():
    properties = read_ontology(standard("cases/st4rt-fsm")["ontology"]).properties.values()
    described = [term for term in properties if not term.is_bare and term.kind != "annotation"]
    assert sum(bool(term.domains) for term in described) > 0.7 * len(described)
