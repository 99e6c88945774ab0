"""RDF terms as strings, spelled as in N-Triples. A node without an identity is `node:` and a number."""

import json
import re
from functools import lru_cache

from st4rt_annot.mapping import plan
from st4rt_annot.mapping.model import Term
from st4rt_annot.names import RDF, XSD, XSI, split_iri

Pair = tuple[str, str]  # a property and its object
Triple = tuple[str, str, str]

_SPECIAL = re.compile(r'["\\\n\r]').search
_ESCAPES = str.maketrans({'"': '\\"', "\\": "\\\\", "\n": "\\n", "\r": "\\r"})
XML_SPACE = " \t\n\r"


def iri(value: str) -> str:
    return f"<{value}>"


def short_name(term: str) -> str:
    """An IRI without its namespace, for messages."""
    return split_iri(term[1:-1])[1]


def literal(text: str) -> str:
    return f'"{text.translate(_ESCAPES)}"' if _SPECIAL(text) else f'"{text}"'


def term_of(term: Term, suffix: str = "") -> str:
    return iri(term.value) if term.is_iri else literal(term.value) + suffix


def text_of(term: str) -> str:
    """The text of a literal, without its datatype or language."""
    end = term.rindex('"')
    return json.loads(term[: end + 1], strict=False) if "\\" in term else term[1:end]


def bare(term: str) -> str:
    """A spelling by which equal texts are equal terms, whatever their datatypes."""
    if term[0] != '"':
        return term
    return literal(text_of(term)) if "\\" in term else term[: term.rindex('"') + 1]


def language_of(term: str) -> str:
    suffix = term[term.rindex('"') + 1 :]
    return suffix[1:].lower() if suffix.startswith("@") else ""


@lru_cache(4096)
def position(number: int) -> Pair:
    return POSITION, f'"{number}"^^<{XSD}int>'


A = iri(RDF + "type")
ENTRY = iri(plan.ENTRY)
VALUE = iri(plan.VALUE)
POSITION = iri(plan.POSITION)
ELEMENT = iri(plan.ELEMENT)
TYPE = iri(plan.TYPE)
NIL = iri(plan.NIL)
MARKUP = iri(plan.MARKUP)
ATTRIBUTE = iri(plan.ATTRIBUTE)
ROOT = iri(plan.ROOT)
# For invalid messages: an entry with the MARKUP of an element, or the VALUE of a text, that the type has no room for.
# Its POSITION is the number of elements before it.
EXTRA = iri(plan.LAYOUT + "extra")
WITHIN = iri(plan.LAYOUT + "within")  # on such an entry or an ATTRIBUTE: the flattened element that has it
LAYOUT_FACTS = frozenset((A, VALUE, POSITION, ELEMENT, TYPE, NIL, MARKUP, ATTRIBUTE, ROOT, EXTRA, WITHIN))
TRUE = '"true"'
NAMED = "named"  # stands for a property where a node's IRI is itself what carries a value

XSI_TYPE = f"{{{XSI}}}type"
XSI_NIL = f"{{{XSI}}}nil"
XMLNS = "{http://www.w3.org/2000/xmlns/}"  # ATTRIBUTE entries in it keep the prefixes that xs:QName values use
