"""The format of spec.json: the plan, with what lifting and lowering need of the schema.

Users store these files, so a change here or in the models that it borrows needs a new FORMAT, and old ones must open.
"""

from collections.abc import Callable
from pathlib import Path
from typing import Generic, Literal, TypeVar

import msgspec
from msgspec import Raw, Struct

from st4rt_annot.errors import InputError
from st4rt_annot.mapping.model import Constant, Meaning
from st4rt_annot.mapping.patterns import Pattern
from st4rt_annot.mapping.plan import Composite, Join, SlotKind
from st4rt_annot.schema.model import MemberKind
from st4rt_annot.textfile import decode, read_limited

FORMAT = 1
MAX_BYTES = 500_000_000

_CURE = "Give the specs/spec.json that annotate or generate wrote; if this is it, generate it again."
_Part = TypeVar("_Part")


class _Lean(Struct, frozen=True, omit_defaults=True):
    pass


class Content(_Lean, frozen=True):
    """What an element or attribute holds. With neither `type` nor `builtin` it is xs:anyType."""

    type: str | None = None
    builtin: str | None = None
    is_list: bool = False
    codes: tuple[str, ...] = ()
    nillable: bool = False


class Group(_Lean, frozen=True):
    """A content model, as far as it says which members have to be present."""

    kind: Literal["sequence", "choice"]
    parts: "tuple[Group | str, ...]"  # a text is the id of a member that is required here
    optional: bool = False


class SlotSpec(_Lean, frozen=True):
    """A `plan.Slot` and its member."""

    id: str
    member: MemberKind
    kind: SlotKind
    local: str
    name: str = ""
    content: Content = Content()
    substitutes: tuple[str, ...] | None = None
    run: int = 0  # counted from the top of the type's lineage
    required: bool = False
    repeated: bool = False
    implied: str | None = None  # the schema's default or fixed value
    fixed: bool = False
    keeps_local: bool = True
    stable: str | None = None
    entries: bool = False
    ordered: bool = False
    meanings: tuple[Meaning, ...] = ()
    split: Pattern | None = None
    tokens: bool = False
    inner: tuple[str, ...] = ()  # member ids
    contested: bool = False
    lowers: bool = True
    marker: Constant | None = None
    count: Meaning | None = None
    default: str | None = None
    children: "tuple[SlotSpec, ...]" = ()
    constants: tuple[Constant, ...] = ()


class TypeSpec(_Lean, frozen=True):
    """A `plan.TypePlan` and its complex type."""

    rdf_class: str
    decided: bool = False  # the class is one of the reference ontology
    base: str | None = None
    derived: tuple[str, ...] = ()  # the named types directly below it
    abstract: bool = False
    any_attribute: bool = False
    removed: tuple[str, ...] = ()  # ids of inherited members that a restriction forbids
    group: Group | None = None  # only where `SlotSpec.required` does not say it all
    slots: tuple[SlotSpec, ...] = ()
    identity: Composite | None = None
    constants: tuple[Constant, ...] = ()
    joins: tuple[Join, ...] = ()


class Head(Struct, frozen=True):
    format: int
    prefixes: dict[str, str]  # prefix to RDF namespace
    xml_prefixes: dict[str, str]  # XML namespace to prefix
    roots: tuple[str, ...]


class _Stored(Head, frozen=True):
    # A message uses a small part of a large standard, so each part is decoded when it is first needed.
    elements: dict[str, Raw]
    types: dict[str, Raw]
    schemas: Raw


class _Version(Struct):
    format: int


class Parts(Struct, Generic[_Part], frozen=True):
    has: Callable[[str], bool]
    get: Callable[[str], _Part]


class Spec(Struct, frozen=True):
    """A spec, read from a file or made from a plan."""

    name: str  # for messages
    head: Head
    elements: Parts[Content]  # the global ones, by qualified name
    types: Parts[TypeSpec]
    schemas: Callable[[], list[str]]  # XSD documents, the entry first, that name each other as `<index>.xsd`


def read_spec(path: Path) -> Spec:
    def unfit(cause: object) -> InputError:
        return InputError(f"is not a usable spec: {cause}", cure=_CURE, file=path)

    def decoded(raw: str | Raw, model: type[_Part]) -> _Part:
        try:
            return msgspec.json.decode(raw, type=model)
        except (ValueError, RecursionError) as error:
            raise unfit(error) from None

    def parts(raws: dict[str, Raw], model: type[_Part]) -> Parts[_Part]:
        def get(name: str) -> _Part:
            if name not in raws:
                raise unfit(f"it lacks {name}")
            return decoded(raws[name], model)

        return Parts(raws.__contains__, get)

    content = decode(read_limited(path, MAX_BYTES, _CURE), path)
    try:
        stored = decoded(content, _Stored)
    except InputError:
        _refuse_newer(decoded(content, _Version).format, path)
        raise
    _refuse_newer(stored.format, path)
    elements, types = parts(stored.elements, Content), parts(stored.types, TypeSpec)
    return Spec(str(path), stored, elements, types, lambda: decoded(stored.schemas, list[str]))


def _refuse_newer(version: int, path: Path) -> None:
    if version > FORMAT:
        cure = "Upgrade st4rt-annot, or generate the spec again with this release."
        raise InputError(f"has format {version}, and this release reads up to {FORMAT}", cure=cure, file=path)
