"""The linear SVM, solved as it is posed: minimise ‖w‖²/2 + C Σ max(0, 1 - y (w·x + b))."""

import warnings
from collections.abc import Iterator
from itertools import count, islice

import numpy as np
from scipy.optimize import brentq
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils.validation import check_is_fitted, validate_data

from lecture_utils._checks import check_integer, check_number
from lecture_utils._labels import best_class, encode_labels
from lecture_utils._progress import progress

Iterate = tuple[float, np.ndarray, float]  # the objective, w and b


def subgradient_steps(X: np.ndarray, y: np.ndarray, C: float) -> Iterator[Iterate]:
    """Yield (objective, w, b) for ever, for centred ``X`` and labels ``y`` of ±1.

    The hinge has slope -1 where the signed score is below 1, and 0 elsewhere.
    That slope need not fade near the optimum, so it is the steps that must shrink.
    """
    w, b = np.zeros(X.shape[1]), 0.0
    # b is measured in scores, and w in scores per unit of this typical length.
    radius = np.linalg.norm(X) / np.sqrt(len(X)) or 1.0
    for t in count(1):
        slack = np.maximum(1 - y * (X @ w + b), 0)
        yield w @ w / 2 + C * slack.sum(), w, b
        pull = C * y * (slack > 0)
        grad_w, grad_b = w - pull @ X, -pull.sum()
        length = np.hypot(np.linalg.norm(grad_w) / radius, grad_b) or 1.0
        eta = 2 / (np.sqrt(t) * length)
        w, b = w - eta * grad_w / radius**2, b - eta * grad_b


def rounded_newton_steps(
    X: np.ndarray, y: np.ndarray, C: float, w: np.ndarray, b: float, tol: float
) -> Iterator[Iterate]:
    """Yield (objective, w, b) until the objective is within a fraction ``tol`` of its minimum.

    Replacing the hinge's corner by a parabola of some width lets Newton's method work.
    The rounded loss lies under the hinge, so its minimum is a floor for ours. The
    corner is sharpened until the objective meets that floor.
    """
    # A high cost or a large scale makes the corner sharp, so it starts wider.
    width = max(1.0, C * np.vdot(X, X) / len(X) / 100)
    while True:
        shortfall = 1 - y * (X @ w + b)
        slope = np.clip(shortfall / width, 0, 1)
        objective = w @ w / 2 + C * np.maximum(shortfall, 0).sum()
        rounded = w @ w / 2 + C * slope @ (shortfall - width * slope / 2)
        yield objective, w, b
        grad_w, grad_b = w - C * (slope * y) @ X, -C * slope @ y
        # Thanks to ‖w‖²/2, a small gradient means that little is left to gain.
        still_to_gain = grad_w @ grad_w / 2 + abs(grad_b) * (1 + abs(b))
        if objective - rounded + still_to_gain <= tol * objective:
            return
        if still_to_gain < objective - rounded:
            width /= 3
            continue
        corner = X[(slope > 0) & (slope < 1)]
        dw, db = _newton_direction(corner, C / width, grad_w, grad_b)
        step = _line_search(w, dw, shortfall, y * (X @ dw + db), C, width)
        w, b = w + step * dw, b + step * db


def _newton_direction(
    corner: np.ndarray, curvature: float, grad_w: np.ndarray, grad_b: float
) -> tuple[np.ndarray, float]:
    """Only the points in the ``corner`` curve the loss. Centring them uncouples w from b."""
    n, d = corner.shape
    mean = corner.sum(axis=0) / max(n, 1)
    Z, target = corner - mean, mean * grad_b - grad_w
    gram = Z.T @ Z if d <= n else Z @ Z.T  # whichever is smaller
    gram += np.diag(1 / curvature + 1e-14 * gram.diagonal())
    if d <= n:
        dw = np.linalg.solve(gram, target / curvature)
    else:
        dw = target - np.linalg.solve(gram, Z @ target) @ Z
    return dw, -grad_b / (curvature * max(n, 1)) - mean @ dw


def _line_search(
    w: np.ndarray,
    dw: np.ndarray,
    shortfall: np.ndarray,
    gain: np.ndarray,
    C: float,
    width: float,
) -> float:
    """The best step along ``dw``, given the ``gain`` in each signed score from a step of 1."""

    def derivative(step: float) -> float:
        slope = np.clip((shortfall - step * gain) / width, 0, 1)
        return (w + step * dw) @ dw - C * slope @ gain

    if derivative(0) >= 0:
        return 0.0
    far = 1.0
    while derivative(far) < 0:
        far *= 2
    return brentq(derivative, 0, far, xtol=1e-300, rtol=1e-8, disp=False)


class LinearSVM(ClassifierMixin, BaseEstimator):
    """Linear support vector machine, trained in the primal. The bias is not penalised.

    Subgradient descent nears the optimum quickly but settles very slowly, so Newton's method
    finishes the job. With more than two classes, each is set against the rest.

    Parameters
    ----------
    C : float
        The cost of slack, which must be finite.
    descent_steps : int
        Steps of subgradient descent before Newton's method takes over.
    tol : float
        Training ends once the objective is within this fraction of its minimum.
    max_iter : int
        Steps of Newton's method after which it gives up, with a ``ConvergenceWarning``.

    Attributes
    ----------
    coef_ : ndarray of shape (n_machines, n_features)
        The weights. There is one machine for two classes, and otherwise one for each class.
    intercept_ : ndarray of shape (n_machines,)
    history_ : list of n_machines arrays
        The objective at every step; the first ``descent_steps`` are subgradient descent's.
    n_iter_ : int
        The length of the longest history.
    """

    def __init__(
        self,
        C: float = 1.0,
        descent_steps: int = 50,
        tol: float = 1e-3,
        max_iter: int = 1000,
    ) -> None:
        self.C = C
        self.descent_steps = descent_steps
        self.tol = tol
        self.max_iter = max_iter

    def fit(self, X: np.ndarray, y: np.ndarray) -> "LinearSVM":
        """Train on ``X`` of shape (n_samples, n_features) and labels ``y``."""
        check_number("C", self.C)
        check_integer("descent_steps", self.descent_steps, at_least=1)
        check_number("tol", self.tol, high=1)
        check_integer("max_iter", self.max_iter, at_least=1)
        X, y = validate_data(self, X, y, dtype="numeric")
        self.classes_, labels = encode_labels(y)
        mean = X.mean(axis=0, dtype=float)
        X = X - mean
        positives = [1] if len(self.classes_) == 2 else range(len(self.classes_))
        machines = [
            self._fit_machine(X, np.where(labels == c, 1.0, -1.0))
            for c in progress(positives, desc="Classes")
        ]
        weights, biases, histories = zip(*machines)
        self.coef_ = np.array(weights)
        self.intercept_ = np.array(biases) - self.coef_ @ mean
        self.history_ = list(histories)
        self.n_iter_ = max(map(len, histories))
        return self

    def _fit_machine(
        self, X: np.ndarray, y: np.ndarray
    ) -> tuple[np.ndarray, float, np.ndarray]:
        descent = islice(subgradient_steps(X, y, self.C), self.descent_steps)
        path = list(progress(descent, desc="Subgradient descent"))
        _, w, b = min(path, key=lambda iterate: iterate[0])
        newton = rounded_newton_steps(X, y, self.C, w, b, self.tol)
        path += progress(islice(newton, self.max_iter), desc="Newton's method")
        if next(newton, None):
            warnings.warn(
                f"LinearSVM did not settle in max_iter={self.max_iter} steps. "
                "Standardise the features, lower C or raise max_iter.",
                ConvergenceWarning,
                stacklevel=2,
            )
        _, w, b = min(path, key=lambda iterate: iterate[0])
        return w, b, np.array([objective for objective, _, _ in path])

    def decision_function(self, X: np.ndarray) -> np.ndarray:
        """The scores w·x + b: (n_samples,) for two classes, or else (n_samples, n_classes)."""
        check_is_fitted(self)
        X = validate_data(self, X, dtype="numeric", reset=False)
        scores = X @ self.coef_.T + self.intercept_
        return scores[:, 0] if len(self.classes_) == 2 else scores

    def predict(self, X: np.ndarray) -> np.ndarray:
        """The class of each row of ``X``."""
        scores = self.decision_function(X)
        return best_class(self.classes_, scores)
