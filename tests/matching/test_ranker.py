"""One small case for each thing that names alone get wrong."""

import pytest

from st4rt_annot.mapping.model import Term
from tests.matching.support import REF, annotate, chains, decide, first, rdf_class, stored, xsd_codes, xsd_type

ONTOLOGY = (
    rdf_class("Booking", bookingNumber="string", hasPassenger="Passenger", hasLeg="Leg", hasPrice="Money")
    + rdf_class("Passenger", passengerName="string", passengerCode="string", birthDate="date", category="Category")
    + rdf_class("Leg", departureStop="Stop", arrivalStop="Stop", operatedAs="Service", departureTime="dateTime")
    + rdf_class("Service", trainNumber="string", brand="string")
    + rdf_class("Stop", stopName="string", stopCode="string")
    + rdf_class("Money", value="decimal", currency="string")
    + ':Category a owl:Class . :adult a :Category . :c2 a :Category ; rdfs:label "child" .'
)
SCHEMA = (
    xsd_type("Booking", Number="string", Passenger="Passenger", Leg="Leg", Price="decimal", ShoeSize="int")
    + xsd_type("Passenger", Name="string", Code="string", DateOfBirth="date", Category="AgeGroup")
    + xsd_type("Leg", DepStop="Stop", ArrStop="Stop", TrainNumber="string", DepartureTime="Moment")
    + xsd_type("Stop", Name="string", Code="string")
    + xsd_codes("AgeGroup", "ADULT", "CHILD", "DOG")
    + '<xs:complexType name="Moment"><xs:attribute name="Value" type="xs:dateTime"/></xs:complexType>'
)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("ranker")


@pytest.fixture(scope="module")
def found(folder):
    return annotate(folder, SCHEMA, ONTOLOGY)


def test_a_plain_name_means_what_its_type_makes_of_it(found):
    keys = ("Passenger/Name", "Stop/Name", "Passenger/Code", "Stop/Code", "Booking/Number")
    assert [first(found[key]) for key in keys] == [
        "passengerName",
        "stopName",
        "passengerCode",
        "stopCode",
        "bookingNumber",
    ]


def test_abbreviations_tell_opposites_apart(found):
    assert (first(found["Leg/DepStop"]), first(found["Leg/ArrStop"])) == ("departureStop", "arrivalStop")


def test_a_chain_leads_to_a_property_of_another_node(folder, found):
    assert first(found["Leg/TrainNumber"]) == "operatedAs/trainNumber"
    assert "Leg leads to it through operatedAs" in found["Leg/TrainNumber"]["candidates"][0]["reasons"]


def test_a_literal_goes_into_the_box_that_the_ontology_has_for_it(found):
    assert first(found["Booking/Price"]) == "hasPrice/value"


def test_a_value_is_offered_both_as_a_node_and_as_a_literal_on_it(tmp_path):
    found = annotate(tmp_path, xsd_type("Leg", DepartureStop="string", DepartureTime="dateTime"), ONTOLOGY)
    assert {"departureStop", "departureStop/stopCode"} <= set(chains(found["Leg/DepartureStop"])[:3])


def test_a_wrapper_is_looked_through(folder, found):
    decision = stored(folder, "Leg/DepartureTime")
    assert (decision.route, decision.value) == ((REF + "departureTime",), ("@Value",))


def test_codes_become_individuals_by_name_or_label(folder, found):
    codes = stored(folder, "Passenger/Category").meaning.codes
    assert codes == {"ADULT": Term(REF + "adult", is_iri=True), "CHILD": Term(REF + "c2", is_iri=True)}


def test_what_has_no_counterpart_is_not_accepted(found):
    assert found["Booking/ShoeSize"]["status"] == "unresolved"
    assert found["Booking/ShoeSize"]["candidates"][0]["confidence"] < 0.2
    assert found["Passenger/DateOfBirth"]["status"] == "accepted"


def test_two_members_of_a_node_never_take_one_property(tmp_path):
    schema = xsd_type("Passenger", BirthDate="date", DateOfBirth="date", Name="string")
    found = annotate(tmp_path, schema, ONTOLOGY)
    assert sorted(found[key]["status"] for key in ("Passenger/BirthDate", "Passenger/DateOfBirth")) == [
        "accepted",
        "unresolved",
    ]


def test_a_confirmed_class_steers_the_members_and_a_confirmed_member_the_class(tmp_path):
    annotate(tmp_path, xsd_type("Thing", Name="string", Code="string"), ONTOLOGY)
    assert first(decide(tmp_path, "Thing: ref:Stop")["Thing/Name"]) == "stopName"
    assert first(decide(tmp_path, "Thing: ref:Passenger")["Thing/Name"]) == "passengerName"
    found = decide(tmp_path, "Thing/Name: ref:stopName")
    assert (first(found["Thing"]), first(found["Thing/Code"])) == ("Stop", "stopCode")


def test_what_was_rejected_is_not_offered_again(tmp_path):
    annotate(tmp_path, SCHEMA, ONTOLOGY)
    rejections = [
        f"{key}: {{status: unresolved, rejected: ['ref:{term}']}}"
        for key, term in (("Stop", "Stop"), ("Leg/TrainNumber", "trainNumber"))
    ]
    found = decide(tmp_path, *rejections)
    assert "Stop" not in chains(found["Stop"])
    assert not any(chain.endswith("trainNumber") for chain in chains(found["Leg/TrainNumber"]))


def test_a_glossary_explains_a_users_abbreviations(tmp_path):
    (tmp_path / "own.txt").write_text("gebdat = birth date")
    schema = xsd_type("Passenger", Gebdat="string", Name="string")
    assert (
        first(annotate(tmp_path, schema, ONTOLOGY, "--glossary", tmp_path / "own.txt")["Passenger/Gebdat"])
        == "birthDate"
    )


def test_terms_with_opaque_names_are_matched_by_their_labels(tmp_path):
    ontology = rdf_class("Q100", P101="date", P102="date") + ':Q100 rdfs:label "passenger" .'
    ontology += ':P101 rdfs:label "date of death" . :P102 rdfs:label "date of birth" .'
    found = annotate(tmp_path, xsd_type("Passenger", BirthDate="date", Name="string"), ontology)
    assert first(found["Passenger/BirthDate"]) == "P102"


@pytest.mark.parametrize("method", ["ranker", "routes"])
@pytest.mark.parametrize(
    ("schema", "ontology"),
    [
        (SCHEMA, ":Only a owl:Class ."),
        (SCHEMA, ":only a rdf:Property ."),
        ('<xs:complexType name="Empty"/>', ONTOLOGY),
        ('<xs:element name="Simple" type="xs:string"/>', ONTOLOGY),
        (xsd_type("_", __="string", 列車="_"), ONTOLOGY + ":_ a owl:Class . <urn:1/> a rdf:Property ."),
    ],
    ids=["no properties", "no classes", "no members", "no types", "no words"],
)
def test_the_barest_inputs_give_a_report(tmp_path, schema, ontology, method):
    found = annotate(tmp_path, schema, ontology, "--method", method)
    assert len(found) >= schema.count("<xs:complexType ")
    assert all(entry["status"] == "unresolved" for entry in found.values())


def test_the_name_chooses_among_parallel_links_and_a_guess_is_not_accepted(tmp_path):
    ontology = rdf_class("Leg", arrival="Call", departure="Call", trainNumber="string")
    ontology += rdf_class("Call", atStop="Stop") + rdf_class("Stop", stationName="string", countryCode="string")
    schema = xsd_type("Leg", TrainNumber="string", DepartureStationName="string", CountryCode="string")
    found = annotate(tmp_path, schema, ontology)
    assert "departure/atStop/stationName" in chains(found["Leg/DepartureStationName"])[:2]
    assert "arrival/atStop/stationName" not in chains(found["Leg/DepartureStationName"])
    assert chains(found["Leg/CountryCode"])[:2] == ["arrival/atStop/countryCode", "departure/atStop/countryCode"]
    assert found["Leg/CountryCode"]["status"] == "unresolved"


def test_no_chain_starts_with_the_link_that_leads_to_its_own_node(found):
    assert "hasPassenger/birthDate" not in chains(found["Passenger/DateOfBirth"])


def test_a_name_that_many_classes_have_is_not_sought_on_another_node(tmp_path):
    ontology = ONTOLOGY + ":name a owl:DatatypeProperty ; rdfs:domain [owl:unionOf (:Stop :Service :Passenger)] ."
    found = annotate(tmp_path, xsd_type("Leg", DepartureTime="dateTime", Name="string"), ontology)
    assert first(found["Leg/Name"]) == "name"


def test_the_values_of_an_enumeration_find_its_property(tmp_path):
    schema = xsd_type("Passenger", Ptc="AgeGroup", Name="string") + xsd_codes("AgeGroup", "ADULT", "CHILD")
    ontology = ONTOLOGY + rdf_class("Passenger", title="Title") + ":mr a :Title . :ms a :Title ."
    best = annotate(tmp_path, schema, ontology)["Passenger/Ptc"]["candidates"][0]
    assert best["target"] == REF + "category"
    assert "the values of the enumeration are among those that it takes" in best["reasons"]


def test_derived_types_reveal_the_class_of_their_base(tmp_path):
    schema = xsd_type("Xyz") + xsd_type("TrainXyz", "Xyz", Coach="int") + xsd_type("BusXyz", "Xyz", Line="string")
    ontology = ONTOLOGY + rdf_class("TrainLeg", "Leg", coach="int") + rdf_class("BusLeg", "Leg", line="string")
    assert first(annotate(tmp_path, schema, ontology)["Xyz"]) == "Leg"
