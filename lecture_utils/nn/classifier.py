"""What makes a network a scikit-learn classifier: its options, training and labels."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import ClassVar, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.preprocessing import LabelEncoder
from sklearn.utils import check_consistent_length
from sklearn.utils.validation import check_is_fitted, validate_data

from lecture_utils._checks import check_choice, check_integer, check_number
from lecture_utils._labels import encode_labels
from lecture_utils.nn.layers import ACTIVATIONS, Dense, Layer
from lecture_utils.nn.loss import softmax
from lecture_utils.nn.network import Network
from lecture_utils.nn.optimisers import Adam, Momentum
from lecture_utils.nn.training import Diverged, Examples, stop_early, train

# Each with its usual learning rate.
OPTIMISERS = {"adam": (Adam, 0.003), "momentum": (Momentum, 0.03)}
MAX_WIDTH = 2**14


@dataclass(eq=False, repr=False)
class NetworkClassifier(ClassifierMixin, BaseEstimator, ABC):
    """The training that ``MLP`` and ``CNN`` share, with its options.

    Parameters
    ----------
    activation : {"relu", "sigmoid", "tanh"}
    optimiser : {"adam", "momentum"}
    learning_rate : float, optional
        By default 0.003 for Adam and 0.03 for momentum.
    anneal : bool
        Whether the learning rate falls steadily to zero over the run.
    weight_decay : float
        lambda in: mean cross-entropy + (lambda / 2) sum ||W||^2. Biases are exempt.
    early_stopping : bool
        Stop when ``patience`` epochs bring no lower validation loss, and go back to the
        best epoch. Unless ``fit`` is given validation examples, a share
        ``validation_fraction`` of each class is held out.

    Attributes
    ----------
    network_ : Network
        The trained layers, in float32. The first is a ``Standardise``, which centres the
        data and divides all features by one number.
    history_ : dict of lists
        For each epoch ``loss`` and, if there are validation examples, ``validation_loss``
        and ``validation_accuracy``. The losses leave out the penalty.
    classes_ : ndarray of shape (n_classes,)
    """

    _: KW_ONLY
    activation: str = "relu"
    optimiser: str = "adam"
    learning_rate: float | None = None
    anneal: bool = True
    weight_decay: float = 1e-4
    early_stopping: bool = False
    validation_fraction: float = 0.1
    patience: int = 10

    # With epochs=None a run has at least this many epochs, and at least this many steps.
    _usual_epochs: ClassVar[int]
    _usual_steps: ClassVar[int]

    def fit(
        self, X: ArrayLike, y: ArrayLike, validation: Examples | None = None
    ) -> Self:
        """Train from fresh weights, scoring the pair ``validation`` after every epoch."""
        for _ in self.fit_epochs(X, y, validation):
            pass
        return self

    def fit_epochs(
        self, X: ArrayLike, y: ArrayLike, validation: Examples | None = None
    ) -> Iterator[int]:
        """``fit`` as a generator of the epochs done, 1, 2, ..., usable at every pause."""
        self._check_parameters()
        rng = np.random.default_rng(self.random_state)
        X, y, validation = self._prepare(X, y, validation, rng)
        self.network_ = Network(self._layers(X, rng)).astype(np.float32)
        optimiser, usual_rate = OPTIMISERS[self.optimiser]
        enough = math.ceil(self._usual_steps / math.ceil(len(X) / self.batch_size))
        run = train(
            self.network_,
            X,
            y,
            optimiser(self.network_.parameters()),
            epochs=self.epochs or max(self._usual_epochs, enough),
            batch_size=self.batch_size,
            learning_rate=self.learning_rate or usual_rate,
            anneal=self.anneal,
            weight_decay=self.weight_decay,
            augment=lambda batch: self._augment(batch, rng),
            validation=validation,
            random_state=rng,
        )
        if self.early_stopping:
            run = stop_early(self.network_, run, self.patience)
        self.history_: dict[str, list[float]] = {}
        try:
            for epoch, record in enumerate(run, start=1):
                for name, value in record.items():
                    self.history_.setdefault(name, []).append(value)
                yield epoch
        except Diverged:
            del self.network_  # so that nothing predicts with it
            raise

    def predict_proba(self, X: ArrayLike) -> np.ndarray:
        """The probability of each class, with shape (n, n_classes)."""
        check_is_fitted(self, "network_")
        return softmax(self.network_(self._inputs(X, reset=False)))

    def predict(self, X: ArrayLike) -> np.ndarray:
        """The most probable class of each example."""
        best = self.predict_proba(X).argmax(axis=1)
        return self.classes_[best]

    def _prepare(
        self,
        X: ArrayLike,
        y: ArrayLike,
        validation: Examples | None,
        rng: np.random.Generator,
    ) -> tuple[np.ndarray, np.ndarray, Examples | None]:
        """Checked inputs, labels counted from 0, and the examples to validate on."""
        labels = validate_data(self, y=y)
        inputs = self._inputs(X, reset=True)
        check_consistent_length(inputs, labels)
        self.classes_, labels = encode_labels(labels)
        if validation is not None:
            check_consistent_length(*validation)
            X_held = self._inputs(validation[0], reset=False)
            y_held = LabelEncoder().fit(self.classes_).transform(validation[1])
            validation = X_held, y_held
        elif self.early_stopping:
            held = _hold_out(labels, self.validation_fraction, rng)
            return inputs[~held], labels[~held], (inputs[held], labels[held])
        return inputs, labels, validation

    def _check_parameters(self) -> None:
        if self.epochs is not None:
            check_integer("epochs", self.epochs, at_least=1)
        if self.learning_rate is not None:
            check_number("learning_rate", self.learning_rate)
        check_integer("batch_size", self.batch_size, at_least=1)
        check_integer("patience", self.patience, at_least=1)
        check_choice("activation", self.activation, ACTIVATIONS)
        check_choice("optimiser", self.optimiser, OPTIMISERS)
        check_number("weight_decay", self.weight_decay, ends="[)")
        check_number("validation_fraction", self.validation_fraction, 0, 1)

    def _dense_layers(self, n_in: int, rng: np.random.Generator) -> Iterator[Layer]:
        for n_out in checked_widths("hidden", self.hidden):
            yield from [Dense(n_in, n_out, rng), ACTIVATIONS[self.activation]()]
            n_in = n_out
        # Small weights make the first guess nearly uniform.
        yield Dense(n_in, len(self.classes_), rng, gain=0.1)

    def _augment(self, batch: np.ndarray, rng: np.random.Generator) -> np.ndarray:
        return batch

    @abstractmethod
    def _inputs(self, X: ArrayLike, reset: bool) -> np.ndarray: ...

    @abstractmethod
    def _layers(self, X: np.ndarray, rng: np.random.Generator) -> Iterator[Layer]: ...


def _hold_out(y: np.ndarray, share: float, rng: np.random.Generator) -> np.ndarray:
    """A mask of that share of each class, which always leaves an example to train on."""
    held = np.zeros(len(y), dtype=np.bool_)
    for c, count in enumerate(np.bincount(y)):
        n_held = min(math.ceil(share * count), count - 1)
        held[rng.choice(np.flatnonzero(y == c), n_held, replace=False)] = True
    if not held.any():
        raise ValueError("early_stopping needs a class with two or more examples.")
    return held


def checked_widths(name: str, value: int | Sequence[int]) -> list[int]:
    """One width or several, as a list."""
    widths = np.atleast_1d(value).tolist()
    for width in widths:
        check_integer(f"Each entry of {name}", width, at_least=1)
        check_number(f"Each entry of {name}", width, 1, MAX_WIDTH, ends="[]")
    return widths
