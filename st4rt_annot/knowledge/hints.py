"""The adviser for a knowledge folder: precedents become hints, with whole chains and with their reasons."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

import numpy as np
from msgspec.structs import replace

from st4rt_annot.console import log
from st4rt_annot.knowledge import class_votes, evidence
from st4rt_annot.knowledge.chains import Chains
from st4rt_annot.knowledge.class_votes import ClassVotes
from st4rt_annot.knowledge.evidence import FEATURES, Evidence, Weigher
from st4rt_annot.knowledge.model import Source, Traits
from st4rt_annot.knowledge.next_steps import NextSteps
from st4rt_annot.knowledge.precedents import MANY_INSIDE, Precedents
from st4rt_annot.mapping.model import UNRESOLVED, Decision, Link, Meaning, Route
from st4rt_annot.matching.model import Hint
from st4rt_annot.matching.shapes import Shapes
from st4rt_annot.ontology.model import Ontology
from st4rt_annot.schema.samples import Observed
from st4rt_annot.words.split import words_of

MAX_HINTS = 5
MIN_PROBABILITY = 0.02


class Hints:
    def __init__(self, shapes: Shapes, ontology: Ontology, sources: Sequence[Source], observed: Observed) -> None:
        self._shapes, self._ontology = shapes, ontology
        self.precedents = Precedents(sources, ontology)
        self._next_steps = NextSteps(shapes.schema, ontology, [model for each in sources for model in each.models])
        chains = Chains(ontology, self._next_steps.relations)
        self.weigher = Weigher(shapes, observed, self.precedents, chains, evidence.WEIGHTS)
        self.votes = ClassVotes(shapes, ontology, sources, self.precedents, self.weigher, chains)
        self._for_types = {each.id: _merged(self.votes.hints(each.id, class_votes.WEIGHTS)) for each in shapes.types}
        self._for_member = lru_cache(4 * len(self.weigher.evidence))(self._find_for_member)
        if not self.precedents.all and not any(self._for_types.values()):
            log.warning("The knowledge folder names no property of this ontology. Was it learned with another one?")

    def hints(
        self, decisions: dict[str, Decision], classes: dict[str, str], recent: tuple[str, ...]
    ) -> dict[str, list[Hint]]:
        found = dict(self._for_types)
        for key, each in self.weigher.evidence.items():
            found[key] = self._for_member(key, classes.get(each.member.owner), classes.get(each.member.type or ""))
        for key, weak in self._next_steps.hints(decisions, classes, recent).items():
            strong = found.get(key, [])
            doubt = 1 - sum(hint.probability for hint in strong)
            found[key] = _merged([*strong, *(replace(hint, probability=hint.probability * doubt) for hint in weak)])
        hints = {}
        for key, listed in found.items():
            decision = decisions.get(key, UNRESOLVED)
            if listed and not decision.is_users:
                hints[key] = [hint for hint in listed if hint.decision.route not in decision.rejected]
        return hints

    def _find_for_member(self, key: str, owner_class: str | None, held_class: str | None) -> list[Hint]:
        found, shares = self.weigher.evidence[key], self.weigher.shares(key, owner_class, held_class)
        hints = []
        for place in np.argsort(-shares, kind="stable"):
            if shares[place] < MIN_PROBABILITY / 4:
                break
            row = int(found.rows[place])
            precedent = self.precedents.all[row]
            likeness = dict(zip(FEATURES, found.features[place].tolist(), strict=False))
            reasons = tuple(_reasons(precedent.traits, self.precedents.sources[row], likeness))
            ways = self._named_best(self.weigher.start(row, owner_class).ways, found.member.label)
            for links in ways:
                decision = self._decision(found, replace(precedent.meaning, links=links), likeness["equal value"] > 0)
                hints.append(Hint(decision, float(shares[place]) / len(ways), reasons))
        return _merged(hints)

    def _named_best(self, ways: Sequence[tuple[Link, ...]], name: str) -> list[tuple[Link, ...]]:
        """Of equally short ways, `DepartureTime` takes the one through `departure`."""
        terms = self._ontology.properties
        overlaps = [sum(len(words_of(name) & words_of(terms[link.property].name)) for link in way) for way in ways]
        return [way for way, overlap in zip(ways, overlaps, strict=True) if overlap == max(overlaps)]

    def _decision(self, found: Evidence, meaning: Meaning, has_equal_value: bool) -> Decision:
        """The earlier form comes along only where it fits. The matcher gives a bare chain a form of its own."""
        value = self._shapes.values[found.member.key]
        fits = has_equal_value and (not meaning.codes or found.values <= meaning.codes.keys())
        if not fits or not value.simple:
            return Decision(meaning=Meaning(meaning.property, meaning.links))
        return Decision(meaning=meaning, value=value.steps)


def _reasons(traits: Traits, source: str, likeness: dict[str, float]) -> Iterator[str]:
    """They name members and sources, and never a value."""
    earlier = "/".join(filter(None, (traits.owner, traits.name)))
    where = f"{earlier} in {source}" if earlier else source
    if earlier and (likeness["similar name"] > 0.4 or likeness["same place"] or not likeness["similar shape"]):
        yield f"mapped this way in {source}: {earlier}"
    elif not likeness["similar shape"] and not likeness["equal value"]:
        yield f"used this way in {source}"
    if likeness["equal values inside"] > MANY_INSIDE:
        yield f"holds values that {where} holds too"
    if likeness["equal value"]:
        yield f"has values that are equal to those of {where}"
    elif likeness["similar shape"] > 0.25:
        yield f"values look like those of {where}"
    elif likeness["similar shape"]:
        yield f"values look a little like those of {where}"


def _merged(hints: Iterable[Hint]) -> list[Hint]:
    """One hint for each route, with the form of the first."""
    by_route: dict[Route, Hint] = {}
    for hint in hints:
        if first := by_route.get(route := hint.decision.route):
            reasons = tuple(dict.fromkeys(first.reasons + hint.reasons))[:3]
            hint = Hint(first.decision, first.probability + hint.probability, reasons)
        by_route[route] = hint
    likely = (hint for hint in by_route.values() if hint.probability >= MIN_PROBABILITY)
    return sorted(likely, key=lambda hint: -hint.probability)[:MAX_HINTS]
