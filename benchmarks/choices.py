"""Fit the weights of a softmax over options, as the recommender, the labeler and the knowledge hints use it."""

import numpy as np
from scipy.optimize import minimize


def fit_choices(choices, penalty, doubt=0.0, expected=None):
    """Each choice is (a row of features per option, which options are right, the weight of the choice).

    `doubt` is the share of answers taken to be beyond any weights, so that mislabelled ones do not pull them.
    `expected` are the weights that the penalty pulls towards; where one is positive, so is the result.
    """
    features = np.concatenate([options for options, _, _ in choices])
    right = np.concatenate([answers for _, answers, _ in choices])
    importance = np.array([weight for _, _, weight in choices], dtype=float)
    importance /= importance.sum()
    sizes = [len(answers) for _, answers, _ in choices]
    starts, choice_of = np.cumsum([0, *sizes[:-1]]), np.repeat(np.arange(len(choices)), sizes)

    expected = np.zeros(features.shape[1]) if expected is None else np.array(expected, dtype=float)

    def loss(weights):
        scores = features @ weights
        odds = np.exp(scores - np.maximum.reduceat(scores, starts)[choice_of])
        shares = odds / np.add.reduceat(odds, starts)[choice_of]
        hit = np.add.reduceat(shares * right, starts)
        likelihood = hit + doubt + 1e-12
        slope = (importance / likelihood)[choice_of] * shares * (hit[choice_of] - right)
        pull = penalty * (weights - expected)
        return pull @ (weights - expected) - importance @ np.log(likelihood), 2 * pull + slope @ features

    bounds = [(0 if each > 0 else None, None) for each in expected]
    return minimize(loss, expected, jac=True, method="L-BFGS-B", bounds=bounds).x


def show_weights(names, weights):
    print(np.round(weights, 2).tolist())
    for name, weight in zip(names, weights, strict=True):
        print(f"  {weight:6.2f}  {name}")
