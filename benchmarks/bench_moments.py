"""Moments, LDA and QDA beside scikit-image and scikit-learn."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np
from skimage.measure import centroid, moments_central
from sklearn.datasets import load_digits
from sklearn.discriminant_analysis import (
    LinearDiscriminantAnalysis,
    QuadraticDiscriminantAnalysis,
)
from sklearn.model_selection import StratifiedKFold, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from benchmarks.harness import Comparison, Disagreement, close_values, same_accuracy
from lecture_utils.datasets import load_mnist
from lecture_utils.discriminant import LDA, QDA, gaussian_cv_errors
from lecture_utils.moments import moment_features, moment_powers
from lecture_utils.validation import fold_errors


def peer_features(images: np.ndarray, order: int) -> np.ndarray:
    p, q = np.transpose(moment_powers(order))
    return np.array([moments_central(image, order=order)[p, q] for image in images])


def peer_features_given_centres(images: np.ndarray, order: int) -> np.ndarray:
    """Not scikit-image's default route, but a quicker and more accurate one."""
    p, q = np.transpose(moment_powers(order))
    return np.array(
        [moments_central(image, centroid(image), order)[p, q] for image in images]
    )


def same_features(ours: np.ndarray, peer: np.ndarray) -> str:
    """Compare each column on its own scale, or the highest order would hide the rest."""
    scale = np.abs(peer).max(axis=0)
    return close_values(1e-5)(ours / scale, peer / scale)


def peer_fold_errors(model: Any, X: np.ndarray, y: np.ndarray, cv: Any) -> np.ndarray:
    return 1 - cross_val_score(model, X, y, cv=cv)


def width_by_width(
    validate: Callable,
    model: Any,
    X: np.ndarray,
    y: np.ndarray,
    widths: list[int],
    cv: Any,
) -> np.ndarray:
    return np.array([validate(model, X[:, :d], y, cv).mean() for d in widths])


def experiment(
    features: Callable,
    cv_errors: Callable,
    models: list[Any],
    images: np.ndarray,
    y: np.ndarray,
    order: int,
) -> np.ndarray:
    """Ten-fold errors of each model at each order, with moments and folds made once."""
    X = features(images, order)
    folds = list(StratifiedKFold(10, shuffle=True, random_state=0).split(X, y))
    widths = [len(moment_powers(M)) for M in range(1, order + 1)]
    return np.array([cv_errors(model, X, y, widths, folds) for model in models])


def same_errors(ours: np.ndarray, peer: np.ndarray) -> str:
    gap = np.abs(ours - peer).max()
    report = f"error rates within {100 * gap:.2f} points"
    if not gap <= 0.002:
        raise Disagreement(report)
    return report


def comparisons() -> Iterator[Comparison]:
    mnist, digits = load_mnist(), load_digits()
    images, y = mnist.train_images[:10_000] / 255, mnist.train_labels[:10_000]
    for n in (100, 10_000):
        yield Comparison(
            f"Moments to order 13, {n:,} digits",
            "scikit-image",
            partial(moment_features, images[:n], 13),
            partial(peer_features, images[:n], 13),
            same_features,
        )
    yield Comparison(
        "Moments to order 13, 10,000 digits",
        "scikit-image, given the centroids",
        partial(moment_features, images, 13),
        partial(peer_features_given_centres, images, 13),
        same_features,
    )

    # scikit-learn's QDA refuses these features unless they are scaled and its tolerance cut.
    peer_qda = make_pipeline(StandardScaler(), QuadraticDiscriminantAnalysis(tol=1e-14))
    peers = [LinearDiscriminantAnalysis(), peer_qda]
    peer_route = partial(width_by_width, peer_fold_errors)
    general_route: Callable = partial(width_by_width, fold_errors)
    small, large = (digits.images, digits.target, 6), (images, y, 13)
    for name, route, data in [
        ("orders 1 to 6, 1,797 digits of 8 x 8", gaussian_cv_errors, small),
        ("orders 1 to 13, 10,000 digits", gaussian_cv_errors, large),
        ("orders 1 to 13, 10,000 digits, by fold_errors", general_route, large),
    ]:
        yield Comparison(
            f"The moment experiment, {name}",
            "scikit-image with scikit-learn",
            partial(experiment, moment_features, route, [LDA(), QDA()], *data),
            partial(experiment, peer_features, peer_route, peers, *data),
            same_errors,
        )

    X, new = images.reshape(-1, 784), mnist.test_images.reshape(-1, 784) / 255
    yield Comparison(
        "LDA on the pixels of 10,000 digits",
        "LinearDiscriminantAnalysis",
        lambda: LDA().fit(X, y).predict(new),
        lambda: LinearDiscriminantAnalysis().fit(X, y).predict(new),
        same_accuracy(mnist.test_labels, 0.001),
    )
