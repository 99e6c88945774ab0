"""What knowledge adds to `annotate`."""

import re

import pytest
from lxml import etree

from st4rt_annot.mapping.file import read_mapping
from st4rt_annot.matching.evaluation import keys_by_name
from st4rt_annot.schema.reader import read_schema
from tests.knowledge.lessons import BOOKING, SCHEMAS, TR, annotated, column, first_route, learn, write_lines
from tests.projects import PREBOOKING, TRAVEL, contents, entries, write_mapping, write_xsd
from tests.support import run

RESERVATION = SCHEMAS / "reservation/reservation.xsd"
RESERVATIONS = sorted((SCHEMAS / "reservation/messages").iterdir())
RECORD = """<xs:element name="Rec"><xs:complexType><xs:sequence maxOccurs="unbounded">
  <xs:element name="fld_01" type="xs:string"/><xs:element name="fld_02" type="xs:string"/>
</xs:sequence></xs:complexType></xs:element>"""


def record(folder, firsts, seconds):
    """A standard whose names say nothing, and a message of it."""
    fields = "".join(f"<fld_01>{a}</fld_01><fld_02>{b}</fld_02>" for a, b in zip(firsts, seconds, strict=True))
    (folder / "record.xml").write_text(f'<Rec xmlns="urn:trip">{fields}</Rec>', encoding="utf-8")
    return write_xsd(folder / "record.xsd", RECORD), [folder / "record.xml"]


def right_targets(name):
    mapping = read_mapping(BOOKING / f"{name}.mapping.yaml")
    keys = keys_by_name(read_schema(mapping.settings.schemas, ()))
    routes = {"/".join(filter(None, name)): mapping.decisions[found[0]].route for name, found in keys.items()}
    return {name: route[-1] for name, route in routes.items() if route}


@pytest.fixture(scope="module")
def reservation(tmp_path_factory, prebooking):
    """The output for Reservation, with the knowledge of PreBooking."""
    out = tmp_path_factory.mktemp("reservation")
    annotated(out, RESERVATION, RESERVATIONS, "--knowledge", prebooking)
    return out


def test_one_standard_improves_the_next(tmp_path, reservation):
    def right(found, *statuses):
        firsts = {name: each["candidates"][0]["target"] for name, each in found.items() if each["status"] in statuses}
        return sum(firsts.get(name) == target for name, target in right_targets("reservation").items())

    before, after = annotated(tmp_path, RESERVATION, RESERVATIONS), entries(reservation)
    assert right(after, "accepted", "unresolved") > right(before, "accepted", "unresolved")
    assert right(after, "accepted") >= right(before, "accepted") + 5


def test_the_reasons_name_the_source_and_no_output_has_a_value(reservation):
    reasons = entries(reservation)["RailLegType/ServiceNo"]["candidates"][0]["reasons"]
    assert "has values that are equal to those of TrainSegment/Train in prebooking" in reasons
    written = b"".join(contents(reservation).values())
    assert [value for value in (b"Family A", b"Given A", b"K7Q2MX", b"C1001") if value in written] == []


def test_a_rerun_uses_the_same_knowledge(reservation):
    before = contents(reservation)
    run("annotate", "--out", reservation)
    assert contents(reservation) == before


def test_without_samples_a_member_is_known_by_its_name(tmp_path, prebooking):
    entry = annotated(tmp_path, PREBOOKING, [], "--knowledge", prebooking)["Segment/ArrivalTime"]
    assert first_route(entry) == ("arrival", "scheduledTime")
    assert "mapped this way in prebooking: Segment/ArrivalTime" in entry["candidates"][0]["reasons"]


def test_an_equal_value_brings_its_whole_chain(tmp_path, prebooking):
    standard = record(tmp_path, ["2027-03-15T11:20:00+01:00"], ["2027-03-15T08:10:00+01:00"])
    found = annotated(tmp_path / "out", *standard, "--knowledge", prebooking)
    assert first_route(found["Rec/fld_01"])[-2:] == ("arrival", "scheduledTime")
    assert first_route(found["Rec/fld_02"])[-2:] == ("departure", "scheduledTime")


def test_labelled_columns_name_properties_of_the_ontology(tmp_path, knowledge):
    lines = [{"label": "dateOfBirth", "values": column("date")}, {"label": TR + "remark", "values": column("remark")}]
    learn(knowledge, write_lines(tmp_path / "table.jsonl", lines))
    standard = record(tmp_path, column("remark", 1), column("date", 1))
    found = annotated(tmp_path / "out", *standard, "--knowledge", knowledge)
    assert [first_route(found[f"Rec/fld_0{number}"])[-1] for number in (1, 2)] == ["remark", "dateOfBirth"]
    assert "values look like those of table" in found["Rec/fld_01"]["candidates"][0]["reasons"]


def test_meaningless_names_are_resolved_from_other_messages(tmp_path, knowledge):
    mapping = (BOOKING / "reservation.mapping.yaml").read_text().replace("../..", SCHEMAS.parent.as_posix())
    (tmp_path / "mapping.yaml").write_text(re.sub(r".*/(assisted|single)\.xml\n", "", mapping))
    learn(knowledge, tmp_path / "mapping.yaml")
    xsd = etree.parse(RESERVATION)
    etree.strip_elements(xsd, "{*}annotation")
    masks = {}
    for each in xsd.iter("{*}element", "{*}attribute"):
        for attribute in {"name", "ref", "substitutionGroup"}.intersection(each.keys()):
            prefix, colon, local = each.get(attribute).rpartition(":")
            each.set(attribute, prefix + colon + masks.setdefault(local, f"fld_{len(masks):02}"))
    xsd.write(tmp_path / "masked.xsd")
    with_values = set()
    for name in ("assisted.xml", "single.xml"):
        message = etree.parse(SCHEMAS / "reservation/messages" / name)
        for each in message.iter("{*}*"):
            tag = etree.QName(each)
            each.tag = f"{{{tag.namespace}}}{masks[tag.localname]}"
            with_values |= {tag.localname} if (each.text or "").strip() else set()
            for attribute in each.keys():  # noqa: SIM118 - an element iterates over its children
                each.set(masks[attribute], each.attrib.pop(attribute))
                with_values.add(attribute)
        message.write(tmp_path / name)
    found = annotated(tmp_path / "out", tmp_path / "masked.xsd", tmp_path.glob("*.xml"), "--knowledge", knowledge)
    hits = [
        found[f"{owner}{separator}{masks[member]}"]["candidates"][0]["target"] == target
        for name, target in right_targets("reservation").items()
        for owner, separator, member in re.findall(r"(\w+)(/@?)(\w+)$", name)
        if member in with_values
    ]
    assert len(hits) >= 15
    assert sum(hits) >= 0.7 * len(hits)


def test_the_users_word_stands_against_knowledge(tmp_path, prebooking):
    annotated(tmp_path, PREBOOKING, [], "--knowledge", prebooking)
    path = tmp_path / "mapping.yaml"
    text = re.sub(r"(Passenger/BirthDate:).*", r"\1 {status: unresolved, rejected: [tr:dateOfBirth]}", path.read_text())
    path.write_text(re.sub(r"(TrainSegment/Train:).*", r"\1 none", text))
    run("annotate", "--out", tmp_path)
    found = entries(tmp_path)
    assert first_route(found["Passenger/BirthDate"]) != ("dateOfBirth",)
    assert found["TrainSegment/Train"]["status"] == "none"


def test_knowledge_of_another_ontology_changes_nothing_and_is_reported(tmp_path, knowledge):
    learn(knowledge, write_mapping(tmp_path, "Trip: ref:Journey", "Trip/Origin: ref:from"))
    result = run("annotate", PREBOOKING, "--ontology", TRAVEL, "--out", tmp_path / "with", "--knowledge", knowledge)
    assert "names no property of this ontology" in result.stderr
    assert entries(tmp_path / "with") == annotated(tmp_path / "without", PREBOOKING, [])
