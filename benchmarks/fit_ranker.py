"""Fit the ranker's weights to cases with known answers, and write st4rt_annot/matching/weights.json.

python benchmarks/fit_ranker.py ../shared/cases/*
"""

import sys
from pathlib import Path
from typing import NamedTuple

import msgspec
import numpy as np
from msgspec.structs import replace
from scipy.optimize import minimize

from st4rt_annot.matching.cases import Item, read_case
from st4rt_annot.matching.evaluation import keys_by_name
from st4rt_annot.matching.scoring import WEIGHTS_FILE, Scorer, Weights
from st4rt_annot.matching.shapes import Shapes
from st4rt_annot.matching.solver import Settled, Solver
from st4rt_annot.odds import softmax
from st4rt_annot.ontology.model import Ontology
from st4rt_annot.ontology.reader import read_ontology
from st4rt_annot.schema.reader import read_schema
from st4rt_annot.words.lexicon import read_glossary
from st4rt_annot.words.vectors import open_vectors

GROUPS = 3  # the answers are removed from the ontology in this many turns
EXPECTED = 2.5  # each weight of an order is pulled towards this, so that few cases cannot silence a signal
PENALTY = 0.007  # on the square of its distance
TRUSTED = ("same words", "kind", "rival", "obscure", "route vector")  # the signals that a confidence rests on
TRUST_PENALTY = 0.0005
DOUBT = 0.002  # the chance of an answer that no weights could find, so that these do not pull them
ABSENT_SHARE = 1.0  # items without a counterpart for each item that has one
# No case holds decisions, or enumerations with their individuals, so the weights of these signals are set, not fitted.
SET_ORDER = {"precedent": 2.0, "codes": 4.0}
SET_TRUST = {"codes": 1.5}
ACCEPT_AT = 0.6
STAGES = ("guess", "classes", "members")


class Remembering:
    """Vectors that embed each text once, however many variants of an ontology have it."""

    def __init__(self, vectors):
        self._vectors, self._rows, self.knows = vectors, {}, vectors.knows

    def embed(self, texts):
        new = sorted(set(texts) - self._rows.keys())
        self._rows.update(zip(new, self._vectors.embed(new), strict=True))
        return np.array([self._rows[text] for text in texts])


class Example(NamedTuple):
    item: Item
    signals: dict  # by name, a value for each option
    right: np.ndarray  # which options are right
    part: float  # of the item, which several keys may share
    targets: np.ndarray


class Trial:
    """Some items of a case, against its ontology or against one that lacks their answers."""

    def __init__(self, shapes, ontology, items, method, vectors, glossary):
        self.ontology, self.items = ontology, items
        self.solver = Solver(shapes, ontology, method, vectors, glossary)
        keys = keys_by_name(shapes.schema)
        self._keys = [(item, keys[item.type, item.member]) for item in items if (item.type, item.member) in keys]

    def examples(self, stage, scorers):
        """One for each key of an item, given the scorers of the earlier stages."""
        solver, nothing = self.solver, Settled()
        options, rows, numbers = solver.classes.alone({}), solver.wording.type_row, solver.concepts.class_number
        if stage != "guess":
            beliefs = solver.beliefs(options, solver.class_shares(options, scorers["guess"], nothing), nothing)
            options = solver.classes.among_neighbours(options, beliefs)
        if stage == "members":
            beliefs = solver.beliefs(options, solver.class_shares(options, scorers["classes"], nothing), nothing)
            around = solver.surroundings(beliefs, nothing)
            members = solver.shapes.schema.members
            owners = dict.fromkeys(members[key].owner for item, keys in self._keys if item.member for key in keys)
            questions = [question for owner in owners for question in around.questions(owner)]
            options, numbers = solver.members.options(questions), solver.concepts.property_number
            rows = {asked.key: row for row, asked in enumerate(one for each in questions for one in each.members)}
        return [
            Example(
                item,
                {name: signal[rows[key]] for name, signal in options.signals.items()},
                np.isin(options.targets[rows[key]], [numbers[iri] for iri in item.targets if iri in numbers]),
                1 / len(keys),
                options.targets[rows[key]],
            )
            for item, keys in self._keys
            for key in keys
            if key in rows
        ]

    def places(self, weights):
        """For each item, by the scores alone: the place of its first right target, and the share of the right ones."""
        best = {}
        for stage in STAGES[1:]:
            for example in self.examples(stage, {name: getattr(weights, name) for name in STAGES}):
                shares = softmax(getattr(weights, stage).scores(example.signals))
                order = np.argsort(-shares, kind="stable")
                is_right = dict(zip(example.targets[order].tolist(), example.right[order], strict=True)).values()
                place = next((place for place, right in enumerate(is_right, 1) if right), len(order) + 5)
                best[example.item] = max(best.get(example.item, ()), (shares.max(), place, shares[example.right].sum()))
        return [(place, share) for _, place, share in best.values()]


def without_terms(ontology, removed):
    """The ontology as if it had never had these terms, to see what is suggested where nothing is right."""

    def kept(iris):
        return tuple(iri for iri in iris if iri not in removed)

    def pruned(terms):
        return {
            iri: replace(term, parents=kept(term.parents), domains=kept(term.domains), ranges=kept(term.ranges))
            for iri, term in terms.items()
            if iri not in removed
        }

    restrictions = {
        owner: {iri: kept(ontology.restrictions[owner][iri]) for iri in kept(ontology.restrictions[owner])}
        for owner in kept(ontology.restrictions)
    }
    classes, properties, individuals = map(pruned, (ontology.classes, ontology.properties, ontology.individuals))
    return Ontology(classes, properties, individuals, restrictions, ontology.prefixes, ontology.files)


class Study:
    """A case made ready for fitting."""

    def __init__(self, folder, method, vectors, glossary=None, groups=GROUPS):
        glossary = glossary or read_glossary()
        self.case = case = read_case(Path(folder))
        self.schema, ontology = read_schema(case.schemas, ()), read_ontology(case.ontologies)
        shapes = Shapes(self.schema, ())
        self.whole = Trial(shapes, ontology, case.items, method, vectors, glossary)
        self.lacking = []
        answers = sorted({item.targets for item in case.items})
        for group in range(groups):
            items = [item for item in case.items if item.targets in answers[group::groups]]
            removed = {target for item in items for target in item.targets}
            self.lacking.append(Trial(shapes, without_terms(ontology, removed), items, method, vectors, glossary))


def fit(studies, without=(), calibrate=True):
    """Each stage is fitted to what the stages before it believe. `without` names signals to leave out."""
    scorers = {}
    for stage in STAGES:
        present = [(study, example) for study in studies for example in study.whole.examples(stage, scorers)]
        names = [name for name in present[0][1].signals if name not in without and name not in SET_ORDER]
        has_set = SET_ORDER.keys() <= present[0][1].signals.keys()
        order = fit_order(present, names) | (SET_ORDER if has_set else {})
        scorers[stage] = Scorer(order)
        if calibrate and stage != "guess":
            lacking = [(study, trial) for study in studies for trial in study.lacking]
            absent = [(study, example) for study, trial in lacking for example in trial.examples(stage, scorers)]
            trust = fit_trust(scorers[stage], present, absent, names)
            scorers[stage] = Scorer(order, trust | (SET_TRUST if has_set else {}))
    return Weights(**scorers, accept_at=ACCEPT_AT)


def importance(examples):
    """Each case weighs the same, and so does each of its items."""
    return np.array([example.part / len(study.case.items) for study, example in examples])


def fit_order(examples, names):
    """A softmax over each item's options. No weight is negative: each signal is worded so that more is better."""
    examples = [(study, example) for study, example in examples if example.right.any()]
    features = np.concatenate([np.stack([example.signals[name] for name in names], axis=1) for _, example in examples])
    right = np.concatenate([example.right for _, example in examples])
    sizes = [len(example.right) for _, example in examples]
    starts, item_of = np.cumsum([0, *sizes[:-1]]), np.repeat(np.arange(len(sizes)), sizes)
    parts = importance(examples) / importance(examples).sum()
    penalty = PENALTY if len(names) > 1 else 0  # one weight alone cannot overfit

    def loss(weights):
        scores = features @ weights
        odds = np.exp(scores - np.maximum.reduceat(scores, starts)[item_of])
        shares = odds / np.add.reduceat(odds, starts)[item_of]
        hit = np.add.reduceat(shares * right, starts)
        slope = (parts / (hit + DOUBT))[item_of] * shares * (hit[item_of] - right)
        pull = penalty * (weights - EXPECTED)
        return pull @ (weights - EXPECTED) - parts @ np.log(hit + DOUBT), 2 * pull + slope @ features

    return _minimum(loss, names, np.ones(len(names)))


def fit_trust(scorer, present, absent, names):
    """Logistic regression of whether the first option is right."""
    names, rows, right = [*(name for name in names if name in TRUSTED), "structure", "lead", "margin", "bias"], [], []
    for _, (_, signals, answers, *_) in present + absent:
        table = {name: signal[None] for name, signal in signals.items()}
        shares = softmax(scorer.scores(table))
        evidence = scorer.evidence_for_first(table, shares)
        rows.append([evidence[name][0] for name in names])
        right.append(answers[shares.argmax()])
    features, right = np.array(rows, float), np.array(right, float)
    parts = np.concatenate([importance(present), ABSENT_SHARE * importance(absent)])
    parts /= parts.sum()
    penalty = np.array([TRUST_PENALTY] * (len(names) - 1) + [0])

    def loss(weights):
        odds = features @ weights
        slope = features.T @ (parts * (1 / (1 + np.exp(-odds)) - right))
        return parts @ (np.logaddexp(0, odds) - right * odds) + penalty @ weights**2, slope + 2 * penalty * weights

    return _minimum(loss, names, np.zeros(len(names)))


def _minimum(loss, names, start):
    bounds = [(None if name == "bias" else 0, None) for name in names]
    weights = minimize(loss, start, jac=True, method="L-BFGS-B", bounds=bounds).x
    return {name: round(float(weight), 2) for name, weight in zip(names, weights, strict=True) if abs(weight) >= 0.005}


def open_studies(folders, method):
    vectors = Remembering(open_vectors(None))
    return [Study(folder, method, vectors) for folder in folders]


if __name__ == "__main__":
    folders = sys.argv[1:] or sys.exit(__doc__)
    fitted = {method: fit(open_studies(folders, method)) for method in ("ranker", "routes")}
    WEIGHTS_FILE.write_bytes(msgspec.json.format(msgspec.json.encode(fitted)) + b"\n")
    print(WEIGHTS_FILE.read_text())
