"""Marking one student's code: planned here, run in the sandbox, and judged here."""

import json
import re
from dataclasses import dataclass
from typing import Any

from coursekit.bank.marking import NOT_STARTED
from coursekit.encoding import well_formed
from coursekit.errors import CourseError
from coursekit.grading.answers.dependencies import Slicer
from coursekit.grading.answers.own_modules import own_modules
from coursekit.grading.answers.statements import program
from coursekit.grading.assignment import Question
from coursekit.grading.running.inside import plain_data
from coursekit.grading.running.sandbox import Sandbox
from coursekit.grading.submissions.cells import Cell

Task = dict[str, Any]
Report = dict[str, str]

COURSE_LIBRARIES = ("scipy", "sklearn", "skimage", "matplotlib", "PIL", "lecture_utils")
MISSING_MODULE = re.compile(r"ModuleNotFoundError: No module named '(\w+)'")
STOPS = {
    "time": ("ran out of time", "Look for a loop that never ends."),
    "crash": ("ended the interpreter", "It should return a result."),
    "size": ("gave a result far larger than it should be", ""),
    "threads": ("started too many threads", ""),
    "garbled": ("gave back something that cannot be read", ""),
}


@dataclass(frozen=True)
class Mark:
    """The result of one checked exercise."""

    passed: bool
    message: str
    mistake: str = ""  # in words that like answers share
    review: str = ""  # why a person should look
    missing: str = ""  # a module that could not be imported


def plan(cells: list[Cell], questions: list[Question]) -> list[Task]:
    """A task for each answer that is worth running."""
    statements, tasks = program(cells, questions), []
    modules = own_modules(statement.node for statement in statements)
    for question in questions:
        if question.stored_key is None:
            continue
        limit = 2**20 + 8 * len(json.dumps(question.stored_key["expected"]))
        for needed in Slicer(statements, question, questions).slices():
            tasks.append(
                {
                    "id": question.id,
                    "answer": question.answer,
                    "statements": [statement.source for statement in needed],
                    "modules": modules,
                    "inputs": question.stored_key["inputs"],
                    "forbidden": question.forbidden,
                    "max_bytes": limit,
                    "attempted": not all(statement.is_starter for statement in needed),
                }
            )
    return tasks


def run_tasks(tasks: list[Task], sandbox: Sandbox) -> list[Report]:
    """A report for each task, even if one of them brings the runner down."""
    reports: list[Report] = []
    while len(reports) < len(tasks):
        reports += sandbox.run(tasks[len(reports) :])[0]
        if len(reports) < len(tasks):
            require_import("numpy", sandbox)
            reports += sandbox.run([tasks[len(reports)]])[0] or [{"stopped": "crash"}]
    return reports


def judge(
    tasks: list[Task], reports: list[Report], questions: list[Question]
) -> dict[str, Mark]:
    marks = {}
    for question in (question for question in questions if question.answer):
        tried = [
            (task["attempted"], _mark(question, report))
            for task, report in zip(tasks, reports)
            if task["id"] == question.id
        ]
        absent = Mark(False, f"`{question.answer}` was never defined.", NOT_STARTED)
        tried.sort(key=lambda pair: (pair[1].passed, pair[0]), reverse=True)
        marks[question.id] = tried[0][1] if tried else absent
    return marks


def examine(
    cells: list[Cell], questions: list[Question], sandbox: Sandbox
) -> dict[str, Mark]:
    tasks = plan(cells, questions)
    return judge(tasks, run_tasks(tasks, sandbox), questions)


def require_working(questions: list[Question], sandbox: Sandbox) -> None:
    """Stop unless the solutions earn full marks here, as a student's right answers must."""
    sandbox.require()
    cells = [
        Cell(True, f"{question.solution_code}\n{question.check_call}")
        for question in questions
        if question.answer
    ]
    try:
        marks = examine(cells, questions, sandbox)
    except ImportError as error:  # from the code of a judge
        raise CourseError(
            f"Nothing was graded: the checks cannot run here ({error})."
        ) from error
    for exercise_id, mark in marks.items():
        if not mark.passed:
            raise CourseError(
                f"Nothing was graded, because the solution of {exercise_id} fails here:\n"
                f"{mark.message}\nCheck the installed libraries, --seconds and --memory."
            )


def require_libraries(marks: dict[str, Mark], sandbox: Sandbox) -> None:
    """Stop if an answer failed for want of a library that every student was told to have."""
    for mark in marks.values():
        if mark.missing in COURSE_LIBRARIES:
            require_import(mark.missing, sandbox)


def require_import(module: str, sandbox: Sandbox) -> None:
    task: Task = {"answer": "done", "inputs": None, "forbidden": [], "max_bytes": 2**16}
    statements = [f"import {module}", f"done = {module}.__name__"]
    reports, complaint = sandbox.run([task | {"statements": statements}])
    reply = json.loads(reports[0].get("reply", "{}")) if reports else {}
    if "outcomes" not in reply:
        reason = complaint or reply.get("errors", ["it was stopped by a limit"])[0]
        raise CourseError(
            f"Grading stopped, because {module} cannot be loaded for students' code: {reason}\n"
            "Mend the installation, or raise --seconds or --memory, and run the command again."
        )


def _mark(question: Question, report: Report) -> Mark:
    if "stopped" in report:
        return _stopped(report["stopped"])
    try:  # the reply comes from the student's own process
        reply = json.loads(report["reply"])
        used = [name for name in question.forbidden if name in reply["forbidden"]]
        errors = [str(error)[:400] for error in reply["errors"][:3]]
        failure = str(reply.get("failure", ""))[:400]
        outcomes = plain_data.decode_outcomes(reply.get("outcomes", []))
        size = plain_data.padded_size([outcome.value for outcome in outcomes])
    except Exception:
        return _stopped("garbled")
    if used:
        listed = ", ".join(used)
        message = f"Your answer uses {listed}, which does the work that this exercise asks of you."
        return Mark(False, message, "Uses a forbidden function.", f"uses {listed}")
    if size > plain_data.MAX_ENTRIES:
        return _stopped("size")
    key = question.key
    try:
        verdict = key.mark(outcomes)
    except (ValueError, TypeError, OverflowError, RecursionError):
        return _stopped("garbled")
    if verdict.passed:
        return Mark(True, verdict.message)
    said = verdict.message
    if verdict.mistake == NOT_STARTED:  # `check` would ask for another try
        said = f"`{question.answer}` was left unfinished."
    mistake = failure or verdict.mistake
    if kind := errors and re.search(r" raised (\w+)", errors[0]):
        mistake = f"Raises {kind[1]}."
    lines = [*errors, failure or said]
    message = well_formed("\n".join(lines))
    missing = found[1] if (found := MISSING_MODULE.search(message)) else ""
    review = f"needs the module {missing}, which is not installed" if missing else ""
    if "raised MemoryError" in message:
        review = "ran out of memory"
    return Mark(False, message, well_formed(mistake[:300]), review, missing)


def _stopped(reason: str) -> Mark:
    what, advice = STOPS[reason]
    return Mark(False, f"Your code {what}. {advice}".strip(), f"The code {what}.", what)
