"""Parse XML with no network, no external entities and libxml2's limits on depth and entity expansion."""

from pathlib import Path
from typing import Any

from lxml import etree

from st4rt_annot.errors import InputError

SAFE_PARSING: dict[str, Any] = {
    "resolve_entities": "internal",
    "no_network": True,
    "load_dtd": False,
    "remove_comments": True,
    "remove_pis": True,
}


def parse_xml(path: Path) -> etree._Element:
    return parse_xml_bytes(path.read_bytes(), path)


def parse_xml_bytes(content: bytes, file: Path | str) -> etree._Element:
    try:
        parser: etree.XMLParser = etree.XMLParser(**SAFE_PARSING)
        return etree.fromstring(content, parser)
    except etree.XMLSyntaxError as error:
        raise syntax_error(error, file) from None


def syntax_error(error: etree.XMLSyntaxError, file: Path | str) -> InputError:
    cause = (error.msg or "").split(", line ")[0]
    if "entity" in cause.lower():
        cure = "Write the text in place of the entity: external and heavily nested entities are never expanded."
    elif "depth" in cause:
        cause, cure = "elements nest more than 256 deep", "Flatten the document, or split it."
    elif "XML_PARSE_HUGE" in cause:
        cause, cure = "a single text or attribute is longer than 10 MB", "Shorten it, or refer to it in another file."
    else:
        cure = "Mend the XML at that line, and save it in the encoding that it declares."
    return InputError(f"cannot be read as XML: {cause}", cure=cure, file=file, line=error.lineno)
