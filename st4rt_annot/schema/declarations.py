"""Read the declarations inside a complex type, with groups and references followed."""

from collections import deque
from typing import Literal, cast
from zlib import crc32

from msgspec import Struct
from msgspec.structs import replace

from st4rt_annot.names import XML, XS, local_of, namespace_of, qualified
from st4rt_annot.schema.documents import Documents, Node
from st4rt_annot.schema.model import Element, SimpleType
from st4rt_annot.schema.simple_types import STRING, SimpleTypes

MAX_NESTING = 100  # of groups in groups, and of substitution groups
MAX_PARTICLES = 20_000  # in one type, with its groups expanded

ANY_TYPE = qualified(XS, "anyType")
MODEL_GROUPS = ("sequence", "choice", "all", "group")
ATTRIBUTES = ("attribute", "attributeGroup", "anyAttribute")


class Declared(Struct, frozen=True):
    """An element or an attribute where a type uses it. A wildcard has the empty name."""

    element: Element
    substitutes: tuple[str, ...] | None = None
    default: str | None = None
    fixed: str | None = None
    use: str = ""  # of an attribute


class Content(Struct, frozen=True):
    """A particle whose leaves are still declarations."""

    kind: Literal["sequence", "choice", "all", "member"]
    min_occurs: int = 1
    max_occurs: int | None = 1
    children: tuple["Content", ...] = ()
    declarations: tuple[Declared, ...] = ()  # of all the leaves at or below it


WILDCARD_DECLARATION = Declared(Element(""))


class Anonymous(Struct, frozen=True):
    id: str
    definition: Node
    element: Node


def type_id(name: str) -> str:
    return f"{{{namespace_of(name)}}}{local_of(name)}"


class Declarations:
    """Each global element and named group is read once, however many types use it."""

    def __init__(self, documents: Documents) -> None:
        self.simple_types = SimpleTypes(documents)
        self.anonymous: deque[Anonymous] = deque()  # complex types met on the way, for the caller to read
        self._documents = documents
        self._anonymous_ids: set[str] = set()
        self._groups: dict[str, Content] = {}
        self._attribute_groups: dict[str, dict[str, Declared]] = {}
        self.elements: dict[str, Element] = {}
        self._substitutes: dict[str, list[str]] = {}
        for (space, name), node in documents.definitions.items():
            if space == "element":
                self._global_element(name, node, 0)

    def _global_element(self, name: str, user: Node, depth: int) -> Element:
        if name in self.elements:
            return self.elements[name]
        node = self._documents.find("element", name, user)
        _check_nesting(node, depth)
        heads = [
            self._global_element(node.resolve(head), node, depth + 1) for head in node.get("substitutionGroup").split()
        ]
        for head in heads:
            self._substitutes.setdefault(head.name, []).append(name)
        self.elements[name] = self._element(node, name, f"{{{node.document.namespace}}}", heads[0] if heads else None)
        return self.elements[name]

    def _element(self, node: Node, name: str, holder: str, head: Element | None = None) -> Element:
        children = list(node.children("complexType", "simpleType", "alternative", "key", "keyref", "unique"))
        kinds = [child.kind for child in children]
        complex_type: str | None = None
        simple: SimpleType | None = None
        if "alternative" in kinds:
            pass  # an XPath test picks the type, so the element is carried whole, like xs:anyType
        elif "complexType" in kinds:
            complex_type = f"{_bounded(holder)}({local_of(name)})"
            while complex_type in self._anonymous_ids:
                complex_type += "~"
            self._anonymous_ids.add(complex_type)
            self.anonymous.append(Anonymous(complex_type, children[kinds.index("complexType")], node))
        elif "simpleType" in kinds:
            simple = self.simple_types.defined(children[kinds.index("simpleType")])
        elif node.get("type"):
            complex_type, simple = self.type_named(node.resolve(node.get("type")), node)
        elif head:
            complex_type, simple = head.type, head.simple
        return Element(name, complex_type, simple, node.flag("nillable"), node.flag("abstract"), node.documentation())

    def type_named(self, name: str, user: Node) -> tuple[str | None, SimpleType | None]:
        """A complex type's id or a simple type; neither for xs:anyType."""
        if name == ANY_TYPE:
            return None, None
        definition = self._documents.definitions.get(("type", name))
        if definition and definition.kind == "complexType":
            return type_id(name), None
        return None, self.simple_types.named(name, user)

    def _concrete(self, head: str) -> tuple[str, ...] | None:
        if head not in self._substitutes and not self.elements[head].abstract:
            return None
        found, pending = {head}, [head]
        while pending:
            fresh = [name for name in self._substitutes.get(pending.pop(), ()) if name not in found]
            found.update(fresh)
            pending += fresh
        names = (name for name in found if not self.elements[name].abstract)
        return tuple(sorted(names, key=lambda name: (name != head, name)))

    def content(self, node: Node, holder: str, depth: int = 0) -> Content:
        """Read a particle. `holder` is what the ids of its anonymous types start with."""
        _check_nesting(node, depth)
        low, high = _occurs(node, "minOccurs") or 0, _occurs(node, "maxOccurs")
        if high == 0:
            return Content("sequence")
        if node.kind == "group":
            return replace(self._group(node, depth), min_occurs=low, max_occurs=high)
        if node.kind in ("element", "any"):
            declared = WILDCARD_DECLARATION if node.kind == "any" else self._used_element(node, holder)
            return Content("member", low, high, declarations=(declared,))
        children = tuple(
            self.content(child, holder, depth + 1) for child in node.children("element", "any", *MODEL_GROUPS)
        )
        if sum(len(child.declarations) or 1 for child in children) > MAX_PARTICLES:
            raise node.error(f"this group expands to more than {MAX_PARTICLES:,} elements", "Split it into types.")
        declarations = tuple(declared for child in children for declared in child.declarations)
        kind = cast(Literal["sequence", "choice", "all"], node.kind)
        return Content(kind, low, high, children if declarations else (), declarations)

    def _group(self, reference: Node, depth: int) -> Content:
        name = reference.resolve(reference.get("ref"))
        if name not in self._groups:
            body = next(self._documents.find("group", name, reference).children("sequence", "choice", "all"), None)
            self._groups[name] = self.content(body, type_id(name) + "~", depth + 1) if body else Content("sequence")
        return self._groups[name]

    def _used_element(self, node: Node, holder: str) -> Declared:
        if not node.get("ref"):
            element = self._element(node, _local_name(node, "elementFormDefault"), holder)
            return Declared(element, None, node.xml.get("default"), node.xml.get("fixed"))
        name = node.resolve(node.get("ref"))
        definition, element = self._documents.find("element", name, node).xml, self.elements[name]
        if documentation := node.documentation():
            element = replace(element, documentation=documentation)
        return Declared(element, self._concrete(name), definition.get("default"), definition.get("fixed"))

    def attributes(self, nodes: list[Node], depth: int = 0) -> dict[str, Declared]:
        """The attributes among these nodes by qualified name, with xs:anyAttribute under the empty name."""
        found: dict[str, Declared] = {}
        for node in nodes:
            if node.kind == "attribute":
                declared = self._attribute(node)
                found[declared.element.name] = declared
            elif node.kind == "attributeGroup":
                found |= self.attribute_group(node.resolve(node.get("ref")), node, depth)
            elif node.kind == "anyAttribute":
                found[""] = WILDCARD_DECLARATION
        return found

    def attribute_group(self, name: str, user: Node, depth: int = 0) -> dict[str, Declared]:
        if name not in self._attribute_groups:
            _check_nesting(user, depth)
            if namespace_of(name) == XML and ("attribute group", name) not in self._documents.definitions:
                names = [qualified(XML, local) for local in ("base", "lang", "space", "id")]
                return {name: Declared(Element(name, simple=STRING)) for name in names}
            children = list(self._documents.find("attribute group", name, user).children(*ATTRIBUTES))
            self._attribute_groups[name] = self.attributes(children, depth + 1)
        return self._attribute_groups[name]

    def _attribute(self, node: Node) -> Declared:
        definition = node
        if node.get("ref"):
            name = node.resolve(node.get("ref"))
            # xml:lang and its kin need no xml.xsd.
            if namespace_of(name) != XML or ("attribute", name) in self._documents.definitions:
                definition = self._documents.find("attribute", name, node)
        else:
            name = _local_name(node, "attributeFormDefault")
        simple = STRING
        if inline := next(definition.children("simpleType"), None):
            simple = self.simple_types.defined(inline)
        elif definition.get("type"):
            simple = self.simple_types.named(definition.resolve(definition.get("type")), definition)
        element = Element(name, simple=simple, documentation=node.documentation() or definition.documentation())
        default, fixed = (node.xml.get(kind, definition.xml.get(kind)) for kind in ("default", "fixed"))
        return Declared(element, None, default, fixed, node.get("use"))


def _bounded(holder: str) -> str:
    """Ids grow with nesting, and YAML allows a key only 1,024 characters."""
    path = local_of(holder)
    return holder if len(path) < 400 else f"{holder.removesuffix(path)}Deep{crc32(path.encode()):08x}"


def _local_name(node: Node, form_default: str) -> str:
    in_namespace = node.get("form", node.document.root.get(form_default, "")) == "qualified"
    return qualified(node.get("targetNamespace", node.document.namespace if in_namespace else ""), node.name())


def _occurs(node: Node, attribute: str) -> int | None:
    written = node.get(attribute, "1").removeprefix("+")
    if written == "unbounded" and attribute == "maxOccurs":
        return None
    if not written.isdecimal() or len(written) > 18:
        raise node.error(f'{attribute} is "{written}"', 'Write a whole number, or for maxOccurs "unbounded".')
    return int(written)


def _check_nesting(node: Node, depth: int) -> None:
    if depth > MAX_NESTING:
        problem = f"this xs:{node.kind} refers to itself, or nests more than {MAX_NESTING} deep"
        raise node.error(problem, "Break the circle: only an element's type can be recursive.")
