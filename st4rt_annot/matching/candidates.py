"""Turn scored options into the candidates that people see."""

from collections.abc import Iterator, Sequence
from functools import cache

import numpy as np
from msgspec import Struct

from st4rt_annot.mapping.model import Decision, Link, Route
from st4rt_annot.matching import kinds
from st4rt_annot.matching.forms import Forms
from st4rt_annot.matching.model import Candidate
from st4rt_annot.matching.reasons import SPOKEN, Evidence, class_reasons, member_reasons
from st4rt_annot.matching.scoring import Options, Scorer, softmax
from st4rt_annot.matching.shapes import ValueKind
from st4rt_annot.matching.solver import RULED_OUT, Solver
from st4rt_annot.matching.surroundings import Asked, Question
from st4rt_annot.ontology.model import Term
from st4rt_annot.words.vectors import Floats

TARGETS = 5  # distinct ones, however unlikely
MOST = 9
_WORTH_SHOWING = 0.02  # beyond the first five
_FROM_ABOVE = 0.6  # what is left of a chain's plausibility if the member's own type has to be flattened for it


class Ranking(Struct, frozen=True):
    candidates: tuple[Candidate, ...] = ()
    start: int | None = None  # the class that the first candidate's chain starts at, if any leads to it


class Terms(Struct, frozen=True):
    """What else a member's candidates depend on, beside its question."""

    rejected: tuple[Route, ...]
    taken: tuple[Route, ...]  # confirmed for other members of the node
    names: str | None  # as in `Forms.decision`

    def exclude(self, route: Route) -> bool:
        return route in self.taken or is_rejected(route, self.rejected)


class Task(Struct, frozen=True):
    question: Question
    rdf_class: int | None  # that the owner has for certain, or will be given
    terms: tuple[Terms, ...]  # for each member


def is_rejected(route: Route, rejected: Sequence[Route]) -> bool:
    """A term alone also rules out each chain that ends in it."""
    return route in rejected or route[-1:] in rejected


class Candidates:
    def __init__(self, solver: Solver) -> None:
        self._solver, self._concepts, self._wording = solver, solver.concepts, solver.wording
        self.forms = Forms(solver.concepts.ontology)
        self._term = cache(self._choose_term)
        self._links = cache(self._find_links)

    def for_types(
        self, options: Options, confidences: Floats, rejected: dict[str, tuple[Route, ...]], rows: list[int]
    ) -> Iterator[Ranking]:
        chosen = Options(
            options.heads[rows], options.heads[rows], {name: each[rows] for name, each in options.signals.items()}
        )
        for row, best in zip(rows, _best(chosen, confidences[rows]), strict=True):
            type_id = self._solver.shapes.types[row].id
            ours, found, namesakes = self._wording.naming.types[type_id], [], []
            for number, _, confidence, evidence in best:
                if len(found) >= TARGETS and (confidence < _WORTH_SHOWING or len(found) >= MOST):
                    break
                reasons = class_reasons(evidence, ours, self._wording.classes.words[number])
                terms = [
                    term
                    for term in self._concepts.classes[number].terms
                    if (term.iri,) not in rejected.get(type_id, ())
                ]
                found += [Candidate(Decision(rdf_class=term.iri), confidence, reasons) for term in terms[:1]]
                namesakes += [(term, Decision(rdf_class=term.iri)) for term in terms[1:]]
            yield Ranking(_with_namesakes(found, namesakes))

    def for_members(self, tasks: Sequence[Task], scorer: Scorer) -> dict[str, Ranking]:
        options = self._solver.members.options([task.question for task in tasks])
        rows = [(task, *each) for task in tasks for each in zip(task.question.members, task.terms, strict=True)]
        scores = scorer.scores(options.signals)
        numbers = self._concepts.property_number
        for row, (task, asked, terms) in enumerate(rows):
            ends = [numbers.get(route[-1], -1) for route in terms.rejected + terms.taken]
            for column in np.flatnonzero(np.isin(options.targets[row], ends)).tolist() if ends else ():
                head, target = int(options.heads[row, column]), int(options.targets[row, column])
                links, term = self._chain(self._start(task, head), head, target, asked.value.kind)
                if terms.exclude((*(link.property for link in links), term.iri)):
                    scores[row, column] = RULED_OUT
        confidences = scorer.confidences(options.signals, softmax(scores))
        return {
            row[1].key: self._ranking(*row, best) for row, best in zip(rows, _best(options, confidences), strict=True)
        }

    def _ranking(
        self, task: Task, asked: Asked, terms: Terms, best: Iterator[tuple[int, int, float, Evidence]]
    ) -> Ranking:
        member, classes = self._solver.shapes.schema.members[asked.key], self._concepts.classes
        ours = self._wording.naming.members[asked.key]
        held = classes[asked.belief[0][0]].term.name if asked.belief else ""
        found: dict[Route, Candidate] = {}
        targets: set[int] = set()
        starts, namesakes = [], []
        for head, target, confidence, evidence in best:
            is_unlikely = confidence < _WORTH_SHOWING
            if len(targets) >= TARGETS and (is_unlikely or len(found) >= MOST):
                break
            if target in targets and (is_unlikely or len(found) - len(targets) >= MOST - TARGETS):
                continue
            start = self._start(task, head)
            links, term = self._chain(start, head, target, asked.value.kind)
            route = (*(link.property for link in links), term.iri)
            if route not in found and not terms.exclude(route):
                names = [self._concepts.ontology.properties[step].name for step in route]
                origin = "" if start is None else classes[start].term.name
                reasons = member_reasons(evidence, ours, self._wording.properties.words[head], names, origin, held)
                decision = self.forms.decision(member, asked.value, links, term.iri, terms.names)
                found[route] = Candidate(decision, confidence, reasons)
                targets.add(target)
                starts.append(start)
            others = self._concepts.properties[target].terms
            for other in others if len(others) > 1 and len(namesakes) < TARGETS else ():
                if other is not term and not terms.exclude((*route[:-1], other.iri)):
                    namesakes.append((other, self.forms.decision(member, asked.value, links, other.iri, terms.names)))
        return Ranking(_with_namesakes(list(found.values()), namesakes), next(iter(starts), None))

    def _start(self, task: Task, head: int) -> int | None:
        """The class from which a chain leads to the property most plausibly."""
        reach, question = self._concepts.reach, task.question
        if task.rdf_class is not None:
            return task.rdf_class if head in reach(task.rdf_class).chains else None
        believed = [*question.owner, *((number, _FROM_ABOVE * share) for number, share in question.above)]
        ways = [
            (share * reach(number).properties[head], number)
            for number, share in believed
            if head in reach(number).chains
        ]
        return max(ways)[1] if ways else None

    def _chain(self, start: int | None, head: int, target: int, kind: ValueKind) -> tuple[tuple[Link, ...], Term]:
        links, holder = self._links(start, head, target)
        return links, self._term(target, holder, kind)

    def _find_links(self, start: int | None, head: int, target: int) -> tuple[tuple[Link, ...], int | None]:
        """The links before the target, and the class of the node that has it."""
        concepts = self._concepts
        hops = () if start is None else concepts.reach(start).chains[head]
        if target != head:
            hops += ((head, concepts.meeting(head, target)),)
        links, holder = [], start
        for number, reached in hops:
            links.append(Link(self._term(number, holder, "node").iri, concepts.classes[reached].term.iri))
            holder = reached
        return tuple(links), holder

    def _choose_term(self, number: int, holder: int | None, kind: ValueKind) -> Term:
        """Of the properties with one name, that which the class has and which takes this kind of value."""
        concepts = self._concepts
        terms = concepts.properties[number].terms
        if len(terms) == 1:
            return terms[0]
        relatives = {} if holder is None else concepts.relatives(holder)

        def merit(term: Term) -> float:
            domain = max((relatives.get(concepts.class_number[iri], 0) for iri in term.domains), default=0.3)
            return (
                domain
                + kinds.fit(kind, term, concepts.ontology)
                - term.deprecated
                - term.is_bare
                - 3 * bool(term.stands_for)
            )

        return max(terms, key=merit)


def _best(options: Options, confidences: Floats) -> Iterator[Iterator[tuple[int, int, float, Evidence]]]:
    """For each row, its best options: head, target, confidence and signals."""
    order = np.argsort(-confidences, axis=1, kind="stable")
    names = [name for name in SPOKEN if name in options.signals]
    signals = np.stack([options.signals[name] for name in names], axis=2)

    def of_row(row: int) -> Iterator[tuple[int, int, float, Evidence]]:
        for column in order[row].tolist():
            head, target = options.heads.item(row, column), options.targets.item(row, column)
            evidence = dict(zip(names, signals[row, column].tolist(), strict=True))
            yield head, target, round(confidences.item(row, column), 3), evidence

    return map(of_row, range(len(order)))


def _with_namesakes(found: list[Candidate], namesakes: list[tuple[Term, Decision]]) -> tuple[Candidate, ...]:
    """Other IRIs of the same names come last: that of the best candidate, and more where targets are short."""
    targets = {candidate.target for candidate in found}
    for term, decision in namesakes:
        is_of_best = bool(found) and not term.is_bare and len(found) < MOST and found[0].target.endswith(term.name)
        if term.iri not in targets and (is_of_best or len(targets) < TARGETS):
            found.append(Candidate(decision, 0.0, ("it has the same name as a term above, in another namespace",)))
            targets.add(term.iri)
    return tuple(found)
