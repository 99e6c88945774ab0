"""Pack a standard's XSDs into its spec, without their documentation, so that a result can be validated anywhere."""

from collections.abc import Sequence
from pathlib import Path

from lxml import etree

from st4rt_annot.names import XML, XS, local_of
from st4rt_annot.schema.model import Schema
from st4rt_annot.xmlfile import SAFE_PARSING

_TAG = f"{{{XS}}}"
_REFERENCES = [_TAG + kind for kind in ("include", "import", "redefine", "override")]
_LISTS = {"NMTOKENS": "NMTOKEN", "IDREFS": "IDREF", "ENTITIES": "ENTITY"}
_XML_ATTRIBUTES = {"base": "anyURI", "lang": "string", "space": "NCName", "id": "ID"}
_XML_XSD = "".join(
    (
        f'<schema xmlns="{XS}" targetNamespace="{XML}">',
        *(f'<attribute name="{name}" type="{builtin}"/>' for name, builtin in _XML_ATTRIBUTES.items()),
        '<attributeGroup name="specialAttrs">',
        *(f'<attribute ref="xml:{name}"/>' for name in _XML_ATTRIBUTES),
        "</attributeGroup></schema>",
    )
)


def embedded_schemas(schema: Schema, entries: Sequence[Path]) -> list[str]:
    """The documents, which name each other by index. The first one leads to all the others."""
    parser = etree.XMLParser(remove_blank_text=True, **SAFE_PARSING)
    roots = {path: etree.fromstring(path.read_bytes(), parser) for path in schema.files}
    locations = {path: f"{number}.xsd" for number, path in enumerate(roots, 1)}
    imports: list[etree._Element] = []
    imported = [path.resolve() for path in entries]
    for path, root in roots.items():
        etree.strip_elements(root, _TAG + "annotation")
        _mend_lists(root)
        for reference in root.iterchildren(*_REFERENCES):
            written = reference.attrib.pop("schemaLocation", reference.get("namespace", ""))
            target = schema.references.get(path, {}).get(written.strip())
            if reference.tag == _TAG + "import":
                imports.append(reference)
                imported += [target] if target else []
            elif target:
                reference.set("schemaLocation", locations[target])

    # libxml2 follows only the first import of a namespace, so that one has to lead to all of its files.
    files: dict[str, list[str]] = {}
    for path in dict.fromkeys(imported):
        files.setdefault(roots[path].get("targetNamespace", "").strip(), []).append(locations[path])
    added: list[str] = []

    def add(document: str) -> str:
        added.append(document)
        return f"{len(roots) + len(added)}.xsd"

    hubs = {
        namespace: add(_hub(namespace, [("include", {"schemaLocation": name}) for name in names]))
        if names[1:]
        else names[0]
        for namespace, names in files.items()
    }
    if XML not in hubs:
        hubs[XML] = add(_XML_XSD)
    for reference in imports:
        if location := hubs.get(reference.get("namespace", "").strip()):
            reference.set("schemaLocation", location)
    everything = [
        ("import", {"schemaLocation": location} | ({"namespace": namespace} if namespace else {}))
        for namespace, location in hubs.items()
    ]
    documents = (etree.tostring(root, encoding="unicode") for root in roots.values())
    return [_hub("urn:st4rt-annot:spec", everything), *documents, *added]


def _hub(namespace: str, references: list[tuple[str, dict[str, str]]]) -> str:
    root = etree.Element(_TAG + "schema", {"targetNamespace": namespace} if namespace else {}, {"xs": XS})
    for kind, attributes in references:
        etree.SubElement(root, _TAG + kind, attributes)
    return etree.tostring(root, encoding="unicode")


def _mend_lists(root: etree._Element) -> None:
    """JAXB's schemagen writes lists of xs:NMTOKENS. Validators refuse a list of lists; its items are what is meant."""
    for declaration in root.iter(_TAG + "list"):
        prefix, colon, name = local_of(declaration.get("itemType", "")).rpartition(":")
        if name in _LISTS and declaration.nsmap.get(prefix or None) == XS:
            declaration.set("itemType", prefix + colon + _LISTS[name])
