"""The ObjectFactory and the package-info of the generated package."""

from collections.abc import Iterator

from st4rt_annot.java.classes import Classes
from st4rt_annot.java.fields import content_class, elements_of, holds_elements, named
from st4rt_annot.java.names import Names, class_name
from st4rt_annot.java.text import array, body, literal
from st4rt_annot.names import XML, XSI, local_of, namespace_of
from st4rt_annot.rendering import Limit
from st4rt_annot.schema.model import Element


def object_factory(classes: Classes) -> str:
    schema = classes.plan.schema
    concrete = [name for type_id, name in classes.names.items() if not schema.types[type_id].abstract]
    made = sorted([*concrete, *classes.roots.subclasses.values()])
    methods = [f"public {name} create{name}() {{\n    return new {name}();\n}}\n" for name in made]
    names = Names()
    for (scope, name), element in _declared(classes).items():
        held, scope_class = content_class(element, classes.names), f"{classes.names[scope]}.class" if scope else "null"
        method = names.fresh(f"create{classes.names.get(scope, '')}{class_name(local_of(name))}")
        qualified_name = f"new QName({literal(namespace_of(name))}, {literal(local_of(name))})"
        methods.append(
            f"@XmlElementDecl({named(name)}{f', scope = {scope_class}' * bool(scope)})\n"
            f"public JAXBElement<{held}> {method}({held} value) {{\n"
            f"    return new JAXBElement<{held}>({qualified_name}, {held}.class, {scope_class}, value);\n}}\n"
        )
    comment = "/** Makes the classes of this package, and the elements that have to know their names. */\n"
    return f"{comment}@XmlRegistry\npublic class ObjectFactory {body(methods)}"


def _declared(classes: Classes) -> dict[tuple[str, str], Element]:
    """The elements that are JAXBElements, by the type that they are local to (empty if global) and their name.

    JAXB wraps a root that has a global declaration, so a root with a class of its own gets none where that can be.
    """
    plan, roots = classes.plan, classes.roots
    declared: dict[tuple[str, str], Element] = {}
    for name in plan.roots:
        element = plan.schema.elements[name]
        below = plan.schema.descendants(element.type) if element.type else ()
        may_vary = any(not derived.anonymous for derived in below)  # xsi:type gives a class that is no root
        if name not in roots.subclasses and (may_vary or element.type not in roots.of_type):
            declared["", name] = element
    for host, fields in classes.content.fields.items():
        for field in filter(holds_elements, fields):
            for member, element in elements_of(plan.schema, field):
                is_unwrapped = element.name in roots.subclasses or element.name in plan.settings.roots
                is_global = member.substitutes is not None and not is_unwrapped
                declared.setdefault(("" if is_global else host, element.name), element)
    return declared


def factory_limits(classes: Classes) -> Iterator[Limit]:
    plan = classes.plan
    for fields in classes.content.fields.values():
        for field in filter(holds_elements, fields):
            first: dict[str, Element] = {}
            for member, element in elements_of(plan.schema, field):
                if content_class(first.setdefault(element.name, element), classes.names) != content_class(
                    element, classes.names
                ):
                    yield Limit(member.key, "java", "JAXB reads it with the type that a sibling type gives this name")
    for name in plan.settings.roots:
        if not plan.schema.elements[name].type:
            yield Limit("", "java", f"the root {local_of(name)} has a simple type, which the converter cannot lift")


def package_annotation(classes: Classes) -> str:
    prefixes = {XSI: "xsi"} | classes.plan.schema.prefixes
    declared = [
        f"@XmlNs(prefix = {literal(prefix)}, namespaceURI = {literal(namespace)})"
        for namespace, prefix in prefixes.items()
        if prefix and namespace not in ("", XML)
    ]
    namespace = literal(classes.main_namespace)
    return f"@XmlSchema(namespace = {namespace}, elementFormDefault = XmlNsForm.QUALIFIED, xmlns = {array(declared)})\n"
