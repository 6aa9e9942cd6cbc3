"""Trying an exercise's solution as the grader would try a student's answer."""

import os
from pathlib import Path

from coursekit.assigning.freezing import freeze
from coursekit.errors import CourseError
from coursekit.grading.running.sandbox import Sandbox
from coursekit.grading.running.tasks import require_working


def grading_faults(path: Path) -> list[str]:
    """Such as a solution that is too slow, or that calls a function which it forbids."""
    try:
        questions = freeze("rehearsal", [path], 1, [], hints=True).questions
        if questions[0].answer and os.name == "posix":
            # The code is the instructor's own, and has just been run without isolation.
            require_working(questions, Sandbox(isolated=False))
    except CourseError as error:
        return [str(error).removeprefix("Nothing was graded, because ")]
    return []
