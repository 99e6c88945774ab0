"""Load XSD files with all that they include and import, and index their top-level definitions."""

import re
from collections import deque
from collections.abc import Iterator, Sequence
from pathlib import Path

from lxml import etree
from msgspec import Struct

from st4rt_annot.console import log
from st4rt_annot.errors import InputError, did_you_mean
from st4rt_annot.names import XML, XS, local_of, namespace_of, qualified
from st4rt_annot.schema.catalog import find_copy, local_path
from st4rt_annot.xmlfile import parse_xml

MAX_BYTES = 100_000_000  # all files together; NeTEx has 7 MB

_TAG = f"{{{XS}}}"
_MAX_VERSION = "{http://www.w3.org/2007/XMLSchema-versioning}maxVersion"
_SPACES = {
    "complexType": "type",
    "simpleType": "type",
    "element": "element",
    "attribute": "attribute",
    "group": "group",
    "attributeGroup": "attribute group",
}
_REFERENCES = ("include", "import", "redefine", "override")
_NCNAME = re.compile(r"[^\W\d][\w.\-\u00b7\u0300-\u036f]*")


class Document(Struct, frozen=True):
    path: Path
    root: etree._Element
    namespace: str  # a file without one takes that of the file that includes it
    default_open_content: etree._Element | None


class Node(Struct, frozen=True):
    """An element of an XSD file."""

    xml: etree._Element
    document: Document
    kind: str  # its local name

    def get(self, attribute: str, default: str = "") -> str:
        return self.xml.get(attribute, default).strip()

    def flag(self, attribute: str) -> bool:
        return self.get(attribute) in ("true", "1")

    def name(self) -> str:
        name = self.get("name")
        if not _NCNAME.fullmatch(name):
            raise self.error(f"xs:{self.kind} has no valid name", "Give it a name without spaces or a prefix.")
        return name

    def children(self, *allowed: str) -> Iterator["Node"]:
        """The children but annotations, of which any that is not allowed is an error."""
        for child in self.xml:
            kind = str(child.tag).removeprefix(_TAG)
            # A child with vc:maxVersion="1.1" is the fallback for processors of XSD 1.0.
            if kind == "annotation" or child.get(_MAX_VERSION) in ("1.0", "1.1"):
                continue
            node = Node(child, self.document, kind)
            if kind not in allowed:
                cure = did_you_mean(local_of(kind), allowed, f"It can hold: {', '.join(allowed)}.")
                raise node.error(f"{local_of(kind)} cannot stand in xs:{self.kind}", cure)
            yield node

    def resolve(self, name: str) -> str:
        """Turn a prefixed name, as it is written here, into a qualified one."""
        prefix, _, local = name.rpartition(":")
        namespace = XML if prefix == "xml" else self.xml.nsmap.get(prefix or None)
        if prefix and namespace is None:
            raise self.error(f"the prefix of {name} is not declared", f'Add xmlns:{prefix}="..." to xs:schema.')
        if not namespace and not self.document.root.get("targetNamespace"):
            namespace = self.document.namespace
        return qualified(namespace or "", local)

    def documentation(self) -> str:
        if not len(self.xml) or self.xml[0].tag != _TAG + "annotation":
            return ""
        texts = list(self.xml[0].iterchildren(_TAG + "documentation"))
        if len(texts) > 1:
            texts = [text for text in texts if text.get(f"{{{XML}}}lang", "en").lower().startswith("en")] or texts
        # Standards built on CCTS, such as UBL, put a record here, of which one field is the prose.
        texts = [next(text.iter("{*}Definition"), text) for text in texts]
        return " ".join(word for text in texts for piece in text.itertext() for word in piece.split())

    def error(self, problem: str, cure: str) -> InputError:
        return InputError(problem, cure=cure, file=self.document.path, line=self.xml.sourceline)


class Documents(Struct, frozen=True):
    loaded: list[Document]
    definitions: dict[tuple[str, str], Node]  # by symbol space and qualified name
    references: dict[Path, dict[str, Path]]

    def find(self, space: str, name: str, user: Node) -> Node:
        if found := self.definitions.get((space, name)):
            return found
        known = [other for other_space, other in self.definitions if other_space == space]
        namespace, local = namespace_of(name), local_of(name)
        if elsewhere := [namespace_of(other) for other in known if local_of(other) == local]:
            cure = f'There is one in the namespace "{elsewhere[0]}": use its prefix.'
        else:
            cure = did_you_mean(local, map(local_of, known), "Define it, or include or import the file that does.")
        raise user.error(f'the {space} {local} is not defined in the namespace "{namespace}"', cure)


def load_documents(entries: Sequence[Path], catalogs: Sequence[Path]) -> Documents:
    documents = Documents([], {}, {})
    pending: deque[tuple[Path, Node | None]] = deque((entry.resolve(), None) for entry in entries)
    roots: dict[Path, etree._Element] = {}
    seen: set[tuple[Path, str]] = set()
    unlocated: list[Node] = []
    replacing: list[Node] = []
    size = 0
    while pending:
        path, referrer = pending.popleft()
        if path not in roots:
            if (size := size + path.stat().st_size) > MAX_BYTES:
                cure = "Name only the schema files that your messages need."
                raise InputError(f"takes the schema past {MAX_BYTES // 10**6} MB", cure=cure, file=path)
            roots[path] = _parse_schema(path)
        root = roots[path]
        document = Document(path, root, _namespace(path, root, referrer), root.find(_TAG + "defaultOpenContent"))
        if (path, document.namespace) in seen:
            continue
        seen.add((path, document.namespace))
        documents.loaded.append(document)
        for node in Node(document.root, document, "schema").children(
            *_REFERENCES, *_SPACES, "notation", "defaultOpenContent"
        ):
            if node.kind in _SPACES:
                _define(documents, node)
            elif node.kind in _REFERENCES:
                if target := _locate(node, catalogs):
                    documents.references.setdefault(path, {})[node.get("schemaLocation", node.get("namespace"))] = (
                        target
                    )
                    pending.append((target, node))
                elif node.get("schemaLocation"):
                    unlocated.append(node)
                if node.kind in ("redefine", "override"):
                    replacing.append(node)
    _refuse_missing(unlocated, documents)
    for node in reversed(replacing):
        _replace_definitions(documents, node)
    return documents


def _parse_schema(path: Path) -> etree._Element:
    root = parse_xml(path)
    if root.tag != _TAG + "schema":
        cure = f"Give an XSD file, whose root is schema in the namespace {XS}."
        raise InputError(f"is not an XML schema: its root is {root.tag!s}", cure=cure, file=path, line=root.sourceline)
    return root


def _expected_namespace(reference: Node) -> str:
    return reference.get("namespace") if reference.kind == "import" else reference.document.namespace


def _namespace(path: Path, root: etree._Element, referrer: Node | None) -> str:
    own = root.get("targetNamespace", "").strip()
    if referrer is None:
        return own
    expected = _expected_namespace(referrer)
    if own != expected and (own or referrer.kind == "import"):
        cure = "Use xs:include for a file of the same namespace, and xs:import with the file's namespace for another."
        raise referrer.error(f'{path.name} has the namespace "{own}", not "{expected}"', cure)
    return expected


def _locate(reference: Node, catalogs: Sequence[Path]) -> Path | None:
    location, folder = reference.get("schemaLocation"), reference.document.path.parent
    path = local_path(location, folder) if location else None
    if path and path.is_file():
        return path
    return find_copy(location, _expected_namespace(reference), catalogs)


def _refuse_missing(unlocated: list[Node], documents: Documents) -> None:
    available = {XML, XS} | {document.namespace for document in documents.loaded}
    for reference in unlocated:
        location = reference.get("schemaLocation")
        if path := local_path(location, reference.document.path.parent):
            if reference.get("namespace") == XML:
                continue
            beside = [file.name for file in path.parent.glob("*.xsd")]
            cure = did_you_mean(path.name, beside, "Put the file there, or name a folder that has it with --catalog.")
            raise reference.error(f"the {reference.kind} {location} does not exist", cure)
        if reference.kind != "import" or reference.get("namespace") not in available:
            cure = "Nothing is downloaded. Save a copy, and name its folder or an XML catalog with --catalog."
            raise reference.error(f"the {reference.kind} {location} is remote", cure)


def _key(definition: Node) -> tuple[str, str]:
    return _SPACES[definition.kind], qualified(definition.document.namespace, definition.name())


def _define(documents: Documents, node: Node) -> None:
    first = documents.definitions.setdefault(_key(node), node)
    if first is node:
        return
    problem = f"{node.name()} is already defined at {first.document.path}:{first.xml.sourceline}"
    if first.document.path == node.document.path:
        raise node.error(problem, "Rename or remove one of the two.")
    # Standards often ship two copies of a common file.
    if _outline(first) != _outline(node):
        log.warning("%s:%s: %s, which is the one used", node.document.path, node.xml.sourceline, problem)


def _outline(node: Node) -> list[object]:
    parts = (
        part for part in node.xml.iter(_TAG + "*") if part.tag not in (_TAG + "annotation", _TAG + "documentation")
    )
    return [(part.tag, {name: value.rpartition(":")[2] for name, value in part.items()}) for part in parts]


def _replace_definitions(documents: Documents, container: Node) -> None:
    for node in container.children(*_SPACES, "notation"):
        if node.kind == "notation":
            continue
        space, name = _key(node)
        if container.kind == "redefine":
            # A redefinition builds on the definition that it replaces, which stays under another name.
            original, suffix = documents.find(space, name, node), ".original"
            while (space, name + suffix) in documents.definitions:
                suffix += ".original"
            documents.definitions[space, name + suffix] = original
            attribute = "base" if space == "type" else "ref"
            users = ("restriction", "extension") if space == "type" else (node.kind,)
            for user in node.xml.iter(*(_TAG + kind for kind in users)):
                if (written := user.get(attribute)) and node.resolve(written) == name:
                    user.set(attribute, written + suffix)
                    break
        documents.definitions[space, name] = node
