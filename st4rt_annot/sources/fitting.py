"""Cut a plan down to what some classes can hold, and to what people's annotations do not state already."""

from collections.abc import Iterable

from msgspec.structs import replace

from st4rt_annot.mapping.model import UNRESOLVED, Decision
from st4rt_annot.mapping.plan import Composite, Plan, Slot, TypePlan, walk
from st4rt_annot.rendering import Limit
from st4rt_annot.sources.by_hand import ByHand
from st4rt_annot.sources.converter import Converter
from st4rt_annot.sources.decisions import agree
from st4rt_annot.sources.hosts import Hosts, overwritten


def fit_plan(plan: Plan, hosts: Hosts, converter: Converter, by_hand: ByHand) -> tuple[Plan, list[Limit]]:
    fitting = _Fitting(plan, hosts, converter, by_hand)
    for type_id in hosts.classes:
        fitting.add(plan.types[type_id])
    return replace(plan, types=fitting.types), list(dict.fromkeys(fitting.limits))


class _Fitting:
    def __init__(self, plan: Plan, hosts: Hosts, converter: Converter, by_hand: ByHand) -> None:
        self._plan, self._hosts, self._converter, self._by_hand = plan, hosts, converter, by_hand
        self._kept: set[str] = set()  # `Slot.local` of each slot so far
        self._overwritten = {one.key for type_id in hosts.classes for one in overwritten(plan.schema, type_id)}
        self.types: dict[str, TypePlan] = {}
        self.limits: list[Limit] = []

    def add(self, planned: TypePlan) -> None:
        source = self._hosts.classes[planned.id]
        slots = tuple(map(self._beside_annotations, self._held(planned.slots)))
        self._kept.update(slot.local for slot in walk(slots))
        theirs = self._by_hand.of_class(source)
        self._compare(planned.id, theirs)
        has_id = any(bean.annotation("RdfId") for bean in self._converter.beans(source))
        self.types[planned.id] = replace(
            planned,
            rdf_class=theirs.rdf_class or planned.rdf_class,
            slots=slots,
            identity=planned.identity if not has_id and self._is_whole(planned.identity) else None,
            joins=tuple(join for join in planned.joins if self._is_whole(join.source)),
        )

    def _is_whole(self, composite: Composite | None) -> bool:
        return composite is not None and self._kept.issuperset(composite.slots)

    def _held(self, slots: Iterable[Slot], flattened: str | None = None) -> list[Slot]:
        kept, holders = [], self._hosts.holders
        for slot in slots:
            member = slot.member
            if member.key not in holders:
                self._limit(member.key, "no field holds it, so it is not lifted")
            elif member.type and member.type not in self._hosts.classes:
                self._limit(member.key, "its field is left as it is, like the class of its values")
            elif member.key not in self._overwritten and any(step.key not in holders for step in slot.inner):
                self._limit(member.key, "no field holds its value, so it is lifted in the mapping's namespace alone")
                kept.append(_local_only(slot))
            else:
                held = replace(slot, children=tuple(self._held(slot.children, member.type)))
                if member.key in self._overwritten:  # a subtype takes the meanings away, so it needs the local form
                    held = _local_only(held) if self._is_overwritten(slot, flattened) else _with_local(held)
                kept.append(held)
        return kept

    def _is_overwritten(self, slot: Slot, flattened: str | None) -> bool:
        lineage = self._plan.schema.lineage(flattened) if flattened else []
        return any(slot.member in overwritten(self._plan.schema, owner.id) for owner in lineage)

    def _beside_annotations(self, slot: Slot) -> Slot:
        """People's annotation states the meaning, as before. The local form is added, so that nothing is lost."""
        held = self._hosts.holders[slot.member.key]
        statement = self._by_hand.statement_for(held.bean)
        if not statement:
            self._note_new_node(slot)
            return slot
        if len(held.names) > 1 or not self._compare(slot.member.key, self._by_hand.of_property(held)):
            return _with_local(slot)
        if statement.text("value"):
            return replace(slot, marker=None, children=tuple(map(self._beside_annotations, slot.children)))
        return _local_only(slot)

    def _note_new_node(self, slot: Slot) -> None:
        bean = self._hosts.holders[slot.member.key].bean
        is_live = bean.owner.annotation("RdfsClass") and slot.kind == "node"
        if is_live and (held := self._converter.flattened(bean)):
            self._limit(slot.member.key, f"{held.name} is now a node; with no annotation it was flattened")

    def _compare(self, key: str, theirs: Decision) -> bool:
        """Whether the mapping leaves an annotation to speak for it."""
        ours = self._plan.decisions.get(key, UNRESOLVED)
        if theirs == UNRESOLVED or ours == UNRESOLVED or agree(ours, theirs):
            return theirs != UNRESOLVED
        self._limit(key, "its annotation stays in force, although the mapping differs. Change or remove it")
        return False

    def _limit(self, key: str, message: str) -> None:
        self.limits.append(Limit(key, "java", message))


def _with_local(slot: Slot) -> Slot:
    children = tuple(map(_with_local, slot.children))
    return replace(slot, keeps_local=slot.kind != "ignored", stable=None, children=children)


def _local_only(slot: Slot) -> Slot:
    children = tuple(map(_local_only, slot.children))
    return replace(_with_local(slot), meanings=(), split=None, tokens=False, inner=(), children=children)
