"""Fit the ranker's weights to cases with known answers, and write st4rt_annot/matching/weights.json.

python benchmarks/fit_ranker.py ../shared/cases/*
"""

import sys
from pathlib import Path

import msgspec
import numpy as np
from scipy.optimize import minimize

from st4rt_annot.matching.cases import read_case
from st4rt_annot.matching.concepts import Concepts
from st4rt_annot.matching.evaluation import keys_by_name, without_terms
from st4rt_annot.matching.scoring import WEIGHTS_FILE, Scorer, Weights, evidence_for_first, softmax
from st4rt_annot.matching.shapes import Shapes
from st4rt_annot.matching.solver import Settled, Solver
from st4rt_annot.matching.surroundings import Surroundings
from st4rt_annot.matching.wording import Wording
from st4rt_annot.ontology.reader import read_ontology
from st4rt_annot.schema.reader import read_schema
from st4rt_annot.words.lexicon import read_glossary
from st4rt_annot.words.vectors import open_vectors

GROUPS = 3  # the answers are removed from the ontology in this many turns
PENALTY = 0.001  # on the square of each weight of an order
TRUST_PENALTY = 0.0005
DOUBT = 0.002  # the chance of an answer that no weights could find, so that these do not pull them
ABSENT_SHARE = 1.0  # items without a counterpart for each item that has one
PRECEDENT = 2.0  # no case holds decisions, so this weight is set and not fitted
ACCEPT_AT = 0.7
STAGES = ("guess", "classes", "members")


class Remembering:
    """Vectors that embed each text once, however many variants of an ontology have it."""

    def __init__(self, vectors):
        self._vectors, self._rows, self.knows = vectors, {}, vectors.knows

    def embed(self, texts):
        new = sorted(set(texts) - self._rows.keys())
        self._rows.update(zip(new, self._vectors.embed(new), strict=True))
        return np.array([self._rows[text] for text in texts])


class Trial:
    """Some items of a case, against its ontology or against one that lacks their answers."""

    def __init__(self, shapes, ontology, items, vectors):
        self.ontology, self.items = ontology, items
        concepts = Concepts(ontology)
        self.solver = Solver(shapes, concepts, Wording(shapes, concepts, vectors, read_glossary()))
        keys = keys_by_name(shapes.schema)
        self._keys = [(item, keys[item.type, item.member]) for item in items if (item.type, item.member) in keys]

    def examples(self, stage, scorers):
        """For each key of an item: the item, its signals, which options are right, and the key's part of the item."""
        solver, nothing = self.solver, Settled()
        options, rows, numbers = solver.classes.alone({}), solver.wording.type_row, solver.concepts.class_number
        if stage != "guess":
            beliefs = solver.beliefs(options, solver.class_shares(options, scorers["guess"], nothing), nothing)
            options = solver.classes.among_neighbours(options, beliefs)
        if stage == "members":
            beliefs = solver.beliefs(options, solver.class_shares(options, scorers["classes"], nothing), nothing)
            around = Surroundings(solver.shapes, solver.wording.naming, beliefs, (), {})
            members = solver.shapes.schema.members
            owners = dict.fromkeys(members[key].owner for item, keys in self._keys if item.member for key in keys)
            questions = [question for owner in owners for question in around.questions(owner)]
            options, numbers = solver.members.options(questions), solver.concepts.property_number
            rows = {asked.key: row for row, asked in enumerate(one for each in questions for one in each.members)}
        return [
            (
                item,
                {name: signal[rows[key]] for name, signal in options.signals.items()},
                np.isin(options.targets[rows[key]], [numbers[iri] for iri in item.targets if iri in numbers]),
                1 / len(keys),
                (options.heads[rows[key]], options.targets[rows[key]], key),
            )
            for item, keys in self._keys
            for key in keys
            if key in rows
        ]


class Study:
    """A case made ready for fitting."""

    def __init__(self, folder, vectors):
        self.case = case = read_case(folder)
        self.schema, ontology = read_schema(case.schemas, ()), read_ontology(case.ontologies)
        shapes = Shapes(self.schema, ())
        self.whole = Trial(shapes, ontology, case.items, vectors)
        self.lacking = []
        answers = sorted({item.targets for item in case.items})
        for group in range(GROUPS):
            items = [item for item in case.items if item.targets in answers[group::GROUPS]]
            removed = {target for item in items for target in item.targets}
            self.lacking.append(Trial(shapes, without_terms(ontology, removed), items, vectors))


def fit(studies, without=(), calibrate=True):
    """Each stage is fitted to what the stages before it believe. `without` names signals to leave out."""
    scorers = {}
    for stage in STAGES:
        present = [(study, example) for study in studies for example in study.whole.examples(stage, scorers)]
        names = [name for name in present[0][1][1] if name not in without and name != "precedent"]
        order = fit_order(present, names) | ({"precedent": PRECEDENT} if stage == "members" else {})
        scorers[stage] = Scorer(order)
        if calibrate and stage != "guess":
            lacking = [(study, trial) for study in studies for trial in study.lacking]
            absent = [(study, example) for study, trial in lacking for example in trial.examples(stage, scorers)]
            scorers[stage] = Scorer(order, fit_trust(scorers[stage], present, absent, names))
    return Weights(**scorers, accept_at=ACCEPT_AT)


def importance(examples):
    """Each case weighs the same, and so does each of its items."""
    return np.array([example[3] / len(study.case.items) for study, example in examples])


def fit_order(examples, names):
    """A softmax over each item's options. No weight is negative: each signal is worded so that more is better."""
    examples = [(study, example) for study, example in examples if example[2].any()]
    features = np.concatenate([np.stack([example[1][name] for name in names], axis=1) for _, example in examples])
    right = np.concatenate([example[2] for _, example in examples])
    sizes = [len(example[2]) for _, example in examples]
    starts, item_of = np.cumsum([0, *sizes[:-1]]), np.repeat(np.arange(len(sizes)), sizes)
    parts = importance(examples) / importance(examples).sum()

    def loss(weights):
        scores = features @ weights
        odds = np.exp(scores - np.maximum.reduceat(scores, starts)[item_of])
        shares = odds / np.add.reduceat(odds, starts)[item_of]
        hit = np.add.reduceat(shares * right, starts)
        slope = (parts / (hit + DOUBT))[item_of] * shares * (hit[item_of] - right)
        return PENALTY * weights @ weights - parts @ np.log(hit + DOUBT), 2 * PENALTY * weights + slope @ features

    return _minimum(loss, names, np.ones(len(names)))


def fit_trust(scorer, present, absent, names):
    """Logistic regression of whether the first option is right."""
    names, rows, right = [*names, "lead", "bias"], [], []
    for _, (_, signals, answers, *_) in present + absent:
        table = {name: signal[None] for name, signal in signals.items()}
        shares = softmax(scorer.scores(table))
        evidence = evidence_for_first(table, shares)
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


def open_studies(folders):
    vectors = Remembering(open_vectors(None))
    return [Study(Path(folder), vectors) for folder in folders]


if __name__ == "__main__":
    fitted = msgspec.json.format(msgspec.json.encode(fit(open_studies(sys.argv[1:] or sys.exit(__doc__)))))
    WEIGHTS_FILE.write_bytes(fitted + b"\n")
    print(fitted.decode())
