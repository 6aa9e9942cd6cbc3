"""Histograms of oriented gradients (HOG), in three stages.

Each stage takes one image or a stack of them: ``...`` in a shape stands for the stack.
"""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from lecture_utils._checks import check_integer, check_number
from lecture_utils._threads import map_on_threads

BATCH_PIXELS = 100_000  # described at once: few enough to stay in the processor's cache


def gradients(
    images: np.ndarray, colour: bool = False
) -> tuple[np.ndarray, np.ndarray]:
    """Central differences down the rows and along the columns, each (..., h, w).

    They are 0 on the border. With ``colour``, the last axis of ``images`` holds the
    channels, and each pixel takes the gradient of the channel that changes most.
    """
    channels = np.moveaxis(images, -1, 0) if colour else images[None]
    exact = np.int16 if images.dtype == np.uint8 else np.result_type(images, np.float32)
    channels = channels.astype(exact, order="C")
    du, dv = np.zeros_like(channels), np.zeros_like(channels)
    du[..., 1:-1, :] = channels[..., 2:, :] - channels[..., :-2, :]
    dv[..., 1:-1] = channels[..., 2:] - channels[..., :-2]
    if colour:
        strength = _squared_length(du, dv) if exact == np.int16 else np.hypot(du, dv)
        for c in range(1, len(channels)):
            wins = strength[c] > strength[:c].max(axis=0)
            du[0] = du[0] * ~wins + du[c] * wins  # quicker than np.where
            dv[0] = dv[0] * ~wins + dv[c] * wins
    return du[0], dv[0]


def _squared_length(du: np.ndarray, dv: np.ndarray) -> np.ndarray:
    dtype = np.result_type(du, np.float32)
    return np.square(du, dtype=dtype) + np.square(dv, dtype=dtype)


def _angle(du: np.ndarray, dv: np.ndarray) -> np.ndarray:
    degrees = np.arctan2(du, dv, dtype=float) * (180 / np.pi)
    degrees += 180.0 * (degrees < 0)
    degrees *= degrees < 180
    # Divided by a bin's width, the last float below 180 could round up to a bin too far.
    return np.minimum(degrees, 180 - 2 * np.spacing(180.0), out=degrees)


# The angle of every gradient of 8-bit pixels, at [du + 255, dv + 255].
_ANGLES = _angle(*np.mgrid[-255:256, -255:256]).astype(np.float32)


def polar(du: np.ndarray, dv: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Magnitudes, and angles in [0, 180) degrees: opposite directions are alike."""
    magnitude = np.sqrt(_squared_length(du, dv))
    if du.dtype == np.int16:  # 8-bit pixels: a table holds every possible gradient
        centre = _ANGLES.size // 2  # where du = dv = 0, once the table is flattened
        return magnitude, _ANGLES.take(du * np.int32(511) + dv + centre)
    return magnitude, _angle(du, dv)


def cell_histograms(
    magnitude: np.ndarray, angle: np.ndarray, cell: int = 8, bins: int = 9
) -> np.ndarray:
    """Each pixel's magnitude goes to its angle's bin: (..., rows, columns, bins).

    Votes are averaged over square cells of side ``cell``. Pixels left over are ignored.
    """
    *stack, h, w = magnitude.shape
    rows, columns = h // cell, w // cell
    u, v = np.arange(rows * cell), np.arange(columns * cell)
    n_slots = rows * columns * bins
    starts = n_slots * np.arange(np.prod(stack, dtype=int)).reshape(*stack, 1, 1)
    slot = (angle[..., : len(u), : len(v)] / (180 / bins)).astype(np.intp)
    slot += starts + (u // cell * columns * bins)[:, None]
    slot += v // cell * bins
    votes = magnitude[..., : len(u), : len(v)]
    totals = np.bincount(slot.ravel(), votes.ravel(), n_slots * starts.size)
    return totals.astype(votes.dtype).reshape(*stack, rows, columns, bins) / cell**2


def interpolated_histograms(
    magnitude: np.ndarray, angle: np.ndarray, cell: int = 8, bins: int = 9
) -> np.ndarray:
    """As `cell_histograms`, but votes are shared with the neighbouring cells and bins.

    A small shift or turn then changes the result only a little. Votes are counted on a
    grid twice as fine, and each gives 3/4 to its own cell or bin and 1/4 to the
    nearest.
    """
    fine = cell_histograms(magnitude, angle, cell // 2, 2 * bins)
    own = np.eye(bins, dtype=fine.dtype).repeat(2, axis=0)  # from fine bins to bins
    nearest = np.roll(own, 1, axis=0) + np.roll(own, -1, axis=0) - own
    counts = fine @ (0.75 * own + 0.25 * nearest)
    for _ in ("rows", "columns"):
        end = counts.shape[-3] // 2 * 2
        first, second = counts[..., 0:end:2, :, :], counts[..., 1:end:2, :, :]
        counts = 3 * (first + second)
        counts[..., 1:, :, :] += second[..., :-1, :, :]
        counts[..., :-1, :, :] += first[..., 1:, :, :]
        counts = counts.swapaxes(-3, -2) / 8
    return counts


def normalise_blocks(
    histograms: np.ndarray, block: int = 2, epsilon: float = 1e-5
) -> np.ndarray:
    """Scale each square of cells to length 1, cap it at 0.2, and scale it again.

    The squares overlap, and the result is (..., rows, columns, block * block * bins).
    One whose length is well below ``epsilon`` escapes the cap. A blank one stays 0.
    """
    squares = sliding_window_view(histograms, (block, block), axis=(-3, -2))
    v = np.moveaxis(squares, -3, -1).reshape(*squares.shape[:-3], -1)
    v = np.minimum(v / np.sqrt(np.vecdot(v, v) + epsilon**2)[..., None], 0.2)
    return v / np.sqrt(np.vecdot(v, v) + 1e-10)[..., None]


def hog(
    images: np.ndarray,
    cell: int = 8,
    bins: int = 9,
    block: int = 2,
    interpolate: bool = False,
) -> np.ndarray:
    """Each image's HOG descriptor: scikit-image's, unless ``interpolate`` is set.

    Parameters
    ----------
    images : ndarray of shape (n, h, w) or (n, h, w, 3)
        Grey or colour windows. For a single one, pass ``image[None]``.
    cell : int
        Pixels along a cell.
    bins : int
        Angles in a cell's histogram.
    block : int
        Cells along a block. A window of 128 rows and 64 columns gives 3,780 numbers, or
        1,024 with ``bins=8, block=1``.
    interpolate : bool
        Whether to share votes between cells and bins, which needs an even ``cell``.

    Returns
    -------
    ndarray of shape (n, n_features)
        One row a window. uint8 pixels are the quickest, and give float32.
    """
    images = np.asarray(images)
    for name, value in {"cell": cell, "bins": bins, "block": block}.items():
        check_integer(name, value, at_least=1)
    check_number("bins", bins, high=180, ends="(]")
    if interpolate and cell % 2:
        raise ValueError(f"interpolate=True needs an even cell, not {cell}.")
    if images.ndim < 3 or images.shape[3:] not in [(), (1,), (3,)] or not len(images):
        raise ValueError(
            f"images must have shape (n, h, w) or (n, h, w, 3), not {images.shape}."
        )
    n, h, w = images.shape[:3]
    if min(h, w) < cell * block:
        raise ValueError(
            f"Images of {h} x {w} pixels are smaller than a block, which is {cell * block} wide. "
            "For a single colour image, pass image[None]."
        )
    if images.dtype.kind not in "buif" or not float(np.abs(images).max()) < 1e15:
        raise ValueError(
            "images must hold real numbers below 1e15, with no NaN or infinity."
        )
    count = interpolated_histograms if interpolate else cell_histograms

    def describe(batch: np.ndarray) -> np.ndarray:
        magnitude, angle = polar(*gradients(batch, colour=batch.ndim == 4))
        return normalise_blocks(count(magnitude, angle, cell, bins), block)

    batches = np.array_split(images, min(n, n * h * w // BATCH_PIXELS + 1))
    return np.concatenate(list(map_on_threads(describe, batches))).reshape(n, -1)
