"""Testing an exercise against its own right and wrong answers."""

import traceback
from collections.abc import Iterator
from pathlib import Path

from coursekit.bank.exercise import Exercise, read_exercise, run_code
from coursekit.bank.marking import NOT_STARTED, Marker, Verdict
from coursekit.errors import CourseError
from coursekit.grading.running.inside.plain_data import encode

SEEDS = range(8)


def file_faults(path: Path) -> list[str]:
    """What is wrong with an exercise file, at the first seed that shows anything."""
    try:
        exercise = read_exercise(path)
        if not 2 <= len(exercise.hints) <= 3:
            return ["there should be two or three hints"]
        if not exercise.is_checked:
            return list(_written_faults(exercise))
        for seed in SEEDS:
            if faults := list(key_faults(Marker(read_exercise(path, seed)))):
                return [f"seed {seed}: {fault}" for fault in faults]
    except CourseError as error:
        return [str(error)]
    except Exception:  # the file's own code runs, and can raise anything
        return [f"its code raised an error:\n{traceback.format_exc(limit=-2).strip()}"]
    return []


def key_faults(marker: Marker) -> Iterator[str]:
    """Right answers that fail, and wrong ones that pass or get the wrong advice."""
    exercise = marker.exercise

    def mark(code: str) -> Verdict:
        return marker.mark_answer(run_code(code)[exercise.answer])

    if errors := [outcome.error for outcome in marker.expected if outcome.error]:
        yield f"the solution raised {errors[0]}"
        return
    if not marker.expected:
        yield "cases(rng) yields nothing"
        return
    try:
        encode([marker.inputs, [outcome.value for outcome in marker.expected]])
    except TypeError as error:
        yield f"arguments and results must be plain data: {error}"
    right = {"solution": exercise.solution_code, "other answer": exercise.other_answer}
    for name, code in right.items():
        if not (verdict := mark(code)):
            yield f"the {name} fails. {verdict.message}"
    unsolved = mark(exercise.starter)
    if (
        "still there" if exercise.kind == "debug" else NOT_STARTED
    ) not in unsolved.mistake:
        yield f"the starter is not recognised as unsolved. {unsolved.message}"
    for mistake in exercise.mistakes:
        if verdict := mark(f"{exercise.solution_code}\n{mistake.code}"):
            yield f"this mistake passes: {mistake.advice}"
        elif verdict.mistake != mistake.advice:
            yield f"this mistake gets other advice: {mistake.advice}"


def _written_faults(exercise: Exercise) -> Iterator[str]:
    run_code(exercise.starter)
    run_code(f"{exercise.solution_code}\n{exercise.checks}")
    if exercise.kind == "experiment" and "assert" not in exercise.checks:
        yield "an experiment needs assertions under Checks"
