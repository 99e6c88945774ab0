"""Lay out the meanings of each type as fields. All that a node states under one property is one *spot*.

The converter gives each field all the values of its property, and throws on those that do not fit. So a spot has one
field for each form of value, however many members write there. With several forms none is lowered, and queries read
in their place. Chains that start alike share a field, whose class holds the spots of the link node.
"""

from collections import Counter
from collections.abc import Iterator
from typing import Literal, NamedTuple

from msgspec import Struct, field
from msgspec.structs import replace

from st4rt_annot.java.kinship import common_type
from st4rt_annot.java.model import Binding
from st4rt_annot.mapping.model import Constant, Link, Meaning, Term, route_of
from st4rt_annot.mapping.plan import Plan, Slot, walk
from st4rt_annot.names import RDF, XSD, split_iri

RDF_TYPE = RDF + "type"


class Form(NamedTuple):
    kind: Literal["text", "iri", "node", "link"]
    datatype: str | None = None
    language: str | None = None
    type: str | None = None  # of a node; None for any


IRI, TEXT, LINK = Form("iri"), Form("text"), Form("link")


class Mirror(Struct, eq=False):
    """A field that only the converter uses."""

    wish: str  # for its name
    key: str  # of the member or type beside which it stands
    writers: Counter[object] = field(default_factory=Counter)  # by the link node that they write on
    is_read: bool = False
    has_many: bool = False
    name: str = ""  # of the field
    declaration: str = ""


class Spot(Struct, eq=False):
    property: str
    mirrors: dict[Form, Mirror] = {}
    below: dict[str, "Spot"] = {}  # of the link nodes, by property
    link_classes: set[str | None] = set()
    # Those below are for a spot of the node itself.
    claims: list["Claim"] = []
    links: tuple[Link, ...] = ()  # where the converter's own @Link can state the only chain
    is_in_place: bool = False  # the field of JAXB is the mirror

    def is_list(self, form: Form) -> bool:
        """Only a text that is sure to be alone is not in a list: a String takes any literal without changing it."""
        mirror = self.mirrors[form]
        return form.kind != "text" or mirror.has_many or max(mirror.writers.values()) > 1

    def is_lowered(self, form: Form) -> bool:
        """The converter is only known to keep the spelling of a typed literal in a single String."""
        return len(self.mirrors) == 1 and self.mirrors[form].is_read and not (form.datatype and self.is_list(form))


class Claim(Struct, frozen=True):
    meaning: Meaning
    form: Form
    key: str
    wish: str
    is_read: bool = False
    has_many: bool = False
    slot: Slot | None = None  # whose value it is


def form_of(plan: Plan, meaning: Meaning, slot: Slot | None = None) -> Form:
    holder = slot and (slot.inner[-1] if slot.inner else slot.member)
    if slot and holder and slot.kind == "node" and (holder.type or not slot.inner):
        return Form("node", type=common_type(plan.schema, holder))
    if meaning.reference or any(term.is_iri for term in meaning.codes.values()):
        return IRI
    return Form("text", meaning.datatype, meaning.language)


def form_of_constant(constant: Constant) -> Form:
    return IRI if constant.term.is_iri else Form("text", constant.meaning.datatype, constant.meaning.language)


def form_of_count(meaning: Meaning) -> Form:
    return Form("text", meaning.datatype or XSD + "integer")


def meanings_of(slot: Slot) -> tuple[Meaning, ...]:
    """No field takes both IRIs and literals, so a code list with both is two meanings."""
    if slot.split or not slot.meanings or not (codes := slot.meanings[0].codes):
        return slot.meanings
    halves = ({text: term for text, term in codes.items() if term.is_iri == is_iri} for is_iri in (True, False))
    return tuple(replace(slot.meanings[0], codes=half) for half in halves if half)


def exact_class(plan: Plan, type_id: str) -> Constant:
    return Constant(Meaning(RDF_TYPE), Term(plan.types[type_id].local_class, is_iri=True))


class Spots:
    def __init__(self, plan: Plan, binding: Binding, look_alikes: set[str]) -> None:
        self._plan, self._binding = plan, binding
        self.declared: dict[str, list[Spot]] = {}  # by type id: the spots whose fields its class declares
        self.of: dict[str | None, dict[str, Spot]] = {None: {}}  # by type id and property, inherited ones too
        for type_id in plan.types:
            inherited = self.of[plan.schema.types[type_id].base]
            spots = self.of[type_id] = dict(inherited)
            for claim in self._claims(type_id, type_id in look_alikes):
                _add(spots, claim)
            self.declared[type_id] = [spot for name, spot in spots.items() if name not in inherited]
        for type_id, declared in self.declared.items():
            for spot in declared:
                self._simplify(type_id, spot)
                _state_classes(spot)
                for mirror in spot.mirrors.values():  # a subtype's member may have asked for it
                    mirror.key = mirror.key if mirror.key.startswith(type_id + "/") else type_id

    def path(self, type_id: str, meaning: Meaning) -> list[Spot]:
        """The spot of each field on the way to a meaning's values."""
        first, *rest = route_of(meaning)
        path = [self.of[type_id][first]]
        for name in () if path[0].links else rest:
            path.append(path[-1].below[name])
        return path

    def _claims(self, type_id: str, is_look_alike: bool) -> Iterator[Claim]:
        plan, planned = self._plan, self._plan.types[type_id]
        for top in planned.slots:
            for slot in walk([top]) if top.children else (top,):
                if held := self._binding.held.get(slot.member.key):
                    yield from self._of_slot(slot, top.member.key, held.name)
        constants = (*planned.constants, *[exact_class(plan, type_id)] * is_look_alike)
        yield from (_constant(constant, type_id) for constant in constants)
        for join in planned.joins:
            yield Claim(join.meaning, form_of(plan, join.meaning), type_id, _wish(join.meaning.property), True)

    def _of_slot(self, slot: Slot, key: str, name: str) -> Iterator[Claim]:
        for number, meaning in enumerate(meanings_of(slot)):
            wish = f"{name} {slot.split.fields[number] if slot.split else 'rdf'}"
            has_many = slot.tokens or slot.contested or any(step.repeated for step in (slot.member, *slot.inner))
            yield Claim(meaning, form_of(self._plan, meaning, slot), key, wish, slot.lowers, has_many, slot)
        yield from (_constant(constant, key) for constant in slot.constants)
        if marker := slot.marker:
            form = form_of_constant(marker)
            yield Claim(marker.meaning, form, key, f"{name} marker", is_read=True, has_many=True)
        if slot.count:
            yield Claim(slot.count, form_of_count(slot.count), key, f"{name} count")

    def _simplify(self, type_id: str, spot: Spot) -> None:
        """Where one member is all that a property carries, write it as people would."""
        claim = spot.claims[0]
        slot, meaning = claim.slot, claim.meaning
        if spot.claims[1:] or not slot or slot.member.key != claim.key or slot.inner:
            return
        is_verbatim = not (slot.split or slot.tokens or meaning.codes or meaning.reference)
        if meaning.links:
            # The converter writes a chain even if it has no value, and lowers through only one link node.
            is_sure = slot.member.required and not (slot.member.repeated or slot.member.nillable) and is_verbatim
            if not is_sure or any(link.where for link in meaning.links):
                return
            spot.mirrors, spot.below = self.path(type_id, meaning)[-1].mirrors, {}
            spot.links, spot.link_classes = meaning.links, set()
            spot.mirrors[claim.form].wish = claim.wish
        held = self._binding.held[claim.key]
        if held.is_plain and is_verbatim and not (slot.keeps_local or slot.supplied or claim.form.datatype):
            spot.is_in_place = spot.is_list(claim.form) == slot.member.repeated


def _constant(constant: Constant, key: str) -> Claim:
    return Claim(constant.meaning, form_of_constant(constant), key, _wish(constant.meaning.property))


def _wish(iri: str) -> str:
    return "rdf type" if iri == RDF_TYPE else split_iri(iri)[1]


def _add(spots: dict[str, Spot], claim: Claim) -> None:
    meaning = claim.meaning
    first = meaning.links[0].property if meaning.links else meaning.property
    spots.setdefault(first, Spot(first)).claims.append(claim)
    node: tuple[object, ...] = ()
    for link in meaning.links:
        spot = _mark(spots, link.property, LINK, replace(claim, wish=_wish(link.property)), node)
        spot.link_classes.add(link.rdf_class)
        spots, node = spot.below, (*node, link.where)
        for name, term in link.where:
            _mark(spots, name, IRI if term.is_iri else TEXT, replace(claim, wish=_wish(name), has_many=True), node)
    # The converter also lowers the link nodes that `where` turns down, and the texts in other languages.
    has_many = claim.has_many or any(node) or bool(claim.form.language)
    wish = _wish(meaning.property) if meaning.links else claim.wish
    _mark(spots, meaning.property, claim.form, replace(claim, wish=wish, has_many=has_many), node)


def _mark(spots: dict[str, Spot], name: str, form: Form, claim: Claim, node: object) -> Spot:
    spot = spots.setdefault(name, Spot(name))
    mirror = spot.mirrors.setdefault(form, Mirror(claim.wish, claim.key))
    mirror.writers[node] += 1
    mirror.is_read |= claim.is_read
    mirror.has_many |= claim.has_many
    return spot


def _state_classes(spot: Spot) -> None:
    """Link nodes of several classes share one Java class, and get their rdf:type from a field."""
    if len(spot.link_classes) > 1:
        _mark(spot.below, RDF_TYPE, IRI, Claim(Meaning(RDF_TYPE), IRI, "", _wish(RDF_TYPE)), None)
    for inner in spot.below.values():
        _state_classes(inner)
