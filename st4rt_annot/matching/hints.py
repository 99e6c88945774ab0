"""Weigh an adviser's hints together with the ranker's candidates."""

from collections.abc import Sequence

from msgspec.structs import replace

from st4rt_annot.mapping.model import Route
from st4rt_annot.matching.candidates import MOST, TARGETS, is_rejected
from st4rt_annot.matching.model import Candidate, Hint

_AGREEMENT = 2.0  # how much it counts that both name the same target


def with_hints(
    candidates: Sequence[Candidate], hints: Sequence[Hint], rejected: Sequence[Route]
) -> tuple[Candidate, ...]:
    """Add up the odds of each chain against "none of these". Either source alone keeps its own probabilities."""
    hints = [hint for hint in hints if hint.decision.route and not is_rejected(hint.decision.route, rejected)]
    if not hints:
        return tuple(candidates)
    neither = max(0.02, 1 - sum(candidate.confidence for candidate in candidates))
    odds = {each.decision.route: replace(each, confidence=each.confidence / neither) for each in candidates}
    unhinted = max(0.02, 1 - sum(hint.probability for hint in hints))
    unpaired = dict(odds)
    for hint in hints:
        route, hinted = hint.decision.route, hint.probability / unhinted
        ours = unpaired.get(route) or next((each for each in unpaired.values() if each.target == route[-1]), None)
        if not ours:
            odds.setdefault(route, Candidate(hint.decision, hinted, hint.reasons))
            continue
        del unpaired[ours.decision.route], odds[ours.decision.route]
        total = ours.confidence + hinted + _AGREEMENT * ours.confidence * hinted
        if ours.decision.route == route:
            odds[route] = Candidate(hint.decision, total, (*hint.reasons, *ours.reasons))
        elif hinted > ours.confidence:
            odds[route] = Candidate(hint.decision, total, hint.reasons)
        else:
            odds[ours.decision.route] = Candidate(ours.decision, total, (*ours.reasons, *hint.reasons))
    whole = 1 + sum(each.confidence for each in odds.values())
    ranked = sorted(odds.values(), key=lambda each: -each.confidence)
    while len(ranked) > MOST and len({each.target for each in ranked[:-1]}) >= TARGETS:
        ranked.pop()
    return tuple(replace(each, confidence=round(each.confidence / whole, 3)) for each in ranked)
