"""The concept recommender as an adviser: what usually comes next at a class, for members that nothing else explains."""

from collections.abc import Iterator, Sequence
from functools import cache
from heapq import nlargest

from st4rt_annot.mapping.model import UNRESOLVED, Decision, Link, Meaning
from st4rt_annot.matching.model import Hint
from st4rt_annot.names import split_iri
from st4rt_annot.ontology.model import Ontology
from st4rt_annot.recommender.counts import Counts
from st4rt_annot.recommender.model import FOCUS, Model, Triple, route_in
from st4rt_annot.recommender.relations import Relations
from st4rt_annot.schema.model import Schema

# The recommender cannot tell the open members of a type apart, so its hints together never get more than this.
TRUST = 0.06
TRUST_IN_FOCUS = 0.2
STEPS = 3  # hints for one member


class NextSteps:
    def __init__(self, schema: Schema, ontology: Ontology, history: Sequence[Model]) -> None:
        self._schema, self._ontology = schema, ontology
        self.relations = Relations(history, ontology)
        self._used = cache(self._find_used)
        self._recommender = Counts(history, {}) if history else None

    def hints(
        self, decisions: dict[str, Decision], classes: dict[str, str], recent: tuple[str, ...]
    ) -> dict[str, list[Hint]]:
        """Focus mode for the types that the last choices were about, and general mode for the others."""
        recent = recent[-FOCUS:]
        concepts = [concept for key in recent for concept in self._concepts_of(key, decisions, classes)]
        in_focus = {type_id for key in recent for type_id in self._types_at(key)}
        general, focused = {}, {}
        if self._recommender:
            present = {each.route[-1] for each in decisions.values() if each.is_users and each.route}
            model = Model((), tuple(sorted(present | set(classes.values()))))
            general = dict(self._recommender.general(model))
            focused = dict(self._recommender.focus(model, concepts)) if concepts else {}
        hints: dict[str, list[Hint]] = {}
        for type_id, rdf_class in classes.items():
            name = split_iri(rdf_class)[1]
            if type_id in in_focus and (steps := self._used(rdf_class)):
                reason = f"follows your last choices in earlier models, at {name}"
                hints |= self._offer(type_id, steps, focused, TRUST_IN_FOCUS, reason, decisions, classes)
            elif type_id in in_focus:
                reason = f"follows your last choices in the ontology, at {name}"
                hints |= self._offer(type_id, self.relations.allowed(rdf_class), {}, TRUST, reason, decisions, classes)
            elif steps := self._used(rdf_class):
                hints |= self._offer(
                    type_id, steps, general, TRUST, f"earlier models give {name} this", decisions, classes
                )
        return hints

    def _offer(
        self,
        type_id: str,
        steps: Sequence[Triple],
        scores: dict[str, float],
        trust: float,
        reason: str,
        decisions: dict[str, Decision],
        classes: dict[str, str],
    ) -> dict[str, list[Hint]]:
        members = [member for member in self._schema.types[type_id].members if member.kind != "wildcard"]
        settled = {member.key: decisions[member.key] for member in members if _is_settled(member.key, decisions)}
        taken = {decision.route for decision in settled.values()}
        # The recommender offers no concept twice, but a model may well need one at a second place.
        typical = sum(scores.values()) / len(scores) if scores else 1
        weights = {step: scores.get(step[2], typical) for step in steps if route_in(step[1]) not in taken}

        @cache
        def best(has_members: bool, held: str | None) -> dict[Triple, float]:
            if held:
                above = self._ontology.ancestors(held)
                fitting = [step for step in weights if step[2] in above]
            else:
                fitting = [step for step in weights if (step[2] in self._ontology.classes) == has_members]
            total = sum(weights[step] for step in fitting)
            return {step: trust * weights[step] / total for step in nlargest(STEPS, fitting, weights.__getitem__)}

        hints = {}
        for member in members:
            if member.key in settled:
                continue
            held = classes.get(member.type or "")
            shares = best(member.type is not None, held)
            hints[member.key] = [Hint(_decision(step), share, (reason,)) for step, share in shares.items()]
            if member.type and not held and not _is_settled(member.type, decisions):
                ends = {step[2]: share for step, share in shares.items()}
                hints[member.type] = [Hint(Decision(rdf_class=end), share, (reason,)) for end, share in ends.items()]
        return {key: found for key, found in hints.items() if found}

    def _find_used(self, rdf_class: str) -> list[Triple]:
        """Earlier models may be in other ontologies too."""
        properties = self._ontology.properties
        return [step for step in self.relations.used(rdf_class) if all(map(properties.__contains__, route_in(step[1])))]

    def _concepts_of(self, key: str, decisions: dict[str, Decision], classes: dict[str, str]) -> Iterator[str]:
        member = self._schema.members.get(key)
        if member and member.type in classes:
            yield classes[member.type]
        else:
            yield from decisions.get(key, UNRESOLVED).route[-1:]

    def _types_at(self, key: str) -> tuple[str | None, ...]:
        member = self._schema.members.get(key)
        return (member.owner, member.type) if member else (key,)


def _is_settled(key: str, decisions: dict[str, Decision]) -> bool:
    return decisions.get(key, UNRESOLVED).is_users


def _decision(step: Triple) -> Decision:
    *links, last = route_in(step[1])
    return Decision(meaning=Meaning(last, tuple(map(Link, links))))
