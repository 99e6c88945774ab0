"""A column of values, summed up so that it can be compared and shared while the values stay behind."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from hashlib import blake2s
from itertools import chain
from operator import add
from typing import TypeVar
from zlib import crc32

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from st4rt_annot.labeler.values import DataClass, data_class_of, shape_of, spellings_of, step_of

MAX_VALUES = 1000  # of a longer column, so many are taken at even distances
MAX_LENGTH = 100  # only the start of a value is cut into pieces
MAX_PIECES = 1024
MAX_SHAPES = 64
BUCKETS = 2**16
# The lengths of a value's fingerprint, in bits. A stored column gets the longest that still lets at least one wrong
# guess in 256 pass, so that nobody finds a name or a birth date by trying them all.
WIDTHS = range(8, 16)
SHARED_BY = 2  # a piece that fewer different values have is not stored: it would spell them out
FEW = 10  # a query with fewer different values needs all their pieces

_WORD = re.compile(r"[^\W\d]+|\d+")
_Key = TypeVar("_Key")

Histogram = bytes  # pairs of a bucket and its count, by rising bucket, each a little-endian 16-bit number


class Profile(Struct, frozen=True):
    size: int
    distinct: int
    data_class: DataClass
    shapes: dict[str, int]
    values: Histogram  # by fingerprint: a one, then the first bits of the value's hash
    lengths: Histogram
    numbers: Histogram  # by step of the scale
    # The rest count the values that have a piece, by its hash.
    words: Histogram
    ngrams: Histogram
    edges: Histogram  # the first and the last three characters
    characters: Histogram

    def __post_init__(self) -> None:
        histograms = (self.values, self.lengths, self.numbers, self.words, self.ngrams, self.edges, self.characters)
        is_filled = 0 < self.distinct <= self.size and self.shapes and self.values and self.lengths
        if not is_filled or any(len(histogram) % 4 for histogram in histograms):
            raise ValueError("the profile is incomplete")


class Column(Struct, frozen=True, omit_defaults=True):
    label: str
    profile: Profile
    table: str = ""  # the columns that stood side by side have the same
    facets: tuple[str, ...] = ()  # XSD patterns, of which each value matches one


def profile_of(values: Sequence[str], query: bool = False) -> Profile | None:
    """None if every value is blank. A query's profile is never stored, and has fingerprints of every width."""
    texts = sample_of(values)
    if not texts:
        return None
    shared_by = 1 if query and len(texts) < FEW else SHARED_BY
    starts = _grouped(texts, lambda text: text[:MAX_LENGTH])
    lowered = _grouped(starts, str.lower)
    return Profile(
        size=texts.total(),
        distinct=len(texts),
        data_class=data_class_of(texts),
        shapes=dict(_grouped(starts, shape_of).most_common(MAX_SHAPES)),
        values=fingerprints_of(texts, query),
        lengths=pack(_grouped(texts, lambda text: min(len(text), 20 * MAX_LENGTH))),
        numbers=pack({step: count for step, count in _grouped(texts, step_of).items() if step is not None}),
        words=_pieces(lowered, _WORD.findall, shared_by),
        ngrams=_pieces(lowered, _ngrams, shared_by),
        edges=_pieces(lowered, lambda text: ("^" + text[:3], text[-3:] + "$"), shared_by),
        characters=_pieces(starts, iter, shared_by),
    )


def sample_of(values: Sequence[str]) -> Counter[str]:
    """The trimmed values that a profile rests on. Their order in the column does not matter."""
    texts = sorted(filter(None, map(str.strip, values)))
    if len(texts) > MAX_VALUES:
        texts = [texts[position * len(texts) // MAX_VALUES] for position in range(MAX_VALUES)]
    return Counter(texts)


def bucket_of(text: str) -> int:
    return crc32(text.encode()) % BUCKETS


def pack(counts: Mapping[int, int]) -> Histogram:
    return np.array(sorted(counts.items()), dtype="<u2").tobytes()


def unpack(histogram: Histogram) -> tuple[NDArray[np.intp], NDArray[np.float64]]:
    """The buckets and their counts."""
    numbers = np.frombuffer(histogram, dtype="<u2")
    return numbers[::2].astype(np.intp), numbers[1::2].astype(np.float64)


def summed(buckets: NDArray[np.intp], counts: NDArray[np.float64]) -> tuple[NDArray[np.intp], NDArray[np.float64]]:
    """Each bucket once and in rising order, with the sum of its counts."""
    distinct, places = np.unique(buckets, return_inverse=True)
    return distinct, np.bincount(places, counts).astype(np.float64)


def fingerprints_of(texts: Counter[str], query: bool) -> Histogram:
    if not texts:
        return b""
    widths = WIDTHS if query else [min(WIDTHS[0] + len(texts).bit_length() - 1, WIDTHS[-1])]
    # Not the CRC, whose collisions between similar texts come in patterns.
    hashes = [
        (int.from_bytes(blake2s(spelling.encode(), digest_size=2).digest()), count)
        for text, count in texts.items()
        for spelling in spellings_of(text)
    ]
    numbers, counts = np.array(hashes).T
    buckets = (numbers + BUCKETS) >> (16 - np.array(widths)[:, None])
    return _packed(*summed(buckets.ravel(), np.tile(counts, len(widths))))


def _grouped(counts: Mapping[str, int], key: Callable[[str], _Key]) -> Counter[_Key]:
    groups = list(map(key, counts))
    grouped = Counter(groups)  # counts in C, and most texts occur once
    for group, count in zip(groups, counts.values(), strict=True):
        if count > 1:
            grouped[group] += count - 1
    return grouped


def _ngrams(text: str) -> list[str]:
    marked = f"^{text}$"
    pairs = list(map(add, marked, marked[1:]))
    return [*pairs, *map(add, pairs, marked[2:])]


def _pieces(texts: Counter[str], cut: Callable[[str], Iterable[str]], shared_by: int) -> Histogram:
    by_text = list(map(dict.fromkeys, map(cut, texts)))
    pieces = list(chain.from_iterable(by_text))
    firsts: dict[str, int] = {}  # a piece is numbered by where it first stands
    numbers = np.fromiter(map(firsts.setdefault, pieces, range(len(pieces))), np.intp, len(pieces))
    counts = np.bincount(numbers, np.repeat(list(texts.values()), list(map(len, by_text)))).astype(np.float64)
    shared = np.flatnonzero(np.bincount(numbers) >= shared_by)
    kept = shared[np.argsort(-counts[shared], kind="stable")[:MAX_PIECES]]
    buckets = np.array([bucket_of(pieces[number]) for number in kept.tolist()], dtype=np.intp)
    return _packed(*summed(buckets, counts[kept]))


def _packed(buckets: NDArray[np.intp], counts: NDArray[np.float64]) -> Histogram:
    return np.column_stack([buckets, counts]).astype("<u2").tobytes()
