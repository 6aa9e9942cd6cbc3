"""From class labels to the numbers 0, 1, ..., and from scores back to labels."""

import numpy as np
from sklearn.utils.multiclass import check_classification_targets


def encode_labels(y: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The sorted classes, and the position among them of each label in ``y``."""
    check_classification_targets(y)
    classes, labels = np.unique(y, return_inverse=True)
    if len(classes) < 2:
        raise ValueError("y holds only one class, and at least two classes are needed.")
    return classes, labels


def best_class(classes: np.ndarray, scores: np.ndarray) -> np.ndarray:
    """The class with the highest score. A lone score is positive for ``classes[1]``."""
    if scores.ndim == 1:
        return classes[(scores > 0).astype(int)]
    return classes[scores.argmax(axis=1)]
