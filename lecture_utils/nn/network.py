"""A chain of layers, and backpropagation through it."""

from collections.abc import Iterable
from copy import deepcopy

import numpy as np
from numpy.typing import DTypeLike

from lecture_utils.nn.layers import Layer, Weighted

VALUES_AT_ONCE = 50_000  # input values in one batch of predictions, to bound the memory


class Network:
    """The ``layers``, applied in turn. They compute in float64 until ``astype`` says otherwise."""

    def __init__(self, layers: Iterable[Layer]) -> None:
        self.layers = list(layers)

    def forward(self, x: np.ndarray) -> tuple[np.ndarray, list]:
        """The last layer's output for one batch, and every layer's memo."""
        memos = []
        for layer in self.layers:
            x, memo = layer.forward(x)
            memos.append(memo)
        return x, memos

    def backward(self, grad: np.ndarray, memos: list) -> list[np.ndarray]:
        """Backpropagation: the loss's gradient for each array of ``parameters()``."""
        trainable = self.trainable_layers()
        gradients: list[np.ndarray] = []
        for layer, memo in zip(reversed(self.layers), reversed(memos)):
            if layer in trainable:
                gradients = trainable.pop().gradients(grad, memo) + gradients
            if not trainable:
                break  # nothing earlier learns, so nothing needs the gradient
            grad = layer.backward(grad, memo)
        return gradients

    def __call__(self, X: np.ndarray) -> np.ndarray:
        """The last layer's output for any number of examples, a batch at a time."""
        size = max(1, VALUES_AT_ONCE // X[0].size)
        batches = (X[i : i + size] for i in range(0, len(X), size))
        return np.concatenate([self.forward(batch)[0] for batch in batches])

    def outputs(self, x: np.ndarray) -> list[np.ndarray]:
        """The output of every layer for one batch: hidden units and feature maps."""
        return [x := layer(x) for layer in self.layers]

    def weighted_layers(self) -> list[Weighted]:
        """The layers that have weights ``W`` and biases ``b``."""
        return [layer for layer in self.layers if isinstance(layer, Weighted)]

    def trainable_layers(self) -> list[Weighted]:
        """The weighted layers that are not frozen."""
        return [layer for layer in self.weighted_layers() if not layer.frozen]

    def parameters(self) -> list[np.ndarray]:
        """The arrays that training changes, in the order W, b, W, b, ..."""
        layers = self.trainable_layers()
        return [theta for layer in layers for theta in (layer.W, layer.b)]

    @property
    def n_parameters(self) -> int:
        """The number of weights and biases, frozen or not."""
        return sum(layer.W.size + layer.b.size for layer in self.weighted_layers())

    def astype(self, dtype: DTypeLike) -> "Network":
        """A copy that computes in ``dtype``: float32 to train quickly, float64 to check."""
        copy = deepcopy(self)
        for layer in copy.weighted_layers():
            layer.W, layer.b = layer.W.astype(dtype), layer.b.astype(dtype)
        return copy

    def frozen(self) -> "Network":
        """A copy that training leaves alone, whose layers can start another network."""
        copy = deepcopy(self)
        for layer in copy.weighted_layers():
            layer.frozen = True
        return copy
