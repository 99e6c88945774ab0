"""JavaBean properties, which is how both JAXB and the converter see a class."""

import re

from msgspec import Struct

from st4rt_annot.sources.model import Annotation, Field, JavaClass, Method, TypeName

_ACCESSOR = re.compile(r"(get|is|set)(.+)")


class Bean(Struct, frozen=True):
    """A field, a public getter and a public setter of one name, of which any may be missing."""

    name: str
    type: TypeName
    owner: JavaClass
    field: Field | None
    getter: Method | None
    setter: Method | None

    @property
    def declarations(self) -> list[Field | Method]:
        return [declaration for declaration in (self.field, self.getter, self.setter) if declaration]

    @property
    def line(self) -> int:
        return self.declarations[0].line

    @property
    def label(self) -> str:
        return f"{self.owner.name}.{self.name}"

    def annotation(self, name: str) -> Annotation | None:
        for declaration in (self.field, self.getter, self.setter):
            if declaration and declaration.annotations and (found := declaration.annotation(name)):
                return found
        return None


def beans_of(owner: JavaClass) -> list[Bean]:
    """The properties that a class declares itself."""
    fields = {field.name: field for field in owner.fields if "static" not in field.modifiers}
    types = {name: field.type for name, field in fields.items()}
    getters: dict[str, Method] = {}
    setters: dict[str, Method] = {}
    for method in owner.methods:
        match = _ACCESSOR.fullmatch(method.name)
        if not (match and method.returns) or "public" not in method.modifiers or "static" in method.modifiers:
            continue
        verb, name = match[1], decapitalize(match[2])
        if verb == "set" and len(method.parameters) == 1:
            setters[name] = method
            types.setdefault(name, method.parameters[0])
        elif not method.parameters and (verb == "get" or (verb == "is" and method.returns.name == "boolean")):
            getters[name] = method
            types.setdefault(name, method.returns)
    return [
        Bean(name, held, owner, fields.get(name), getters.get(name), setters.get(name)) for name, held in types.items()
    ]


def decapitalize(name: str) -> str:
    """As java.beans.Introspector does it: `Origin` gives `origin`, and `URL` stays."""
    return name if name[:1].isupper() and name[1:2].isupper() else name[:1].lower() + name[1:]


def getter_for(field: str) -> str | None:
    """The name of a getter through which the converter sees a field. There is none for a name such as `Origin`."""
    suffixes = (field[:1].upper() + field[1:], field)
    return next((f"get{suffix}" for suffix in suffixes if decapitalize(suffix) == field), None)
