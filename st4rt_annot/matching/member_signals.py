"""Evidence that a member means a property, or a property and a second one on its value."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from st4rt_annot.matching import kinds
from st4rt_annot.matching.concepts import Concepts
from st4rt_annot.matching.name_signals import affinities, name_signals, rough_likeness
from st4rt_annot.matching.scoring import Options, shortlist
from st4rt_annot.matching.shapes import Shapes
from st4rt_annot.matching.surroundings import FROM_ABOVE, Question
from st4rt_annot.matching.tails import Tails
from st4rt_annot.matching.wording import Match, Wording
from st4rt_annot.odds import Indices
from st4rt_annot.words.alignment import Phrases
from st4rt_annot.words.vectors import Floats

_SHORTLIST = 40
_NAMED = 0.6  # the share of a property's words from which a member counts as naming it
_ANYWHERE = 0.3  # how near a property without a domain counts as
_TAILS = 16  # literal properties of a range that are tried


class MemberSignals:
    def __init__(self, shapes: Shapes, concepts: Concepts, wording: Wording, tails: Tails) -> None:
        self._concepts, self._wording, self._code_lists = concepts, wording, concepts.code_lists
        self._fits = kinds.fits(
            concepts.properties, concepts.ontology, Counter(each.kind for each in shapes.values.values())
        )
        terms = [each.term for each in concepts.properties]
        self._anywhere = np.array([not domains for domains in concepts.domains], np.float32)
        self._obscure = np.array([term.deprecated or term.kind == "annotation" for term in terms], np.float32)
        self._single = np.array([term.functional for term in terms], np.float32)
        heads, words = range(len(terms)), wording.properties.words
        onward = [[tail for tail in tails.after(head) if words[tail] != ("identifier",)] for head in heads]
        self._onward = _padded(onward, _TAILS)
        self._value_tails = np.array([*map(tails.boxed, heads)], np.intp)
        self._named_classes = affinities(wording, wording.classes, 3)

    def options(self, questions: Sequence[Question]) -> Options:
        """A row for each member of each question."""
        wording, concepts = self._wording, self._concepts
        ours, theirs = wording.members, wording.properties
        asked = [each for question in questions for each in question.members]
        rows = np.array([wording.member_row[each.key] for each in asked], np.intp)
        groups = np.repeat(np.arange(len(questions)), [len(question.members) for question in questions])
        near = np.array([self._near(question) for question in questions])[groups]
        leads = np.array([concepts.leading_to(each.belief) for each in asked])
        named = np.array([concepts.leading_to_any(self._named_classes[row]) for row in rows.tolist()])
        fit = np.array([self._fits[each.value.kind] for each in asked])
        structure = 0.5 * near + 0.5 * np.maximum(leads, named) + 0.3 * fit
        chosen = np.zeros(fit.shape, np.float32)
        for row, each in enumerate(asked):
            if each.precedents:
                chosen[row, list(each.precedents)] = 1
        coded = np.zeros(fit.shape, np.float32)
        for row, each in enumerate(asked):
            if each.value.simple and each.value.simple.codes:
                shares = self._code_lists.shares(each.value.simple.codes)
                np.maximum.at(coded[row], [concepts.property_number[iri] for iri in shares], list(shares.values()))
        by_words, by_prose = rough_likeness(ours, rows, theirs)
        heads = shortlist(by_words, structure + chosen + coded, _SHORTLIST)

        width = heads.shape[1]
        pairs, flat = np.repeat(rows, width), heads.ravel()
        phrases, contexts = ours.phrases[pairs], ours.contexts[pairs]
        is_literal = np.repeat([each.value.is_literal for each in asked], width)
        match = wording.match(phrases, contexts, theirs, flat)
        targets = self._add_tails(phrases, match, flat, is_literal).reshape(heads.shape)

        def at(table: Floats, columns: Indices = heads) -> Floats:
            return np.take_along_axis(table, columns, axis=1)

        signals = name_signals(wording, ours, rows, theirs, heads, match)
        # The words of the owner, as far as the property's name, domain or definition has them too.
        around = [wording.aligner.compare(contexts, side[flat])[0] for side in (theirs.spellings[0], wording.domains)]
        around.append(0.8 * wording.aligner.compare(contexts, theirs.prose[flat])[0])
        route = contexts.share(np.maximum.reduce(around)).reshape(heads.shape)
        repeats = np.array([[each.repeats] for each in asked])
        kind = at(fit, targets) * (1 - 0.3 * self._single[heads] * repeats)
        quality = (match.recall * match.in_context).reshape(heads.shape) * (0.5 + 0.5 * kind)
        signals |= {
            "shared prose": at(by_prose),
            "route": route * np.sqrt(signals["recall"]),
            "domain": at(near),
            "range": at(leads) * (targets == heads),
            "named range": at(named),
            "kind": kind,
            "rival": -_rivalry(quality, heads, groups),
            "precedent": np.maximum(at(chosen), at(chosen, targets) * quality),
            "codes": at(coded),
            "obscure": -self._obscure[heads],
        }
        return Options(heads, targets, signals)

    def _near(self, question: Question) -> Floats:
        """How plausible each property is on the owner's node, directly or through links."""
        own, above = (self._concepts.properties_from(belief) for belief in (question.owner, question.above))
        near: Floats = np.maximum(np.minimum(own + FROM_ABOVE * above, 1), _ANYWHERE * self._anywhere)
        return near

    def _add_tails(self, phrases: Phrases, match: Match, heads: Indices, is_literal: Indices) -> Indices:
        """Lead a literal on from a head that takes nodes. If its name has words for both, `match` then covers both."""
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
