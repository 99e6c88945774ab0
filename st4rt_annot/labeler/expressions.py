"""Regular expressions for a column: induced from its shapes, or taken from its XSD facets."""

import re
from collections import Counter
from collections.abc import Mapping
from functools import cache

from st4rt_annot.labeler.profile import MAX_LENGTH
from st4rt_annot.labeler.values import CUT, outline_of

COVER = 0.9
MAX_BRANCHES = 5

_RUN = re.compile(r"[Aa]+|9+|.", re.DOTALL)
# A facet meets the values of other members, and `(\w+ ?)*` takes exponential time to refuse a sentence.
_REPEATED_GROUP = re.compile(r"\)[*+{]")


def induce_expression(shapes: Mapping[str, int]) -> str:
    """An expression for the commonest outlines, as many as it takes to cover most values."""
    by_outline: dict[str, Counter[str]] = {}
    for shape, count in shapes.items():
        by_outline.setdefault(outline_of(shape), Counter())[shape] = count
    branches: list[str] = []
    uncovered = COVER * sum(shapes.values())
    for alike in sorted(by_outline.values(), key=Counter.total, reverse=True)[:MAX_BRANCHES]:
        if uncovered > 0:
            branches.append("".join(map(_part, zip(*map(_RUN.findall, alike), strict=True))))
            uncovered -= alike.total()
    return "|".join(dict.fromkeys(branches))


def _part(runs: tuple[str, ...]) -> str:
    """What matches all the runs that stand at one place of an outline."""
    if runs[0][0] == "9":
        shortest, longest = min(map(len, runs)), max(map(len, runs))
        return rf"\d{{{shortest}}}" if shortest == longest else rf"\d{{{shortest},{longest}}}"
    if runs[0][0] in "Aa":
        return r"[^\W\d_a-z]+" if runs[0] == "A" else r"[^\W\d_]+"
    return {CUT: "(?s:.*)", " ": r"\s"}.get(runs[0]) or re.escape(runs[0])


@cache
def facet_expression(facets: tuple[str, ...]) -> str | None:
    """XSD patterns in Python's syntax; None if there is none, or one is faulty or may take too long."""
    if not facets or any(map(_REPEATED_GROUP.search, facets)):
        return None
    from elementpath.regex import RegexError, translate_pattern

    try:
        branches = [
            translate_pattern(facet, back_references=False, lazy_quantifiers=False, anchors=False) for facet in facets
        ]
        return re.compile("|".join(branches)).pattern
    except (RegexError, re.error):
        return None


def share_matched(expression: str, texts: Mapping[str, int]) -> float:
    matches = re.compile(expression).fullmatch
    return sum(count for text, count in texts.items() if matches(text[:MAX_LENGTH])) / sum(texts.values())
