"""Java names for XML names: ASCII, no keywords, and distinct on file systems that ignore case."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache

KEYWORDS = frozenset(
    """_ abstract assert boolean break byte case catch char class const continue default do double else enum extends
    false final finally float for goto if implements import instanceof int interface long native new null package
    private protected public return short static strictfp super switch synchronized this throw throws transient true
    try void volatile while""".split()  # noqa: SIM905
)
MAX_LENGTH = 100  # a file name, with that of a nested class, has to fit in 255 bytes
CONVERTER = "st4rt.convertor.empire.annotation"

_IMPORTS = {
    "java.net": "URI",
    "java.util": "ArrayList List",
    "javax.xml.bind": "JAXBElement",
    "javax.xml.bind.annotation": """XmlAccessType XmlAccessorType XmlAnyElement XmlAttribute XmlElement XmlElementDecl
        XmlElementRef XmlElementRefs XmlMixed XmlNs XmlNsForm XmlRegistry XmlRootElement XmlSchema XmlSeeAlso
        XmlList XmlTransient XmlType XmlValue""",
    "javax.xml.namespace": "QName",
    "org.w3c.dom": "Element",
    CONVERTER: "Link Namespaces Queries Query RdfId RdfProperty RdfsClass SupportsRdfId",
    "support": "AnyContent Entry Meaning NillableQName NillableText Resource Shape Slot TextEntry XmlNode",
}
PACKAGES = {name: package for package, names in _IMPORTS.items() for name in names.split()}  # by simple name
_DEVICES = ("con", "prn", "aux", "nul", *(f"{port}{number}" for port in ("com", "lpt") for number in range(10)))
# What the generated code itself refers to by its simple name, and the files that Windows cannot have.
RESERVED_CLASSES = (
    *PACKAGES,
    *"Object String Class Override SuppressWarnings ObjectFactory RdfKey URIKey BNodeKey Exact".split(),  # noqa: SIM905
    *_DEVICES,
)
# The properties and fields of the support classes. The converter throws on a root that has a field `handler`.
RESERVED_FIELDS = (
    *KEYWORDS,
    *"""handler supportsId allTriples instanceTriples interfaceClass rdfId rdfKey rdfIri otherAttributes
    otherAttributesXml xsiSchemaLocation xsiNoNamespaceSchemaLocation xsiNil xsiType typeAsRead hasChildrenToCheck
    layoutAttribute layoutEmpty layoutOrder layoutRoot layoutPosition layoutElement layoutType layoutNil settled
    hasParent namedByKey readInto uniqueName""".split(),  # noqa: SIM905
)

_WORD = re.compile(r"[A-Za-z0-9]+")
_LEADING_CAPITALS = re.compile(r"[A-Z]+(?![a-z])|[A-Z]")
_PACKAGE_PART = re.compile(r"[A-Za-z_][A-Za-z0-9_]*")


class Names:
    """Gives out each name once, and none that an outer scope has."""

    def __init__(self, taken: Iterable[str] = (), outer: "Names | None" = None) -> None:
        self._taken = set(map(str.lower, taken))
        self._outer = outer

    def __contains__(self, name: str) -> bool:
        return name.lower() in self._taken or (self._outer is not None and name in self._outer)

    def fresh(self, *wishes: str) -> str:
        """The first wish that is free, or else the first with a number."""
        name, number = next((wish for wish in wishes if wish not in self), wishes[0]), 1
        while name in self:
            name = f"{wishes[0]}{(number := number + 1)}"
        self._taken.add(name.lower())
        return name


@cache
def class_name(xml_name: str) -> str:
    """`stop-place` gives `StopPlace`."""
    name = "".join(capitalized(word) for word in _WORD.findall(_in_ascii(xml_name)))[:MAX_LENGTH]
    return name if name[:1].isalpha() else "X" + name


@cache
def field_name(xml_name: str) -> str:
    """`URLPath` gives `urlPath`. The converter finds a field by its getter, which fails if two capitals follow get."""
    name = _LEADING_CAPITALS.sub(lambda capitals: capitals[0].lower(), class_name(xml_name), count=1)
    return name[:2].lower() + name[2:]


def capitalized(name: str) -> str:
    return name[:1].upper() + name[1:]


def is_package(name: str) -> bool:
    """Whether classes of this package compile and load. The JVM keeps `java` for itself."""
    parts = name.split(".")
    return parts[0] != "java" and all(_PACKAGE_PART.fullmatch(part) and part not in KEYWORDS for part in parts)


def _in_ascii(name: str) -> str:
    """Accents are dropped, and other letters become their code."""
    if name.isascii():
        return name
    letters = (letter for letter in unicodedata.normalize("NFKD", name.replace("ß", "ss")) if not _is_accent(letter))
    return "".join(letter if letter.isascii() else f" u{ord(letter):04x} " for letter in letters)


def _is_accent(letter: str) -> bool:
    return unicodedata.combining(letter) > 0
