"""How well the words of one phrase account for those of another, for many pairs of phrases at once."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, permutations, product

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from st4rt_annot.odds import Indices
from st4rt_annot.words.lexicon import Glossary, Words
from st4rt_annot.words.split import stem
from st4rt_annot.words.vectors import Floats, Vectors, unit

INITIALS = "."  # ends a word that was made of the first letters of several
_UNRELATED = 0.3  # the cosine up to which two words have nothing to do with each other
_SMALL_WORDS = frozenset({"in", "on", "at", "by", "for", "to", "with", "into", "as", "reference"})
_SCALE = 250  # likenesses are kept as bytes
_BLOCK = 256
_MUTED = 0.5  # the most that a word which its place implies can do for a word of the other side
_KIN = 0.6


class Phrases(Struct, frozen=True):
    """A column for each phrase and a row for each position in it. Word 0 pads, and is like no other."""

    words: Indices
    weights: Floats  # those of a phrase add up to 1
    strengths: NDArray[np.uint8]  # the most that each word can do for a word of the other side
    lengths: Indices

    def __getitem__(self, columns: Indices) -> "Phrases":
        length = max(1, int(self.lengths.take(columns).max(initial=0)))
        words, weights = self.words[:length].take(columns, axis=1), self.weights[:length].take(columns, axis=1)
        return Phrases(words, weights, self.strengths[:length].take(columns, axis=1), self.lengths.take(columns))

    def distinct(self) -> tuple[Indices, Indices]:
        """A column for each different phrase, and for each column its place among those."""
        keys = np.concatenate([self.words, (1000 * self.weights).astype(np.intp), self.strengths]).T
        firsts: dict[bytes, int] = {}
        columns = np.array([firsts.setdefault(key.tobytes(), column) for column, key in enumerate(keys)], np.intp)
        return np.unique(columns, return_inverse=True)

    def share(self, covered: Floats) -> Floats:
        """Weigh how far each word is covered into a share of its phrase."""
        shares: Floats = (covered * self.weights).sum(axis=0)
        return shares


class Vocabulary:
    """The words of one side. A word weighs less the more names have it."""

    def __init__(self, names: Iterable[Words], prose: Iterable[Words], vectors: Vectors) -> None:
        distinct = set(names)
        counts = Counter(word for name in distinct for word in set(name))
        self.named = frozenset(counts)
        self.words = ["", *sorted(self.named.union(*prose))]
        self.index = {word: position for position, word in enumerate(self.words)}
        rarity = np.log(2 + len(distinct) / np.array([counts[word] + 2 for word in self.words], np.float32))
        self._weights = rarity * np.array(
            [0.3 if word in _SMALL_WORDS or len(word) == 1 else 1 for word in self.words], np.float32
        )
        self.vectors = vectors.embed(
            [word if word in counts and len(word) > 1 and not word.endswith(INITIALS) else "" for word in self.words]
        )

    def phrases(self, phrases: Sequence[Words], muted: Sequence[Mapping[str, float]] = (), most: int = 8) -> Phrases:
        """`muted` holds, for each phrase, a factor for the words that say little where it stands."""
        lengths = np.array([min(most, len(phrase)) for phrase in phrases], np.intp)
        is_word = np.arange(lengths.max(initial=1)) < lengths[:, None]
        words, factors = np.zeros(is_word.shape, np.intp), np.ones(is_word.shape, np.float32)
        words[is_word] = [self.index[word] for phrase in phrases for word in phrase[:most]]
        if muted:
            pairs = zip(phrases, muted, strict=True)
            factors[is_word] = [quiet.get(word, 1) for phrase, quiet in pairs for word in phrase[:most]]
        weights = self._weights[words] * factors * is_word
        weights /= np.maximum(weights.sum(axis=1, keepdims=True), 1e-9)
        strengths = (_SCALE * (_MUTED + (1 - _MUTED) * factors) * is_word).astype(np.uint8)
        return Phrases(words.T.copy(), weights.T.copy(), strengths.T.copy(), lengths)

    def averaged(self, phrases: Phrases) -> Floats:
        """A vector for each phrase, from those of its words."""
        total = np.zeros((phrases.words.shape[1], self.vectors.shape[1]), np.float32)
        for words, weights in zip(phrases.words, phrases.weights, strict=True):
            rows = np.flatnonzero(words)
            total[rows] += self.vectors[words[rows]] * weights[rows, None]
        return unit(total)


class Aligner:
    """Compares phrases of the schema's vocabulary with phrases of the ontology's."""

    def __init__(self, ours: Vocabulary, theirs: Vocabulary, vectors: Vectors, glossary: Glossary) -> None:
        self._ours, self._theirs = ours.index, theirs.index
        self._likeness = np.empty((len(ours.words), len(theirs.words)), np.uint8)
        for start in range(0, len(ours.words), _BLOCK):
            cosines = ours.vectors[start : start + _BLOCK] @ theirs.vectors.T
            # An ontology that has our very word and chose another one for a term means something else by it.
            most = np.array([[0.6 if word in theirs.named else 1] for word in ours.words[start : start + _BLOCK]])
            self._likeness[start : start + _BLOCK] = (
                _SCALE * most * np.clip((cosines - _UNRELATED) / (1 - _UNRELATED), 0, 0.9)
            )
        for row, column, likeness in chain(_spelled_alike(ours, theirs, vectors), _akin(ours, theirs, glossary.kin)):
            self._likeness[row, column] = max(self._likeness[row, column], _SCALE * likeness)
        for group in glossary.opposites:
            for one, other in permutations(group, 2):
                self._likeness[ours.index.get(one, 0), theirs.index.get(other, 0)] = 0

    def compare(self, ours: Phrases, theirs: Phrases) -> tuple[Floats, Floats]:
        """Phrase by phrase: how well each of our words is covered, and how well each of theirs is met."""
        grid = self._likeness.take(ours.words[:, None] * self._likeness.shape[1] + theirs.words[None])
        covered = grid.max(axis=1) / np.float32(_SCALE)
        # Once all our other words are accounted for, a muted one counts in full.
        strengths = (ours.strengths + (_SCALE - ours.strengths) * ours.share(covered) ** 4).astype(np.uint8)
        return covered, np.minimum(grid, strengths[:, None]).max(axis=0) / np.float32(_SCALE)

    def coverage(self, ours: Words, theirs: Words) -> float:
        """For one pair of phrases, the share of their words that ours account for."""
        rows = [self._ours[word] for word in ours]
        met = (max((self._likeness.item(row, self._theirs[word]) for row in rows), default=0) for word in theirs)
        return float(sum(met) / _SCALE / max(1, len(theirs)))

    def closest(self) -> Indices:
        """For each of our words, theirs that is most like it; 0 where none is much like it."""
        return np.where(self._likeness.max(axis=1) > _SCALE / 2, self._likeness.argmax(axis=1), 0)


def _spelled_alike(ours: Vocabulary, theirs: Vocabulary, vectors: Vectors) -> Iterator[tuple[int, int, float]]:
    by_stem = defaultdict(list)
    for column, word in enumerate(theirs.words[1:], 1):
        by_stem[stem(word)].append(column)
    for row, word in enumerate(ours.words[1:], 1):
        for column in by_stem[stem(word)]:
            # The vectors tell `award` and `awarding` from `part` and `party`. Words of prose have none.
            cosine = ours.vectors[row] @ theirs.vectors[column]
            yield row, column, 1 if theirs.words[column] == word else 0.93 if cosine > 0.6 else 0.5 if cosine else 0.85
        for column in by_stem[word + INITIALS]:
            yield row, column, 0.7
    yield from _abbreviations(ours, theirs, vectors)
    yield from ((row, column, likeness) for column, row, likeness in _abbreviations(theirs, ours, vectors))


def _akin(ours: Vocabulary, theirs: Vocabulary, groups: Iterable[Words]) -> Iterator[tuple[int, int, float]]:
    for group in groups:
        stems = set(map(stem, group))
        rows, columns = (
            [place for word, place in side.index.items() if stem(word) in stems] for side in (ours, theirs)
        )
        yield from ((row, column, _KIN) for row, column in product(rows, columns))


def _abbreviations(short: Vocabulary, long: Vocabulary, vectors: Vectors) -> Iterator[tuple[int, int, float]]:
    """Words of names, with the words that they may cut short (`dist`) or contract (`horz`)."""
    for position, word in enumerate(short.words):
        if not 3 <= len(word) <= 7 or word not in short.named:
            continue
        is_word = vectors.knows(word)
        if is_word and len(word) > 4 and word in long.named:
            continue
        start = word if is_word else word[0]
        for other in range(bisect_left(long.words, start), bisect_left(long.words, start + "\uffff")):
            full = long.words[other]
            if full.startswith(word):
                yield position, other, 0.65 if is_word and word in long.index else 0.85
            elif len(word) <= 5 and _contracts(word, full):
                yield position, other, 0.6


def _contracts(short: str, full: str) -> bool:
    letters = iter(full)
    keeps_vowel = any(letter in "aeiou" for letter in short[2:])
    return not keeps_vowel and all(letter in letters for letter in short)
