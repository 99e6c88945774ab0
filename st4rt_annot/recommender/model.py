"""A semantic model as a graph of concepts, and what a recommender offers for it."""

from collections.abc import Sequence
from functools import cached_property
from typing import Protocol

from msgspec import Struct

from st4rt_annot.odds import Ranking

Triple = tuple[str, str, str]  # concept, relation, concept

FOCUS = 3  # how many of the last choices are the focus context
_STEP = " / "  # no IRI holds a space


def chain_label(route: Sequence[str]) -> str:
    """A chain of properties as one relation or label, written like a SPARQL path."""
    return _STEP.join(route)


def route_in(label: str) -> tuple[str, ...]:
    return tuple(label.split(_STEP))


class Model(Struct, frozen=True, dict=True):
    triples: tuple[Triple, ...]
    mapped: tuple[str, ...] = ()  # the concepts that hold data

    @cached_property
    def neighbours(self) -> dict[str, list[str]]:
        """For every concept the others that it is related to, in either direction. All is in sorted order."""
        found: dict[str, set[str]] = {concept: set() for concept in self.mapped}
        for subject, _, target in self.triples:
            found.setdefault(subject, set()).add(target)
            found.setdefault(target, set()).add(subject)
        return {concept: sorted(found[concept] - {concept}) for concept in sorted(found)}

    @cached_property
    def context(self) -> frozenset[str]:
        """The concepts that no automatic modeller would add: those outside a Steiner tree over the mapped ones."""
        tree: set[str] = set()
        left = set(self.mapped)
        while left:
            tree.update(self._nearest_path(tree, left) or [min(left)])
            left -= tree
        return frozenset(self.neighbours.keys() - tree)

    def _nearest_path(self, tree: set[str], goals: set[str]) -> list[str]:
        reached = sorted(tree)
        came_from = dict(zip(reached, reached, strict=True))
        for concept in reached:
            for neighbour in self.neighbours[concept]:
                if neighbour in goals:
                    path = [neighbour, concept]
                    while path[-1] not in tree:
                        path.append(came_from[path[-1]])
                    return path
                if neighbour not in came_from:
                    came_from[neighbour] = concept
                    reached.append(neighbour)
        return []


class Recommender(Protocol):
    """Neither mode offers a concept that the model has."""

    def general(self, model: Model) -> Ranking:
        """Context for the model as a whole."""
        ...

    def focus(self, model: Model, recent: Sequence[str]) -> Ranking:
        """What follows from the concepts that were added last, the newest last."""
        ...
