"""What happens to images before they enter a network."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from sklearn.utils import check_array


def unit_pixels(images: np.ndarray) -> np.ndarray:
    """The images as float32 in [0, 1]. Only uint8 is rescaled: other ranges are refused."""
    images = images / np.float32(255) if images.dtype == np.uint8 else images
    images = check_array(images, dtype=np.float32, allow_nd=True, input_name="images")
    low, high = images.min(), images.max()
    if max(-low, high) > 10:  # noise may stray outside [0, 1], but not this far
        raise ValueError(
            f"Pixels must be uint8 or lie in [0, 1], not in [{low:g}, {high:g}]."
        )
    return images


def shift_at_random(
    images: np.ndarray, reach: int, rng: np.random.Generator
) -> np.ndarray:
    """Move each of the images (n, c, h, w) by up to ``reach`` pixels along each axis."""
    border = [(0, 0), (0, 0), (reach, reach), (reach, reach)]
    padded = np.pad(images, border, mode="edge")
    moved = sliding_window_view(padded, images.shape[2:], axis=(2, 3))
    u, v = rng.integers(2 * reach + 1, size=(2, len(images)))
    return moved[np.arange(len(images)), :, u, v]
