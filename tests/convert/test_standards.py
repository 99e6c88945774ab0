"""The real standards, and the tutorial's way from FSM to TAP TSI 918."""

import re

import pytest
import xmlschema
from lxml import etree

from st4rt_annot.convert.standard import Standard
from tests.convert.messages import outline, reshuffled, round_trip, spec_file, spec_for
from tests.support import REPOSITORY, need_shared, run, shared_folders, standard


def without_blank_elements(tree):
    """White space is all that some elements of the samples hold, where their types allow no text."""
    name, attributes, texts, children = tree
    is_blank = len(texts) == 1 and "\n" in texts[0] and not texts[0].strip()
    return name, attributes, [""] if is_blank else texts, [without_blank_elements(child) for child in children]


@pytest.mark.parametrize("name", shared_folders("standards", "cases", "pitfalls"))
def test_every_sample_survives_lift_then_lower_and_stays_valid(name, tmp_path):
    files = standard(name)
    namespace = etree.parse(files["schema"][0]).getroot().get("targetNamespace", "")
    spec = Standard.open(spec_for(tmp_path, files["schema"], namespace))
    for sample in files["samples"]:
        lifted, wanted = spec.lift(sample), without_blank_elements(outline(sample.read_bytes()))
        for rdf in (lifted.turtle.encode(), reshuffled(lifted.turtle)):
            lowered = spec.lower(rdf)
            assert without_blank_elements(outline(lowered.xml)) == wanted, sample
            assert (lowered.missing, lowered.warnings) == ([], [])
        if name != "cases/st4rt-fsm":  # its sample is invalid
            assert (lifted.warnings, spec.check(lowered.xml.encode())) == ([], [])


def test_netex_with_its_unused_substitutes_left_out_still_refuses_a_misplaced_element(tmp_path):
    files = standard("standards/netex")
    spec = Standard.open(spec_for(tmp_path, files["schema"], "http://www.netex.org.uk/netex"))
    message = next(path for path in files["samples"] if "Uniqueness" in path.name).read_bytes()
    assert spec.check(message) == []
    assert "StopPlace" in spec.check(message.replace(b"<frames>", b'<frames><StopPlace id="x" version="1"/>', 1))[0]


@pytest.fixture
def tutorial(tmp_path):
    need_shared()
    return [
        spec_file(REPOSITORY / f"examples/fsm-918/{n}.mapping.yaml", tmp_path / f"{n}.json") for n in ("fsm", "918")
    ]


def test_the_fsm_request_becomes_the_valid_918_request_of_the_tutorial(tutorial):
    result = run("convert", *tutorial, standard("cases/st4rt-fsm")["samples"][0])
    xmlschema.XMLSchema(standard("standards/tap-tsi-918")["schema"][0]).validate(result.stdout)
    request = etree.fromstring(result.stdout_bytes).find("BerthRequest")
    assert "".join(request.itertext()).split() == ["1955", "2017-10-20", "83", "08409", "83", "12002", "3", "3"]
    assert request.find("Berths").get("Type") == "L"
    assert 'Passenger/@Id is "12", which is not a valid xs:ID' in result.stderr
    assert 'Passenger[2]/@Name = "DUPONT" (no meaning in the ontology)' in result.stderr
    assert not any(f'= "{arrived}"' in result.stderr for arrived in ("1955", "8308409", "BERTH", "SINGLE", "1234"))
    shown = re.search(r"```xml\n(<reservation:.*?)```", (REPOSITORY / "docs/tutorial.md").read_text(), re.DOTALL)[1]
    assert outline(shown) == outline(result.stdout)


def test_an_offer_of_a_seat_does_not_become_a_request_for_a_berth(tutorial, tmp_path):
    message = tmp_path / "seat.xml"
    message.write_text(standard("cases/st4rt-fsm")["samples"][0].read_text().replace(">BERTH<", ">SEAT<"))
    result = run("convert", *tutorial, message, "--strict", status=1)
    assert "BerthRequest" not in result.stdout
    assert '@VehicleId = "1955"' in result.stderr


def test_both_samples_survive_the_mappings_of_the_tutorial(tutorial):
    for spec, name in zip(tutorial, ("cases/st4rt-fsm", "standards/tap-tsi-918"), strict=True):
        round_trip(spec, standard(name)["samples"][0].read_bytes(), ("nt", "xml", "json-ld"))
