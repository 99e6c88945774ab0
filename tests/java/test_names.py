import re
from random import Random

import pytest

from st4rt_annot.java.names import KEYWORDS, RESERVED_CLASSES, RESERVED_FIELDS, Names, class_name, field_name
from st4rt_annot.project import open_project
from st4rt_annot.sources.beans import decapitalize
from tests.java.building import assert_round_trips, compiled
from tests.java.stand_in import contract_faults
from tests.projects import PREBOOKING, draft, write_mapping

PIECES = [*"aAbXx_-.1", "URL", "Id", "é", "ß", "駅", "Xml", "Rdf", "Local", "Type", "Node", "Entry", "get", "is"]
WORDS = [*sorted(KEYWORDS), *RESERVED_CLASSES, *RESERVED_FIELDS, "value", "content", "java", "support", "org"]


def awkward_names(random, count):
    """Distinct XML names, of which many are alike in Java or mean something there."""
    names = {}
    while len(names) < count:
        stem = random.choice([random.choice(WORDS), random.choice([*names, "x"]), random.choice(PIECES)])
        name = random.choice([str.lower, str.capitalize, str])(stem) + random.choice(["", "", *PIECES])
        names[name if name[0].isalpha() else "_" + name] = None
    return list(names)


@pytest.mark.parametrize(
    ("xml", "as_class", "as_field"),
    [
        ("stop-place", "StopPlace", "stopPlace"),
        ("URLPath", "URLPath", "urlPath"),
        ("XCoord", "XCoord", "xcoord"),
        ("_918", "X918", "x918"),
        ("Größe", "Grosse", "grosse"),
    ],
)
def test_names_read_like_the_xml(xml, as_class, as_field):
    assert (class_name(xml), field_name(xml)) == (as_class, as_field)


@pytest.mark.parametrize("seed", range(20))
def test_names_are_legal_distinct_and_found_by_their_getters(seed):
    xml_names = awkward_names(Random(seed), 200)
    for convert, reserved in ((class_name, RESERVED_CLASSES), (field_name, RESERVED_FIELDS)):
        scope = Names(reserved)
        names = [scope.fresh(convert(name)) for name in xml_names]
        assert len({name.lower() for name in names} - set(map(str.lower, reserved))) == len(names)
        assert all(re.fullmatch(r"[A-Za-z][A-Za-z0-9]*", name) and name not in KEYWORDS for name in names)
    assert [decapitalize(name[0].upper() + name[1:]) for name in names] == names


def test_a_schema_of_awkward_names_compiles_and_keeps_its_message(tmp_path):
    random = Random(1)
    names = [*dict.fromkeys([*RESERVED_CLASSES, *awkward_names(random, 60), "Long" * 80])]
    body, message, decisions = "", "", []
    for name in names:
        members = awkward_names(random, 6)
        elements = "".join(f'<xs:element name="{member}" type="xs:string"/>' for member in members)
        attributes = "".join(f'<xs:attribute name="{member}" type="xs:int"/>' for member in members[:3])
        body += f'<xs:complexType name="{name}"><xs:sequence>{elements}</xs:sequence>{attributes}</xs:complexType>'
        message += f'<{name} {members[0]}="01">{"".join(f"<{member}>v</{member}>" for member in members)}</{name}>'
        decisions.append(
            f'"{name}/{members[1]}": {{property: "ref:{members[1]}", links: ["ref:{members[2]}", ref:to]}}'
        )
        decisions.append(f'"{name}/{members[2]}": {{property: ref:other, links: ["ref:{members[2]}"]}}')
    held = "".join(f'<xs:element name="{name}" type="{name}"/>' for name in names)
    body += f'<xs:element name="Root"><xs:complexType><xs:sequence>{held}</xs:sequence></xs:complexType></xs:element>'
    plan = open_project(write_mapping(tmp_path, *decisions, body=body)).plan
    (tmp_path / "message.xml").write_text(f'<Root xmlns="urn:trip">{message}</Root>', encoding="utf-8")
    (classes,) = compiled([plan], tmp_path)
    assert contract_faults(classes) == {}
    assert_round_trips([(plan, classes, tmp_path / "message.xml")])


@pytest.mark.parametrize("package", ["org.class", "org..rail", "1st", "../outside", "java.rail", "a b"])
def test_an_impossible_package_is_refused(package, tmp_path):
    result = draft(PREBOOKING, tmp_path / "out", "--package", package, status=2)
    assert package in result.stderr
    assert not list(tmp_path.rglob("*.java"))
