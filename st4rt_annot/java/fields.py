"""Declare the fields of JAXB with their accessors.

A simple value is a String, which keeps its spelling. An xs:QName is a QName, or JAXB would not declare its prefix.
"""

from st4rt_annot.java.content import XmlField
from st4rt_annot.java.kinship import common_type
from st4rt_annot.java.names import capitalized
from st4rt_annot.java.text import array, javadoc, literal
from st4rt_annot.names import local_of, namespace_of
from st4rt_annot.schema.model import WILDCARD, Element, Member, Schema, SimpleType

_MOST_CODES = 30  # that a comment lists


def named(name: str, implied_namespace: str | None = None) -> str:
    """The elements of an annotation that give a qualified name."""
    namespace = namespace_of(name)
    text = f"name = {literal(local_of(name))}"
    return text if namespace == implied_namespace else f"{text}, namespace = {literal(namespace)}"


def content_class(element: Element, classes: dict[str, str]) -> str:
    if element.simple:
        return "NillableQName" if is_qname(element.simple) and not element.simple.is_list else "String"
    return classes[element.type] if element.type else "AnyContent"


def is_qname(simple: SimpleType | None) -> bool:
    """A list of them counts too."""
    return simple is not None and simple.builtin == "QName"


def keeps_namespaces(schema: Schema, field: XmlField, member: Member) -> bool:
    """Whether the member's xs:QName values are QNames. JAXB takes a list of them only as the whole of a field."""
    if not holds_elements(field):
        return not (member.simple and member.simple.is_list and (member.repeated or member.nillable))
    simples = (element.simple for element in schema.alternatives(member))
    return member.kind == "element" and not any(simple and simple.is_list and is_qname(simple) for simple in simples)


def holds_elements(field: XmlField) -> bool:
    """Whether the values are JAXBElements, which know their names."""
    return field.is_shared or field.members[0].substitutes is not None


def elements_of(schema: Schema, field: XmlField) -> list[tuple[Member, Element]]:
    members = (member for member in field.members if member.kind == "element")
    return [(member, element) for member in members for element in schema.alternatives(member)]


def xml_form(schema: Schema, field: XmlField, classes: dict[str, str], implied: str | None) -> tuple[str, str]:
    """The annotations of JAXB, and the Java type. `implied` is the namespace of an element that names none."""
    member = field.members[0]
    if holds_elements(field):
        return _references(schema, field, classes)
    if member.kind == "wildcard":
        return "@XmlAnyElement\n", "List<Element>"
    how, item = _item_form(schema, field, classes)
    if member.kind == "text":
        return f"@XmlValue\n{how}", item
    required = ", required = true" * member.required
    if member.kind == "attribute":
        return f"@XmlAttribute({named(member.name, '')}{required})\n{how}", item
    return f"@XmlElement({named(member.name, implied)}{required})\n{how}", f"List<{item}>" if member.repeated else item


def _item_form(schema: Schema, field: XmlField, classes: dict[str, str]) -> tuple[str, str]:
    """What one value of a field with one name needs: further annotations, and its Java type."""
    member = field.members[0]
    if member.simple and is_qname(member.simple) and keeps_namespaces(schema, field, member):
        if member.simple.is_list:
            return "@XmlList\n", "QName[]"  # the getter of a live List would turn an absent value into an empty one
        may_be_empty = member.kind == "element" and (member.nillable or member.default or member.fixed)
        return "", "NillableQName" if may_be_empty else "QName"
    if member.simple or member.kind != "element":
        return "", "NillableText" if member.nillable else "String"
    return "", content_class(schema.alternatives(member)[0], classes)


def _references(schema: Schema, field: XmlField, classes: dict[str, str]) -> tuple[str, str]:
    elements = {element.name: element for _, element in elements_of(schema, field)}
    references = [f"@XmlElementRef({named(name)}, type = JAXBElement.class, required = false)" for name in elements]
    is_open = WILDCARD in field.names or not references
    annotations = f"@XmlElementRefs({array(references)})\n" if references else ""
    annotations += "@XmlAnyElement\n" * is_open + "@XmlMixed\n" * field.is_mixed
    if is_open or field.is_mixed:
        return annotations, "List<Object>"
    if field.is_shared:
        return annotations, "List<JAXBElement<?>>"
    common = all(element.type for element in elements.values()) and common_type(schema, field.members[0])
    item = f"JAXBElement<? extends {classes[common]}>" if common else "JAXBElement<?>"
    return annotations, f"List<{item}>" if field.members[0].repeated else item


def accessors(name: str, field: str, java_type: str, comment: str) -> str:
    """Each first takes over what the converter has lowered. As with xjc, a list is live and has no setter."""
    getter = f"{comment}public {java_type} get{capitalized(name)}() {{\n    settle();\n"
    if java_type.startswith("List<"):
        made = f"    if ({field} == null) {{\n        {field} = new ArrayList<>();\n    }}\n"
        return f"{getter}{made}    return {field};\n}}\n"
    setter = f"public void set{capitalized(name)}({java_type} value) {{\n    settle();\n    this.{field} = value;\n}}\n"
    return f"{getter}    return {field};\n}}\n\n{setter}"


def comment_on(field: XmlField) -> str:
    if field.is_shared:
        labels = ", ".join(dict.fromkeys(member.label for member in field.members))
        notes = (f"{member.label}: {member.documentation}" for member in field.members if member.documentation)
        return javadoc(f"In the order of the message: {labels}.", *notes)
    member = field.members[0]
    return javadoc(member.documentation, " ".join(_facts(member)))


def _facts(member: Member) -> list[str]:
    """What the schema says about a value, which a String does not show."""
    facts = []
    if (simple := member.simple) and simple.codes:
        codes = ", ".join(code.value for code in simple.codes[:_MOST_CODES])
        more = len(simple.codes) - _MOST_CODES
        facts.append(f"Codes: {codes}{f' and {more} more' * (more > 0)}.")
    elif simple and (simple.is_list or simple.builtin != "string"):
        facts.append(f"{'A list of' if simple.is_list else 'An'} xs:{simple.builtin}.")
    return facts + [f"{what}: {text}." for what, text in (("Default", member.default), ("Fixed", member.fixed)) if text]
