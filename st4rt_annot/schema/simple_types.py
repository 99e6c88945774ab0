"""Reduce simple types to what matters for mapping: the built-in type, lists, codes and patterns."""

from msgspec.structs import replace

from st4rt_annot.errors import did_you_mean
from st4rt_annot.names import XS, local_of, namespace_of
from st4rt_annot.schema.documents import Documents, Node
from st4rt_annot.schema.model import Code, SimpleType

MAX_DERIVATION = 100  # steps from a type to its built-in ancestor

STRING = SimpleType("string")
_ATOMIC = """anySimpleType anyAtomicType string normalizedString token language Name NCName NMTOKEN ID IDREF ENTITY
QName NOTATION anyURI boolean base64Binary hexBinary float double decimal integer long int short byte nonNegativeInteger
positiveInteger nonPositiveInteger negativeInteger unsignedLong unsignedInt unsignedShort unsignedByte duration
dayTimeDuration yearMonthDuration dateTime dateTimeStamp date time gYear gYearMonth gMonth gMonthDay gDay error"""
BUILTINS = {name: SimpleType(name) for name in _ATOMIC.split()} | {
    name + "S": SimpleType(name, is_list=True) for name in ("IDREF", "NMTOKEN")
}
BUILTINS["ENTITIES"] = SimpleType("ENTITY", is_list=True)
FACETS = (
    *("enumeration", "pattern", "length", "minLength", "maxLength", "whiteSpace", "totalDigits", "fractionDigits"),
    *("minInclusive", "maxInclusive", "minExclusive", "maxExclusive", "assertion", "explicitTimezone"),
)


class SimpleTypes:
    def __init__(self, documents: Documents) -> None:
        self._documents = documents
        self._named: dict[str, SimpleType] = {}

    def named(self, name: str, user: Node, depth: int = 0) -> SimpleType:
        if name not in self._named:
            self._named[name] = self._look_up(name, user, depth)
        return self._named[name]

    def _look_up(self, name: str, user: Node, depth: int) -> SimpleType:
        local = local_of(name)
        if namespace_of(name) == XS and ("type", name) not in self._documents.definitions:
            if local not in BUILTINS:
                cure = did_you_mean(local, BUILTINS, "If the type is your own, give it your namespace's prefix.")
                raise user.error(f"XML Schema has no simple type {local}", cure)
            return BUILTINS[local]
        definition = self._documents.find("type", name, user)
        if definition.kind != "simpleType":
            raise user.error(f"{local} is a complex type", "Name a simple type here.")
        return replace(self.defined(definition, depth), name=local)

    def defined(self, definition: Node, depth: int = 0) -> SimpleType:
        if depth > MAX_DERIVATION:
            problem = f"this type derives from itself, or in more than {MAX_DERIVATION} steps"
            raise definition.error(problem, "Derive it from another type.")
        body = next(definition.children("restriction", "list", "union"), None)
        if body is None:
            raise definition.error("xs:simpleType is empty", "Add a restriction, a list or a union.")
        children = list(body.children("simpleType", *FACETS))
        names = body.get({"restriction": "base", "list": "itemType", "union": "memberTypes"}[body.kind]).split()
        sources = [self.named(body.resolve(name), body, depth + 1) for name in names]
        sources += [self.defined(child, depth + 1) for child in children if child.kind == "simpleType"]
        if not sources:
            raise body.error(f"xs:{body.kind} names no type", "Name the type that it builds on.")
        if body.kind == "restriction":
            derived = with_facets(sources[0], children)
        else:
            derived = replace(sources[0], is_list=True) if body.kind == "list" else _union(sources)
        return replace(derived, name="", documentation=definition.documentation() or derived.documentation)


def with_facets(base: SimpleType, facets: list[Node]) -> SimpleType:
    codes = {
        value: Code(value, facet.documentation())
        for facet in facets
        if facet.kind == "enumeration" and (value := facet.xml.get("value")) is not None
    }
    patterns = tuple(facet.xml.get("value", "") for facet in facets if facet.kind == "pattern")
    return replace(base, codes=tuple(codes.values()) or base.codes, patterns=patterns or base.patterns)


def _union(members: list[SimpleType]) -> SimpleType:
    alike = len({(member.builtin, member.is_list) for member in members}) == 1
    # With one open member, the codes or patterns of the others no longer describe every value.
    codes = [code for member in members for code in member.codes] if all(m.codes for m in members) else []
    patterns = [text for member in members for text in member.patterns] if all(m.patterns for m in members) else []
    return SimpleType(
        members[0].builtin if alike else "string",
        is_list=alike and members[0].is_list,
        codes=tuple({code.value: code for code in codes}.values()),
        patterns=tuple(dict.fromkeys(patterns)),
    )
