"""The classes that can be made into nodes, and the field of each member."""

from collections.abc import Iterator

from msgspec import Struct

from st4rt_annot.mapping.plan import Plan
from st4rt_annot.rendering import Limit
from st4rt_annot.schema.model import Member, Schema
from st4rt_annot.sources.beans import Bean
from st4rt_annot.sources.binding import BoundClass, bind
from st4rt_annot.sources.by_hand import ByHand
from st4rt_annot.sources.converter import Converter, has_queries
from st4rt_annot.sources.jaxb import XmlProperty
from st4rt_annot.sources.model import JavaClass

NO_CLASS = "no class stands for it"

_OVERWRITTEN = "it declares %s again. JAXB keeps one of the two and cannot tell which, so that has no meaning here"


class Hosts(Struct, frozen=True):
    classes: dict[str, JavaClass]  # by type id, each after its base
    holders: dict[str, XmlProperty]  # by member key: its field, which a catch-all list is for several
    limits: tuple[Limit, ...]


def find_hosts(plan: Plan, converter: Converter, by_hand: ByHand) -> Hosts:
    candidates: dict[str, list[BoundClass]] = {}
    for bound in bind(converter.jaxb, plan.schema).values():
        candidates.setdefault(bound.type, []).append(bound)
    queried = set(_flattened_with_queries(converter, by_hand))
    classes: dict[str, JavaClass] = {}
    holders: dict[str, XmlProperty] = {}
    limits = []
    for type_id in plan.types:
        if type_id not in candidates:
            limits.append(Limit(type_id, "java", NO_CLASS))
            continue
        bound, *others = sorted(candidates[type_id], key=lambda one: len(converter.codebase.lineage(one.source)))
        source, base = bound.source, plan.schema.types[type_id].base
        if obstacle := _obstacle(source, base, classes, converter, queried):
            limits.append(Limit(type_id, "java", f"{source.qualified} is left as it is, because {obstacle}"))
            continue
        classes[type_id] = source
        holders |= _holders(bound)
        limits += [
            Limit(type_id, "java", f"{other.source.qualified} is left as it is: {source.qualified} has the same type")
            for other in others
        ]
        limits += _strangers(bound)
        limits += [Limit(type_id, "java", _OVERWRITTEN % one.label) for one in overwritten(plan.schema, type_id)]
    return Hosts(classes, holders, tuple(limits))


def _obstacle(
    source: JavaClass, base: str | None, hosts: dict[str, JavaClass], converter: Converter, queried: set[str]
) -> str | None:
    lineage = converter.codebase.lineage(source)
    if lineage[-1].extends not in (None, "Object", "java.lang.Object"):
        return f"its superclass {lineage[-1].extends} is not among the sources"
    if base and not any(ancestor is hosts.get(base) for ancestor in lineage):
        return "it does not extend an annotated class of its base type"
    if "final" in source.modifiers or "public" not in source.modifiers:
        return "the converter needs a public class that is not final"
    if not source.has_default_constructor:
        return "the converter needs a public constructor without arguments"
    if source.qualified in queried:
        return "it is flattened and leads to queries, which would no longer run"
    return None


def _flattened_with_queries(converter: Converter, by_hand: ByHand) -> Iterator[str]:
    """We lift a flattened element through its parent, so the converter would never meet its class."""
    querying = {one.qualified for one in converter.classes if has_queries(one)}
    for source in converter.classes if querying else ():
        for bean in converter.own_beans(source):
            held = converter.held(bean)
            if held and any(inner.owner.qualified in querying for inner in by_hand.flattened_in(bean)):
                yield held.qualified


def _holders(bound: BoundClass) -> dict[str, XmlProperty]:
    """Of two fields with one XML name, JAXB fills the last."""
    holders: dict[str, XmlProperty] = {}
    for held, found in bound.properties:
        if _is_usable(held.bean):
            holders |= {member.key: held for _, member in found if member.owner == bound.type}
    return holders


def _is_usable(bean: Bean) -> bool:
    is_array = bean.type.name.endswith("[]") and bean.type.name != "byte[]"
    return bool(bean.field) and not is_array


def _strangers(bound: BoundClass) -> Iterator[Limit]:
    """What a class holds that its type does not declare, as when it was made from another version of the schema."""
    for held, found in bound.properties:
        known = [name for name, member in found if member.owner == bound.type]
        for name in held.names:
            if name.name and not any(name is one for one in known):
                message = f"{held.bean.label} holds {name.label}, which is not declared here and is not lifted"
                yield Limit(bound.type, "java", message)


def overwritten(schema: Schema, type_id: str) -> list[Member]:
    """The inherited elements whose names a type declares again. JAXB puts both into the field of the base."""
    *ancestors, own = schema.lineage(type_id)
    names = {member.name for member in own.members if member.kind == "element"}
    return [one for ancestor in ancestors for one in ancestor.members if one.kind == "element" and one.name in names]
