"""A schema that cannot be used gives one error with its place and cure, and nothing is written."""

import pytest

from tests.projects import TRIP, draft, write_xsd


def doubling_groups(levels):
    twice = '<xs:group name="G{0}"><xs:sequence><xs:group ref="G{1}"/><xs:group ref="G{1}"/></xs:sequence></xs:group>'
    last = f'<xs:group name="G{levels}"><xs:sequence><xs:element name="A"/></xs:sequence></xs:group>'
    user = '<xs:complexType name="T"><xs:group ref="G0"/></xs:complexType>'
    return user + last + "".join(twice.format(level, level + 1) for level in range(levels))


def nested(opening, closing, depth):
    return f'<xs:complexType name="T">{opening * depth}{closing * depth}</xs:complexType>'


CASES = {
    "unclosed": ("<xs:element>", "cannot be read as XML"),
    "misspelt type": (TRIP.replace('type="Leg"', 'type="Legg"'), "Did you mean Leg?"),
    "misspelt built-in": (TRIP.replace("xs:decimal", "xs:decimel"), "Did you mean decimal"),
    "misspelt tag": ('<xs:complexType name="T"><xs:sequense/></xs:complexType>', "Did you mean sequence?"),
    "undeclared prefix": ('<xs:element name="A" type="p:T"/>', "prefix of p:T is not declared"),
    "missing include": ('<xs:include schemaLocation="mian.xsd"/>', "Did you mean main.xsd?"),
    "remote import": ('<xs:import namespace="urn:x" schemaLocation="https://example.org/x.xsd"/>', "--catalog"),
    "twice defined": ('<xs:complexType name="T"/>' * 2, "already defined"),
    "path as name": ('<xs:complexType name="../../T"/>', "no valid name"),
    "own base": (
        '<xs:complexType name="T"><xs:complexContent><xs:extension base="T"/></xs:complexContent></xs:complexType>',
        "derives from itself",
    ),
    "exploding groups": (doubling_groups(40), "more than 20,000 elements"),
    "deep groups": (nested("<xs:sequence>", "</xs:sequence>", 150), "more than 100 deep"),
    "deep XML": (nested("<xs:sequence>", "</xs:sequence>", 5000), "more than 256 deep"),
    "long text": (f"<xs:annotation>{'x' * 10_000_001}</xs:annotation>", "longer than 10 MB"),
}


@pytest.mark.parametrize(("body", "message"), CASES.values(), ids=CASES)
def test_a_broken_schema(tmp_path, body, message):
    error = draft(write_xsd(tmp_path / "main.xsd", body), tmp_path / "out", status=2).stderr
    assert error.startswith(f"error: {tmp_path / 'main.xsd'}:")
    assert message in error
    assert len(error.splitlines()) == 2
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize("kind", ["external", "expanding"])
def test_entities_are_refused(tmp_path, kind):
    (tmp_path / "private.txt").write_text("not for the output")
    levels = "".join(f'<!ENTITY e{level} "{f"&e{level + 1};" * 10}">' for level in range(12)) + '<!ENTITY e12 "x">'
    entities = '<!ENTITY e0 SYSTEM "private.txt">' if kind == "external" else levels
    documented = "<xs:annotation><xs:documentation>&e0;</xs:documentation></xs:annotation>"
    path = write_xsd(tmp_path / "main.xsd", f'<xs:complexType name="T">{documented}</xs:complexType>')
    path.write_text(f"<!DOCTYPE schema [{entities}]>{path.read_text()}")
    assert "entities are never expanded" in draft(path, tmp_path / "out", status=2).stderr


def test_an_oversized_schema_is_refused_unread(tmp_path):
    with (tmp_path / "main.xsd").open("wb") as file:
        file.truncate(101_000_000)
    assert "past 100 MB" in draft(tmp_path / "main.xsd", tmp_path / "out", status=2).stderr


def test_a_sample_of_another_version_is_named_as_such(tmp_path):
    (tmp_path / "trip.xml").write_text('<Trip xmlns="urn:trip:2"/>')
    result = draft(
        write_xsd(tmp_path / "main.xsd", TRIP), tmp_path / "out", "--sample", tmp_path / "trip.xml", status=2
    )
    assert "trip.xml:1" in result.stderr
    assert "another version" in result.stderr
