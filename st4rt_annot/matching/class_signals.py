"""Evidence that a type means a class."""

from collections.abc import Mapping
from functools import cache, lru_cache
from math import log

import numpy as np

from st4rt_annot.matching.concepts import Belief, Concepts, blend
from st4rt_annot.matching.name_signals import BLOCK, Affinities, affinities, name_signals, rough_likeness
from st4rt_annot.matching.scoring import Options, shortlist
from st4rt_annot.matching.shapes import Shapes
from st4rt_annot.matching.wording import Wording
from st4rt_annot.odds import Indices
from st4rt_annot.schema.model import Member
from st4rt_annot.words.vectors import Floats

_SHORTLIST = 32
_NEIGHBOURS = 6  # types that are asked on each side
_CONFIRMED = 2.0  # the affinity of a property that a person chose, where the same name gives 1


class ClassSignals:
    def __init__(self, shapes: Shapes, concepts: Concepts, wording: Wording) -> None:
        self._shapes, self._concepts, self._wording = shapes, concepts, wording
        self._by_name = dict(zip(wording.member_row, affinities(wording, wording.properties, 4), strict=True))
        self._holders = cache(self._find_holders)
        self._telling = {each.id: self._telling_members(each.id) for each in shapes.types}
        self._chosen: Mapping[str, tuple[int, int]] = {}
        self._deprecated = np.array([each.term.deprecated for each in concepts.classes], np.float32)
        count = len(shapes.types)
        blocks = [self._options(np.arange(start, min(start + BLOCK, count))) for start in range(0, count, BLOCK)]
        self._alone = Options.joined(blocks)

    def alone(self, chosen: Mapping[str, tuple[int, int]]) -> Options:
        """What each type might mean by itself. `chosen` has the first and last property of each confirmed member."""
        changed = {key for key in {*chosen, *self._chosen} if chosen.get(key) != self._chosen.get(key)}
        self._chosen = chosen
        stale = [
            row
            for row, each in enumerate(self._shapes.types if changed else ())
            if any(member.key in changed for member in self._telling[each.id] + self._shapes.uses[each.id])
        ]
        for start in range(0, len(stale), BLOCK):
            rows = np.array(stale[start : start + BLOCK])
            fresh = self._options(rows)
            self._alone.heads[rows] = self._alone.targets[rows] = fresh.heads
            for name, signal in fresh.signals.items():
                self._alone.signals[name][rows] = signal
        return self._alone

    def among_neighbours(self, alone: Options, beliefs: dict[str, Belief]) -> Options:
        """Add how well each class goes with the classes believed for the types around."""
        concepts, shapes = self._concepts, self._shapes
        parent, base, heirs, child = np.zeros((4, *alone.heads.shape), np.float32)
        size, reached = len(concepts.classes), lru_cache(BLOCK)(concepts.classes_from)
        for row, owner in enumerate(shapes.types):
            options = alone.heads[row]
            for holder in shapes.holders[owner.id][:_NEIGHBOURS]:
                if beliefs[holder]:
                    np.maximum(parent[row], reached(beliefs[holder])[options], out=parent[row])
            if owner.base:
                base[row] = blend(beliefs[owner.base], concepts.below, size)[options]
            if derived := [each for each in shapes.schema.children[owner.id][:_NEIGHBOURS] if each in beliefs]:
                together = tuple(share for type_id in derived for share in beliefs[type_id])
                heirs[row] = blend(together, concepts.above, size)[options] / (len(derived) + 1)
            held = [value.type for member in self._telling[owner.id] if (value := shapes.values[member.key]).type]
            together = tuple(share for type_id in held for share in beliefs[type_id])
            child[row] = blend(together, concepts.holding, size)[options] / (len(held) + 1) ** 0.5
        signals = {"parent": parent, "base": base, "heirs": heirs, "children": np.tanh(child)}
        return Options(alone.heads, alone.heads, alone.signals | signals)

    def _options(self, rows: Indices) -> Options:
        wording = self._wording
        ours, classes = wording.types, wording.classes
        types = [self._shapes.types[row].id for row in rows.tolist()]
        support, incoming = np.array([*map(self._support, types)]), np.array([*map(self._incoming, types)])
        by_words, by_prose = rough_likeness(ours, rows, classes)
        columns = shortlist(by_words, support + 0.5 * incoming, _SHORTLIST)
        pairs = np.repeat(rows, columns.shape[1])
        match = wording.match(ours.phrases[pairs], ours.contexts[pairs], classes, columns.ravel())
        signals = name_signals(wording, ours, rows, classes, columns, match) | {
            "shared prose": np.take_along_axis(by_prose, columns, axis=1),
            "members": np.take_along_axis(support, columns, axis=1),
            "incoming": np.take_along_axis(incoming, columns, axis=1),
            "obscure": -self._deprecated[columns],
        }
        return Options(columns, columns, signals)

    def _affinities(self, member: Member, end: int) -> Affinities:
        chosen = self._chosen.get(member.key)
        return [(chosen[end], _CONFIRMED)] if chosen else self._by_name[member.key]

    def _telling_members(self, type_id: str) -> list[Member]:
        """The type's own members, and those of its bases while there are few."""
        members: list[Member] = []
        for owner in reversed(self._shapes.schema.lineage(type_id)):
            members += self._shapes.members[owner.id] if len(members) < 3 else []
        return members

    def _support(self, type_id: str) -> Floats:
        """How many of the type's members find a property on each class."""
        members = self._telling[type_id]
        total, best = np.zeros((2, len(self._concepts.classes)), np.float32)
        for member in members:
            best[:] = 0
            for number, affinity in self._affinities(member, 0):
                holders, weights = self._holders(number)
                best[holders] = np.maximum(best[holders], affinity * weights)
            total += best
        support: Floats = np.tanh(total / np.float32(len(members) + 1) ** 0.5)
        return support

    def _find_holders(self, number: int) -> tuple[Indices, Floats]:
        """The classes that have a property. It says less about each if there are many, or if they only inherit it."""
        domains = self._concepts.domains[number]
        below = (each for domain in domains for each in self._concepts.descendants(domain)[:100])
        holders = dict.fromkeys(below, 0.8) | dict.fromkeys(domains, 1.0)
        spread = 1 + 0.3 * log(len(holders) or 1)
        weights = np.array(list(holders.values()), np.float32) / np.float32(spread)
        return np.array(list(holders), np.intp), weights

    def _incoming(self, type_id: str) -> Floats:
        """How well a member that holds the type matches a property that leads to each class."""
        best = np.zeros(len(self._concepts.classes), np.float32)
        uses = self._shapes.uses[type_id]
        for member in uses[:_NEIGHBOURS] + [member for member in uses[_NEIGHBOURS:] if member.key in self._chosen]:
            for number, affinity in self._affinities(member, 1):
                ranges = self._concepts.ranges[number]
                best[ranges] = np.maximum(best[ranges], affinity)
        return best
