"""Two-class problems in the plane, small enough to draw.

Each ``make_*`` returns points ``X`` of shape (n_samples, 2) and labels ``y``, 0 or 1.
The same ``random_state`` gives the same sample.
"""

import numpy as np

Sample = tuple[np.ndarray, np.ndarray]

# One fixed population, so that every sample from `make_mixture` poses the same problem.
MIXTURE_CENTRES = np.array([
    [[-1.9, -0.5], [-0.9, -1.3], [0.3, -1.5], [-0.2, 0.3], [1.9, -0.9], [-1.7, 0.7]],
    [[-0.9, 1.6], [0.4, 1.6], [1.2, 0.5], [0.8, -0.5], [2.0, 1.2], [-1.0, -0.2]],
])  # fmt: skip
MIXTURE_SPREAD = 0.45


def make_mixture(n_samples: int = 200, random_state: int = 0) -> Sample:
    """Two equally likely, overlapping classes, each a mixture of six round Gaussians."""
    rng = np.random.default_rng(random_state)
    y = rng.integers(2, size=n_samples)
    component = rng.integers(MIXTURE_CENTRES.shape[1], size=n_samples)
    return rng.normal(MIXTURE_CENTRES[y, component], MIXTURE_SPREAD), y


def mixture_probability(X: np.ndarray) -> np.ndarray:
    """The true probability of class 1 at each row of ``X``, under `make_mixture`'s population."""
    squared = ((np.asarray(X)[:, None, None] - MIXTURE_CENTRES) ** 2).sum(axis=-1)
    log_density = np.logaddexp.reduce(-squared / (2 * MIXTURE_SPREAD**2), axis=-1)
    return np.exp(log_density[:, 1] - np.logaddexp(*log_density.T))


def make_disc(
    n_samples: int = 200, noise: float = 0.0, random_state: int = 0
) -> Sample:
    """Uniform points in [-1, 1]², class 1 within 0.75 of the origin.

    ``noise`` is the share of labels that are flipped.
    """
    rng = np.random.default_rng(random_state)
    X = rng.uniform(-1, 1, (n_samples, 2))
    return X, _flip(np.hypot(*X.T) < 0.75, noise, rng)


def make_xor(n_samples: int = 200, noise: float = 0.0, random_state: int = 0) -> Sample:
    """Uniform points in [-1, 1]², class 1 where the two coordinates differ in sign.

    ``noise`` is the share of labels that are flipped.
    """
    rng = np.random.default_rng(random_state)
    X = rng.uniform(-1, 1, (n_samples, 2))
    return X, _flip(X[:, 0] * X[:, 1] < 0, noise, rng)


def make_rosenbrock(
    n_samples: int = 500, noise: float = 0.0, random_state: int = 0
) -> Sample:
    """Uniform points in [-2, 2]², class 1 where 100 (x₂ - x₁²)² + (1 - x₁)² is below 100.

    That is the curved valley of the Rosenbrock function. ``noise`` is the share of labels that
    are flipped; the points do not depend on it.
    """
    rng = np.random.default_rng(random_state)
    X = rng.uniform(-2, 2, (n_samples, 2))
    height = 100 * (X[:, 1] - X[:, 0] ** 2) ** 2 + (1 - X[:, 0]) ** 2
    return X, _flip(height < 100, noise, rng)


def make_spirals(
    n_samples: int = 200, noise: float = 0.0, random_state: int = 0
) -> Sample:
    """Two interleaved arms that each turn one and a quarter times, inside about [-1, 1]².

    ``noise`` is the share of labels that are flipped.
    """
    rng = np.random.default_rng(random_state)
    arm = np.arange(n_samples) % 2
    radius = np.sqrt(rng.uniform(0.01, 1, n_samples))
    angle = 2.5 * np.pi * radius + np.pi * arm
    X = radius[:, None] * np.column_stack([np.cos(angle), np.sin(angle)])
    return rng.normal(X, 0.04), _flip(arm == 1, noise, rng)


def _flip(positive: np.ndarray, noise: float, rng: np.random.Generator) -> np.ndarray:
    if not 0 <= noise <= 1:
        raise ValueError(
            f"noise is the share of flipped labels, from 0 to 1, but got {noise}."
        )
    flipped = rng.permutation(len(positive)) < round(noise * len(positive))
    return (positive ^ flipped).astype(np.int64)
