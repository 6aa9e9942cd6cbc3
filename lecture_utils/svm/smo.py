"""Sequential minimal optimisation (SMO) of the dual problem, on a Gram matrix ``K``.

In the signed coefficients a = αy the dual is: maximise y·a - a·Ka / 2, keeping the sum of ``a``
at zero and each α between 0 and C. Its gradient y - Ka is called the residual, since it is what
remains of each label once the score (without the bias) is taken away.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

FLAT = 1e-100  # stands in for zero curvature, so that a step runs on to its bound


@dataclass
class DualState:
    """The coefficients ``a``, their bounds and the ``residual`` y - Ka, each of shape (n,)."""

    a: np.ndarray
    lower: np.ndarray
    upper: np.ndarray
    residual: np.ndarray

    @classmethod
    def start(cls, y: np.ndarray, C: float) -> "DualState":
        """The state α = 0, for labels ``y`` of -1 and +1."""
        lower, upper = np.where(y > 0, 0.0, -C), np.where(y > 0, C, 0.0)
        return cls(np.zeros(len(y)), lower, upper, y.astype(float))

    @property
    def alpha(self) -> np.ndarray:
        """A copy of the multipliers α."""
        return np.abs(self.a)

    def free(self) -> np.ndarray:
        """The indices at which 0 < α < C."""
        return np.flatnonzero((self.lower < self.a) & (self.a < self.upper))

    def subset(self, rows: np.ndarray) -> "DualState":
        """A copy of the problem in ``rows`` alone, the other coefficients being held still."""
        return DualState(
            self.a[rows], self.lower[rows], self.upper[rows], self.residual[rows]
        )


def bias_limits(state: DualState) -> tuple[np.ndarray, np.ndarray]:
    """The floor and the ceiling that each point's KKT condition puts on the bias.

    A coefficient that can rise needs b ≥ its residual; one that can fall needs
    b ≤ its residual. The state is optimal when no floor is above a ceiling.
    """
    floors = np.where(state.a < state.upper, state.residual, -np.inf)
    ceilings = np.where(state.a > state.lower, state.residual, np.inf)
    return floors, ceilings


def bias(state: DualState) -> float:
    """The bias b, midway between the highest floor and the lowest ceiling."""
    floors, ceilings = bias_limits(state)
    return (floors.max() + ceilings.min()) / 2


def violation(state: DualState) -> float:
    """The highest floor less the lowest ceiling: at most 0 at the optimum."""
    floors, ceilings = bias_limits(state)
    return floors.max() - ceilings.min()


def choose_pair(
    K: np.ndarray, state: DualState, tol: float, diagonal: np.ndarray | None = None
) -> tuple[int, int] | None:
    """The worst violator i and its best partner j, or None at the optimum."""
    diagonal = K.diagonal() if diagonal is None else diagonal
    floors, ceilings = bias_limits(state)
    i = int(floors.argmax())
    slope = floors[i] - ceilings
    if slope[slope.argmax()] <= tol:
        return None
    curvature = np.maximum(K[i, i] + diagonal - 2 * K[i], FLAT)
    # A full step gains slope² / (2 curvature), if the slope is positive.
    return i, int((slope / np.sqrt(curvature)).argmax())


def update_pair(K: np.ndarray, state: DualState, i: int, j: int) -> None:
    """Raise a[i] and lower a[j] equally, to the top of the parabola or to a bound."""
    a, residual = state.a, state.residual
    curvature = max(K[i, i] + K[j, j] - 2 * K[i, j], FLAT)
    room_i, room_j = state.upper[i] - a[i], a[j] - state.lower[j]
    step = min((residual[i] - residual[j]) / curvature, room_i, room_j)
    # A bound is assigned, since a sum could miss it by a rounding error.
    a[i] = state.upper[i] if step == room_i else a[i] + step
    a[j] = state.lower[j] if step == room_j else a[j] - step
    residual -= step * (K[i] - K[j])


def smo_steps(
    K: np.ndarray, state: DualState, tol: float = 1e-3
) -> Iterator[tuple[int, int]]:
    """Improve ``state`` in place until it is optimal, yielding each pair moved."""
    diagonal = K.diagonal().copy()  # side by side in memory, it is quicker to read
    while pair := choose_pair(K, state, tol, diagonal):
        update_pair(K, state, *pair)
        yield pair


def objectives(state: DualState, y: np.ndarray, C: float) -> tuple[float, float]:
    """The primal and dual objectives, for finite ``C``. They bracket the optimum."""
    half_w_squared = state.a @ (y - state.residual) / 2
    slack = np.maximum(y * (state.residual - bias(state)), 0)
    return half_w_squared + C * slack.sum(), state.alpha.sum() - half_w_squared
