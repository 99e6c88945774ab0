"""Score suggestions against mappings that people made."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path
from statistics import fmean

from msgspec import Struct
from msgspec.structs import replace

from st4rt_annot.mapping.model import Method, Settings
from st4rt_annot.matching.cases import Case, Item
from st4rt_annot.matching.matcher import open_matcher
from st4rt_annot.matching.model import Candidate, Suggestion
from st4rt_annot.names import split_iri
from st4rt_annot.ontology.reader import read_ontology
from st4rt_annot.schema.model import Schema
from st4rt_annot.schema.reader import read_schema
from st4rt_annot.schema.samples import observe

_HEADINGS = ("hit@1", "hit@5", "accepted", "of those right", "whole chain in 5")


class Outcome(Struct, frozen=True):
    item: Item
    candidates: tuple[Candidate, ...] = ()
    accepted: str | None = None  # the target

    @property
    def rank(self) -> int | None:
        """The place of the first right target among the distinct ones, from 1."""
        targets = dict.fromkeys(candidate.target for candidate in self.candidates)
        return next((place for place, target in enumerate(targets, 1) if target in self.item.targets), None)


class Figures(Struct, frozen=True):
    items: int
    first: int  # with a right target first
    five: int  # with one among the first five
    accepted: int
    accepted_right: int
    chains: int  # items with known links
    chains_found: int  # with the whole chain among the first five candidates

    @property
    def shares(self) -> list[float | None]:
        """In the order of the table's columns. None stands where there is nothing to take a share of."""
        parts = (self.first, self.five, self.accepted, self.accepted_right, self.chains_found)
        wholes = (self.items, self.items, self.items, self.accepted, self.chains)
        return [part / whole if whole else None for part, whole in zip(parts, wholes, strict=True)]


def settings_of(case: Case) -> Settings:
    return Settings(case.schemas, "urn:st4rt-annot:evaluation#", "evaluation", case.ontologies, case.samples)


def evaluate_case(
    case: Case,
    method: Method = "ranker",
    vectors: Path | None = None,
    glossaries: tuple[Path, ...] = (),
    knowledge: Path | None = None,
) -> list[Outcome]:
    """Match as `annotate` does with no mapping file, and judge each item."""
    settings = replace(settings_of(case), method=method, vectors=vectors, glossaries=glossaries, knowledge=knowledge)
    schema = read_schema(case.schemas, ())
    matcher = open_matcher(schema, read_ontology(case.ontologies), settings, observe(schema, case.samples))
    return judge(case.items, schema, matcher.suggest({}))


def keys_by_name(schema: Schema) -> dict[tuple[str, str], list[str]]:
    """The keys that an item's type and member can stand for."""
    keys = defaultdict(list)
    for owner in schema.types.values():
        keys[owner.name, ""].append(owner.id)
        for member in owner.members:
            keys[owner.name, member.label].append(member.key)
    return dict(keys)


def judge(items: Iterable[Item], schema: Schema, suggestions: dict[str, Suggestion]) -> list[Outcome]:
    """Where several keys have an item's name, the one with the most confident first candidate counts."""
    keys, outcomes = keys_by_name(schema), []
    for item in items:
        offered = (suggestions.get(key) for key in keys.get((item.type, item.member), ()))
        ranked = [each for each in offered if each and each.candidates]
        best = max(ranked, key=lambda each: each.candidates[0].confidence, default=Suggestion(()))
        route = best.accepted.route if best.accepted else ()
        outcomes.append(Outcome(item, best.candidates, route[-1] if route else None))
    return outcomes


def figures_of(outcomes: list[Outcome]) -> Figures:
    return Figures(
        len(outcomes),
        sum(outcome.rank == 1 for outcome in outcomes),
        sum(outcome.rank in range(1, 6) for outcome in outcomes),
        sum(bool(outcome.accepted) for outcome in outcomes),
        sum(outcome.accepted in outcome.item.targets for outcome in outcomes),
        sum(bool(outcome.item.chains) for outcome in outcomes),
        sum(any(each.decision.route in outcome.item.chains for each in outcome.candidates[:5]) for outcome in outcomes),
    )


def tabulate(cases: Sequence[tuple[str, Figures]]) -> str:
    """A row for each case, and their mean, in which each case weighs the same."""
    rows = [(name, figures.items, figures.shares) for name, figures in cases]
    if len(rows) > 1:
        columns = [
            [share for share in column if share is not None] for column in zip(*(row[2] for row in rows), strict=True)
        ]
        rows.append(("mean", sum(row[1] for row in rows), [fmean(column) if column else None for column in columns]))
    width = max(len("case"), *(len(row[0]) for row in rows))
    lines = ["  ".join(("case".ljust(width), "items", *_HEADINGS))]
    for name, items, shares in rows:
        cells = ("-" if share is None else f"{share:.0%}" for share in shares)
        lines.append("  ".join((name.ljust(width), f"{items:5}", *map(str.rjust, cells, map(len, _HEADINGS)))))
    return "\n".join(lines)


def describe_misses(outcomes: Iterable[Outcome]) -> list[str]:
    lines = []
    for outcome in outcomes:
        if outcome.rank != 1:
            wanted = " or ".join(dict.fromkeys(split_iri(target)[1] for target in outcome.item.targets))
            place = f"in place {outcome.rank}" if outcome.rank else "not offered"
            if outcome.candidates:
                first = outcome.candidates[0]
                chain = " / ".join(split_iri(step)[1] for step in first.decision.route)
                got = f"{'accepted' if outcome.accepted else 'got'} {chain} ({first.confidence:.2f})"
            else:
                got = "the schema has no such item"
            lines.append(f"  {outcome.item.name}: wanted {wanted}, {place}; {got}")
    return lines
