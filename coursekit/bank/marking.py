"""Judging the outcomes of an attempt, and naming the mistake behind a wrong one."""

import copy
import textwrap
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np

from coursekit.bank.attempt import UNFINISHED, Outcome, attempt, misuse
from coursekit.bank.comparison import NOT_FINITE, WRONG_VALUES, difference
from coursekit.bank.exercise import Exercise, run_code

NOT_STARTED = "Not started."
STILL_THERE = "The bug in the starter code is still there."


@dataclass(frozen=True)
class Verdict:
    """Whether an answer is right, and what to tell its author. True if it is right."""

    passed: bool
    message: str
    mistake: str = ""  # what went wrong, in words that like answers share

    def __bool__(self) -> bool:
        return self.passed

    def _ipython_display_(self) -> None:
        """Show nothing at the end of a cell: `check` has printed the message already."""


@dataclass
class Key:
    """The inputs of an exercise, and the judge of what comes back."""

    answer: str
    tolerance: float
    descriptions: list[str]
    inputs: list[tuple[Any, ...]] | None  # None if the answer is a value
    expected: list[Outcome]
    judge: Callable[..., str | None] | None
    mistakes: Callable[[], list[tuple[str, list[Outcome]]]]  # advice, and behaviour

    def mark_answer(self, answer: Any) -> Verdict:
        """Try a function or a value in this process, and mark it."""
        if complaint := misuse(self.answer, answer, self.inputs is not None):
            return Verdict(False, f"Not yet: {complaint}", complaint)
        return self.mark(attempt(answer, self.inputs))

    def mark(self, outcomes: list[Outcome]) -> Verdict:
        """Mark one outcome for each of ``self.inputs``."""
        if any(outcome.error == UNFINISHED for outcome in outcomes):
            message = f"Not started: complete `{self.answer}` and run again."
            return Verdict(False, message, NOT_STARTED)
        faults = [self._fault(*pair) for pair in enumerate(outcomes)]
        if len(faults) != len(self.expected):
            return Verdict(False, "Not yet: some cases gave no result.", "No result.")
        if not any(faults):
            tried = f" All {len(faults)} cases pass." if self.inputs else ""
            return Verdict(True, f"Correct.{tried}")
        first = next(index for index, fault in enumerate(faults) if fault)
        advice = self._diagnosis(outcomes)
        error = outcomes[first].error.partition(":")[0]
        mistake = advice or (f"Raises {error}." if error else "Another wrong result.")
        if self.inputs is None:  # no more detail, which would give the answer away
            vague = "that is not the answer; try a hint"
            fault = faults[0].replace(WRONG_VALUES, vague)
            message = f"Not yet. {advice}" if advice else f"Not yet: {_ended(fault)}"
            return Verdict(False, message, mistake)
        lines = [
            f"Not yet: {faults.count('')} of {len(faults)} cases pass. {advice}".strip(),
            f"For {self.descriptions[first]}, {_ended(faults[first])}",
            *self._evidence(first, outcomes[first]),
        ]
        return Verdict(False, "\n".join(lines), mistake)

    def _fault(self, index: int, outcome: Outcome) -> str:
        if outcome.error:
            place = f" at `{outcome.place}`" if outcome.place else ""
            return f"your code{place} raised {outcome.error}"
        expected = self.expected[index].value
        if self.judge is None or outcome.value is None:
            return difference(outcome.value, expected, self.tolerance)
        arguments = copy.deepcopy(self.inputs[index]) if self.inputs else ()
        try:
            with np.errstate(all="ignore"):
                fault = self.judge(outcome.value, *arguments)
        except Exception:  # a judge is written for results of the right form
            return "the result does not have the form that the statement asks for"
        # NaN makes every comparison false, and so slips past a judge's tests.
        if not fault and _holds_nan(outcome.value) and not _holds_nan(expected):
            return NOT_FINITE
        return fault or ""

    def _diagnosis(self, outcomes: list[Outcome]) -> str:
        """The advice of the known wrong answer that behaves like this one on every input."""
        for advice, typical in self.mistakes():
            if all(
                ours.error == theirs.error
                and not difference(ours.value, theirs.value, self.tolerance)
                for ours, theirs in zip(outcomes, typical)
            ):
                return advice
        return ""

    def _evidence(self, index: int, outcome: Outcome) -> list[str]:
        arguments = self.inputs[index] if self.inputs else ()
        rows = [("input", argument) for argument in arguments]
        rows += [] if outcome.error else [("yours", outcome.value)]
        rows += [] if self.judge else [("expected", self.expected[index].value)]
        return [f"  {name:<9}{_brief(value)}" for name, value in rows]


class Marker(Key):
    """The key of an exercise. Its inputs are drawn from ``seed``, or else from the exercise's."""

    def __init__(self, exercise: Exercise, seed: int | None = None) -> None:
        self.exercise = exercise
        names = run_code(f"{exercise.solution_code}\n{exercise.checks}")
        rng = np.random.default_rng(exercise.seed if seed is None else seed)
        cases = list(names["cases"](rng)) if "cases" in names else []
        inputs = [arguments for _, arguments in cases] if "cases" in names else None
        super().__init__(
            answer=exercise.answer,
            tolerance=exercise.tolerance,
            descriptions=[description for description, _ in cases],
            inputs=inputs,
            expected=attempt(names[exercise.answer], inputs),
            judge=names.get("judge"),
            mistakes=cache(self._try_mistakes),
        )

    def _try_mistakes(self) -> list[tuple[str, list[Outcome]]]:
        exercise, solution = self.exercise, self.exercise.solution_code
        known = [(m.advice, f"{solution}\n{m.code}") for m in exercise.mistakes]
        if exercise.kind == "debug":
            known.append((STILL_THERE, exercise.starter))
        return [
            (advice, attempt(run_code(code)[self.answer], self.inputs))
            for advice, code in known
        ]


def _holds_nan(value: Any) -> bool:
    if isinstance(value, list | dict):
        parts = value.values() if isinstance(value, dict) else value
        return any(map(_holds_nan, parts))
    return bool(np.any(value != value))


def _brief(value: Any) -> str:
    if isinstance(value, np.ndarray) and value.size > 36:
        start = _brief(value.ravel()[:4])
        return f"an array of shape {value.shape} that begins {start}"
    if isinstance(value, int) and value.bit_length() > 500:
        return f"a whole number of {value.bit_length()} bits"
    with np.printoptions(precision=6, threshold=36, legacy="1.25"):
        return textwrap.shorten(repr(value), 240, placeholder=" ...")


def _ended(sentence: str) -> str:
    return sentence if sentence.endswith((".", "?")) else f"{sentence}."
