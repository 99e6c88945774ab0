"""The labeler of Pomp et al. 2019: each concept has weighted representatives, which learn apart from all others."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

import numpy as np

from st4rt_annot.labeler.expressions import facet_expression, induce_expression, share_matched
from st4rt_annot.labeler.profile import WIDTHS, Column, Histogram, Profile, profile_of, sample_of, summed, unpack
from st4rt_annot.labeler.values import MOSTLY, STEPS_PER_E
from st4rt_annot.odds import Ranking, Scores

# scikit-learn's default of a half would reject half of its own column, and so never pass the 80% rule.
OUTLIERS = 0.05


class Representative(ABC):
    def __init__(self) -> None:
        self.columns = 0  # how many it was trained with

    @abstractmethod
    def score(self, profile: Profile, texts: Mapping[str, int]) -> float:
        """How well a column fits, from 0 to 1."""

    @abstractmethod
    def extend(self, profile: Profile) -> None: ...


class RegularExpression(Representative):
    def __init__(self, expression: str) -> None:
        super().__init__()
        self.expression = expression

    def score(self, profile: Profile, texts: Mapping[str, int]) -> float:
        return share_matched(self.expression, texts)

    def extend(self, profile: Profile) -> None:
        """An expression stays as it is, and only gains weight."""


class ValueHistogram(Representative):
    def __init__(self) -> None:
        super().__init__()
        self._width = WIDTHS[-1]  # of the shortest fingerprints, to which the others are cut
        self._buckets, self._counts = unpack(b"")

    def score(self, profile: Profile, texts: Mapping[str, int]) -> float:
        """The intersection of the normalised histograms."""
        width = min(self._width, _width_of(profile.values))
        buckets, counts = self._buckets, self._counts
        if width < self._width:
            buckets, counts = summed(buckets >> (self._width - width), counts)
        return float(np.minimum(counts / counts.sum(), _shares(profile.values, width)[buckets]).sum())

    def extend(self, profile: Profile) -> None:
        own, (buckets, counts) = _width_of(profile.values), unpack(profile.values)
        width = min(self._width, own)
        cut = np.concatenate([self._buckets >> (self._width - width), buckets >> (own - width)])
        self._width, (self._buckets, self._counts) = width, summed(cut, np.concatenate([self._counts, counts]))


class OneClassMachine(Representative):
    """Trained on the steps of the number scale, each once with its count, which bounds the time of a fit."""

    def __init__(self) -> None:
        from sklearn.svm import OneClassSVM

        super().__init__()
        self._counts: Counter[int] = Counter()
        self._machine = OneClassSVM(nu=OUTLIERS)

    def score(self, profile: Profile, texts: Mapping[str, int]) -> float:
        if not profile.numbers:
            return 0.0
        steps, counts = unpack(profile.numbers)
        # The machine's decision function, without the checks of input that take most of its time.
        machine = self._machine
        kernel = np.exp(-machine.gamma * (steps / STEPS_PER_E - machine.support_vectors_) ** 2)
        # Support vectors lie on the boundary, give or take the solver's tolerance.
        inside = machine.dual_coef_[0] @ kernel + machine.intercept_ >= -machine.tol
        return float(counts[inside].sum() / profile.size)

    def extend(self, profile: Profile) -> None:
        self._counts += _counter(profile.numbers)
        steps, counts = np.array(list(self._counts.items())).T
        points = steps / STEPS_PER_E
        variance = float(np.cov(points, fweights=counts, ddof=0))
        self._machine.set_params(gamma=1 / max(variance, STEPS_PER_E**-2))
        self._machine.fit(points[:, None], sample_weight=counts)


class Representatives:
    def __init__(self, columns: Iterable[Column] = ()) -> None:
        self.concepts: dict[str, list[Representative]] = {}  # by label, the heaviest first
        for column in columns:
            self.learn(column)

    def learn(self, column: Column) -> None:
        """Extend the concept's first representative that fits, or else give the concept a new one."""
        known = self.concepts.setdefault(column.label, [])
        chosen = next((candidate for candidate in known if _fits(candidate, column)), None)
        if chosen is None:
            known.append(chosen := _representative_for(column))
        chosen.extend(column.profile)
        chosen.columns += 1
        known.sort(key=lambda representative: -representative.columns)

    def rank(self, table: Sequence[Sequence[str]], top: int) -> list[Ranking]:
        """For each column the best labels that fit at all. Of equal fits, the heavier representative wins."""
        return [self._rank(values)[:top] for values in table]

    def _rank(self, values: Sequence[str]) -> Ranking:
        profile, texts = profile_of(values, query=True), sample_of(values)
        if profile is None:
            return []
        fits = {label: _best_fit(known, profile, texts) for label, known in sorted(self.concepts.items())}
        ranked = sorted(fits, key=fits.__getitem__, reverse=True)
        return [(label, fits[label][0]) for label in ranked if fits[label][0] > 0]


def _best_fit(known: Sequence[Representative], profile: Profile, texts: Mapping[str, int]) -> tuple[float, float]:
    """The score and the weight. By the 80% rule, lighter representatives are not asked once one fits."""
    best = (0.0, 0.0)
    columns = sum(representative.columns for representative in known)
    for representative in known:
        best = max(best, (representative.score(profile, texts), representative.columns / columns))
        if best[0] >= MOSTLY:
            break
    return best


def _fits(representative: Representative, column: Column) -> bool:
    if facet := facet_expression(column.facets):
        return isinstance(representative, RegularExpression) and representative.expression == facet
    # The values are gone, but a shape is itself a text of that shape.
    return representative.score(column.profile, column.profile.shapes) >= MOSTLY


def _representative_for(column: Column) -> Representative:
    """In the paper the user chooses. These are the approaches that did best there for each data class."""
    if facet := facet_expression(column.facets):
        return RegularExpression(facet)
    profile = column.profile
    if profile.data_class == "number":
        return OneClassMachine()
    # An expression for names would fit any words at all.
    with_digits = sum(count for shape, count in profile.shapes.items() if "9" in shape)
    if profile.data_class == "identifier" and with_digits >= MOSTLY * profile.size:
        return RegularExpression(induce_expression(profile.shapes))
    return ValueHistogram()


def _width_of(values: Histogram) -> int:
    return int(unpack(values[-4:])[0][0]).bit_length() - 1


@lru_cache(len(WIDTHS))  # one column meets representative after representative
def _shares(values: Histogram, width: int) -> Scores:
    own, (buckets, counts) = _width_of(values), unpack(values)
    longest = buckets >> own == 1
    shares: Scores = np.bincount(buckets[longest] >> (own - width), counts[longest], 2 << width) / counts[longest].sum()
    return shares


def _counter(histogram: Histogram) -> Counter[int]:
    buckets, counts = unpack(histogram)
    return Counter(dict(zip(buckets.tolist(), map(int, counts), strict=True)))
