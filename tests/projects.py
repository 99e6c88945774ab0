"""Small schemas and mapping files, written into a test's folder."""

import json

from tests.support import REPOSITORY, run

PREBOOKING = REPOSITORY / "schemas/prebooking/prebooking.xsd"
TRAVEL = REPOSITORY / "ontologies/travel.ttl"

TRIP = """
<xs:element name="Trip" type="Trip"/>
<xs:complexType name="Trip">
  <xs:sequence>
    <xs:element name="Origin" type="xs:string"/>
    <xs:element name="Destination" type="xs:string"/>
    <xs:element name="Fare" type="Fare" minOccurs="0"/>
    <xs:element name="Leg" type="Leg" maxOccurs="unbounded"/>
  </xs:sequence>
  <xs:attribute name="Id" type="xs:string"/>
</xs:complexType>
<xs:complexType name="Fare">
  <xs:sequence><xs:element name="Amount" type="xs:decimal"/></xs:sequence>
</xs:complexType>
<xs:complexType name="Leg">
  <xs:sequence><xs:element name="Train" type="xs:string"/></xs:sequence>
</xs:complexType>
"""


def write_xsd(path, body, namespace="urn:trip", attributes=""):
    target = f'targetNamespace="{namespace}" xmlns="{namespace}"' if namespace else ""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(
        f'<xs:schema xmlns:xs="http://www.w3.org/2001/XMLSchema" {target} elementFormDefault="qualified" {attributes}>'
        f"{body}</xs:schema>",
        encoding="utf-8",
    )
    return path


def write_mapping(folder, *decisions, body=TRIP):
    """A mapping of `body` whose first decision stands on line 8."""
    write_xsd(folder / "trip.xsd", body)
    head = ["format: 1", "schemas: [trip.xsd]", "namespace: urn:local#", "package: org.example.trip"]
    head += ["xml_prefixes: {default: 'urn:trip'}", "prefixes: {ref: 'https://example.org/ref#'}", "decisions:"]
    path = folder / "mapping.yaml"
    path.write_text("\n".join([*head, *(f"  {decision}" for decision in decisions)]) + "\n", encoding="utf-8")
    return path


def draft(schema, out, *options, status=0):
    """Run `annotate` with no ontology."""
    return run("annotate", schema, "--no-match", "--out", out, *options, status=status)


def entries(out):
    """The entries of report.json by `Type` or `Type/member`."""
    listed = json.loads((out / "report.json").read_bytes())["entries"]
    return {"/".join(filter(None, (entry["type"], entry["member"]))): entry for entry in listed}


def contents(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}
