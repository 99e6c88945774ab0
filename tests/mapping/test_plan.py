import pytest
import rdflib
from hypothesis import given
from hypothesis import strategies as st

from st4rt_annot.mapping.patterns import parse_pattern
from st4rt_annot.mapping.plan import walk
from st4rt_annot.project import open_project
from tests.projects import write_mapping
from tests.support import REPOSITORY, run

REF = "https://example.org/ref#"


def slots(tmp_path, *decisions):
    plan = open_project(write_mapping(tmp_path, *decisions)).plan
    return {slot.member.label: slot for slot in walk(plan.types["{urn:trip}Trip"].slots)}


def test_an_undecided_member_stays_in_the_own_namespace(tmp_path):
    origin = slots(tmp_path)["Origin"]
    assert (origin.local, origin.keeps_local, origin.meanings) == ("urn:local#Trip.Origin", True, ())


def test_a_wrapper_gives_its_meaning_and_datatype_to_what_it_holds(tmp_path):
    found = slots(tmp_path, "Trip/Fare: {property: ref:price, value: Amount}")
    assert found["Fare"].kind == "flatten"
    (meaning,) = found["Amount"].meanings
    assert (meaning.property, meaning.datatype) == (REF + "price", "http://www.w3.org/2001/XMLSchema#decimal")


def test_two_members_on_one_property_cannot_take_each_others_values(tmp_path):
    found = slots(tmp_path, "Trip/Origin: ref:stop", "Trip/Destination: ref:stop")
    assert all(found[name].contested and found[name].keeps_local for name in ("Origin", "Destination"))
    assert (found["Origin"].lowers, found["Destination"].lowers) == (True, False)


def test_a_suggestion_that_no_longer_fits_stops_applying(tmp_path):
    assert slots(tmp_path, "Trip/Leg: {flatten: true, status: accepted}")["Leg"].kind == "node"


@given(st.from_regex(r"[0-9]{2}", fullmatch=True), st.text("ab.*(", min_size=1), st.text("ab+|", min_size=1))
def test_a_pattern_takes_apart_what_it_joined(country, code, platform):
    pattern = parse_pattern("{country:2}{code}+{platform}")
    assert pattern.split(pattern.join([country, code, platform])) == (country, code, platform)


@pytest.mark.parametrize("decided", [True, False])
def test_extension_declares_every_term_that_the_ontology_lacks(tmp_path, decided):
    mapping, standard = REPOSITORY / "examples/booking/prebooking.mapping.yaml", REPOSITORY / "schemas/prebooking"
    if decided:
        run("generate", mapping, "--out", tmp_path)
    else:
        run("annotate", standard / "prebooking.xsd", "--no-match", "--out", tmp_path)
    lifted = rdflib.Graph().parse(data=run("lift", tmp_path / "specs/spec.json", *standard.glob("messages/*")).stdout)
    declared = rdflib.Graph().parse(tmp_path / "extension.ttl").parse(REPOSITORY / "ontologies/travel.ttl")
    used = {*lifted.predicates(), *lifted.objects(None, rdflib.RDF.type)} - {rdflib.RDF.type}
    assert len(used) > 20
    assert used <= set(declared.subjects())
