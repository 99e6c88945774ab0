"""Java declarations as they are written, with the byte offsets at which text can be added."""

from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import Literal

from msgspec import Struct

_COLLECTIONS = ("List", "ArrayList", "LinkedList", "Set", "HashSet", "LinkedHashSet", "Collection")


class Name(Struct, frozen=True):
    """An enum constant, a class literal without its `.class`, or any expression that is no known text."""

    source: str


class Sum(Struct, frozen=True):
    """Values joined by `+`. Reading folds it into one text if all its parts are known."""

    parts: tuple["Value", ...]


class Annotation(Struct, frozen=True):
    name: str  # without its package, so that javax and jakarta read alike
    values: dict[str, tuple["Value", ...]]  # by element; a single value is an array of one, as in Java
    line: int
    span: tuple[int, int] = (0, 0)  # the offsets around its last value

    def texts(self, element: str = "value") -> list[str]:
        return [value for value in self.values.get(element, ()) if isinstance(value, str)]

    def text(self, element: str = "value", default: str = "") -> str:
        return next(iter(self.texts(element)), default)

    def flag(self, element: str) -> bool:
        return self.names(element) == ["true"]

    def names(self, element: str = "value") -> list[str]:
        return [value.source for value in self.values.get(element, ()) if isinstance(value, Name)]

    def constant(self, element: str = "value") -> str:
        """The simple name of an enum constant; empty if the element is left out."""
        return "".join(name.rpartition(".")[2] for name in self.names(element))

    def nested(self, element: str = "value") -> list["Annotation"]:
        return [value for value in self.values.get(element, ()) if isinstance(value, Annotation)]

    def walk(self) -> Iterator["Annotation"]:
        """This annotation and all those inside it."""
        yield self
        for values in self.values.values():
            for value in values:
                if isinstance(value, Annotation):
                    yield from value.walk()


Value = str | Name | Sum | Annotation


class TypeName(Struct, frozen=True):
    """A type as it is written. A wildcard is its upper bound, and an array's name ends in `[]`."""

    name: str
    arguments: tuple["TypeName", ...] = ()

    @property
    def simple(self) -> str:
        return self.name.rpartition(".")[2]

    @property
    def is_list(self) -> bool:
        """xjc may give a class of the schema such a name too, but no type arguments."""
        return self.simple in _COLLECTIONS and bool(self.arguments or self.name.startswith("java.util."))

    @property
    def argument(self) -> "TypeName":
        return self.arguments[0] if self.arguments else OBJECT

    @property
    def item(self) -> "TypeName":
        """The type of a collection's items, or else the type itself."""
        return self.argument if self.is_list else self


OBJECT = TypeName("Object")


class Declaration(Struct, frozen=True, kw_only=True):
    name: str
    modifiers: frozenset[str]
    annotations: tuple[Annotation, ...]
    remarks: tuple[str, ...]  # the line comments above it and among its annotations
    line: int
    start: int  # where one more annotation belongs: below the others if they have lines of their own

    def annotation(self, name: str) -> Annotation | None:
        for annotation in self.annotations:
            if annotation.name == name:
                return annotation
        return None


class Field(Declaration, frozen=True, kw_only=True):
    type: TypeName
    initial: Value | None
    shares_declaration: bool  # as in `int a, b;`, where one annotation applies to both


class Method(Declaration, frozen=True, kw_only=True):
    returns: TypeName | None  # None for a constructor
    parameters: tuple[TypeName, ...]
    parameter_names: tuple[str, ...]
    body: tuple[int, int]  # the offsets after its opening brace and after its closing one; (0, 0) if it has none


class JavaClass(Declaration, frozen=True, kw_only=True, dict=True):
    """A named type. Its `name` is the simple one."""

    kind: Literal["class", "interface", "enum", "record", "annotation_type"]
    path: Path
    package: str
    nesting: tuple[str, ...]  # the simple names from the outermost class down to this one
    extends: str | None
    implements: tuple[str, ...]
    fields: tuple[Field, ...]
    methods: tuple[Method, ...]
    name_end: int  # the offset after the name and the type parameters, where `extends` belongs
    body_end: int  # the offset of the closing brace

    @cached_property
    def qualified(self) -> str:
        return within(self.package, ".".join(self.nesting))

    @property
    def binary(self) -> str:
        """The name that Class.forName takes."""
        return within(self.package, "$".join(self.nesting))

    @property
    def members(self) -> tuple[Field | Method, ...]:
        return (*self.fields, *self.methods)

    @property
    def has_default_constructor(self) -> bool:
        """Whether it declares a public constructor without arguments, or none at all."""
        constructors = [method for method in self.methods if not method.returns]
        return not constructors or any(not one.parameters and "public" in one.modifiers for one in constructors)


class JavaFile(Struct, frozen=True):
    path: Path
    content: bytes
    package: str
    annotations: tuple[Annotation, ...]  # of the package, in a package-info.java
    imports: tuple[str, ...]  # static ones too; one on demand ends in `.*`
    imports_end: int  # the offset after the last import, or else after the package declaration
    classes: tuple[JavaClass, ...]  # nested ones too, each after the one around it


def within(scope: str, name: str) -> str:
    return f"{scope}.{name}" if scope else name
