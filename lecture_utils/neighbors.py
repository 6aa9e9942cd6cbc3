"""Nearest neighbours: a quick, rough shortlist, and then exact distances to settle it."""

from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.spatial import KDTree
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.model_selection import check_cv
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, check_X_y, validate_data

from lecture_utils._checks import check_integer
from lecture_utils._progress import progress
from lecture_utils.distances import squared_distances

BLOCK_SIZE = 30_000_000  # rough distances held at once
PAIRS = 1_000_000  # candidates sorted at once, when shortlists are long
CACHE_SIZE = 50_000  # numbers that stay in the cache from one operation to the next
TREE_DIMENSIONS = 6  # beyond this, a k-d tree rules out too few points to pay its way
DTYPES = [np.float64, np.float32, np.uint8]  # any other type becomes the first


def shortlist(queries: np.ndarray, X: np.ndarray, k: int) -> np.ndarray:
    """A mask (m, n) that is sure to include the k rows of X nearest to each query."""
    squares = squared_distances(queries, X)
    # Deal the columns into piles. The k-th smallest of the piles' minima has k
    # distances at or below it, and is far quicker to find than the k-th of all.
    n_piles = min(len(X), 64 * k)
    dealt = squares[:, : len(X) - len(X) % n_piles].reshape(len(queries), -1, n_piles)
    kth = np.partition(dealt.min(axis=1), k - 1)[:, k - 1]
    # Allow for the most that rounding can do to sums of d products.
    precision, d = np.finfo(X.dtype), X.shape[1]
    size = kth + np.vecdot(queries, queries) + precision.tiny
    return squares <= (kth + 8 * (d + 4) * precision.eps * size)[:, None]


def closest(
    queries: np.ndarray, X: np.ndarray, candidates: np.ndarray, k: int
) -> tuple[np.ndarray, np.ndarray]:
    """The k nearest of each query's candidates, measured by subtraction in float64."""
    i, j = np.divmod(np.flatnonzero(candidates), len(X))
    squares = np.empty(len(i))
    for pairs in _slices(len(i), CACHE_SIZE // X.shape[1]):
        differences = np.subtract(queries[i[pairs]], X[j[pairs]], dtype=float)
        squares[pairs] = np.vecdot(differences, differences)
    order = np.lexsort((squares, i))  # by query, then distance; ties keep their order
    first = np.searchsorted(i, np.arange(len(queries)))
    best = order[first[:, None] + np.arange(k)]
    return np.sqrt(squares[best]), j[best]


def nearest(
    queries: np.ndarray, X: np.ndarray, k: int
) -> tuple[np.ndarray, np.ndarray]:
    """The k rows of X nearest to each query; of equally distant rows, the earliest.

    Parameters
    ----------
    queries : ndarray of shape (m, d)
    X : ndarray of shape (n, d)
    k : int

    Returns
    -------
    distances, indices : ndarray of shape (m, k)
        Nearest first.
    """
    if k > len(X):
        raise ValueError(
            f"Cannot find {k} neighbours in a training set with n_samples={len(X)}."
        )
    largest = max(max(float(A.max()), -float(A.min())) for A in (queries, X))
    if largest > 1e150:
        raise ValueError(
            f"Distances overflow with values as large as {largest:.0e}: rescale X."
        )
    if X.shape[1] <= TREE_DIMENSIONS:
        return _search_tree(queries, X, k)
    # float32 is twice as fast, but cannot hold the square of a very large number.
    return _search_all(queries, X, k, np.float32 if largest < 1e15 else np.float64)


def vote_counts(labels: np.ndarray, n_classes: int) -> np.ndarray:
    """How often each class 0, 1, ... occurs in each row of labels: (m, n_classes)."""
    votes = np.zeros((len(labels), n_classes))
    for column in labels.T:
        votes[np.arange(len(labels)), column] += 1
    return votes


class KNN(ClassifierMixin, BaseEstimator):
    """Classify by a vote among the nearest training examples, in Euclidean distance.

    A tied vote goes to the class that sorts first, as in scikit-learn. Of two equally
    distant examples, the earlier in the training set counts as nearer.

    Parameters
    ----------
    n_neighbors : int
        The number k of voters.

    Attributes
    ----------
    classes_ : ndarray of shape (n_classes,)
    """

    def __init__(self, n_neighbors: int = 5) -> None:
        self.n_neighbors = n_neighbors

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Remember X, shape (n, d), and the labels y, shape (n,)."""
        check_integer("n_neighbors", self.n_neighbors, at_least=1)
        self._X, labels = validate_data(self, X, y, dtype=DTYPES, order="C")
        check_classification_targets(labels)
        self.classes_, self._y = np.unique(labels, return_inverse=True)
        return self

    def kneighbors(self, X: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
        """Distances and indices of each row's neighbours, nearest first: both (m, k)."""
        check_is_fitted(self)
        queries = validate_data(self, X, dtype=DTYPES, order="C", reset=False)
        return nearest(queries, self._X, self.n_neighbors)

    def predict_proba(self, X: ArrayLike) -> np.ndarray:
        """Each class's share of the neighbours, shape (m, n_classes)."""
        _, indices = self.kneighbors(X)
        return vote_counts(self._y[indices], len(self.classes_)) / self.n_neighbors

    def predict(self, X: ArrayLike) -> np.ndarray:
        """The class with the most votes, shape (m,)."""
        winners = self.predict_proba(X).argmax(axis=1)
        return self.classes_[winners]


def knn_cv_errors(
    X: ArrayLike, y: ArrayLike, max_neighbors: int, cv: Any = 5
) -> np.ndarray:
    """The cross-validated error of ``KNN`` for every k, from one search in each fold.

    Parameters
    ----------
    X : array of shape (n, d)
    y : array of shape (n,)
    max_neighbors : int
    cv : int, splitter or iterable of (train, test) indices
        As in scikit-learn: a number means that many stratified, unshuffled folds.

    Returns
    -------
    ndarray of shape (max_neighbors,)
        Entry ``k - 1`` is the mean of the folds' error rates with k neighbours.
    """
    check_integer("max_neighbors", max_neighbors, at_least=1)
    data, labels = check_X_y(X, y, dtype=DTYPES, order="C")
    check_classification_targets(labels)
    classes, labels = np.unique(labels, return_inverse=True)
    varies = (data != data[0]).any(axis=0)
    if varies.any():
        data = data.compress(varies, axis=1)  # a constant feature adds to no distance
    folds = check_cv(cv, labels, classifier=True).split(data, labels)
    errors = []
    for train, test in folds:
        _, indices = nearest(data[test], data[train], max_neighbors)
        errors.append(errors_by_k(labels[train][indices], labels[test], len(classes)))
    if not errors:
        raise ValueError(
            "cv gave no folds: a generator of splits can be used only once."
        )
    return np.mean(errors, axis=0)


def errors_by_k(labels: np.ndarray, truth: np.ndarray, n_classes: int) -> list[float]:
    """Error rates as the neighbours, labelled in rows, join the vote one by one."""
    votes = np.zeros((len(labels), n_classes))
    errors = []
    for column in labels.T:
        votes[np.arange(len(labels)), column] += 1
        errors.append(np.mean(votes.argmax(axis=1) != truth))
    return errors


def _search_all(
    queries: np.ndarray, X: np.ndarray, k: int, dtype: type
) -> tuple[np.ndarray, np.ndarray]:
    """Compare each query with every row of X, a block of queries at a time."""
    centre = X.mean(axis=0, dtype=float)
    centred = _minus(X, centre, dtype)
    distances = np.empty((len(queries), k))
    indices = np.empty((len(queries), k), dtype=int)
    blocks = _slices(len(queries), BLOCK_SIZE // max(X.shape))
    for block in progress(blocks, desc="Neighbours"):
        rows = queries[block]
        candidates = shortlist(_minus(rows, centre, dtype), centred, k)
        too_long = np.count_nonzero(candidates) / len(rows) > 2 * k + len(X) / 200
        if too_long and dtype is np.float32:
            # float32 is too coarse to shorten the list much: go on in float64.
            dtype, centred = np.float64, X - centre
            candidates = shortlist(rows - centre, centred, k)
        # With many equal distances the list is long anyway, so settle it in parts.
        for part in _slices(len(rows), PAIRS // len(X) if too_long else len(rows)):
            found = closest(rows[part], X, candidates[part], k)
            distances[block][part], indices[block][part] = found
    return distances, indices


def _search_tree(
    queries: np.ndarray, X: np.ndarray, k: int
) -> tuple[np.ndarray, np.ndarray]:
    """Ask a k-d tree. It breaks ties in no set order, so those go to the full search."""
    distances, indices = KDTree(X).query(queries, k + 1)
    tied = (distances[:, 1:] == distances[:, :-1]).any(axis=1)
    distances, indices = distances[:, :k], indices[:, :k]
    if tied.any():
        distances[tied], indices[tied] = _search_all(queries[tied], X, k, np.float64)
    return distances, indices


def _minus(X: np.ndarray, centre: np.ndarray, dtype: type) -> np.ndarray:
    """Subtract in float64 and only then round to ``dtype``, with no float64 copy."""
    return np.subtract(X, centre, out=np.empty(X.shape, dtype))


def _slices(length: int, step: int) -> list[slice]:
    step = max(step, 1)
    return [slice(start, start + step) for start in range(0, length, step)]
