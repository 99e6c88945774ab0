"""Measure the ranker, the route method and COMA, and print the tables of docs/matching.md.

    python benchmarks/accuracy.py ../shared/cases/*

Each case is scored with weights fitted to the other cases. COMA needs `pip install ".[benchmark]"`.
"""

import gc
import logging
import sys
from itertools import pairwise
from statistics import fmean

from coma import rank
from fit_ranker import SET_ORDER, Remembering, Study, fit, open_studies
from msgspec.structs import replace

from st4rt_annot.matching.evaluation import Figures, figures_of, judge, settings_of
from st4rt_annot.matching.matcher import open_matcher
from st4rt_annot.matching.ranker import Ranker
from st4rt_annot.names import split_iri
from st4rt_annot.schema.samples import observe
from st4rt_annot.words.lexicon import Glossary
from st4rt_annot.words.vectors import open_vectors

GROUPS_OF_SIGNALS = {
    "all from names": ("recall", "precision", "same words"),
    "all from prose": ("definition", "documentation", "shared prose"),
    "all from structure": (
        "members",
        "incoming",
        "parent",
        "base",
        "heirs",
        "children",
        "domain",
        "range",
        "named range",
        "route",
    ),
}
BANDS = (0, 0.1, 0.3, 0.6, 0.8, 1.01)


def others(studies, study):
    return [each for each in studies if each is not study]


def held_out(study, weights, method):
    """The outcomes of a case, through the same calls as `annotate` makes."""
    settings = replace(settings_of(study.case), method=method)
    observed = observe(study.schema, study.case.samples)
    matcher = open_matcher(study.schema, study.whole.ontology, settings, observed, weights)
    return judge(study.case.items, study.schema, matcher.suggest({}))


def without_answers(study, weights):
    """The outcomes of the items whose answers the ontology lacks."""
    rankers = [(trial, Ranker(trial.solver, weights, settings_of(study.case), None)) for trial in study.lacking]
    return [each for trial, ranker in rankers for each in judge(trial.items, study.schema, ranker.suggest({}))]


def by_coma(study):
    """COMA knows no namespaces, so the right local name counts."""
    ontology, places = study.whole.ontology, []
    for terms, is_member in ((ontology.classes, False), (ontology.properties, True)):
        items = [item for item in study.case.items if bool(item.member) == is_member]
        names = [item.member.lstrip("@") or item.type for item in items]
        ranked = rank(names, terms)
        for item, name in zip(items, names, strict=True):
            right = {split_iri(target)[1] for target in item.targets}
            places.append(next((place for place, term in enumerate(ranked[name], 1) if term in right), 99))
    return Figures(len(places), places.count(1), sum(place <= 5 for place in places), 0, 0, 0, 0)


def mean_hits(studies, without=()):
    """hit@1, hit@5 and the share on right answers, from the scores alone: much quicker than making candidates."""
    shares = []
    for study in studies:
        places, right = zip(*study.whole.places(fit(others(studies, study), without, calibrate=False)), strict=True)
        totals = [places.count(1), sum(place <= 5 for place in places), sum(right)]
        shares.append([total / len(study.case.items) for total in totals])
    return [100 * fmean(column) for column in zip(*shares, strict=True)]


class NoVectors(Remembering):
    def embed(self, texts):
        return 0 * super().embed(texts)


def table(headings, rows):
    for row in (headings, ["---"] * len(headings), *rows):
        print("| " + " | ".join(map(str, row)) + " |")
    print(flush=True)


def share(part, whole):
    return f"{100 * part / whole:.0f}% ({part} of {whole})" if whole else "-"


def print_hits(studies, columns):
    def hits(figures):
        return [100 * figures.first / figures.items, 100 * figures.five / figures.items]

    rows = [
        [
            study.case.name,
            len(study.case.items),
            *("{:.0f} / {:.0f}".format(*hits(column[n])) for column in columns.values()),
        ]
        for n, study in enumerate(studies)
    ]
    means = ("{:.1f} / {:.1f}".format(*map(fmean, zip(*map(hits, column), strict=True))) for column in columns.values())
    table(["hit@1 / hit@5, %", "Items", *columns], [*rows, ["mean", "", *means]])


def print_acceptance(studies, figures, absent):
    counts = [
        [
            (each.accepted, each.items),
            (each.accepted_right, each.accepted),
            (lacking.accepted, lacking.items),
            (each.chains_found, each.chains),
        ]
        for each, lacking in zip(figures, map(figures_of, absent), strict=True)
    ]
    rows = [[study.case.name, *(share(*pair) for pair in row)] for study, row in zip(studies, counts, strict=True)]
    columns = list(zip(*counts, strict=True))
    rows.append(
        [
            "mean",
            *(f"{100 * fmean([part / whole for part, whole in column if whole] or [0]):.0f}%" for column in columns),
        ]
    )
    rows.append(["all items", *(share(*map(sum, zip(*column, strict=True))) for column in columns)])
    table(
        ["", "Accepted", "Of those, right", "Accepted with the answers removed", "Whole chain in the first five"], rows
    )


def print_calibration(present, absent):
    rows = []
    for low, high in pairwise(BANDS):
        cells = []
        for outcomes in (present, present + absent):
            band = [each for each in outcomes if each.candidates and low <= each.candidates[0].confidence < high]
            cells.append(share(sum(each.rank == 1 for each in band), len(band)))
        rows.append([f"{low:.1f} to {high:.1f}", *cells])
    table(["Confidence", "Right, where there is an answer", "Right, where half have none"], rows)


def print_ablations(folders, studies):
    weights, base = fit(studies, calibrate=False), mean_hits(studies)
    signals = dict.fromkeys(name for name in (*weights.members.order, *weights.classes.order) if name not in SET_ORDER)
    results = {
        name: mean_hits(studies, names)
        for name, names in ({name: (name,) for name in signals} | GROUPS_OF_SIGNALS).items()
    }
    model = open_vectors(None)
    for name, vectors, glossary in (
        ("word vectors", NoVectors(model), None),
        ("glossary", Remembering(model), Glossary({}, [], [])),
    ):
        results[name] = mean_hits([Study(folder, "ranker", vectors, glossary, groups=0) for folder in folders])
    rows = [
        [name, *(f"{after - before:+.1f}" for after, before in zip(hits, base, strict=True))]
        for name, hits in results.items()
    ]
    table(["Left out", "hit@1", "hit@5", "Share on right answers"], rows)


def main(folders):
    gc.disable()
    logging.disable(logging.WARNING)
    studies = open_studies(folders, "routes")
    routes = [figures_of(held_out(study, fit(others(studies, study)), "routes")) for study in studies]
    studies = open_studies(folders, "ranker")
    weights = [fit(others(studies, study)) for study in studies]
    present = [held_out(study, each, "ranker") for study, each in zip(studies, weights, strict=True)]
    absent = [without_answers(study, each) for study, each in zip(studies, weights, strict=True)]
    figures = [*map(figures_of, present)]
    print_hits(studies, {"`ranker`": figures, "`routes`": routes, "COMA": [*map(by_coma, studies)]})
    print_acceptance(studies, figures, absent)
    print_calibration([one for each in present for one in each], [one for each in absent for one in each])
    print_ablations(folders, studies)


if __name__ == "__main__":
    main(sys.argv[1:] if len(sys.argv) > 2 else sys.exit(__doc__))
