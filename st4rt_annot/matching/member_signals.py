"""Evidence that a member means a property, or a property and a second one on its value."""

from collections.abc import Sequence

import numpy as np

from st4rt_annot.matching import kinds
from st4rt_annot.matching.concepts import Concepts
from st4rt_annot.matching.name_signals import affinities, name_signals, rough_likeness
from st4rt_annot.matching.scoring import Options, shortlist
from st4rt_annot.matching.surroundings import Question
from st4rt_annot.matching.wording import Match, Wording
from st4rt_annot.words.alignment import Indices, Phrases
from st4rt_annot.words.vectors import Floats

_SHORTLIST = 48
_VALUE_WORDS = frozenset({"value", "notation"})
_NAMED = 0.6  # the share of a property's words from which a member counts as naming it
_TAILS = 16  # literal properties of a range that are tried


class MemberSignals:
    def __init__(self, concepts: Concepts, wording: Wording) -> None:
        self._concepts, self._wording = concepts, wording
        self._fits = kinds.fits(concepts.properties, concepts.ontology)
        self._domains = _padded(concepts.domains, 4)
        terms = [each.term for each in concepts.properties]
        self._anywhere = np.array([not domains for domains in concepts.domains], np.float32)
        self._obscure = np.array([term.deprecated or term.kind == "annotation" for term in terms], np.float32)
        self._single = np.array([term.functional for term in terms], np.float32)
        self._general = np.array(
            [np.log1p(sum(len(concepts.descendants(d)) for d in ds)) / 4 for ds in concepts.domains], np.float32
        )
        self._is_literal = self._fits["node"] < 0.2
        leads_on = [kinds.property_kind(term, concepts.ontology) == "node" for term in terms]
        self._onward = _padded(
            [self._literals_after(head) if leads else [] for head, leads in enumerate(leads_on)], _TAILS
        )
        self._value_tails = np.array(
            [self._value_tail(head) if leads else head for head, leads in enumerate(leads_on)], np.intp
        )
        self._named_classes = affinities(wording, wording.classes, 3)

    def options(self, questions: Sequence[Question]) -> Options:
        """A row for each member of each question."""
        wording, concepts = self._wording, self._concepts
        ours, theirs = wording.members, wording.properties
        asked = [each for question in questions for each in question.members]
        rows = np.array([wording.member_row[each.key] for each in asked], np.intp)
        groups = np.repeat(np.arange(len(questions)), [len(question.members) for question in questions])
        near = np.array([concepts.believed(question.owner).properties for question in questions])[groups]
        above = np.array([concepts.believed(question.above).properties for question in questions])[groups]
        inverse = np.array([concepts.leading_to(question.owner) for question in questions])[groups]
        leads = np.array([concepts.leading_to(each.belief) for each in asked])
        named = np.array([concepts.leading_to_any(self._named_classes[row]) for row in rows.tolist()])
        fit = np.array([self._fits[each.value.kind] for each in asked])
        structure = 0.5 * np.maximum(near, above) + 0.5 * np.maximum(leads, named) + 0.3 * fit
        chosen = np.zeros(fit.shape, np.float32)
        for row, each in enumerate(asked):
            if each.precedents:
                chosen[row, list(each.precedents)] = 1
        heads = shortlist(rough_likeness(ours, rows, theirs), structure + chosen, _SHORTLIST)

        width = heads.shape[1]
        pairs, flat = np.repeat(rows, width), heads.ravel()
        phrases, contexts = ours.phrases[pairs], ours.contexts[pairs]
        is_literal = np.repeat([each.value.is_literal for each in asked], width)
        match = wording.match(phrases, contexts, theirs, flat)
        targets = self._add_tails(phrases, match, flat, is_literal).reshape(heads.shape)
        has_tail = targets != heads

        def at(table: Floats, columns: Indices = heads) -> Floats:
            return np.take_along_axis(table, columns, axis=1)

        def cells(signal: Floats) -> Floats:
            return signal.reshape(heads.shape)

        ranges, domains = wording.ranges[flat], wording.domains[flat]
        by_range, range_met = wording.aligner.compare(phrases, ranges)
        by_domain, _ = wording.aligner.compare(phrases, domains)
        in_domain, domain_met = wording.aligner.compare(contexts, domains)
        context_match = wording.match(contexts, None, theirs, flat)
        signals = name_signals(wording, ours, rows, theirs, heads, match)
        quality = signals["agreement"] * (0.5 + 0.5 * at(fit, targets))
        is_option = np.array([[each.value.kind == "option"] for each in asked])
        repeats = np.array([[each.repeats] for each in asked])
        signals |= {
            "path words": cells(phrases.share(np.maximum(match.covered, 0.9 * np.maximum(by_range, by_domain)))),
            "type name": cells(wording.match(wording.held[pairs], None, theirs, flat).agreement),
            "route words": cells(contexts.share(np.maximum(context_match.covered, in_domain))),
            "domain name": cells(contexts.share(in_domain) * domains.share(domain_met)),
            "range name": cells(phrases.share(by_range) * ranges.share(range_met)),
            "option": cells(context_match.agreement) * is_option * at(fit),
            "domain": at(near),
            "in reach": np.sqrt(np.maximum(at(near), at(above))),
            "domain above": at(above),
            "inverse": at(inverse),
            "anywhere": self._anywhere[heads],
            "general": self._general[heads],
            "range": at(leads) * ~has_tail,
            "both ends": at(leads) * np.maximum(at(near), at(above)),
            "named range": at(named),
            "kind": at(fit, targets),
            "fits": at(fit, targets) * signals["overlap"],
            "named in reach": signals["overlap"]
            * np.sqrt(np.maximum(np.maximum(at(near), at(above)), 0.3 * self._anywhere[heads])),
            "cardinality": -self._single[heads] * repeats,
            "siblings": self._siblings(quality, heads, groups),
            "rival": -_rivalry(quality, heads, groups),
            "tail": -has_tail.astype(np.float32),
            "precedent": np.maximum(at(chosen), at(chosen, targets) * quality),
            "obscure": -self._obscure[heads],
        }
        return Options(heads, targets, signals)

    def _literals_after(self, head: int) -> list[int]:
        concepts, words = self._concepts, self._wording.properties.words
        holders = (above for target in concepts.ranges[head] for above in concepts.ancestors(target))
        offers = (offer for holder in holders for offer in concepts.declared.get(holder, ()))
        return [offer for offer in dict.fromkeys(offers) if self._is_literal[offer] and words[offer] != ("identifier",)]

    def _value_tail(self, head: int) -> int:
        """The property that holds the literal where the head leads to a mere box around one; else the head."""
        concepts, words = self._concepts, self._wording.properties.words
        named = [offer for offer in self._literals_after(head) if _VALUE_WORDS.intersection(words[offer][-1:])]
        own = [offer for target in concepts.ranges[head] for offer in concepts.declared.get(target, ())]
        is_box = named and sum(not self._is_literal[offer] for offer in own) <= 2
        return min(named, key=lambda offer: len(words[offer])) if is_box else head

    def _add_tails(self, phrases: Phrases, match: Match, heads: Indices, is_literal: Indices) -> Indices:
        """Lead a literal on from a head that takes nodes. Where its name has words for both, `match` then covers both."""
        targets = np.where(is_literal, self._value_tails[heads], heads)
        open_ended = is_literal & (self._onward[0, heads] >= 0) & (match.precision >= _NAMED) & (match.recall < 0.9)
        slots, places = np.nonzero(self._onward[:, heads[open_ended]] >= 0)
        pairs = np.flatnonzero(open_ended)[places]
        tails = self._onward[slots, heads[pairs]]
        ours = phrases[pairs]
        tail = self._wording.match(ours, None, self._wording.properties, tails)
        covered = np.maximum(match.covered[: len(tail.covered), pairs], 0.9 * tail.covered)
        recall = ours.share(covered)
        gain = (recall - match.recall[pairs]) * tail.precision
        best = {int(pairs[each]): each for each in np.argsort(gain, kind="stable").tolist() if gain[each] > 0.1}
        for pair, each in best.items():
            targets[pair], match.recall[pair] = tails[each], recall[each]
            match.covered[: len(covered), pair] = covered[:, each]
            for signal in (match.precision, match.in_context):
                signal[pair] *= (1 + tail.precision[each]) / 2
        return targets

    def _siblings(self, quality: Floats, heads: Indices, groups: Indices) -> Floats:
        """How many of the other members match properties of the same class."""
        domains, span = self._domains[:, heads], len(self._concepts.classes) + 1
        cells, places = np.unique(np.arange(len(heads))[:, None] * span + domains + 1, return_inverse=True)
        own = np.zeros(len(cells), np.float32)
        np.maximum.at(own, places.ravel(), np.where(domains >= 0, quality**2, 0).ravel())
        _, shared = np.unique(groups[cells // span] * span + cells % span, return_inverse=True)
        others = np.bincount(shared, own)[shared] - own
        support: Floats = np.tanh(others[places.reshape(domains.shape)].max(axis=0) / 2).astype(np.float32)
        return support


def _padded(lists: list[list[int]], most: int) -> Indices:
    """A column for each list, filled up with -1."""
    return np.array([(numbers + [-1] * most)[:most] for numbers in lists], np.intp).reshape(-1, most).T


def _rivalry(quality: Floats, heads: Indices, groups: Indices) -> Floats:
    """How much better another member of the type fits each option."""
    cells, places = np.unique(groups[:, None] * (heads.max() + 1) + heads, return_inverse=True)
    best = np.zeros(len(cells), np.float32)
    np.maximum.at(best, places.ravel(), quality.ravel())
    shortfall: Floats = best[places.reshape(heads.shape)] - quality
    return shortfall
