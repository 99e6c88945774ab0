"""A confident first candidate that would state something false is held back, and says why."""

import pytest

from st4rt_annot.mapping.model import Term
from tests.matching.support import REF, annotate, decide, first, rdf_class, stored, xsd_codes, xsd_type

TRIP = rdf_class("Trip", trainNumber="string", price="decimal")
TRIP += ":travelClass a owl:ObjectProperty ; rdfs:domain :Trip ; rdfs:range skos:Concept ."


def scheme(name, **labels):
    within = f"skos:inScheme :{name} ;" if name else ""
    return "".join(f':{each} a skos:Concept ; {within} skos:prefLabel "{label}"@en .' for each, label in labels.items())


def trip(folder, values, concepts):
    schema = xsd_type("Trip", TrainNumber="string", Price="decimal", TravelClass="Listed")
    return annotate(folder, schema + xsd_codes("Listed", *values), TRIP + concepts)["Trip/TravelClass"]


def repeating(name, **elements):
    return xsd_type(name, **elements).replace("<xs:element ", '<xs:element maxOccurs="unbounded" ')


def why_held(entry):
    reason = entry["candidates"][0]["reasons"][-1]
    assert (entry["status"], reason.partition(": ")[0]) == ("unresolved", "not accepted")
    return reason


@pytest.mark.parametrize(
    "concepts",
    [
        scheme("TravelClasses", c1="First", c2="Second"),
        scheme("", c1="First", c2="Second"),
        scheme("S1", c1="First", c2="Second") + scheme("S2", hour="Hour", second="Second"),
        scheme("TravelClasses", c1="First", c2="Second") + scheme("Floors", f1="First", f2="Second"),
    ],
    ids=["one scheme", "no scheme", "chosen by values", "chosen by name"],
)
def test_a_property_that_takes_any_concept_gets_those_of_the_scheme_that_fits(tmp_path, concepts):
    assert trip(tmp_path, ["First", "Second"], concepts)["status"] == "accepted"
    meaning = stored(tmp_path, "Trip/TravelClass").meaning
    assert meaning.codes == {"First": Term(REF + "c1", is_iri=True), "Second": Term(REF + "c2", is_iri=True)}
    assert not meaning.reference


@pytest.mark.parametrize(
    ("values", "concepts"),
    [
        (["A", "B"], scheme("TravelClasses", c1="First", c2="Second")),
        (["First", "Second"], scheme("S1", c1="First", c2="Second") + scheme("S2", f1="First", f2="Second")),
        (["First", "Second"], scheme("Units", hour="Hour", second="Second")),
        (["1", "2"], scheme("Floors", f1="1", f2="2")),
    ],
    ids=["other codes", "two schemes", "one word by chance", "numbers by chance"],
)
def test_codes_get_no_invented_iris_beside_the_ontologys_own(tmp_path, values, concepts):
    assert "`individuals`" in why_held(trip(tmp_path, values, concepts))


def test_one_unnamed_link_is_accepted_and_a_detour_is_not(tmp_path):
    ontology = rdf_class("Company", companyName="string", vatNumber="string", holds="Certificate")
    ontology += rdf_class("Certificate", issuedBy="Authority", expiryDate="date")
    ontology += rdf_class("Authority", endpointAddress="string")
    schema = xsd_type("Company", Name="string", VatNumber="string", ExpiryDate="date", EndpointAddress="string")
    found = annotate(tmp_path, schema, ontology)
    assert (first(found["Company/ExpiryDate"]), found["Company/ExpiryDate"]["status"]) == (
        "holds/expiryDate",
        "accepted",
    )
    assert "holds / issuedBy" in why_held(found["Company/EndpointAddress"])


def test_a_list_is_not_one_of_its_items_nor_related_to_them(tmp_path):
    ontology = rdf_class("Organization", subOrganizationOf="Organization", legalName="string", owner="Person")
    ontology += rdf_class("Person", birthDate="date")
    schema = xsd_type("Notice", Organizations="Organizations", Issued="date")
    schema += repeating("Organizations", Organization="Organization", Owner="Person")
    schema += xsd_type("Organization", LegalName="string", Size="int") + xsd_type("Person", BirthDate="date", Age="int")
    found = annotate(tmp_path, schema, ontology)
    assert found["Organization"]["status"] == "accepted"
    assert "a list of Organization" in why_held(found["Organizations"])
    assert "relates one Organization to another" in why_held(found["Organizations/Organization"])


def test_a_relation_between_two_of_a_kind_is_accepted_where_it_is_named(tmp_path):
    ontology = rdf_class("Station", parentStation="Station", stationName="string")
    found = annotate(tmp_path, xsd_type("Station", ParentStation="Station", Name="string"), ontology)
    assert found["Station/ParentStation"]["status"] == "accepted"


def test_a_thing_is_not_its_quantity(tmp_path):
    ontology = rdf_class("Shipment", hasHandlingUnitQuantity="Quantity", hasGrossWeight="Quantity")
    ontology += rdf_class("Quantity", value="decimal") + rdf_class("Crate", colour="string")
    schema = xsd_type("Shipment", HandlingUnit="HandlingUnit", GrossWeight="Weight")
    schema += xsd_type("HandlingUnit", Mark="string", Damaged="boolean")
    found = annotate(tmp_path, schema + xsd_type("Weight", Value="decimal", Unit="string"), ontology)
    assert "takes a mere value (Quantity)" in why_held(found["Shipment/HandlingUnit"])
    assert found["Shipment/GrossWeight"]["status"] == "accepted"


def test_a_reason_names_the_class_to_confirm_and_goes_once_that_is_done(tmp_path):
    ontology = rdf_class("Booking", hasPrice="Money", bookingNumber="string") + rdf_class("Money", value="decimal")
    ontology += rdf_class("Stop", stopName="string")
    found = annotate(tmp_path, xsd_type("Xyz", Price="decimal", Other="date"), ontology)
    assert "Confirm the class of Xyz first" in why_held(found["Xyz/Price"])
    entry = decide(tmp_path, "Xyz: ref:Booking")["Xyz/Price"]
    assert entry["status"] == "accepted"
    assert not any(reason.startswith("not accepted") for reason in entry["candidates"][0]["reasons"])


def test_a_wrapper_and_a_taken_property_say_so(tmp_path):
    ontology = rdf_class("Passenger", birthDate="date") + rdf_class("Identifier", notation="string")
    schema = xsd_type("Passenger", BirthDate="date", DateOfBirth="date", Id="Identifier")
    found = annotate(tmp_path, schema + xsd_type("Identifier", Notation="string"), ontology)
    assert "needs no class" in why_held(found["Identifier"])
    assert "Identifier only wraps a value" in why_held(found["Identifier/Notation"])
    assert "BirthDate has it already" in why_held(found["Passenger/DateOfBirth"])
