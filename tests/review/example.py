"""The bundled example and a schema full of markup, as folders that a test may change."""

import re
import shutil
import threading
from contextlib import contextmanager

from st4rt_annot.mapping.file import read_mapping
from st4rt_annot.review.server import ReviewServer
from tests.support import REPOSITORY, run

TR = "https://example.org/travel#"
NS = "{https://example.org/prebooking}"
MARKUP = "</script><img src=x onerror=\"document.title='run'\"><b>B</b> <!-- &amp;"


def annotate_example(folder):
    shutil.copytree(REPOSITORY / "schemas/prebooking", folder / "xsd")
    shutil.copy(REPOSITORY / "ontologies/travel.ttl", folder)
    samples = [part for name in ("single", "family") for part in ("--sample", folder / f"xsd/messages/{name}.xml")]
    inputs = (folder / "xsd/prebooking.xsd", "--ontology", folder / "travel.ttl", *samples)
    run("annotate", *inputs, "--out", folder / "out")
    return folder / "out/mapping.yaml"


def annotate_markup(folder):
    escaped = MARKUP.replace("&", "&amp;").replace("<", "&lt;").replace('"', "&quot;")
    quoted = MARKUP.replace('"', '\\"')
    (folder / "trip_[1].xsd").write_text(f"""\
<xs:schema xmlns:xs="http://www.w3.org/2001/XMLSchema">
  <xs:element name="Trip" type="Trip"/>
  <xs:complexType name="Trip"><xs:sequence>
    <xs:element name="Name" type="xs:string">
      <xs:annotation><xs:documentation>documented {escaped}</xs:documentation></xs:annotation>
    </xs:element>
  </xs:sequence></xs:complexType>
</xs:schema>""")
    (folder / "terms.ttl").write_text(f"""\
@prefix : <https://example.org/terms#> .
@prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
:Trip a owl:Class .
:name a owl:DatatypeProperty ; rdfs:domain :Trip ; rdfs:label "labelled {quoted}" ; rdfs:comment "defined {quoted}" .
""")
    (folder / "trip.xml").write_text(f"<Trip><Name>private {escaped}</Name></Trip>")
    inputs = (folder / "trip_[1].xsd", "--ontology", folder / "terms.ttl", "--sample", folder / "trip.xml")
    run("annotate", *inputs, "--out", folder / "out")
    return folder / "out/mapping.yaml"


def decision(mapping, key):
    return read_mapping(mapping).decisions[NS + key]


def write_entry(mapping, key, entry):
    """Edit the file as a person would."""
    old = re.compile(rf"^  {re.escape(key)}:.*\n(?:    .*\n)*", re.MULTILINE)
    text, count = old.subn(f"  {key}: {entry}\n", mapping.read_text(encoding="utf-8"))
    assert count == 1
    mapping.write_text(text, encoding="utf-8")


@contextmanager
def serving(mapping):
    with ReviewServer(mapping) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
