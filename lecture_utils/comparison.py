"""Comparing classifiers: trials on shared splits, confidence intervals and a paired test."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from statistics import NormalDist
from time import process_time
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import clone

from lecture_utils._checks import check_integer, check_number
from lecture_utils._progress import progress
from lecture_utils.validation import Fold, make_folds

MAX_DISAGREEMENTS = 100_000  # the exact sum takes time quadratic in their number


def wilson_interval(mistakes: int, m: int, level: float = 0.95) -> tuple[float, float]:
    """The true error rates compatible with ``mistakes`` among ``m`` examples.

    The examples must be independent, and the classifier fitted without them. The
    interval then holds the true rate in about a share ``level`` of all test sets.
    """
    _check_counts(mistakes, m, level)
    z = NormalDist().inv_cdf((1 + level) / 2)
    e_hat, a = mistakes / m, z**2 / m
    centre = (e_hat + a / 2) / (1 + a)
    reach = math.sqrt(a * e_hat * (1 - e_hat) + a**2 / 4) / (1 + a)
    low = centre - reach if mistakes > 0 else 0.0  # exactly, whatever the rounding
    high = centre + reach if mistakes < m else 1.0
    return low, high


def mcnemar(wrong_a: ArrayLike, wrong_b: ArrayLike) -> tuple[int, int, float]:
    """McNemar's exact test of whether two classifiers have the same true error.

    Parameters
    ----------
    wrong_a : boolean array of shape (m,)
        Where the first classifier is wrong.
    wrong_b : boolean array of shape (m,)
        Where the second is, on the same examples in the same order.

    Returns
    -------
    n_a, n_b : int
        How often only the first is wrong, and how often only the second.
        Their sum may be at most 100,000.
    p : float
        The two-sided p-value.
    """
    wrong_a, wrong_b = _check_masks(wrong_a, wrong_b)
    n_a, n_b = int(np.sum(wrong_a & ~wrong_b)), int(np.sum(wrong_b & ~wrong_a))
    tosses = n_a + n_b
    tail, ways = 0, 1  # Python's integers are exact, however large they grow
    for j in range(min(n_a, n_b) + 1):
        tail += ways
        ways = ways * (tosses - j) // (j + 1)  # the next binomial coefficient
    return n_a, n_b, min(1.0, 2 * tail / 2**tosses)


@dataclass
class Trial:
    """How one method did on some splits of the data.

    Attributes
    ----------
    wrong : boolean ndarray
        One entry for each held-out example, split after split.
    fit_seconds : float
        Processor time, summed over the splits and over all threads.
    predict_seconds : float
        The same for predicting.
    model : classifier
        The copy that was fitted on the last split.
    """

    wrong: np.ndarray
    fit_seconds: float
    predict_seconds: float
    model: Any


def run_trial(
    method: Any, X: np.ndarray, y: np.ndarray, splits: Iterable[Fold]
) -> Trial:
    """For each split, fit a fresh copy on its first part and mark it on the second."""
    wrong, fitting, predicting = [], 0.0, 0.0
    for train, held_out in splits:
        start = process_time()
        model = clone(method).fit(X[train], y[train])
        fitted = process_time()
        wrong.append(model.predict(X[held_out]) != y[held_out])
        fitting += fitted - start
        predicting += process_time() - fitted
    return Trial(np.concatenate(wrong), fitting, predicting, model)


def compare(
    methods: Mapping[str, Any], X: ArrayLike, y: ArrayLike, cv: Any = 5
) -> tuple[dict[str, Trial], dict[str, str]]:
    """Try every method on the same splits, and note why any refuses the data.

    Parameters
    ----------
    methods : dict of classifiers or pipelines, by name
        They are copied, and never fitted themselves.
    X : array of shape (n, ...)
    y : array of shape (n,)
    cv : int, splitter or iterable of (train, held_out) indices
        As in ``fold_errors``. No example may be held out twice.

    Returns
    -------
    trials : dict of Trial
    refusals : dict of str
        The message of each method that raised ``ValueError``, as QDA does when a class
        is too small. If all of them do, that is an error.
    """
    X, y = np.asarray(X), np.asarray(y)
    splits = _check_splits(make_folds(cv, X, y), len(y))  # drawn once, for all methods
    trials, refusals = {}, {}
    for name, method in progress(methods.items(), desc="Methods"):
        try:
            trials[name] = run_trial(method, X, y, splits)
        except ValueError as refusal:
            refusals[name] = str(refusal)
    if not trials:
        raise ValueError(f"No method could be fitted: {refusals}")
    return trials, refusals


def _check_counts(mistakes: int, m: int, level: float) -> None:
    check_integer("mistakes", mistakes, at_least=0)
    check_integer("m", m, at_least=1)
    check_number("level", level, 0, 1)
    if mistakes > m:
        raise ValueError(f"There cannot be {mistakes} mistakes among {m} examples.")


def _check_masks(first: ArrayLike, second: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
    a, b = np.asarray(first), np.asarray(second)
    if a.ndim != 1 or a.size == 0 or a.shape != b.shape:
        raise ValueError(
            "Both classifiers must be marked on the same examples, and on at least one, "
            f"but the shapes are {a.shape} and {b.shape}."
        )
    if a.dtype != bool or b.dtype != bool:
        raise ValueError("Pass booleans, such as predicted != truth, and not labels.")
    if np.sum(a != b) > MAX_DISAGREEMENTS:
        raise ValueError(
            f"The exact test takes {MAX_DISAGREEMENTS:,} disagreements at most."
        )
    return a, b


def _check_splits(splits: list[Fold], n: int) -> list[Fold]:
    rows = np.arange(n)
    if any(np.isin(rows[held_out], rows[train]).any() for train, held_out in splits):
        raise ValueError("A split holds out examples that it also trains on.")
    held = np.concatenate([rows[held_out] for _, held_out in splits])
    if len(np.unique(held)) < len(held):
        raise ValueError("An example is held out twice, and would count as two.")
    return splits
