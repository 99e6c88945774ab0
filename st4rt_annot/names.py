"""Qualified XML names, written `{namespace}local` as lxml does, and IRIs."""

import re

XS = "http://www.w3.org/2001/XMLSchema"
XSI = "http://www.w3.org/2001/XMLSchema-instance"
XML = "http://www.w3.org/XML/1998/namespace"

XSD = XS + "#"
RDF = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
RDFS = "http://www.w3.org/2000/01/rdf-schema#"
OWL = "http://www.w3.org/2002/07/owl#"
STANDARD_PREFIXES = {"rdf": RDF, "rdfs": RDFS, "owl": OWL, "xsd": XSD}

_ABSOLUTE_IRI = re.compile(r'[A-Za-z][A-Za-z0-9+.-]*:[^\x00-\x20<>"{}|\\^`\x7f]*')


def qualified(namespace: str, local: str) -> str:
    return f"{{{namespace}}}{local}" if namespace else local


def local_of(name: str) -> str:
    return name.rpartition("}")[2]


def namespace_of(name: str) -> str:
    return name.rpartition("}")[0][1:]


def split_iri(iri: str) -> tuple[str, str]:
    """Cut an IRI into its namespace and its local name."""
    cut = max(iri.rfind("#"), iri.rfind("/"))
    if cut < 0:
        cut = iri.rfind(":")
    return iri[: cut + 1], iri[cut + 1 :]


def is_iri(text: str) -> bool:
    """Whether the text is absolute and can stand between angle brackets in Turtle or SPARQL."""
    return _ABSOLUTE_IRI.fullmatch(text) is not None
