"""What the page shows of decisions and candidates. Terms and sentences recur, so a view holds each of them once."""

from collections.abc import Iterable, Iterator
from typing import Literal

from msgspec import Struct

from st4rt_annot.mapping.keys import without_namespaces
from st4rt_annot.mapping.model import UNRESOLVED, Decision, Route, Status
from st4rt_annot.matching.model import Candidate, Suggestion
from st4rt_annot.names import split_iri
from st4rt_annot.review.glossary import Glossary, TermView
from st4rt_annot.review.overview import MAPPED, Overview

MOST_OPTIONS = 9  # one for each digit key

Shape = Literal["flatten", "unwrap", "reference"]  # how a member differs from a plain value or child node


class Option(Struct, frozen=True, array_like=True, omit_defaults=True):
    """A candidate, or the decision in force. Numbers point into the view's terms and phrases."""

    route: list[int]  # empty for a decision that names no single term, such as flattening
    confidence: float | None  # None if the matcher did not offer it
    reasons: list[int]
    classes: list[int | None] = []  # of the intermediate nodes
    form: int | None = None  # what else the decision says
    shape: Shape | None = None


class Item(Struct, frozen=True, omit_defaults=True):
    status: Status
    options: list[Option] = []
    chosen: int | None = None  # the option in force
    rejected: list[list[int]] = []
    note: str = ""
    java: str = ""


class View(Struct, frozen=True):
    overview: Overview
    items: dict[int, Item]  # by row number
    terms: list[TermView]
    phrases: list[str]


def offers(decision: Decision, suggestion: Suggestion | None) -> dict[Route, Candidate]:
    """The candidates that can be picked for one key, best first."""
    offered: dict[Route, Candidate] = {}
    for candidate in suggestion.candidates if suggestion else ():
        if (route := candidate.decision.route) not in decision.rejected and len(offered) < MOST_OPTIONS:
            offered.setdefault(route, candidate)
    return offered


def build_view(
    rows: Iterable[tuple[int, str]],
    decisions: dict[str, Decision],
    suggestions: dict[str, Suggestion],
    glossary: Glossary,
    summary: Overview,
    java: dict[str, str],
) -> View:
    """The view of some rows, each given as its number and its key."""
    terms: dict[str, int] = {}
    phrases: dict[str, int] = {}

    def option(route: Route, decision: Decision, candidate: Candidate | None) -> Option:
        links, form = decision.meaning.links if decision.meaning else (), "; ".join(_form(decision))
        return Option(
            _numbers(route, terms),
            round(float(candidate.confidence), 2) if candidate else None,
            _numbers(candidate.reasons, phrases) if candidate else [],
            [terms.setdefault(link.rdf_class, len(terms)) if link.rdf_class else None for link in links],
            phrases.setdefault(form, len(phrases)) if form else None,
            _shape(decision),
        )

    def item(key: str) -> Item:
        decision = decisions.get(key, UNRESOLVED)
        offered = offers(decision, suggestions.get(key))
        in_force = decision.route if decision.status in MAPPED else None
        routes = list(offered) if in_force is None or in_force in offered else [in_force, *offered][:MOST_OPTIONS]
        return Item(
            decision.status,
            [
                option(each, decision if each == in_force else offered[each].decision, offered.get(each))
                for each in routes
            ],
            None if in_force is None else routes.index(in_force),
            [_numbers(route, terms) for route in decision.rejected],
            decision.note,
            java.get(key, ""),
        )

    items = {number: item(key) for number, key in rows}
    return View(summary, items, [glossary.describe(iri) for iri in terms], list(phrases))


def _numbers(texts: Iterable[str], table: dict[str, int]) -> list[int]:
    return [table.setdefault(text, len(table)) for text in texts]


def _shape(decision: Decision) -> Shape | None:
    if decision.meaning and decision.meaning.reference:
        return "reference"
    return "flatten" if decision.flatten else "unwrap" if decision.value else None


def _form(decision: Decision) -> Iterator[str]:
    if decision.flatten:
        through = " / ".join(split_iri(link.property)[1] for link in decision.flatten_links)
        yield f"its members go on the parent{through and ', through '}{through}"
    if decision.value:
        yield f"the value is in {without_namespaces('/'.join(decision.value))}"
    if decision.split:
        yield f"split as {decision.split}"
    if decision.key or decision.iri:
        yield f"identified by {decision.iri or without_namespaces(decision.key or '')}"
    if decision.meaning and decision.meaning.codes:
        codes = decision.meaning.codes.items()
        pairs = (f"{code} → {split_iri(term.value)[1] if term.is_iri else term.value}" for code, term in codes)
        yield f"codes: {', '.join(pairs)}"
    if decision.meaning and decision.meaning.reference:
        yield "the value names a node"
