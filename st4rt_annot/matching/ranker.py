"""The matcher of both methods: classes first, then properties within them. It keeps what a decision leaves alone."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path

from msgspec.structs import replace

from st4rt_annot.console import progress
from st4rt_annot.mapping.local_terms import LocalTerms
from st4rt_annot.mapping.model import UNRESOLVED, Decision, Mapping, Route, Settings
from st4rt_annot.mapping.slots import Context, SlotMaker
from st4rt_annot.matching.acceptance import FLATTEN, accepted_members, accepted_types
from st4rt_annot.matching.candidates import Bounds, Candidates, Ranking, Task
from st4rt_annot.matching.concepts import Belief
from st4rt_annot.matching.hints import with_hints
from st4rt_annot.matching.model import Adviser, Hint, Suggestion
from st4rt_annot.matching.name_signals import BLOCK
from st4rt_annot.matching.reasons import HELD
from st4rt_annot.matching.scoring import Weights
from st4rt_annot.matching.solver import Settled, Solver
from st4rt_annot.matching.surroundings import Asked, belief_of
from st4rt_annot.schema.model import Member

_CERTAIN = 0.85  # the confidence in a class from which its members are offered no chains from other classes
_LIKELY = 0.4  # the share from which an adviser is told of a class


class Ranker:
    def __init__(self, solver: Solver, weights: Weights, settings: Settings, adviser: Adviser | None) -> None:
        self._solver, self._weights, self._settings, self._adviser = solver, weights, settings, adviser
        self._shapes, self._concepts = solver.shapes, solver.concepts
        self._candidates = Candidates(solver)
        # What the last call worked out, each with all that it depends on.
        self._types: dict[str, tuple[object, Ranking]] = {}
        self._tasks: set[Task] = set()
        self._members: dict[str, Ranking] = {}
        self._suggestions: dict[str, Suggestion] = {}

    def suggest(self, decisions: dict[str, Decision], recent: tuple[str, ...] = ()) -> dict[str, Suggestion]:
        settled = self._solver.settled(decisions)
        rejected = {key: decision.rejected for key, decision in decisions.items() if decision.rejected}
        types, beliefs = self._rank_types(settled, rejected)
        hints = self._hints(decisions, beliefs, recent)
        if hinted := [type_id for type_id in types if hints.get(type_id) and type_id not in settled.beliefs]:
            for type_id in hinted:
                types[type_id] = Ranking(
                    with_hints(types[type_id].candidates, hints[type_id], rejected.get(type_id, ()))
                )
                beliefs[type_id] = self._hinted_belief(beliefs[type_id], hints[type_id], types[type_id])
            hints = self._hints(decisions, beliefs, recent)

        accept_at = self._weights.accept_at
        accepted, held = accepted_types(self._shapes, types, decisions, accept_at)
        numbers = self._concepts.class_number
        classes = {type_id: numbers[decision.route[0]] for type_id, decision in accepted.items()}
        classes |= {type_id: belief[0][0] for type_id, belief in settled.beliefs.items() if belief}

        certain = {
            type_id
            for type_id in classes
            if type_id not in accepted or types[type_id].candidates[0].confidence >= _CERTAIN
        }
        members = self._rank_members(decisions, settled, beliefs, classes, certain)
        for key in members.keys() & hints.keys():
            members[key] = self._hinted_member(key, members[key], hints[key], rejected.get(key, ()), classes)
        mapping = Mapping(Path(), self._settings, decisions)
        maker = cache(lambda: SlotMaker(self._shapes.schema, mapping, LocalTerms(self._shapes.schema, mapping)))

        def can_flatten(member: Member) -> bool:
            return (
                maker().slot(member, Context("", (member.owner,)), replace(FLATTEN, status="accepted")).kind
                == "flatten"
            )

        accepted_too, held_too = accepted_members(self._shapes, members, classes, decisions, accept_at, can_flatten)
        accepted, held = accepted | accepted_too, held | held_too
        for key, ranking in (types | members).items():
            candidates = ranking.candidates
            if key in held:
                first = replace(candidates[0], reasons=(*candidates[0].reasons, HELD + held[key]))
                candidates = (first, *candidates[1:])
            suggestion = Suggestion(candidates, accepted.get(key), held.get(key, ""))
            if suggestion != self._suggestions.get(key):
                self._suggestions[key] = suggestion
        return dict(self._suggestions)

    def _rank_types(
        self, settled: Settled, rejected: dict[str, tuple[Route, ...]]
    ) -> tuple[dict[str, Ranking], dict[str, Belief]]:
        solver, weights = self._solver, self._weights
        if not self._concepts.classes:
            return {each.id: Ranking() for each in self._shapes.types}, {each.id: () for each in self._shapes.types}
        alone = solver.classes.alone(settled.chosen)
        guesses = solver.beliefs(alone, solver.class_shares(alone, weights.guess, settled), settled)
        options = solver.classes.among_neighbours(alone, guesses)
        shares = solver.class_shares(options, weights.classes, settled)
        confidences = weights.classes.confidences(options.signals, shares)
        states = {
            each.id: (options.heads[row].tobytes(), confidences[row].tobytes(), rejected.get(each.id))
            for row, each in enumerate(self._shapes.types)
        }
        stale = [type_id for type_id, state in states.items() if self._types.get(type_id, (None,))[0] != state]
        rankings = self._candidates.for_types(
            options, confidences, rejected, [solver.wording.type_row[each] for each in stale]
        )
        self._types.update((type_id, (states[type_id], each)) for type_id, each in zip(stale, rankings, strict=True))
        return {type_id: self._types[type_id][1] for type_id in states}, solver.beliefs(options, shares, settled)

    def _rank_members(
        self,
        decisions: dict[str, Decision],
        settled: Settled,
        beliefs: dict[str, Belief],
        classes: dict[str, int],
        certain: set[str],
    ) -> dict[str, Ranking]:
        shapes = self._shapes
        if not self._concepts.properties:
            return dict.fromkeys(shapes.values, Ranking())
        around = self._solver.surroundings(beliefs, settled)
        taken: dict[str, dict[str, Route]] = {}
        for key in settled.chosen:
            if not decisions[key].marker:  # markers tell the branches of a choice apart, so they can share a property
                taken.setdefault(shapes.schema.members[key].owner, {})[key] = decisions[key].route
        tasks = []
        for owner in shapes.types:
            lineage = shapes.schema.lineage(owner.id) if taken else ()
            chains = [each for above in lineage for each in taken.get(above.id, {}).items()]
            for question in around.questions(owner.id):
                bounds = tuple(self._bounds(asked, decisions, chains, classes) for asked in question.members)
                tasks.append(Task(question, classes.get(owner.id), owner.id in certain, bounds))
        stale = [task for task in tasks if task not in self._tasks]
        self._tasks = set(tasks) - set(stale)
        with progress("Matching", len(stale)) as advance:
            for batch in _batches(stale):
                self._members |= self._candidates.for_members(batch, self._weights.members)
                advance(len(batch))
        self._tasks.update(stale)
        return {key: self._members[key] for key in shapes.values}

    def _bounds(
        self, asked: Asked, decisions: dict[str, Decision], chains: list[tuple[str, Route]], classes: dict[str, int]
    ) -> Bounds:
        taken = tuple(route for key, route in chains if key != asked.key)
        referent = asked.value.type if asked.value.kind == "reference" else None
        names = None
        if referent and decisions.get(referent, UNRESOLVED).key:
            names = referent
        elif referent in classes:
            names = self._concepts.classes[classes[referent or ""]].term.iri
        return Bounds(decisions.get(asked.key, UNRESOLVED).rejected, taken, names)

    def _hints(
        self, decisions: dict[str, Decision], beliefs: dict[str, Belief], recent: tuple[str, ...]
    ) -> dict[str, list[Hint]]:
        if not self._adviser:
            return {}
        likely = {
            type_id: (decisions.get(type_id, UNRESOLVED).is_users and decisions[type_id].rdf_class)
            or self._concepts.classes[belief[0][0]].term.iri
            for type_id, belief in beliefs.items()
            if belief and belief[0][1] >= _LIKELY
        }
        return self._adviser.hints(decisions, likely, recent)

    def _hinted_belief(self, belief: Belief, hints: list[Hint], ranking: Ranking) -> Belief:
        """The combined confidences. What they leave open is shared out as before."""
        shares = {self._concepts.class_number[each.target]: each.confidence for each in reversed(ranking.candidates)}
        rest = max(0.0, 1 - sum(shares.values())) * max(0.0, 1 - sum(hint.probability for hint in hints))
        for number, share in belief:
            shares[number] = shares.get(number, 0) + rest * share
        return belief_of(shares.items())

    def _hinted_member(
        self, key: str, ranking: Ranking, hints: list[Hint], rejected: tuple[Route, ...], classes: dict[str, int]
    ) -> Ranking:
        member, value = self._shapes.schema.members[key], self._shapes.values[key]
        completed = [
            replace(hint, decision=self._candidates.forms.completed(member, value, hint.decision)) for hint in hints
        ]
        candidates = with_hints(ranking.candidates, completed, rejected)
        is_same = (
            candidates[:1]
            and ranking.candidates[:1]
            and candidates[0].decision.route == ranking.candidates[0].decision.route
        )
        if is_same:
            # What earlier mappings vouch for is no guess.
            route, accept_at = candidates[0].decision.route, self._weights.accept_at
            is_known = any(hint.decision.route == route and hint.probability >= accept_at for hint in hints)
            return replace(ranking, candidates=candidates, guess="" if is_known else ranking.guess)
        value = replace(value, kind="identifier") if value.is_literal else value
        misfit = self._candidates.forms.misfit(value, candidates[0].decision) if candidates else ""
        return Ranking(candidates, misfit=misfit)


def _batches(tasks: list[Task]) -> Iterator[list[Task]]:
    start = size = 0
    for end, task in enumerate(tasks, 1):
        size += len(task.question.members)
        if size >= BLOCK or end == len(tasks):
            yield tasks[start:end]
            start, size = end, 0
