"""The detector: a linear SVM on HOG, slid over a pyramid."""

import copy
import math
from collections.abc import Iterator, Sequence
from typing import Self

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.utils.validation import check_is_fitted

from lecture_utils._checks import check_integer, check_number
from lecture_utils._progress import progress
from lecture_utils.detection import storage, training
from lecture_utils.detection.boxes import as_boxes, is_part, move_boxes, nms, vote
from lecture_utils.detection.evaluation import Detections
from lecture_utils.detection.scanning import TEMPLATE, Level, scan, score_map

MAX_CANDIDATES = 2000  # from one scale, which bounds the cost of a very low threshold


class Detector(BaseEstimator):
    """Finds upright people, with a window of 128 rows and 64 columns.

    Images are (h, w, 3) or (h, w), as uint8 or as floats in [0, 1], and may differ in
    size. Boxes are (x0, y0, x1, y1), half-open, in the image's own pixels.

    Parameters
    ----------
    C : float
        The SVM's cost of slack.
    rounds : int
        Rounds of hard-negative mining. Each scans the training images again.
    n_negatives : int
        The most negative windows drawn at the start, and in each round.
    min_height : float
        The shortest person sought, in pixels; the time falls as its square. No image is
        scanned at over 3 megapixels, so the shortest is at least 55 pixels times the square
        root of the image's megapixels: 80 at 1920 x 1080, and 384 at 48 megapixels.
    step : float
        The ratio of neighbouring scales.
    threshold : float
        The score that a detection must pass, unless `detect` is given another.
    iou_threshold : float
        The overlap above which the weaker of two detections is suppressed.
    random_state : int or None

    Attributes
    ----------
    weights_ : ndarray of shape (15, 7, 36)
    bias_ : float
    aspect_ : float
        The median width over height of the training boxes.
    offset_weights_ : ndarray of shape (3780, 4)
        The regression that moves a window's box on to the person.
    offset_bias_ : ndarray of shape (4,)
    stages_ : list of Detector
        The detector before mining and after each round. These are not saved.
    """

    stages_: list[Self]

    def __init__(
        self,
        C: float = 0.04,
        rounds: int = 2,
        n_negatives: int = 3000,
        min_height: float = 60,
        step: float = 1.15,
        threshold: float = 0.0,
        iou_threshold: float = 0.4,
        random_state: int | None = 0,
    ) -> None:
        self.C = C
        self.rounds = rounds
        self.n_negatives = n_negatives
        self.min_height = min_height
        self.step = step
        self.threshold = threshold
        self.iou_threshold = iou_threshold
        self.random_state = random_state

    def fit(self, images: Sequence[np.ndarray], boxes: Sequence[np.ndarray]) -> Self:
        """Learn from images and the boxes (n, 4) of everyone in each; n may be 0."""
        self._check_parameters()
        images, people = _check_examples(images, boxes)
        x0, y0, x1, y1 = np.vstack(people).T
        self.aspect_ = float(np.median((x1 - x0) / (y1 - y0)))
        rng = np.random.default_rng(self.random_state)
        quota = math.ceil(self.n_negatives / len(images))
        weights, bias = np.zeros(TEMPLATE, dtype=np.float32), 0.0
        near, negatives, stages = [], [], []
        for stage in range(self.rounds + 1):
            for image, truth in zip(progress(images, desc=f"Round {stage}"), people):
                levels = list(self._scan(image))
                if stage == 0:
                    near += [
                        training.near_people(level, truth, self.aspect_)
                        for level in levels
                    ]
                if levels:
                    avoid = training.with_aspect(truth, self.aspect_)
                    negatives += [
                        training.mine_negatives(
                            levels, avoid, weights, bias, quota, rng
                        )
                    ]
            if stage == 0:
                positives = self._learn_offsets(near)
            weights, bias = training.fit_template(
                positives, np.vstack(negatives), self.C
            )
            self.weights_, self.bias_, self.stages_ = weights, bias, []
            stages.append(copy.copy(self))
        self.stages_ = stages
        return self

    def _learn_offsets(
        self, near: list[tuple[np.ndarray, np.ndarray, np.ndarray]]
    ) -> np.ndarray:
        """Fit the refinement to the windows near people, and return the positives."""
        if not any((overlap > training.POSITIVE_IOU).any() for _, overlap, _ in near):
            raise ValueError(
                "No window fits any box. Images must have at least 128 rows and 64 columns, and "
                f"boxes must lie in them and be at least min_height={self.min_height} pixels tall."
            )
        X, overlap, offsets = map(np.concatenate, zip(*near))
        self.offset_weights_, self.offset_bias_ = training.fit_refinement(X, offsets)
        return X[overlap > training.POSITIVE_IOU]

    def candidates(
        self, image: np.ndarray, threshold: float | None = None, refine: bool = True
    ) -> Detections:
        """Boxes and scores before suppression: at most the best 2,000 of each scale.

        Without ``refine``, the boxes stay on the grid of windows.
        """
        image, threshold = _as_pixels(image), self._threshold(threshold)
        all_boxes, all_scores = [np.empty((0, 4))], [np.empty(0)]
        for level in self._scan(image):
            scores = score_map(level.blocks, self.weights_, self.bias_).ravel()
            chosen = np.flatnonzero(scores > threshold)
            chosen = chosen[np.argsort(-scores[chosen], kind="stable")[:MAX_CANDIDATES]]
            boxes = level.boxes[chosen]
            if refine:
                offsets = (
                    level.features(chosen) @ self.offset_weights_ + self.offset_bias_
                )
                boxes = move_boxes(boxes, offsets)
            all_boxes.append(boxes)
            all_scores.append(scores[chosen])
        return np.vstack(all_boxes), np.concatenate(all_scores)

    def detect(self, image: np.ndarray, threshold: float | None = None) -> Detections:
        """The people in ``image``, best first: boxes (n, 4) and scores (n,).

        To measure average precision, pass ``threshold=-1`` so that the curve runs its
        length.
        """
        threshold = self._threshold(threshold)
        # Windows inside the SVM's margin have a vote, whatever the threshold.
        boxes, scores = self.candidates(image, min(threshold, -1))
        strong = np.flatnonzero(scores > threshold)
        best = strong[nms(boxes[strong], scores[strong], self.iou_threshold)]
        voted = vote(boxes[best], boxes, weights=np.maximum(1 + scores, 1e-9))
        h, w = np.shape(image)[:2]
        voted = np.clip(voted, 0, [w, h, w, h])
        # Voting can bring two boxes together.
        keep = nms(voted, scores[best], self.iou_threshold)
        keep = keep[~is_part(voted[keep])]
        return voted[keep], scores[best][keep]

    def save(self, path: storage.PathLike) -> None:
        """Write the detector as plain arrays, in NumPy's ``.npz`` format."""
        self._threshold(None)
        storage.write_arrays(
            path, {name: getattr(self, name) for name in storage.SHAPES}
        )

    @classmethod
    def load(cls, path: storage.PathLike) -> Self:
        """Read what `save` wrote. ``random_state`` is not kept. Nothing is unpickled."""
        detector = cls()
        for name, value in storage.read_arrays(path).items():
            setattr(detector, name, value)
        detector._check_parameters()
        return detector

    def _scan(self, image: np.ndarray) -> Iterator[Level]:
        return scan(image, self.min_height, self.step, self.aspect_)

    def _threshold(self, threshold: float | None) -> float:
        """Check that the detector is ready for use, and settle the threshold."""
        check_is_fitted(self, "weights_")
        self._check_parameters()
        threshold = self.threshold if threshold is None else threshold
        check_number("threshold", threshold, low=-math.inf, ends="[]")
        return threshold

    def _check_parameters(self) -> None:
        check_number("C", self.C)
        check_integer("rounds", self.rounds, at_least=0)
        check_integer("n_negatives", self.n_negatives, at_least=1)
        check_number("min_height", self.min_height, low=24, ends="[)")
        check_number("step", self.step, 1.02, 2, ends="[]")
        check_number("threshold", self.threshold, low=-math.inf)
        check_number("iou_threshold", self.iou_threshold, 0, 1, ends="[]")


def _check_examples(
    images: Sequence[np.ndarray], boxes: Sequence[np.ndarray]
) -> tuple[list[np.ndarray], list[np.ndarray]]:
    if len(images) != len(boxes):
        raise ValueError(
            f"There are {len(images)} images, but {len(boxes)} lists of boxes."
        )
    people = [as_boxes(truth) for truth in boxes]
    if not sum(map(len, people)):
        raise ValueError("There is no box to learn from.")
    if any((truth[:, 2:] == truth[:, :2]).any() for truth in people):
        raise ValueError("A box to learn from must have some width and height.")
    return [_as_pixels(image) for image in images], people


def _as_pixels(image: np.ndarray) -> np.ndarray:
    image = np.asarray(image)
    if image.ndim < 2 or image.shape[2:] not in [(), (3,)] or not image.size:
        raise ValueError(
            f"An image must be an array of shape (h, w, 3) or (h, w), not {image.shape}. "
            "read_image makes one from a file."
        )
    if image.dtype == np.uint8:
        return image
    if image.dtype.kind != "f" or not 0 <= image.min() <= image.max() <= 1:
        raise ValueError(
            "An image must be uint8, or floats between 0 and 1 with no NaN."
        )
    return np.rint(image * 255).astype(np.uint8)
