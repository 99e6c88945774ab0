"""From scores to shares and rankings, for the matcher, the recommender, the labeler and the hints alike."""

from collections.abc import Sequence
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

Scores = NDArray[np.float64]
Indices = NDArray[np.intp]
Ranking = list[tuple[str, float]]  # the best first

_Float = TypeVar("_Float", np.float32, np.float64)


def softmax(scores: NDArray[_Float], otherwise: float = -np.inf) -> NDArray[_Float]:
    """Shares along the last axis. `otherwise` is the score of one more option, that none of them is right."""
    highest = scores.max(axis=-1, keepdims=True, initial=otherwise)
    odds = np.exp(scores - highest)
    shares: NDArray[_Float] = odds / (odds.sum(axis=-1, keepdims=True) + np.exp(otherwise - highest))
    return shares


def ranked(names: Sequence[str], shares: Scores, top: int | None = None) -> Ranking:
    return [(names[place], float(shares[place])) for place in np.argsort(-shares, kind="stable")[:top]]


def best_of_others(shares: Scores) -> Scores:
    """For each cell, the highest share that another row has in its column."""
    if len(shares) < 2:
        return np.zeros_like(shares)
    second, first = np.partition(shares, -2, axis=0)[-2:]
    others: Scores = np.where(shares == first, second, first)
    return others
