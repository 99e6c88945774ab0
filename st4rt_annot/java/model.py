"""What passes between the classes as JAXB sees them and what the converter needs on top."""

from typing import Literal

from msgspec import Struct

from st4rt_annot.rendering import Limit


class Held(Struct, frozen=True):
    """Where JAXB keeps one member."""

    name: str  # the names of the member's mirrors start with this
    field: str  # no getter has this name, so the converter does not see it
    elements: tuple[str, ...] = ()  # the qualified names of its elements
    run: int = -1  # where the field holds other members too: their order; those with one number may interleave
    # The field holds just this member's Strings or nodes, so it may bear an annotation. It is then called `name`.
    is_plain: bool = False
    qnames: Literal["names", "texts", "existing"] = "existing"  # how it keeps any xs:QName: the last is as xjc does


class Binding(Struct, frozen=True):
    classes: dict[str, str]  # by type id: the class, as the other classes write it
    binaries: dict[str, str]  # by type id: the name by which the JVM loads the class
    held: dict[str, Held]  # by member key; a member that no element can stand for is absent
    taken: dict[str, list[str]]  # by type id: the fields and properties that its class declares


class ConverterParts(Struct, frozen=True):
    """The Java that one class needs for the converter. Each text is whole lines, not indented."""

    annotations: dict[str, str]  # those of the class, by their simple names
    in_place: dict[str, str]  # by member key: the annotation for JAXB's own field
    mirrors: dict[str, list[str]]  # by member key, or by type id for those of the type: the fields
    meanings: dict[str, list[str]]  # by member key: the fields along its chains, wherever they are declared
    rest: list[str]  # the getters of the mirrors, `describe`, and nested classes


class Mirrored(Struct, frozen=True):
    classes: dict[str, ConverterParts]  # by type id
    queries: dict[str, str]  # SPARQL by name
    indexed: list[str]  # binary class names, for the class index
    limits: list[Limit]
