"""Specs for the tests of converting, and a comparison of XML that ignores only prefixes and indentation."""

import random

import rdflib
import yaml
from lxml import etree

from st4rt_annot.convert.standard import Standard
from st4rt_annot.names import XS, XSI
from st4rt_annot.project import open_project
from st4rt_annot.specs.spec import render_spec

REF = "https://example.org/ref#"


def spec_file(mapping, out):
    out.parent.mkdir(parents=True, exist_ok=True)
    out.write_bytes(render_spec(open_project(mapping).plan).files["specs/spec.json"])
    return out


def spec_for(folder, schemas, namespace, decisions=None, **settings):
    folder.mkdir(parents=True, exist_ok=True)
    mapping = {
        "format": 1,
        "schemas": [str(path) for path in schemas],
        "namespace": f"https://example.org/{folder.name}#",
        "package": "org.example",
        "xml_prefixes": {"default": namespace},
        "prefixes": {"r": REF},
        **settings,
        "decisions": yaml.load(decisions, yaml.BaseLoader) if isinstance(decisions, str) else decisions or {},
    }
    (folder / "mapping.yaml").write_text(yaml.safe_dump(mapping, sort_keys=False))
    return spec_file(folder / "mapping.yaml", folder / "spec.json")


def made_up(folder, body, decisions=None, namespace="", **settings):
    """The spec of a standard whose XSD has this body."""
    folder.mkdir(parents=True, exist_ok=True)
    target = f'targetNamespace="{namespace}" xmlns="{namespace}" elementFormDefault="qualified"' if namespace else ""
    (folder / "schema.xsd").write_text(f'<xs:schema xmlns:xs="{XS}" {target}>{body}</xs:schema>')
    return spec_for(folder, ["schema.xsd"], namespace, decisions, **settings)


def root_of(content, attributes="", name="M"):
    """A root element whose type is called `T`."""
    body = f"<xs:sequence>{content}</xs:sequence>{attributes}"
    return f'<xs:element name="{name}" type="T"/><xs:complexType name="T">{body}</xs:complexType>'


def outline(xml):
    def of(element):
        attributes = dict(element.attrib)
        if written := attributes.get(f"{{{XSI}}}type"):
            prefix, _, local = written.strip().rpartition(":")
            attributes[f"{{{XSI}}}type"] = (element.nsmap.get(prefix or None) or "", local)
        texts = [text or "" for text in (element.text, *(child.tail for child in element))]
        is_indented = len(element) and not "".join(texts).strip()
        return element.tag, attributes, [] if is_indented else texts, [of(child) for child in element]

    content = xml.encode() if isinstance(xml, str) else xml
    return of(etree.fromstring(content, etree.XMLParser(remove_comments=True, remove_pis=True)))


def graph_of(turtle):
    return rdflib.Graph().parse(data=turtle, format="turtle")


def reshuffled(turtle, syntax="nt", seed=0):
    """The graph as rdflib writes it, which respells typed literals, with the statements in another order."""
    if syntax != "nt":
        return graph_of(turtle).serialize(format=syntax).encode()
    lines = sorted(graph_of(turtle).serialize(format="nt").split("\n"))
    random.Random(seed).shuffle(lines)
    return "\n".join(lines).encode()


def round_trip(spec, xml, syntaxes=("nt",)):
    standard = spec if isinstance(spec, Standard) else Standard.open(spec)
    lifted = standard.lift(xml.encode() if isinstance(xml, str) else xml)
    for rdf in (lifted.turtle.encode(), *(reshuffled(lifted.turtle, syntax) for syntax in syntaxes)):
        lowered = standard.lower(rdf)
        assert outline(lowered.xml) == outline(xml)
        assert not any("is not written" in warning or "does not state" in warning for warning in lowered.warnings)
    return lifted


def people_and_contact(folder):
    """The specs of a standard with several people, and of one that has the members of one person on its root."""

    def optional(names):
        return "".join(f'<xs:element name="{name}" type="xs:string" minOccurs="0"/>' for name in names.split())

    person = f'<xs:complexType name="P"><xs:sequence>{optional("Role First Last Area Number Code")}</xs:sequence>'
    people = root_of('<xs:element name="Person" type="P" maxOccurs="9"/>') + person + "</xs:complexType>"
    listed = """{T: r:Message, T/Person: r:person, P/Role: r:role, P/First: r:first, P/Last: r:last, P/Area: r:area,
        P/Number: r:number, P/Code: r:code}"""
    flat = """{T: {class: r:Message, joins: {"{X:1}{Y}": {property: r:code, links: [r:person]}}},
        T/Pays: {status: confirmed, marker: {property: r:role, value: payer, links: [r:person]}},
        T/Given: {property: r:first, links: [r:person]}, T/Family: {property: r:last, links: [r:person]},
        T/Phone: {split: "{a}-{n}", parts: {a: {property: r:area, links: [r:person]},
        n: {property: r:number, links: [r:person]}}}}"""
    contact = root_of(optional("Pays Given Family Phone X Y"), name="N")
    return made_up(folder / "people", people, listed), made_up(folder / "contact", contact, flat)


PEOPLE = [
    (f"<M><Person>{first}</Person><Person>{second}</Person></M>", f"<N>{expected}</N>")
    for first, second, expected in (
        ("<Last>A</Last>", "<First>b</First><Last>B</Last>", "<Given>b</Given><Family>B</Family>"),
        ("<Area>1</Area><Number>2</Number>", "<First>b</First>", "<Given>b</Given>"),
        ("<First>a</First>", "<Role>payer</Role><First>b</First>", "<Pays/><Given>b</Given>"),
        ("<First>a</First>", "<First>b</First><Code>xy</Code>", "<Given>b</Given><X>x</X><Y>y</Y>"),
    )
]
