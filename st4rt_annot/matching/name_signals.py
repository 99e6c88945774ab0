"""Evidence from words, which types and members have in common."""

import numpy as np

from st4rt_annot.matching.scoring import Signals, best_columns
from st4rt_annot.matching.wording import Match, Side, Terms, Wording
from st4rt_annot.odds import Indices
from st4rt_annot.words.vectors import Floats

BLOCK = 128  # items that are compared at once

Affinities = list[tuple[int, float]]  # terms with a similar name, the most similar last


def rough_likeness(ours: Side, rows: Indices, terms: Terms) -> tuple[Floats, Floats]:
    """Of each row with every term: in all, which decides what gets a close look, and by shared prose alone."""
    by_prose = ours.bags(rows) @ terms.bags.T
    return ours.names(rows) @ terms.names.T + 0.5 * by_prose, by_prose


def affinities(wording: Wording, terms: Terms, most: int) -> list[Affinities]:
    """For each member, the terms that its name alone suggests."""
    ours, found = wording.members, []
    distinct, places = wording.distinct_members
    for start in range(0, len(distinct), BLOCK):
        rows = distinct[start : start + BLOCK]
        columns = best_columns(ours.names(rows) @ terms.names.T, 4 * most)
        pairs = np.repeat(rows, columns.shape[1])
        similar = wording.match(ours.phrases[pairs], None, terms, columns.ravel()).agreement.reshape(columns.shape)
        best = np.argsort(similar, axis=1, kind="stable")[:, -most:]
        numbers, values = (np.take_along_axis(table, best, axis=1).tolist() for table in (columns, similar))
        for row in zip(numbers, values, strict=True):
            found.append([(number, value) for number, value in zip(*row, strict=True) if value > 0.16])
    return [found[place] for place in places.tolist()]


def name_signals(wording: Wording, ours: Side, rows: Indices, terms: Terms, columns: Indices, match: Match) -> Signals:
    """`match` has a pair for each cell of `columns`, row by row."""
    pairs, flat = np.repeat(rows, columns.shape[1]), columns.ravel()
    phrases, definitions, names = ours.phrases[pairs], terms.prose[flat], terms.spellings[0][flat]
    defined = np.maximum(match.covered, 0.8 * wording.aligner.compare(phrases, definitions)[0])
    signals = {
        "recall": match.recall,
        "precision": match.precision,
        "same words": (match.recall * match.in_context) ** 4,
        "definition": phrases.share(defined),
        "documentation": names.share(wording.aligner.compare(ours.prose[pairs], names)[1]),
    }
    return {name: signal.reshape(columns.shape) for name, signal in signals.items()}
