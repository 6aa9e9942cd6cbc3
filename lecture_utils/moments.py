"""Image moments: a few weighted sums that summarise where the ink lies."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from lecture_utils._checks import check_integer

MAX_ORDER = 100
BLOCK_SIZE = 100_000  # numbers in a block of images: few enough to stay in the cache


def powers(x: np.ndarray, order: int) -> np.ndarray:
    """Vandermonde matrices: entry ``[i, p, u]`` of the result is ``x[i, u] ** p``."""
    V = np.ones((order + 1, *x.shape))
    for p in range(order):
        np.multiply(V[p], x, out=V[p + 1])  # far quicker than raising to a power
    return V.swapaxes(0, 1)


def centroids(images: np.ndarray) -> np.ndarray:
    """The centre of mass (row, column) of each image, shape (n, 2); (0, 0) if blank."""
    _, height, width = images.shape
    row_mass, column_mass = images @ np.ones(width), np.ones(height) @ images
    mass = row_mass.sum(axis=1, keepdims=True)
    first = np.c_[row_mass @ np.arange(height), column_mass @ np.arange(width)]
    return first / np.where(mass > 0, mass, 1)


def moments_about(images: np.ndarray, origins: np.ndarray, order: int) -> np.ndarray:
    """Sum ``(u - u0)^p (v - v0)^q I(u, v)`` over each image, for all p, q <= order.

    The weight is a factor in u times a factor in v, so the double sum is ``U I V'``.
    ``origins`` holds a row (u0, v0) for each image.
    """
    _, height, width = images.shape
    U = powers(np.arange(height) - origins[:, :1], order)
    V = powers(np.arange(width) - origins[:, 1:], order)
    return U @ images @ V.mT


def raw_moments(images: ArrayLike, order: int) -> np.ndarray:
    """Moments about the top left pixel. Shapes are as in ``central_moments``."""
    corner = np.zeros((1, 2))
    return _in_blocks(lambda block: moments_about(block, corner, order), images, order)


def central_moments(images: ArrayLike, order: int) -> np.ndarray:
    """Moments about each image's centroid, which a shift of the image leaves unchanged.

    Parameters
    ----------
    images : array of shape (n, height, width)
        Non-negative pixel values, used as given: nothing is divided by 255.
    order : int
        The highest power of either coordinate, at most 100.

    Returns
    -------
    ndarray of shape (n, order + 1, order + 1)
        Indexed by image, row power and column power. A blank image has zeros.
    """
    return _in_blocks(
        lambda block: moments_about(block, centroids(block), order), images, order
    )


def moment_powers(order: int) -> list[tuple[int, int]]:
    """The (row power, column power) of each column of ``moment_features``."""
    _check_order(order)
    # Total order 1 is left out: about the centroid, mu_10 = mu_01 = 0 for every image.
    totals = [0, *range(2, order + 1)]
    return [(total - q, q) for total in totals for q in range(total + 1)]


def moment_features(images: ArrayLike, order: int) -> np.ndarray:
    """The central moments with ``p + q <= order``, without mu_10 and mu_01.

    Parameters
    ----------
    images : array of shape (n, height, width)
    order : int

    Returns
    -------
    ndarray of shape (n, len(moment_powers(order)))
        Sorted by ``p + q``, so the first columns are the features of any lower order.
    """
    p, q = np.transpose(moment_powers(order))

    def features(block: np.ndarray) -> np.ndarray:
        return moments_about(block, centroids(block), order)[:, p, q]

    return _in_blocks(features, images, order)


def _in_blocks(
    compute: Callable[[np.ndarray], np.ndarray], images: ArrayLike, order: int
) -> np.ndarray:
    """Check the input, and apply ``compute`` to a few images at a time, in float64."""
    _check_order(order)
    images = _as_stack(images)
    step = 1 + BLOCK_SIZE // images[0].size
    with np.errstate(over="ignore", invalid="ignore"):
        result = np.empty((len(images), *compute(images[:1]).shape[1:]))
        for start in range(0, len(images), step):
            block = compute(images[start : start + step].astype(float, copy=False))
            if not np.isfinite(block).all():
                raise ValueError(
                    f"Moments of order {order} overflow: choose a lower order."
                )
            result[start : start + step] = block
    return result


def _check_order(order: int) -> None:
    check_integer("order", order, at_least=0)
    if order > MAX_ORDER:
        raise ValueError(f"order must be at most {MAX_ORDER}, not {order}.")


def _as_stack(images: ArrayLike) -> np.ndarray:
    images = np.asarray(images)
    if images.ndim != 3:
        raise ValueError(
            f"images must have shape (n, height, width), not {images.shape}. "
            "Pass a single grey image as image[None], and reshape flattened images."
        )
    if images.size == 0:
        raise ValueError(f"images is empty: its shape is {images.shape}.")
    if images.dtype.kind not in "buif":
        raise ValueError(f"Pixels must be real numbers, not {images.dtype}.")
    darkest, brightest = images.min(), images.max()
    if not np.isfinite([darkest, brightest]).all():
        raise ValueError("images contains NaN or infinity.")
    if darkest < 0:
        raise ValueError(
            "Pixels act as masses and cannot be negative: make the background 0."
        )
    return images
