"""The kernel SVM as a scikit-learn estimator."""

from functools import partial
from itertools import combinations

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.validation import check_is_fitted, validate_data

from lecture_utils._checks import check_choice, check_integer, check_number
from lecture_utils._labels import best_class, encode_labels
from lecture_utils._progress import progress
from lecture_utils._threads import map_on_threads
from lecture_utils.svm.kernels import (
    Kernel,
    linear_kernel,
    polynomial_kernel,
    rbf_kernel,
)
from lecture_utils.svm.smo import DualState, bias
from lecture_utils.svm.working_set import solve_dual

BLOCK = 10_000_000  # kernel values held at once during prediction


class SVM(ClassifierMixin, BaseEstimator):
    """Support vector machine that minimises ‖w‖²/2 + C Σ hinge by solving the dual problem.

    With more than two classes, one machine is trained for each pair, and they vote.

    Parameters
    ----------
    C : float
        The cost of slack. ``np.inf`` asks for the hard margin, and ``fit`` then raises
        ``ValueError`` if the classes cannot be separated.
    kernel : {"rbf", "poly", "linear"}
        exp(-γ ‖x - x'‖²), (x·x' + 1) to the power ``degree``, or x·x'.
    gamma : float or "scale"
        γ of the "rbf" kernel; "scale" means ``1 / (n_features * X.var())``.
    degree : int
        Degree of the "poly" kernel, at most 100.
    tol : float
        The violation of the KKT conditions that is tolerated.
    max_iter : int
        A machine gives up, with a ``ConvergenceWarning``, in the round that passes this many
        SMO steps.

    Attributes
    ----------
    support_ : ndarray of shape (n_support,)
        Indices of the support vectors, class by class; ``n_support_`` counts each class's.
    support_vectors_ : ndarray of shape (n_support, n_features)
    dual_coef_ : ndarray of shape (n_classes - 1, n_support)
        Each support vector's αy against each of the other classes in turn, with y = +1 for the
        later class of the pair. With two classes that is the sign in scikit-learn's ``SVC``.
        With more it is the opposite sign, as are those of ``intercept_`` and ``coef_``.
    intercept_ : ndarray of shape (n_pairs,)
        The biases, for the pairs (0, 1), (0, 2), ..., (1, 2), ...
    coef_ : ndarray of shape (n_pairs, n_features)
        The weights w, for the linear kernel only.
    n_iter_ : ndarray of shape (n_pairs,)
        SMO steps taken.
    """

    def __init__(
        self,
        C: float = 1.0,
        kernel: str = "rbf",
        gamma: float | str = "scale",
        degree: int = 3,
        tol: float = 1e-3,
        max_iter: int = 1_000_000,
    ) -> None:
        self.C = C
        self.kernel = kernel
        self.gamma = gamma
        self.degree = degree
        self.tol = tol
        self.max_iter = max_iter

    def fit(self, X: np.ndarray, y: np.ndarray) -> "SVM":
        """Train on ``X`` of shape (n_samples, n_features) and labels ``y``."""
        self._check_parameters()
        X, y = validate_data(self, X, y, dtype="numeric")
        self.classes_, labels = encode_labels(y)
        largest_pair = np.sort(np.bincount(labels))[-2:].sum()
        points = self._prepare(X, largest_pair)
        n_classes = len(self.classes_)
        self._pairs = list(combinations(range(n_classes), 2))
        a = np.zeros((n_classes - 1, len(X)))

        def train(pair: tuple[int, int]) -> tuple[float, int]:
            first, second = pair
            rows = np.flatnonzero((labels == first) | (labels == second))
            signs = np.where(labels[rows] == second, 1.0, -1.0)
            state, taken = self._solve(points[rows], signs)
            # A point's own class has no row in ``a``, so later classes move up by one.
            a[np.where(signs > 0, first, second - 1), rows] = state.a
            return bias(state), taken

        machines = map_on_threads(train, self._pairs, large=X.size > 1_000_000)
        biases, n_steps = zip(*progress(machines, "Pairs of classes", len(self._pairs)))
        support = np.flatnonzero(a.any(axis=0))
        self.support_ = support[np.argsort(labels[support], kind="stable")]
        self.n_support_ = np.bincount(labels[support])
        self.support_vectors_ = X[self.support_].astype(float)
        self.dual_coef_ = a[:, self.support_]
        self.intercept_, self.n_iter_ = np.array(biases), np.array(n_steps)
        if self.kernel == "linear":
            self.intercept_ -= self.coef_ @ self._origin
        return self

    def _solve(self, X: np.ndarray, y: np.ndarray) -> tuple[DualState, int]:
        if self.kernel == "rbf":  # a constant feature adds nothing to any distance
            X = X.compress((X[0] != X).any(axis=0), axis=1)
        return solve_dual(self._kernel, X, y, self.C, self.tol, self.max_iter)

    @property
    def coef_(self) -> np.ndarray:
        """The weights w = Σ αy x."""
        if self.kernel != "linear":
            raise AttributeError('coef_ exists only for kernel="linear".')
        return self._weighted_sums((self.support_vectors_ - self._origin).T).T

    def decision_function(self, X: np.ndarray) -> np.ndarray:
        """The score f(x), of shape (n_samples,), positive for ``classes_[1]``.

        With more than two classes: each class's votes, of shape (n_samples, n_classes).
        """
        check_is_fitted(self)
        X = validate_data(self, X, dtype="numeric", reset=False)
        size = BLOCK // max(len(self.support_), len(self._pairs), X.shape[1]) + 1
        blocks = [X[start : start + size] for start in range(0, len(X), size)]
        if self.kernel == "linear":
            w = self.coef_
            return np.concatenate([self._decide(block @ w.T) for block in blocks])
        vectors = self._centred(self.support_vectors_)

        def decide(block: np.ndarray) -> np.ndarray:
            K = self._kernel(self._centred(block), vectors)  # serves all the pairs
            return self._decide(self._weighted_sums(K))

        return np.concatenate(list(map_on_threads(decide, blocks)))

    def predict(self, X: np.ndarray) -> np.ndarray:
        """The class of each row of ``X``. A tied vote goes to the earlier class."""
        scores = self.decision_function(X)
        return best_class(self.classes_, scores)

    def _weighted_sums(self, values: np.ndarray) -> np.ndarray:
        """Σ αy value for each pair of classes: from (m, n_support) to (m, n_pairs)."""
        cuts = self.n_support_.cumsum()[:-1]
        blocks = np.split(values, cuts, axis=1)
        coefficients = np.split(self.dual_coef_, cuts, axis=1)
        by_class = [block @ a.T for block, a in zip(blocks, coefficients)]
        by_pair = [by_class[c][:, k - 1] + by_class[k][:, c] for c, k in self._pairs]
        return np.column_stack(by_pair)

    def _decide(self, sums: np.ndarray) -> np.ndarray:
        """Add each pair's bias, and return the one score or the classes' votes."""
        scores = sums + self.intercept_
        if not np.isfinite(scores).all():
            raise ValueError(
                "The kernel overflows: X is far larger than the training data."
            )
        if len(self.classes_) == 2:
            return scores[:, 0]
        votes = np.zeros((len(scores), len(self.classes_)))
        for score, (first, second) in zip(scores.T, self._pairs):
            votes[:, first] += score < 0
            votes[:, second] += score >= 0
        return votes

    def _prepare(self, X: np.ndarray, pair_size: int) -> np.ndarray:
        """Settle the kernel, the origin and the precision, and return ``X`` in those terms."""
        # Moving the origin saves precision, and except with "poly" changes only the bias.
        self._origin = X.mean(axis=0, dtype=float) * (self.kernel != "poly")
        points = X - self._origin
        longest = np.vecdot(points, points).max()
        power = self.degree if self.kernel == "poly" else 1
        if not longest + 1 < 1e200 ** (1 / power):
            raise ValueError(
                "The kernel overflows. Scale the features down or lower the degree."
            )
        self._dtype: type = np.float64
        self._kernel: Kernel = linear_kernel
        if self.kernel == "poly":
            self._kernel = partial(polynomial_kernel, degree=self.degree)
        if self.kernel == "rbf":
            gamma = self._gamma_for(X)
            self._kernel = partial(rbf_kernel, gamma=gamma)
            # float32 halves the time of a large problem. A score sums the rounding errors
            # of a pair's kernel values, each weighted by at most C.
            error = 2.0**-24 * (1 + gamma * longest)
            in_score = error * self.C * np.sqrt(pair_size)
            large = len(X) > 1000 and X.shape[1] > 16
            if large and in_score < self.tol and error < 1e-6 and 1e-20 < gamma < 1e20:
                self._dtype = np.float32
        return points.astype(self._dtype, copy=False)

    def _gamma_for(self, X: np.ndarray) -> float:
        if self.gamma == "scale":
            return 1 / (X.shape[1] * X.var(dtype=float) or 1)
        return float(self.gamma)

    def _centred(self, X: np.ndarray) -> np.ndarray:
        return (X - self._origin).astype(self._dtype, copy=False)

    def _check_parameters(self) -> None:
        check_number("C", self.C, ends="(]")
        check_choice("kernel", self.kernel, ["rbf", "poly", "linear"])
        if self.gamma != "scale":
            check_number('gamma, unless "scale",', self.gamma)
        check_integer("degree", self.degree, at_least=1)
        check_number("degree", self.degree, 1, 100, ends="[]")
        check_number("tol", self.tol, high=1)
        check_integer("max_iter", self.max_iter, at_least=1)
