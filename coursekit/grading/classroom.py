"""Marking a whole class, several students at a time, with each result kept as it comes."""

import json
from collections.abc import Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from dataclasses import asdict, dataclass
from importlib.metadata import distributions
from pathlib import Path

from coursekit.files import digest, folder_digest, write_whole
from coursekit.grading.answers.own_modules import writes_files
from coursekit.grading.answers.statements import written_cells
from coursekit.grading.assignment import Assignment, Question
from coursekit.grading.results.result import Result
from coursekit.grading.roster.papers import find_paper, foreign_notes, varying
from coursekit.grading.roster.people import Person
from coursekit.grading.running.sandbox import PACKAGE, Sandbox
from coursekit.grading.running.tasks import (
    Mark,
    Report,
    Task,
    judge,
    plan,
    require_libraries,
    run_tasks,
)
from coursekit.grading.submissions.attempts import choose_attempt
from coursekit.grading.submissions.platforms import Submission


@dataclass
class Pending:
    """A result that waits for its code to be run."""

    result: Result
    questions: list[Question]  # those that can be marked
    tasks: list[Task]

    def finish(self, reports: list[Report], sandbox: Sandbox) -> Result:
        """The result, with the marks that the sandbox's ``reports`` earn."""
        self.result.marks = judge(self.tasks, reports, self.questions)
        require_libraries(self.result.marks, sandbox)
        return self.result


def prepare(
    assignment: Assignment, submission: Submission, person: Person | None
) -> Pending:
    attempt = choose_attempt(submission.uploads, assignment.questions_of())
    who = person or Person(submission.name_without(assignment.name), submission.ids)
    paper, notes = find_paper(assignment, who.name, who.ids, attempt.text)
    questions = assignment.questions_of(paper)
    result = Result(submission.label, questions, attempt.file, attempt.notes)
    result.notes += ["late"] * submission.is_late
    if submission.has_namesake:
        result.notes.append("namesake: told apart by the platform's id")
    if attempt.cells is None:
        return Pending(result, [], [])
    result.notes += foreign_notes(assignment, attempt.text) + notes
    result.written = written_cells(attempt.cells, questions)
    result.enclosures = attempt.enclosures
    result.writes_files = writes_files(attempt.cells)
    tasks = plan(attempt.cells, questions)
    by_hand = any(not q.answer and q.id in result.written for q in questions)
    if not by_hand and not any(task["attempted"] for task in tasks):
        result.notes.append(f"review: no answers found in {attempt.file}")
    unknown = set() if paper else varying(assignment)
    tasks = [task for task in tasks if task["id"] not in unknown]
    return Pending(result, [q for q in questions if q.id not in unknown], tasks)


def mark_all(
    waiting: Iterator[Pending], sandbox: Sandbox, store: Path, jobs: int, fresh: bool
) -> Iterator[Result]:
    """Mark each, or take the marks that an earlier run left in ``store`` for the same work."""
    setting = _setting(sandbox)
    running: dict[Future[list[Report]], tuple[Pending, Path]] = {}

    def finished() -> Iterator[Result]:
        for future in wait(running, return_when=FIRST_COMPLETED).done:
            pending, record = running.pop(future)
            result = pending.finish(future.result(), sandbox)
            marks = {name: asdict(mark) for name, mark in result.marks.items()}
            write_whole(record, json.dumps(marks))
            yield result

    # The threads only wait for sandboxes. All parsing and judging is done in this one.
    with ThreadPoolExecutor(jobs) as pool:
        for pending in waiting:
            keys = [question.stored_key for question in pending.questions]
            work = json.dumps([pending.result.student, pending.tasks, keys])
            record = store / f"{digest([setting, work])}.json"
            if record.exists() and not fresh:
                stored = json.loads(record.read_bytes())
                pending.result.marks = {name: Mark(**m) for name, m in stored.items()}
                yield pending.result
                continue
            if len(running) == jobs:
                yield from finished()
            future = pool.submit(run_tasks, pending.tasks, sandbox)
            running[future] = pending, record
        while running:
            yield from finished()


def _setting(sandbox: Sandbox) -> str:
    """All that could change a mark, apart from the work and the key."""
    libraries = sorted(f"{each.name} {each.version}" for each in distributions())
    grader = [folder_digest(PACKAGE / part, "*.py") for part in ("bank", "grading")]
    limits = f"{sandbox.isolated} {sandbox.seconds} {sandbox.memory_mb}"
    return digest([*libraries, *grader, limits])
