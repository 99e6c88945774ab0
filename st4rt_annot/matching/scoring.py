"""From signals to an order, and from the first in that order to a calibrated confidence."""

from collections.abc import Sequence
from pathlib import Path

import msgspec
import numpy as np
from msgspec import Struct

from st4rt_annot.mapping.model import Method
from st4rt_annot.odds import Indices
from st4rt_annot.words.vectors import Floats

WEIGHTS_FILE = Path(__file__).with_name("weights.json")
_CHANCE = 0.17  # the share of the highest score that unrelated terms reach between them
_FOLDS = 8

Signals = dict[str, Floats]  # by name; each has a row for an item and a column for an option


class Options(Struct, frozen=True):
    """What some types or members might mean, by the numbers of `Concepts`.

    A *head* is a class, or the property that bears a member's meaning. A *tail* is a property after the head:
    `hasValue` after `hasPrice`, or `hasName` after `hasOrigin`. Links before the head follow from the owner's class.
    """

    heads: Indices
    targets: Indices  # the tail, or the head where there is none
    signals: Signals

    @staticmethod
    def joined(blocks: Sequence["Options"]) -> "Options":
        signals = {name: np.concatenate([block.signals[name] for block in blocks]) for name in blocks[0].signals}
        return Options(
            np.concatenate([each.heads for each in blocks]), np.concatenate([each.targets for each in blocks]), signals
        )


class Scorer(Struct, frozen=True):
    order: dict[str, float]  # an option's score is the weighted sum of its signals
    # The log odds that the first option is right: a weighted sum of `evidence_for_first`.
    trust: dict[str, float] = {}

    def scores(self, signals: Signals) -> Floats:
        total = np.zeros(next(iter(signals.values())).shape, np.float32)
        for name, weight in self.order.items():
            total += weight * signals[name]
        return total

    def evidence_for_first(self, signals: Signals, shares: Floats) -> Signals:
        """The signals of each first option, and what sums them up: broad ones carry over best to new standards."""
        rows, first = np.arange(len(shares)), shares.argmax(axis=1)
        evidence = {name: signal[rows, first] for name, signal in signals.items()}
        lead = shares[rows, first]
        # In a tiny ontology an option leads for want of rivals, so it has to beat a chance match too.
        over_chance = self.scores(evidence) - _CHANCE * sum(self.order.values())
        margin = np.minimum(np.minimum(np.log(lead / (1 - lead + 1e-6)), over_chance) / 5, 1)
        structure = np.maximum.reduce([evidence.get(name, 0 * lead) for name in ("domain", "range", "members")])
        return evidence | {"lead": lead, "margin": margin, "structure": structure, "bias": np.ones_like(lead)}

    def confidences(self, signals: Signals, shares: Floats) -> Floats:
        """Scale the shares down by the chance that nothing in the ontology fits."""
        evidence = self.evidence_for_first(signals, shares)
        odds = sum((weight * evidence[name] for name, weight in self.trust.items()), np.zeros(len(shares), np.float32))
        first = 1 / (1 + np.exp(-odds))
        top = np.maximum(shares.max(axis=1), 1e-9)
        rest = np.minimum(first / top, 0.8 * (1 - first) / np.maximum(1 - top, 1e-6))
        confidences: Floats = shares * rest[:, None]
        confidences[np.arange(len(shares)), shares.argmax(axis=1)] = first
        return confidences


class Weights(Struct, frozen=True):
    guess: Scorer  # classes, from each type alone
    classes: Scorer  # classes again, given the guesses for the types around
    members: Scorer
    accept_at: float


def shipped_weights(method: Method) -> Weights:
    return msgspec.json.decode(WEIGHTS_FILE.read_bytes(), type=dict[Method, Weights])[method]


def best_columns(scores: Floats, count: int) -> Indices:
    """For each row, the columns with the highest scores, in the order of the columns."""
    if scores.shape[1] <= count:
        return np.tile(np.arange(scores.shape[1]), (len(scores), 1))
    stride = scores.shape[1] // _FOLDS
    if stride < 4 * count:
        return np.sort(np.argpartition(-scores, count - 1, axis=1)[:, :count], axis=1)
    # The best columns lie in the groups with the best maxima, and a maximum is much quicker to find than an order.
    groups = best_columns(scores[:, : stride * _FOLDS].reshape(len(scores), _FOLDS, stride).max(axis=1), count)
    left_over = np.tile(np.arange(stride * _FOLDS, scores.shape[1]), (len(scores), 1))
    columns = np.hstack([*(groups + fold * stride for fold in range(_FOLDS)), left_over])
    return np.take_along_axis(columns, best_columns(np.take_along_axis(scores, columns, axis=1), count), axis=1)


def shortlist(by_words: Floats, by_structure: Floats, count: int) -> Indices:
    """Half of the places go by words alone, so that no belief about the structure can hide a good name."""
    scores = by_words + by_structure
    np.put_along_axis(scores, best_columns(by_words, count // 2), np.inf, axis=1)
    return best_columns(scores, count)
