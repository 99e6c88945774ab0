"""The XML names that JAXB gives to classes and their properties."""

from collections.abc import Iterator
from functools import cached_property

from msgspec import Struct

from st4rt_annot.names import local_of, qualified
from st4rt_annot.schema.model import TEXT, WILDCARD, MemberKind
from st4rt_annot.sources.beans import Bean, beans_of, decapitalize
from st4rt_annot.sources.codebase import Codebase
from st4rt_annot.sources.model import Annotation, JavaClass

_DEFAULT = "##default"


class XmlName(Struct, frozen=True):
    """One thing that a property holds. A catch-all list holds many."""

    kind: MemberKind
    name: str = ""  # qualified; empty for text and wildcards
    content: JavaClass | None = None  # the class of its values, if that is among the sources

    @property
    def label(self) -> str:
        local = local_of(self.name)
        return {"element": local, "attribute": "@" + local, "text": TEXT, "wildcard": WILDCARD}[self.kind]


class XmlProperty(Struct, frozen=True):
    bean: Bean
    names: tuple[XmlName, ...]


class XmlView:
    """What the JAXB annotations in some sources say. Defaults are those of the specification."""

    def __init__(self, codebase: Codebase) -> None:
        self.codebase = codebase
        self._beans = {name: beans_of(source) for name, source in codebase.classes.items()}
        self._properties: dict[str, list[XmlProperty]] = {}

    def type_name(self, bound: JavaClass) -> str | None:
        """The qualified name of a class's XML type; None for an anonymous type, or a class that is not for JAXB."""
        if bound.kind != "class" or not any(annotation.name.startswith("Xml") for annotation in bound.annotations):
            return None
        declared = bound.annotation("XmlType")
        if (
            bound.annotation("XmlRegistry")
            or bound.annotation("XmlTransient")
            or (declared and declared.texts("name") == [""])
        ):
            return None
        return self._name(declared, decapitalize(bound.name), self._namespace(bound))

    def root_element(self, bound: JavaClass) -> str | None:
        root = bound.annotation("XmlRootElement")
        return self._name(root, decapitalize(bound.name), self._namespace(bound)) if root else None

    @cached_property
    def elements(self) -> dict[tuple[str, str], JavaClass]:
        """The class of each declared element, by the class that it is local to (empty if global) and its name."""
        found = {}
        for owner in self.codebase.classes.values():
            if root := self.root_element(owner):
                found["", root] = owner
            for method in owner.methods:
                declared = method.annotation("XmlElementDecl")
                if declared and method.parameters and (content := self.codebase.find(method.parameters[0].name, owner)):
                    scope = self._class(declared, "scope", owner)
                    found[scope.qualified if scope else "", self._name(declared, "", self._namespace(owner))] = content
        return found

    def beans(self, source: JavaClass) -> list[Bean]:
        """All the properties that a class declares."""
        return self._beans[source.qualified]

    def properties(self, bound: JavaClass) -> list[XmlProperty]:
        """The properties that a class declares and JAXB reads and writes."""
        if bound.qualified not in self._properties:
            access = self._access(bound)
            beans = [bean for bean in self.beans(bound) if _is_bound(bean, access)]
            self._properties[bound.qualified] = [XmlProperty(bean, tuple(self._names(bean))) for bean in beans]
        return self._properties[bound.qualified]

    def _names(self, bean: Bean) -> Iterator[XmlName]:
        owner = bean.owner
        held = self.codebase.find(bean.type.item.name, owner)
        if attribute := bean.annotation("XmlAttribute"):
            yield XmlName("attribute", self._name(attribute, bean.name, self._form(owner, "attributeFormDefault")))
            return
        # Under @XmlElementWrapper one property spans two XML types, which no member of either stands for.
        if bean.annotation("XmlAnyAttribute") or bean.annotation("XmlElementWrapper"):
            return
        open_kinds: dict[str, MemberKind] = {"XmlValue": "text", "XmlMixed": "text", "XmlAnyElement": "wildcard"}
        names = [XmlName(kind) for annotation, kind in open_kinds.items() if bean.annotation(annotation)]
        namespace = self._form(owner, "elementFormDefault")
        for element in _repeated(bean, "XmlElement"):
            content = self._class(element, "type", owner) if element.names("type") else held
            names.append(XmlName("element", self._name(element, bean.name, namespace), content))
        for reference in _repeated(bean, "XmlElementRef"):
            content = self._class(reference, "type", owner) or held
            name = (content and self.root_element(content)) or self._name(reference, bean.name, "")
            local = self.elements.get((owner.qualified, name)) or self.elements.get(("", name))
            names.append(XmlName("element", name, local))
        yield from names or [XmlName("element", qualified(namespace, bean.name), held)]

    def _class(self, annotation: Annotation, element: str, scope: JavaClass) -> JavaClass | None:
        return next((self.codebase.find(name, scope) for name in annotation.names(element)), None)

    def _name(self, annotation: Annotation | None, local: str, namespace: str) -> str:
        if annotation:
            local = annotation.text("name", _DEFAULT).replace(_DEFAULT, local)
            namespace = annotation.text("namespace", _DEFAULT).replace(_DEFAULT, namespace)
        return qualified(namespace, local)

    def _package(self, owner: JavaClass, name: str) -> Annotation | None:
        return self.codebase.packages.get(owner.package, {}).get(name)

    def _namespace(self, owner: JavaClass) -> str:
        schema = self._package(owner, "XmlSchema")
        return schema.text("namespace") if schema else ""

    def _form(self, owner: JavaClass, element: str) -> str:
        """The namespace of a local element or attribute that names none."""
        schema, declared = self._package(owner, "XmlSchema"), owner.annotation("XmlType")
        if not schema or schema.constant(element) != "QUALIFIED":
            return ""
        own = declared.text("namespace", _DEFAULT) if declared else _DEFAULT
        return own.replace(_DEFAULT, schema.text("namespace"))

    def _access(self, owner: JavaClass) -> str:
        inherited = (ancestor.annotation("XmlAccessorType") for ancestor in self.codebase.lineage(owner))
        access = next(filter(None, inherited), None) or self._package(owner, "XmlAccessorType")
        return access.constant() if access else "PUBLIC_MEMBER"


def _is_bound(bean: Bean, access: str) -> bool:
    if bean.annotation("XmlTransient") or (bean.field and "transient" in bean.field.modifiers):
        return False
    if any(annotation.name.startswith("Xml") for part in bean.declarations for annotation in part.annotations):
        return True
    if bean.field and (access == "FIELD" or (access == "PUBLIC_MEMBER" and "public" in bean.field.modifiers)):
        return True
    return bool(bean.getter and bean.setter) and access in ("PROPERTY", "PUBLIC_MEMBER")


def _repeated(bean: Bean, name: str) -> list[Annotation]:
    """An annotation, or all those in its container."""
    single, container = bean.annotation(name), bean.annotation(name + "s")
    return [single] if single else container.nested() if container else []
