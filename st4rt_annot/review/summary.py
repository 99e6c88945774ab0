"""report.md: the overview in a page of Markdown, for a CI job summary or a comment on a pull request."""

import re
from collections.abc import Iterator, Sequence

from st4rt_annot.mapping.keys import without_namespaces
from st4rt_annot.mapping.model import UNRESOLVED, Mapping
from st4rt_annot.matching.model import Suggestion
from st4rt_annot.review.overview import Finding, Overview, route_text
from st4rt_annot.review.page import title_of
from st4rt_annot.templating import template

_MOST_LINES = 10  # in each section
_MOST_NAMES = 5  # in each line
_MARKUP = re.compile(r"[\\`*_\[\]<>|&~#@$!]|:(?=//)|(?<=www)\.")


def render_summary(
    mapping: Mapping, summary: Overview, queued: Sequence[str], suggestions: dict[str, Suggestion]
) -> str:
    """`queued` holds all keys, in the order of the queue."""
    waiting = [key for key in queued if mapping.decisions.get(key, UNRESOLVED).status == "unresolved"]
    source, target = title_of(mapping.settings)
    return template("report/summary.md.jinja").render(
        source=_plain(source),
        target=_plain(target),
        coverage=summary.coverage,
        sampled=summary.sampled,
        waiting=[(_name(key), *_best(suggestions.get(key))) for key in waiting[:_MOST_LINES]],
        more_waiting=len(waiting[_MOST_LINES:]),
        losses=list(_lines(summary.losses)),
        caveats=len(summary.caveats),
        changes=list(_lines(summary.changes)),
    )


def _best(suggestion: Suggestion | None) -> tuple[str, str, str]:
    if not suggestion or not suggestion.candidates:
        return "", "", ""
    best = suggestion.candidates[0]
    return _plain(route_text(best.decision)), f"{best.confidence:.0%}", _plain(suggestion.held)


def _lines(findings: list[Finding]) -> Iterator[str]:
    for finding in findings[:_MOST_LINES]:
        names = ", ".join(map(_name, finding.keys[:_MOST_NAMES]))
        more = f" and {len(finding.keys) - _MOST_NAMES} more" if finding.keys[_MOST_NAMES:] else ""
        yield f"{_plain(finding.text).rstrip('.')}: {names}{more}"
    if findings[_MOST_LINES:]:
        yield f"{len(findings) - _MOST_LINES} more are in report.html"


def _name(key: str) -> str:
    return f"`{without_namespaces(key)}`"  # an XML name holds nothing that could end the span


def _plain(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))
