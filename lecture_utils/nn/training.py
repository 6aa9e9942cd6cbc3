"""The training loop, one epoch at a time, and early stopping."""

import math
from collections.abc import Callable, Iterable, Iterator

import numpy as np

from lecture_utils._progress import progress
from lecture_utils.nn.layers import Seed
from lecture_utils.nn.loss import cross_entropy
from lecture_utils.nn.network import Network
from lecture_utils.nn.optimisers import Optimiser

Record = dict[str, float]
Examples = tuple[np.ndarray, np.ndarray]


class Diverged(ValueError):
    """The loss exploded."""


def loss_and_gradients(
    network: Network, X: np.ndarray, y: np.ndarray, weight_decay: float = 0
) -> tuple[float, list[np.ndarray]]:
    """The mean cross-entropy, and the gradients of it plus (lambda / 2) sum ||W||^2."""
    scores, memos = network.forward(X)
    loss, grad = cross_entropy(scores, y)
    gradients = network.backward(grad, memos)
    if weight_decay:
        for W, grad_W in zip(network.parameters()[::2], gradients[::2]):  # no biases
            grad_W += weight_decay * W
    return loss, gradients


def train(
    network: Network,
    X: np.ndarray,
    y: np.ndarray,
    optimiser: Optimiser,
    *,
    epochs: int,
    batch_size: int,
    learning_rate: float,
    anneal: bool = True,
    weight_decay: float = 0,
    augment: Callable[[np.ndarray], np.ndarray] = lambda batch: batch,
    validation: Examples | None = None,
    random_state: Seed = None,
) -> Iterator[Record]:
    """Mini-batch gradient descent, as a generator that pauses after every epoch.

    ``y`` counts the classes from 0. With ``anneal`` the learning rate falls steadily to
    zero. Each record holds ``loss``, the mean cross-entropy of the epoch's batches, and,
    given ``validation`` examples, ``validation_loss`` and ``validation_accuracy``.
    """
    rng = np.random.default_rng(random_state)
    n_batches = math.ceil(len(X) / batch_size)
    n_steps = epochs * n_batches
    last_rate = 0 if anneal else learning_rate
    etas = iter(np.linspace(learning_rate, last_rate, n_steps, endpoint=False))
    first_loss = evaluate(network, X[:batch_size], y[:batch_size])[0]
    with progress(total=n_steps, desc="Training", unit="batch") as bar:
        for epoch in range(1, epochs + 1):
            record = {"loss": 0.0}
            with np.errstate(all="ignore"):  # check_loss reports overflow
                for batch in np.array_split(rng.permutation(len(X)), n_batches):
                    loss, gradients = loss_and_gradients(
                        network, augment(X[batch]), y[batch], weight_decay
                    )
                    check_loss(loss, first_loss, learning_rate)
                    optimiser.step(gradients, float(next(etas)))
                    record["loss"] += loss * len(batch) / len(X)
                    bar.update()
                if epoch == epochs:  # no later batch will show what the last step did
                    loss = evaluate(network, X[batch], y[batch])[0]
                    check_loss(loss, first_loss, learning_rate)
                if validation is not None:
                    loss, accuracy = evaluate(network, *validation)
                    record.update(validation_loss=loss, validation_accuracy=accuracy)
            yield record


def evaluate(network: Network, X: np.ndarray, y: np.ndarray) -> tuple[float, float]:
    """The mean cross-entropy and the accuracy."""
    scores = network(X)
    return cross_entropy(scores, y)[0], float(np.mean(scores.argmax(axis=1) == y))


def check_loss(loss: float, first_loss: float, learning_rate: float) -> None:
    """Raise ``Diverged`` if the loss is NaN or has grown a hundredfold."""
    if not loss < 100 * max(first_loss, 1):
        raise Diverged(
            f"Training diverged: the loss went from {first_loss:.3g} to {loss:.3g}. "
            f"Try a smaller learning rate than learning_rate={learning_rate:g}."
        )


def stop_early(
    network: Network, run: Iterable[Record], patience: int
) -> Iterator[Record]:
    """Follow a ``run`` of ``train`` until ``patience`` epochs bring no lower validation loss.

    At the end, the network gets back the parameters of its best epoch.
    """
    best_loss, best_epoch, best_parameters = math.inf, 0, network.parameters()
    for epoch, record in enumerate(run):
        if record["validation_loss"] < best_loss:
            best_loss, best_epoch = record["validation_loss"], epoch
            best_parameters = [theta.copy() for theta in network.parameters()]
        yield record
        if epoch - best_epoch >= patience:
            break
    for theta, best in zip(network.parameters(), best_parameters):
        theta[...] = best
