"""Tiny schemas and ontologies, and what `annotate` makes of them."""

from st4rt_annot.mapping.file import parse_mapping
from st4rt_annot.names import split_iri
from tests.projects import entries, write_xsd
from tests.support import run

REF = "https://example.org/ref#"
_PREFIXES = f"""@prefix : <{REF}> . @prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdf: <http://www.w3.org/1999/02/22-rdf-syntax-ns#> . @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix skos: <http://www.w3.org/2004/02/skos/core#> . @prefix xsd: <http://www.w3.org/2001/XMLSchema#> .
"""


def write_ontology(folder, body):
    (folder / "ref.ttl").write_text(_PREFIXES + body, encoding="utf-8")
    return folder / "ref.ttl"


def rdf_class(name, parent=None, /, **properties):
    """Turtle for a class, and for its properties with their ranges: a class, or a datatype in lower case."""
    text = f":{name} a owl:Class " + (f"; rdfs:subClassOf :{parent} .\n" if parent else ".\n")
    for each, target in properties.items():
        kind, prefix = ("Datatype", "xsd") if target[0].islower() else ("Object", "")
        text += f":{each} a owl:{kind}Property ; rdfs:domain :{name} ; rdfs:range {prefix}:{target} .\n"
    return text


def xsd_type(name, base=None, /, **elements):
    """A complex type, and its elements with their types: another one, or a built-in one in lower case."""
    declared = (
        f'<xs:element name="{each}" type="{"xs:" * held[0].islower()}{held}"/>' for each, held in elements.items()
    )
    body = f"<xs:sequence>{''.join(declared)}</xs:sequence>"
    if base:
        body = f'<xs:complexContent><xs:extension base="{base}">{body}</xs:extension></xs:complexContent>'
    return f'<xs:complexType name="{name}">{body}</xs:complexType>'


def xsd_codes(name, *values):
    codes = "".join(f'<xs:enumeration value="{value}"/>' for value in values)
    return f'<xs:simpleType name="{name}"><xs:restriction base="xs:string">{codes}</xs:restriction></xs:simpleType>'


def annotate(folder, schema, ontology, *options):
    """The entries of the report."""
    files = write_xsd(folder / "trip.xsd", schema), "--ontology", write_ontology(folder, ontology)
    run("annotate", *files, "--out", folder / "out", *options)
    return entries(folder / "out")


def decide(folder, *decisions):
    """Put these decisions in place of all earlier ones, and annotate again."""
    path = folder / "out/mapping.yaml"
    head = path.read_text().partition("\ndecisions:")[0]
    path.write_text("\n  ".join([head + "\ndecisions:", *decisions]).replace("ref:", REF) + "\n")
    run("annotate", "--out", folder / "out")
    return entries(folder / "out")


def stored(folder, key):
    path = folder / "out/mapping.yaml"
    return parse_mapping(path.read_text(), path).decisions["{urn:trip}" + key]


def chains(entry):
    """The candidates by local names, as `link/property`."""
    return ["/".join(split_iri(iri)[1] for iri in (*each["links"], each["target"])) for each in entry["candidates"]]


def first(entry):
    return chains(entry)[0]
