"""Turn the decision on a member into a slot of the plan."""

from functools import cache

from msgspec import Struct
from msgspec.structs import replace

from st4rt_annot.errors import InputError, did_you_mean
from st4rt_annot.mapping.keys import short_key
from st4rt_annot.mapping.literals import stable_spelling, with_datatype
from st4rt_annot.mapping.local_terms import LocalTerms
from st4rt_annot.mapping.model import UNRESOLVED, Constant, Decision, Link, Mapping, Meaning
from st4rt_annot.mapping.patterns import Pattern, parse_pattern
from st4rt_annot.mapping.plan import INSTANCES, Slot
from st4rt_annot.names import split_iri
from st4rt_annot.schema.model import Member, Schema

MAX_FLATTENING = 12  # elements flattened into each other


class Unfit(Exception):
    """A decision that cannot apply to its type or member."""

    def __init__(self, problem: str, cure: str) -> None:
        self.problem, self.cure = problem, cure


class Context(Struct, frozen=True):
    """Where a member's slot hangs: on a node, or in elements that are flattened into one."""

    holder: str  # the local term of the class, or of the innermost flattened element
    types: tuple[str, ...]  # the node's, then those of the flattened elements
    links: tuple[Link, ...] = ()


class SlotMaker:
    def __init__(self, schema: Schema, mapping: Mapping, terms: LocalTerms) -> None:
        self._schema, self._mapping, self._terms = schema, mapping, terms
        self._interleaved = {
            f"{owner.id}/{member}" for owner in schema.types.values() for run in owner.runs if run[1:] for member in run
        }
        self._may_be_keyed = cache(self._family_has_identity)
        self.flattened_links: dict[str, tuple[Link, ...]] = {}  # by `Slot.local`: where a flattened type's joins go

    def decision(self, key: str) -> Decision:
        return self._mapping.decisions.get(key, UNRESOLVED)

    def error(self, key: str, unfit: Unfit) -> InputError:
        problem = f"{short_key(key, self._mapping.xml_prefixes)}: {unfit.problem}"
        return InputError(problem, cure=unfit.cure, file=self._mapping.path, line=self._mapping.lines.get(key))

    def slot(self, member: Member, context: Context, decision: Decision) -> Slot:
        try:
            return self._slot(member, context, decision)
        except Unfit as unfit:
            if decision.status != "accepted":
                raise self.error(member.key, unfit) from None
        # The standard has changed under a suggestion. No person vouched for it, so it just stops applying.
        return self._slot(member, context, UNRESOLVED)

    def _slot(self, member: Member, context: Context, decision: Decision) -> Slot:
        local = self._terms.property(context.holder, member)
        of_type = self.decision(member.type) if member.type else UNRESOLVED
        if decision.status == "ignored" or (of_type.status == "ignored" and not decision.is_users):
            return Slot(member, "ignored", local, keeps_local=False, default=decision.default)
        ordered = member.repeated or member.key in self._interleaved
        if member.kind == "wildcard":
            return Slot(member, "wildcard", local, entries=True, ordered=ordered)
        marker = decision.marker and self.constant(decision.marker, context.links)
        count = decision.count and self.meaning(decision.count, context.links)
        slot = Slot(member, "literal", local, ordered=ordered, marker=marker, count=count, default=decision.default)
        has_meaning = bool(decision.meaning or decision.split)
        if not any(element.type for element in self._schema.alternatives(member)) and not member.type:
            if decision.flatten or decision.value:
                raise Unfit("it has no members to flatten or unwrap", "Give it a property alone.")
            return self._literal(slot, context, decision)
        path = self._value_path(member, decision) if has_meaning else ()
        obstacle = self._obstacle(member, context) if path or decision.flatten or of_type.flatten else "unasked"
        if decision.flatten and obstacle:
            raise Unfit(f"it cannot be flattened, since {obstacle}", "Give it a property, so that it is a node.")
        if not obstacle and (path or not has_meaning):
            return self._flattened(slot, context, decision, path)
        return self._node(slot, context, decision, path)

    def _literal(self, slot: Slot, context: Context, decision: Decision) -> Slot:
        member = slot.member
        entries = slot.ordered or member.nillable or member.substitutes is not None or not member.simple
        slot = self._with_values(replace(slot, entries=entries), member, context, decision)
        stable = stable_spelling(slot.meanings[0]) if slot.meanings else None
        if stable and not (entries or slot.split or slot.tokens):
            return replace(slot, keeps_local=False, stable=stable)
        return slot

    def _with_values(self, slot: Slot, holder: Member, context: Context, decision: Decision) -> Slot:
        if decision.split:
            pattern = pattern_of(decision.split)
            if set(pattern.fields) != decision.parts.keys():
                raise Unfit("parts does not fit split", f"Give exactly the parts {', '.join(pattern.fields)}.")
            parts = (with_datatype(decision.parts[field], None) for field in pattern.fields)
            return replace(slot, split=pattern, meanings=tuple(self.meaning(part, context.links) for part in parts))
        if not decision.meaning:
            return slot
        meaning = self.meaning(with_datatype(decision.meaning, holder.simple), context.links)
        return replace(slot, meanings=(meaning,), tokens=bool(holder.simple and holder.simple.is_list))

    def _node(self, slot: Slot, context: Context, decision: Decision, path: tuple[Member, ...]) -> Slot:
        member = slot.member
        holder = path[-1] if path else member
        if not holder.simple and (decision.split or (decision.meaning and _describes_text(decision.meaning))):
            raise Unfit("it has a complex type, and so no text of its own", "Name the member that has it under value.")
        types = [element.type for element in self._schema.alternatives(member)]
        varies = slot.ordered or member.nillable or member.substitutes is not None or self._has_subtypes(member)
        # A node with an identity can stand in several places, so where it stands is no fact about the node.
        entries = None in types or (varies and any(map(self._may_be_keyed, types)))
        slot = self._with_values(replace(slot, kind="node", entries=entries, inner=path), holder, context, decision)
        return replace(slot, keeps_local=entries or bool(path) or not slot.meanings)

    def _flattened(self, slot: Slot, context: Context, decision: Decision, path: tuple[Member, ...]) -> Slot:
        type_id = slot.member.type or ""
        outside = Context(slot.local, (*context.types, type_id), context.links)
        own_links = decision.meaning.links if decision.meaning else decision.flatten_links
        inside = replace(outside, links=context.links + own_links)
        children = []
        for member in self._schema.all_members(type_id):
            own = self.decision(member.key)
            if path and member is path[0]:
                rest = tuple(step.id for step in path[1:])
                children.append(self._slot(member, outside, replace(decision, value=rest, marker=None)))
            else:
                # What was accepted for the wrapper's other members took the wrapper for a node.
                children.append(self.slot(member, inside, own if own.is_users or not path else UNRESOLVED))
        lineage = [self.decision(ancestor.id) for ancestor in self._schema.lineage(type_id)]
        self.flattened_links[slot.local] = inside.links
        return replace(
            slot,
            kind="flatten",
            keeps_local=not any(child.member.required and child.kind != "ignored" for child in children),
            count=None if path else slot.count,
            default=None,
            children=tuple(children),
            constants=tuple(self.constant(constant, inside.links) for own in lineage for constant in own.constants),
        )

    def _value_path(self, member: Member, decision: Decision) -> tuple[Member, ...]:
        """The members that lead from a wrapper to its value; none if the element is the value."""
        path = [member]
        for step in decision.value:
            if not path[-1].type:
                raise Unfit(f"{path[-1].label} has no member {step}", "Shorten value.")
            path.append(find_member(self._schema.all_members(path[-1].type), step))
        if type_id := path[-1].type:
            text = next((inner for inner in self._schema.all_members(type_id) if inner.kind == "text"), None)
            is_node = text and (self.decision(type_id).rdf_class or self.decision(text.key).route)
            wants_text = decision.split or (decision.meaning and _describes_text(decision.meaning))
            if text and (wants_text or not (is_node or text.repeated)):
                path.append(text)
        return tuple(path[1:])

    def _obstacle(self, member: Member, context: Context) -> str | None:
        """Why an element needs a node of its own, if it does."""
        if member.repeated or member.key in self._interleaved:
            return "it repeats or has no fixed place"
        if not member.type or member.substitutes is not None or self._has_subtypes(member):
            return "other elements or types can stand for it"
        members = self._schema.all_members(member.type)
        if member.nillable or any(inner.kind == "text" and inner.repeated for inner in members):
            return "it is nillable or mixed"
        if any(ancestor.any_attribute for ancestor in self._schema.lineage(member.type)):
            return "it takes undeclared attributes"
        if self.identity_owner(member.type):
            return "its type has a key"
        if member.type in context.types or len(context.types) > MAX_FLATTENING:
            return f"it contains itself, or lies in {MAX_FLATTENING} flattened elements already"
        return None

    def _has_subtypes(self, member: Member) -> bool:
        return bool(member.type and any(not derived.anonymous for derived in self._schema.descendants(member.type)))

    def _family_has_identity(self, type_id: str | None) -> bool:
        if not type_id:
            return False
        below = (self.decision(derived.id) for derived in self._schema.descendants(type_id))
        return bool(self.identity_owner(type_id) or any(decision.key or decision.iri for decision in below))

    def identity_owner(self, type_id: str) -> str | None:
        """The type itself, or its nearest ancestor, if that says how its nodes are named."""
        lineage = (ancestor.id for ancestor in reversed(self._schema.lineage(type_id)))
        return next((owner for owner in lineage if self.decision(owner).key or self.decision(owner).iri), None)

    def identity(self, owner: str) -> Pattern:
        decision = self.decision(owner)
        if decision.iri:
            return pattern_of(decision.iri)
        # Named after the class, so that two standards with the same key name the same node.
        name = split_iri(decision.rdf_class or self._terms.classes[owner])[1]
        key = find_member(self._schema.all_members(owner), decision.key or "")
        return Pattern((key.label,), (None,), (f"{INSTANCES}{name}/", ""))

    def meaning(self, meaning: Meaning, links: tuple[Link, ...]) -> Meaning:
        reference = meaning.reference
        if reference and reference.startswith("{"):
            owner = self.identity_owner(reference) if reference in self._schema.types else None
            if not owner or len(self.identity(owner).fields) > 1:
                target = short_key(reference, self._mapping.xml_prefixes)
                raise Unfit(
                    f"{target} is not a type with a single key", "Give that type a key, or write an IRI with {}."
                )
            reference = "{}".join(self.identity(owner).texts)
        elif reference and (reference.count("{") > 1 or reference.count("}") > 1):
            raise Unfit("its reference has more than one field", "Write {} once, where the value goes.")
        return replace(meaning, links=links + meaning.links, reference=reference)

    def constant(self, constant: Constant, links: tuple[Link, ...]) -> Constant:
        return Constant(self.meaning(with_datatype(constant.meaning, None), links), constant.term)


def _describes_text(meaning: Meaning) -> bool:
    return bool(meaning.datatype or meaning.language or meaning.codes or meaning.reference)


def find_member(members: list[Member], name: str) -> Member:
    found = [member for member in members if member.id == name] or [m for m in members if m.label == name]
    if not found:
        cure = did_you_mean(name, (member.label for member in members), "Name a member of the type.")
        raise Unfit(f"there is no member {name}", cure)
    return found[0]


def pattern_of(source: str) -> Pattern:
    try:
        return parse_pattern(source)
    except ValueError as error:
        cure = "Write it like {country:2}{code} or {date}T{time}."
        raise Unfit(f'the pattern "{source}" cannot be used: {error}', cure) from None
