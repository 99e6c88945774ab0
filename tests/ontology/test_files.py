"""Every format and every ordinary way to save an ontology gives the same terms."""

import socket

import pytest
import rdflib

from st4rt_annot.errors import InputError
from st4rt_annot.ontology import rdffile
from st4rt_annot.ontology.reader import read_ontology
from tests.projects import PREBOOKING, TRAVEL
from tests.support import run

OWL_XML = """<?xml version="1.0"?>
<Ontology xmlns="http://www.w3.org/2002/07/owl#" xml:base="https://example.org/o" ontologyIRI="https://example.org/o">
  <Prefix name="o" IRI="https://example.org/o#"/>
  <Prefix name="rdfs" IRI="http://www.w3.org/2000/01/rdf-schema#"/>
  <Declaration><Class IRI="#Leg"/></Declaration>
  <Declaration><Class IRI="#Stop"/></Declaration>
  <Declaration><Class abbreviatedIRI="o:Station"/></Declaration>
  <Declaration><ObjectProperty IRI="#from"/></Declaration>
  <SubClassOf><Class IRI="#Station"/><Class IRI="#Stop"/></SubClassOf>
  <ObjectPropertyDomain><ObjectProperty IRI="#from"/><Class IRI="#Leg"/></ObjectPropertyDomain>
  <ObjectPropertyRange><ObjectProperty IRI="#from"/>
    <ObjectUnionOf><Class IRI="#Stop"/><Class IRI="#Station"/></ObjectUnionOf></ObjectPropertyRange>
  <AnnotationAssertion><AnnotationProperty abbreviatedIRI="rdfs:label"/><IRI>#Leg</IRI>
    <Literal xml:lang="en">étape</Literal></AnnotationAssertion>
</Ontology>"""
HEAD = "@prefix owl: <http://www.w3.org/2002/07/owl#> .\n"


def terms(path):
    return read_ontology([path]).terms


def travel_as(syntax):
    return rdflib.Graph().parse(TRAVEL).serialize(format=syntax)


@pytest.mark.parametrize("syntax", ["xml", "pretty-xml", "turtle", "nt", "json-ld"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_format_is_read_whatever_the_name_and_encoding(tmp_path, syntax, encoding):
    text = travel_as(syntax).replace("\n", "\r\n").replace('encoding="utf-8"', f'encoding="{encoding[:6].strip("-")}"')
    (tmp_path / "my ontology.owl").write_bytes(text.encode(encoding))
    assert terms(tmp_path / "my ontology.owl") == terms(TRAVEL)


def test_owl_xml_is_read(tmp_path):
    (tmp_path / "o.rdf").write_text(OWL_XML, encoding="utf-8")
    ontology, o = read_ontology([tmp_path / "o.rdf"]), "https://example.org/o#"
    assert ontology.classes[o + "Leg"].label == "étape"
    assert ontology.classes[o + "Station"].parents == (o + "Stop",)
    assert ontology.properties[o + "from"].domains == (o + "Leg",)
    assert ontology.properties[o + "from"].ranges == (o + "Station", o + "Stop")
    assert ontology.prefixes["o"] == o


def test_other_prefixes_change_no_term(tmp_path):
    (tmp_path / "t.ttl").write_text(TRAVEL.read_text().replace("tr:", ":").replace("rdfs:", "s:"))
    assert terms(tmp_path / "t.ttl") == terms(TRAVEL)


def test_imports_are_found_beside_the_file_and_in_a_catalog_and_may_be_circular(tmp_path, caplog):
    def write(file, name, imported):
        imports = ", ".join(f"<https://example.org/{each}>" for each in imported)
        (tmp_path / file).parent.mkdir(exist_ok=True)
        (tmp_path / file).write_text(
            f"{HEAD}<https://example.org/{name}> a owl:Ontology ; owl:imports {imports} . <urn:{name}> a owl:Class ."
        )

    write("main.ttl", "main", ["beside", "listed"])
    write("beside.ttl", "beside", ["main"])
    write("sub dir/other.ttl", "listed", ["beside"])
    (tmp_path / "catalog-v001.xml").write_text(
        '<catalog xmlns="urn:oasis:names:tc:entity:xmlns:xml:catalog">'
        '<uri name="https://example.org/listed" uri="sub%20dir/other.ttl"/></catalog>'
    )
    assert list(terms(tmp_path / "main.ttl")) == ["urn:beside", "urn:listed", "urn:main"]
    assert not caplog.records


def test_a_dead_import_is_a_warning_and_a_remote_context_an_error_and_neither_is_fetched(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as server:
        address = f"http://127.0.0.1:{server.getsockname()[1]}/gone"
        (tmp_path / "o.ttl").write_text(f"{TRAVEL.read_text()} <urn:o> owl:imports <{address}> .")
        result = run("annotate", PREBOOKING, "--ontology", tmp_path / "o.ttl", "--out", tmp_path / "out")
        assert f"o.ttl imports {address}, which is not here" in result.stderr
        (tmp_path / "o.json").write_text(f'{{"@context": "{address}", "@id": "urn:a"}}')
        with pytest.raises(InputError, match="remote JSON-LD context"):
            terms(tmp_path / "o.json")
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "declares no classes and no properties"),
        (b"<urn:a> <urn:b> <urn:c> .", "declares no classes and no properties"),
        (HEAD.encode() + b"<urn:a> a nowhere:Class .", "bad.owl:2: cannot be read as Turtle"),
        (HEAD.encode() + b'<urn:a> <urn:b> "caf\xe9" .', "bad.owl:2: is not UTF-8"),
        (b'<html lang="en"><body/></html>', "is XML, but not RDF: its root is html"),
        (b'<?xml version="1.0"?>\n<rdf:RDF', "bad.owl:2: cannot be read as XML"),
        (b'{"@id": ', "cannot be read as JSON-LD"),
    ],
)
def test_a_bad_ontology_gives_one_clear_error_and_no_output(tmp_path, content, message):
    (tmp_path / "bad.owl").write_bytes(content)
    result = run("annotate", PREBOOKING, "--ontology", tmp_path / "bad.owl", "--out", tmp_path / "out", status=2)
    assert message in result.stderr
    assert not (tmp_path / "out/mapping.yaml").exists()


def rdf_xml(entity, label):
    return f"""<?xml version="1.0"?><!DOCTYPE rdf:RDF [{entity}]>
    <rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:rdfs="http://www.w3.org/2000/01/rdf-schema#">
    <rdfs:Class rdf:about="urn:A"><rdfs:label>{label}</rdfs:label></rdfs:Class></rdf:RDF>"""


def test_internal_entities_are_read_and_external_ones_refused(tmp_path):
    (tmp_path / "o.owl").write_text(rdf_xml('<!ENTITY e "inside">', "&e;"))
    assert terms(tmp_path / "o.owl")["urn:A"].label == "inside"
    (tmp_path / "outside.txt").write_text("outside")
    (tmp_path / "o.owl").write_text(rdf_xml(f'<!ENTITY e SYSTEM "{(tmp_path / "outside.txt").as_uri()}">', "&e;"))
    with pytest.raises(InputError, match="never expanded"):
        terms(tmp_path / "o.owl")


def test_a_file_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(rdffile, "MAX_BYTES", 1000)
    with pytest.raises(InputError, match="is larger than"):
        terms(TRAVEL)
