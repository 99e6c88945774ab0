"""The route method: pair the routes of both sides by the averages of their word vectors.

A root's class is the one whose name is nearest. A member's route runs from a root of the schema down to it, and a
property's route from that root's class. Both sides are graphs, so each has its shortest route.
"""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from zlib import crc32

import numpy as np

from st4rt_annot.matching.concepts import Belief, Concepts
from st4rt_annot.matching.name_signals import BLOCK
from st4rt_annot.matching.scoring import Options, best_columns
from st4rt_annot.matching.shapes import Shapes
from st4rt_annot.matching.surroundings import Question
from st4rt_annot.matching.wording import Wording
from st4rt_annot.words.lexicon import Words
from st4rt_annot.words.vectors import Floats, Vectors, unit

SIGNAL = "route vector"
_SHORTLIST = 24
# A step counts this much less than the next one. In a plain average, all deep routes of a tree would look alike.
_FADING = 0.4


class Routes:
    def __init__(self, shapes: Shapes, concepts: Concepts, wording: Wording, vectors: Vectors) -> None:
        self._concepts, self._wording = concepts, wording
        naming = wording.naming
        groups = (naming.types.values(), naming.members.values(), wording.classes.words, wording.properties.words)
        self._types, self._members, self._classes, self._properties = _averaged(groups, vectors)
        self.roots: dict[str, str] = {}  # for each type, the root that its route starts at
        self._above: dict[str, Floats] = {}  # the route down to it
        for root in sorted(shapes.types, key=lambda each: bool(shapes.uses[each.id] or each.base)):
            self._walk(shapes, root.id)
        self._owners = {member.key: member.owner for members in shapes.members.values() for member in members}
        self._from = lru_cache(maxsize=8)(self._property_routes)
        blocks = [
            _nearest(self._types[start : start + BLOCK] @ self._classes.T)
            for start in range(0, len(self._types), BLOCK)
        ]
        self._class_options = Options.joined(blocks)

    def alone(self, chosen: Mapping[str, tuple[int, int]]) -> Options:
        return self._class_options

    def among_neighbours(self, alone: Options, beliefs: dict[str, Belief]) -> Options:
        return alone

    def options(self, questions: Sequence[Question]) -> Options:
        blocks = []
        for question in questions:
            keys = [asked.key for asked in question.members]
            own = self._members[[self._wording.member_row[key] for key in keys]]
            routes = unit(own + _FADING * self._above[self._owners[keys[0]]])
            blocks.append(_nearest(routes @ self._from(question.root).T))
        return Options.joined(blocks)

    def _walk(self, shapes: Shapes, root: str) -> None:
        """Breadth first, through members, substitutes and derivation."""
        queue = [(root, np.zeros(self._types.shape[1], np.float32))]
        for type_id, before in queue:
            if type_id in self.roots or type_id not in shapes.members:
                continue
            self.roots[type_id] = root
            here = self._above[type_id] = self._types[self._wording.type_row[type_id]] + _FADING * before
            related = [shapes.schema.types[type_id].base, *shapes.schema.children[type_id]]
            queue += [(other, before) for other in related if other]
            for member in shapes.members[type_id]:
                held = (element.type for element in shapes.schema.alternatives(member))
                queue += [(other, here) for other in held if other and other not in self.roots]

    def _property_routes(self, root: int | None) -> Floats:
        """A property that the root's class does not lead to has the route from its own domain."""
        concepts, routes = self._concepts, self._properties.copy()
        reach = None if root is None else concepts.reach(root)
        for number, domains in enumerate(concepts.domains):
            way = reach and reach.way_to(number)
            steps = [root, *(reached for _, reached in way[1])] if way else domains[:1]
            for distance, step in enumerate(reversed(steps), 1):
                routes[number] += _FADING**distance * self._classes[step]
        return unit(routes)


def _averaged(groups: Iterable[Iterable[Words]], vectors: Vectors) -> list[Floats]:
    """A word without a vector gets a random one of its own, so that it still matches itself."""
    tables = [list(group) for group in groups]
    words = sorted({word for table in tables for name in table for word in name})
    known = dict(zip(words, vectors.embed(words), strict=True))
    size = vectors.embed([""]).shape[1]
    for word in [word for word in words if not known[word].any()]:
        known[word] = unit(np.random.default_rng(crc32(word.encode())).standard_normal((size,)))
    nothing = np.zeros(size, np.float32)
    return [
        unit(np.array([sum(map(known.__getitem__, name), nothing) for name in table]).reshape(-1, size))
        for table in tables
    ]


def _nearest(cosines: Floats) -> Options:
    columns = best_columns(cosines, _SHORTLIST)
    return Options(columns, columns, {SIGNAL: np.take_along_axis(cosines, columns, axis=1)})
