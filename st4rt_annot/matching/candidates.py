"""Turn scored options into the candidates that people see."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from heapq import merge
from itertools import islice

import numpy as np
from msgspec import Struct

from st4rt_annot.mapping.model import Decision, Route
from st4rt_annot.matching.chains import Chain, Chains
from st4rt_annot.matching.forms import Forms
from st4rt_annot.matching.guesses import guess_in
from st4rt_annot.matching.model import Candidate
from st4rt_annot.matching.reasons import OTHER_LINKS, Evidence, class_reasons, member_reasons
from st4rt_annot.matching.scoring import Options, Scorer
from st4rt_annot.matching.solver import RULED_OUT, Solver
from st4rt_annot.matching.surroundings import Asked, Question
from st4rt_annot.odds import softmax
from st4rt_annot.ontology.model import Term
from st4rt_annot.words.vectors import Floats

TARGETS = 5  # distinct ones, however unlikely
MOST = 9
_WORTH_SHOWING = 0.02  # the confidence that earns a place beyond the first five targets
_TAKEN = 1.0  # off the score of a chain that another member of the node has
_SECOND = 0.9  # the weight of a chain with a link that is as good as the first one's
_DETOURS = (3, 1)  # other chains to the targets of the first options
_EQUAL_LINKS = "its links are one of several ways. Confirm the one that is meant"

Scored = tuple[int, int, float, Evidence]  # an option's head, target, confidence and signals


class Ranking(Struct, frozen=True):
    candidates: tuple[Candidate, ...] = ()
    start: int | None = None  # the class that the first candidate's chain starts at, if any leads to it
    # What keeps the first candidate from being accepted, in words.
    misfit: str = ""  # it does not take the member's kind of value
    guess: str = ""  # it states more than the names do


class Bounds(Struct, frozen=True):
    """What a member's candidates depend on, beside its question."""

    rejected: tuple[Route, ...]
    taken: tuple[Route, ...]  # confirmed for other members of the node
    names: str | None  # as in `Forms.decision`


class Task(Struct, frozen=True):
    question: Question
    rdf_class: int | None  # that the owner has in the mapping
    is_certain: bool  # that class is beyond much doubt
    bounds: tuple[Bounds, ...]  # for each member


def is_rejected(route: Route, rejected: Sequence[Route]) -> bool:
    """A term alone also rules out each chain that ends in it."""
    return route in rejected or route[-1:] in rejected


class Candidates:
    def __init__(self, solver: Solver) -> None:
        self._solver, self._concepts, self._wording = solver, solver.concepts, solver.wording
        self._chains = Chains(solver.concepts)
        self.forms = Forms(solver.concepts.ontology, solver.concepts.code_lists)

    def for_types(
        self, options: Options, confidences: Floats, rejected: dict[str, tuple[Route, ...]], rows: list[int]
    ) -> Iterator[Ranking]:
        for row, best in zip(rows, _best(options, confidences, rows), strict=True):
            type_id = self._solver.shapes.types[row].id
            found: list[Candidate] = []
            namesakes: list[Term] = []
            for number, _, confidence, evidence in best:
                if len(found) >= TARGETS and (confidence < _WORTH_SHOWING or len(found) >= MOST):
                    break
                terms = [
                    term
                    for term in self._concepts.classes[number].terms
                    if (term.iri,) not in rejected.get(type_id, ())
                ]
                if terms:
                    reasons = class_reasons(
                        evidence, self._wording.naming.types[type_id], self._wording.classes.words[number]
                    )
                    found.append(Candidate(Decision(rdf_class=terms[0].iri), confidence, reasons))
                    namesakes += terms[1:] if len(found) == 1 or len(self._concepts.classes) < TARGETS else ()
            yield Ranking(_with_namesakes(found, namesakes, lambda term: Decision(rdf_class=term.iri)))

    def for_members(self, tasks: Sequence[Task], scorer: Scorer) -> dict[str, Ranking]:
        options = self._solver.members.options([task.question for task in tasks])
        rows = [(task, *each) for task in tasks for each in zip(task.question.members, task.bounds, strict=True)]
        scores = scorer.scores(options.signals)
        for row, (task, asked, bounds) in enumerate(rows):
            ends = [self._concepts.property_number.get(route[-1], -1) for route in bounds.rejected + bounds.taken]
            for column in np.flatnonzero(np.isin(options.targets[row], ends)).tolist() if ends else ():
                ways = [*self._ways(task, asked, options.heads.item(row, column), options.targets.item(row, column))]
                if all(is_rejected(chain.route, bounds.rejected) for _, chain in ways):
                    scores[row, column] = RULED_OUT
                elif ways[0][1].route in bounds.taken or is_rejected(ways[0][1].route, bounds.rejected):
                    scores[row, column] -= _TAKEN
        best = _best(options, scorer.confidences(options.signals, softmax(scores)), list(range(len(rows))))
        return {row[1].key: self._ranking(*row, scored) for row, scored in zip(rows, best, strict=True)}

    def _ways(self, task: Task, asked: Asked, head: int, target: int) -> Iterator[tuple[float, Chain]]:
        return self._chains.to(head, target, asked.value.kind, task.question.classes, task.rdf_class)

    def _offers(
        self, task: Task, asked: Asked, bounds: Bounds, head: int, target: int, detours: int
    ) -> Iterator[tuple[float, Chain, bool]]:
        """The chains to an option, the best first: each with its weight, and whether other links would do as well."""
        ways: Iterable[tuple[float, Chain]] = self._ways(task, asked, head, target)
        kind = asked.value.kind
        if detours and not task.is_certain:
            ways = merge(ways, self._chains.nested(head, target, kind), key=lambda way: -way[0])

        def named(link: int) -> float:
            words = self._wording.naming.route_words(asked.key)
            return self._wording.aligner.coverage(words, self._wording.properties.words[link])

        for weight, chain in ways:
            equals = self._chains.worded(chain, head, target, kind, named) if chain.hops else [chain]
            if bounds.rejected or bounds.taken:
                equals = [each for each in equals if not is_rejected(each.route, bounds.rejected)]
                equals = [each for each in equals if each.route not in bounds.taken] or equals
            for place, each in enumerate(equals[:2]):
                yield _SECOND * weight if place else weight, each, len(equals) > 1

    def _ranking(self, task: Task, asked: Asked, bounds: Bounds, best: Iterator[Scored]) -> Ranking:
        member = self._solver.shapes.schema.members[asked.key]
        found: dict[Route, tuple[Candidate, Chain, bool]] = {}
        targets: set[int] = set()
        for place, (head, target, confidence, evidence) in enumerate(self._with_other_end(asked, best)):
            if len(targets) >= TARGETS and (confidence < _WORTH_SHOWING or len(found) >= MOST):
                break
            detours = _DETOURS[place] if place < len(_DETOURS) and confidence >= _WORTH_SHOWING else 0
            room = 1 + detours
            for weight, chain, is_guess in self._offers(task, asked, bounds, head, target, detours):
                route = chain.route
                if route in found:
                    continue
                is_astray = task.is_certain and weight < 1 and chain.start != task.rdf_class
                if target in targets and (is_astray or len(found) - len(targets) >= MOST - TARGETS):
                    break
                share = confidence if weight == 1 else round(weight * min(confidence, 1 - confidence) / 3, 3)
                decision = self.forms.decision(member, asked.value, chain.links, route[-1], bounds.names)
                reasons = self._reasons(asked, head, chain, evidence) + (OTHER_LINKS,) * is_guess
                found[route] = Candidate(decision, share, reasons), chain, is_guess
                targets.add(target)
                if not (room := room - 1):
                    break
        if not found:
            return Ranking()
        ranked = sorted(found.values(), key=lambda pair: -pair[0].confidence)
        _, first, is_guess = ranked[0]
        named = [first.route[-1], *(route[-1] for route in found)][: 1 if len(targets) >= TARGETS else None]
        namesakes = [
            term
            for iri in named
            for term in self._concepts.properties[self._concepts.property_number[iri]].terms
            if not is_rejected((*first.route[:-1], term.iri), bounds.rejected)
        ]
        candidates = _with_namesakes(
            [candidate for candidate, _, _ in ranked],
            namesakes,
            lambda term: self.forms.decision(member, asked.value, first.links, term.iri, bounds.names),
        )
        guess = _EQUAL_LINKS if is_guess else guess_in(self._solver, asked, first)
        return Ranking(candidates, first.start, self.forms.misfit(asked.value, candidates[0].decision), guess)

    def _with_other_end(self, asked: Asked, best: Iterator[Scored]) -> Iterator[Scored]:
        """A value can name a node, or be a literal on that node. The first option is offered in both ways."""
        for head, target, confidence, evidence in islice(best, 1):
            yield head, target, confidence, evidence
            other = head if head != target else self._solver.tails.spare(head) if asked.value.is_literal else None
            if other is not None:
                yield head, other, round(min(confidence, 1 - confidence) / 2, 3), evidence
        yield from best

    def _reasons(self, asked: Asked, head: int, chain: Chain, evidence: Evidence) -> tuple[str, ...]:
        names, classes = self._concepts.names, self._concepts.classes
        return member_reasons(
            evidence,
            self._wording.naming.members[asked.key],
            self._wording.properties.words[head],
            [names[step] for step in chain.route],
            "" if chain.start is None else names[classes[chain.start].term.iri],
            names[classes[asked.belief[0][0]].term.iri] if asked.belief else "",
        )


def _best(options: Options, confidences: Floats, rows: list[int]) -> Iterator[Iterator[Scored]]:
    """For each of the rows, its options from the best down."""
    order = np.argsort(-confidences[rows], axis=1, kind="stable")
    signals = np.stack([signal[rows] for signal in options.signals.values()], axis=2)

    def of_row(place: int, row: int) -> Iterator[Scored]:
        for column in order[place].tolist():
            evidence = dict(zip(options.signals, signals[place, column].tolist(), strict=True))
            confidence = round(confidences.item(row, column), 3)
            yield options.heads.item(row, column), options.targets.item(row, column), confidence, evidence

    return map(of_row, range(len(rows)), rows)


def _with_namesakes(
    found: list[Candidate], namesakes: list[Term], decide: Callable[[Term], Decision]
) -> tuple[Candidate, ...]:
    """Other IRIs for the same thing come last. One that is only mentioned comes only if targets are short."""
    targets = {candidate.target for candidate in found}
    for term in namesakes:
        if term.iri not in targets and (len(targets) < TARGETS or (not term.is_bare and len(found) < MOST)):
            found.append(Candidate(decide(term), 0.0, ("the ontology has it as another IRI for a term above",)))
            targets.add(term.iri)
    return tuple(found)
