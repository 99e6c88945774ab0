"""Read an RDF file by what it holds, whatever it is called. Nothing here reaches the network."""

import io
import json
import re
from pathlib import Path

from lxml import etree
from msgspec import Struct
from pyoxigraph import BlankNode, Literal, NamedNode, Quad, RdfFormat, parse

from st4rt_annot.errors import InputError
from st4rt_annot.names import OWL, RDF, qualified
from st4rt_annot.textfile import decode, read_limited
from st4rt_annot.xmlfile import parse_xml_bytes

MAX_BYTES = 256_000_000
_FORMATS = "Give RDF/XML, Turtle, N-Triples, JSON-LD or OWL/XML."

# Turtle may start with `<` or `[` too, but an IRI holds no space, and a blank node no brace.
_XML_START = re.compile(r"\s*<(\?xml|!|[\w.:-]+\s)")
_JSON_START = re.compile(r"\s*(\[\s*)?\{")


class RdfFile(Struct, frozen=True):
    quads: list[Quad]  # in the order of the file; blank nodes are distinct from those of any other file
    prefixes: dict[str, str]  # prefix to namespace


def read_rdf(path: Path) -> RdfFile:
    return parse_rdf(read_limited(path, MAX_BYTES, "Keep only the part you need."), path)


def parse_rdf(content: bytes, file: Path | str) -> RdfFile:
    start = content[:4096].decode(json.detect_encoding(content), errors="ignore")
    if _XML_START.match(start):
        return _parse_xml(parse_xml_bytes(content, file), file)
    return _parse(decode(content, file), RdfFormat.JSON_LD if _JSON_START.match(start) else RdfFormat.TRIG, file)


def _parse(source: str | bytes, syntax: RdfFormat, file: Path | str) -> RdfFile:
    try:
        # Lenient, because published ontologies are full of slightly invalid IRIs and language tags.
        parser = parse(source, syntax, base_iri=Path(file).absolute().as_uri(), rename_blank_nodes=True, lenient=True)
        return RdfFile(list(parser), parser.prefixes)
    except SyntaxError as error:
        if "remote context" in error.msg:
            cure = "Paste the context into the file: nothing is fetched from the network."
            raise InputError("names a remote JSON-LD context", cure=cure, file=file) from None
        name = "Turtle" if syntax == RdfFormat.TRIG else syntax.name
        cause = re.sub(r"^Parser error [^:]*: ", "", error.msg)
        raise InputError(
            f"cannot be read as {name}: {cause}", cure=f"Mend it there. {_FORMATS}", file=file, line=error.lineno
        ) from None


def _parse_xml(root: etree._Element, file: Path | str) -> RdfFile:
    # The RDF parsers get what lxml has read, so its limits on entities and its decoding hold for them too.
    plain = etree.tostring(root, encoding="utf-8")
    prefixes = {prefix or "": namespace for prefix, namespace in root.nsmap.items()}
    if root.tag == qualified(OWL, "Ontology") and qualified(RDF, "about") not in root.attrib:
        prefixes |= {found.get("name", ""): found.get("IRI", "") for found in root.iterfind(qualified(OWL, "Prefix"))}
        return RdfFile(_owl_xml_quads(plain, file), prefixes)
    if RDF not in prefixes.values():
        raise InputError(f"is XML, but not RDF: its root is {etree.QName(root).localname}", cure=_FORMATS, file=file)
    return RdfFile(_parse(plain, RdfFormat.RDF_XML, file).quads, prefixes)


def _owl_xml_quads(content: bytes, file: Path | str) -> list[Quad]:
    from owlready2 import OwlReadyOntologyParsingError, owlxml_2_ntriples

    quads: list[Quad] = []
    blanks: dict[int | str, BlankNode] = {}

    def node(name: int | str) -> NamedNode | BlankNode:
        is_blank = isinstance(name, int) or name.startswith("_:")
        return blanks.setdefault(name, BlankNode()) if is_blank else NamedNode(str(name))

    def add_link(subject: int | str, predicate: str, target: int | str) -> None:
        quads.append(Quad(node(subject), NamedNode(predicate), node(target)))

    def add_text(subject: int | str, predicate: str, text: object, datatype: str | None) -> None:
        language = datatype[1:] if datatype and datatype.startswith("@") else None
        quads.append(Quad(node(subject), NamedNode(predicate), Literal(str(text), language=language or None)))

    try:
        owlxml_2_ntriples.parse(io.BytesIO(content), add_link, add_text, default_base=Path(file).absolute().as_uri())
    except (OwlReadyOntologyParsingError, ValueError) as error:
        cure = "Open it in an ontology editor and save it again, as Turtle if this error stays."
        raise InputError(f"cannot be read as OWL/XML: {error.__cause__ or error}", cure=cure, file=file) from None
    return quads
