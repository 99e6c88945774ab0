"""The concept recommender on the VC-SLAM models: both evaluations of Paulus et al. 2022, and held-out models.

    python benchmarks/recommender.py [--node2vec | --fit]

Node2Vec is trained eleven times, which takes some minutes.
"""

import argparse
import json
import tempfile
from pathlib import Path
from random import Random
from statistics import fmean, stdev

import numpy as np
from choices import fit_choices, show_weights
from knowledge_support import CORPORA, cli, table

from st4rt_annot.knowledge.corpus import read_model
from st4rt_annot.recommender import counts
from st4rt_annot.recommender.model import FOCUS, Model
from st4rt_annot.words.vectors import open_vectors

FOLDS = 10
FILES = sorted((CORPORA / "vc-slam").glob("*.json"))
MODELS = [read_model(file) for file in FILES]


def split(things, fold):
    return [each for position, each in enumerate(things) if position % FOLDS != fold], things[fold::FOLDS]


def without(model, concepts):
    triples = tuple(triple for triple in model.triples if triple[0] not in concepts and triple[2] not in concepts)
    return Model(triples, tuple(concept for concept in model.mapped if concept not in concepts))


def general_context(models, ask, offered):
    """Section 5.3. Gives for each model its recall@5 from the Steiner tree, and its recall over all rounds."""
    left = {number: set(model.context) for number, model in enumerate(models) if model.context}
    first, found = {}, dict.fromkeys(left, 0)
    while left:
        for number, concepts in zip(left, ask([without(models[n], left[n]) for n in left]), strict=True):
            first.setdefault(number, len(left[number] & set(concepts[:5])) / len(left[number]))
            hits = left[number] & set(concepts[:offered])
            found[number] += len(hits)
            left[number] -= hits or {min(left[number])}
        left = {number: targets for number, targets in left.items() if targets}
    return [(first[number], found[number] / len(models[number].context)) for number in first]


def trail(model, recommender):
    """Algorithm 1: the lengths of the chains that rebuild a model from nothing, with five offers at each step."""
    random, present, lengths = Random(0), frozenset(), []
    while missing := sorted(model.neighbours.keys() - present):
        chain = longest_chain(model, recommender, present, (random.choice(missing),))
        present |= set(chain)
        lengths.append(len(chain))
    return lengths


def longest_chain(model, recommender, present, start):
    """The paper tries every match at every step. That grows exponentially, so only 20 chains of each length go on."""
    chains = [start]
    while True:
        longer = []
        for chain in chains:
            offers = recommender.focus(Model((), (*present, *chain)), chain[-FOCUS:])[:5]
            longer += [(*chain, concept) for concept, _ in offers if concept in model.neighbours]
        if not longer:
            return chains[0]
        chains = longer[:20]


def in_process(recommender):
    return lambda models: [[concept for concept, _ in recommender.general(model)] for model in models]


def through_cli(files, scratch):
    cli("learn", *files, "--into", scratch / "knowledge")

    def ask(models):
        paths = [scratch / f"{number}.json" for number in range(len(models))]
        for path, model in zip(paths, models, strict=True):
            path.write_text(json.dumps({"triples": model.triples, "mapped": model.mapped}), encoding="utf-8")
        lines = cli("recommend", "--knowledge", scratch / "knowledge", *paths, "--json").splitlines()
        return [json.loads(line)["concepts"] for line in lines]

    return ask


class Refitted(counts.Counts):
    def __init__(self, history, names, weights):
        super().__init__(history, names)
        self.weights = weights

    def general(self, model):
        return self.rank(model, model.neighbours, self.weights)


def examples(models, names):
    """Each model is asked about with the others as history: (for general mode, for focus mode)."""
    general, focused, random = [], [], Random(0)
    for model in models:
        recommender = counts.Counts([other for other in models if other is not model], names)
        concepts = np.array(recommender.concepts)
        targets = sorted(model.context)
        for left in (targets, *(random.sample(targets, (len(targets) + 1) // 2) for _ in range(2))):
            present = model.neighbours.keys() - set(left)
            features = recommender.features(sorted(present), model.mapped)
            general += one_against_the_wrong(features, concepts, model, left)
        for concept in random.sample(list(model.neighbours), min(4, len(model.neighbours))):
            recent = [*model.neighbours[concept][: random.randrange(FOCUS)], concept]
            left = [each for each in model.neighbours[concept] if each not in recent]
            focused += one_against_the_wrong(recommender.features(recent, ()), concepts, model, left)
    return general, focused


def one_against_the_wrong(features, concepts, model, targets):
    wrong = ~np.isin(concepts, list(model.neighbours))
    for target in targets:
        if target in concepts:
            options = wrong | (concepts == target)
            yield features[options], concepts[options] == target, len(targets) ** -0.5


def fitted(choices):
    spread = np.concatenate([features for features, _, _ in choices]).std(axis=0) + 0.05
    return fit_choices([(features / spread, *rest) for features, *rest in choices], penalty=0.03) / spread


def figures(results, of_ten):
    first = [recall for recall, _ in results]
    recalls = (fmean(recall for _, recall in each) for each in (results, of_ten))
    return [f"{fmean(first):.3f} ± {stdev(first) / len(first) ** 0.5:.3f}", *(f"{recall:.3f}" for recall in recalls)]


def general_row(name, asks_and_models):
    five, ten = ([r for ask, models in asks_and_models for r in general_context(models, ask, n)] for n in (5, 10))
    return [name, *figures(five, ten)]


def focus_row(name, recommenders_and_models):
    lengths = [n for each, models in recommenders_and_models for model in models for n in trail(model, each)]
    offered = 1 - len(lengths) / sum(lengths)
    return [name, sum(length > 1 for length in lengths), max(lengths), f"{offered:.2f}"]


def default_rows(folds, names):
    with tempfile.TemporaryDirectory() as scratch:
        asks = [(through_cli(split(FILES, n)[0], Path(scratch, str(n))), new) for n, (_, new) in enumerate(folds)]
        general = [general_row("Default, held out, through the CLI", asks)]
    refitted = [(Refitted(known, names, fitted(examples(known, names)[0])), new) for known, new in folds]
    general.append(general_row("Default, held out from its weights too", [(in_process(r), m) for r, m in refitted]))
    return general, [focus_row("Default, held out", [(counts.Counts(known, names), new) for known, new in folds])]


def node2vec_rows(folds):
    from st4rt_annot.recommender.node2vec import Node2Vec

    general, focus = [], []
    for name, splits in (("held out", folds), ("trained on all, as in the paper", [(MODELS, MODELS)])):
        trained = [(Node2Vec(known), new) for known, new in splits]
        general.append(general_row(f"Node2Vec, {name}", [(in_process(each), new) for each, new in trained]))
        focus.append(focus_row(f"Node2Vec, {name}", trained))
    return general, focus


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--node2vec", action="store_true", help="run the paper's method in place of the default")
    parser.add_argument("--fit", action="store_true", help="print the weights for recommender/counts.py")
    options = parser.parse_args()
    names = counts.name_vectors((concept for model in MODELS for concept in model.neighbours), open_vectors(None))
    if options.fit:
        for choices in examples(MODELS, names):
            show_weights(counts.FEATURES, fitted(choices))
        return
    folds = [split(MODELS, fold) for fold in range(FOLDS)]
    general, focus = node2vec_rows(folds) if options.node2vec else default_rows(folds, names)
    table(["General context", "Recall@5", "Recall, 5 offers a round", "Recall, 10 offers"], general)
    table(["Focus context", "Chains longer than 1", "Longest", "Share of concepts offered"], focus)


if __name__ == "__main__":
    main()
