"""`course grade`, from the submissions to everything in the results folder."""

from dataclasses import dataclass, replace
from pathlib import Path

from tqdm import tqdm

from coursekit.errors import CourseError
from coursekit.files import write_whole
from coursekit.grading.assignment import Assignment, read_assignment
from coursekit.grading.classroom import mark_all, prepare
from coursekit.grading.results.mark_sheets import MarkSheet, write_grades
from coursekit.grading.results.matching import give_names, remember_names, tie_to_people
from coursekit.grading.results.pages import write_pages
from coursekit.grading.results.result import Result
from coursekit.grading.roster.csv_files import points_text
from coursekit.grading.roster.gradebook import Gradebook, read_gradebook
from coursekit.grading.running.sandbox import Sandbox
from coursekit.grading.running.tasks import require_working
from coursekit.grading.submissions.platforms import find_submissions


@dataclass(frozen=True)
class Options:
    sandbox: Sandbox = Sandbox()
    gradebook: Path | None = None
    column: str | None = None
    jobs: int = 1
    fresh: bool = False


def grade_class(folder: Path, source: Path, out: Path, options: Options) -> list[str]:
    """Grade the submissions in ``source``, and return what the instructor should be told."""
    assignment = read_assignment(folder)
    submissions = find_submissions(source)
    book = read_gradebook(options.gradebook) if options.gradebook else None
    column = book.column(assignment.name, options.column) if book else 0
    _require_own_folder(out, source, assignment, options.gradebook)
    MarkSheet(out, assignment)  # so that a slip in it is reported before the long run
    private = (folder, source, out, Path.cwd())
    sandbox = replace(options.sandbox, private=private)
    require_working(assignment.questions_of(), sandbox)
    write_whole(out / ".progress" / "assignment", assignment.name)

    found = {
        each.label: book.find(each, assignment.name) if book else []
        for each in submissions
    }
    people = {
        label: book.people[places[0]]
        for label, places in found.items()
        if book and len(places) == 1
    }
    waiting = (prepare(assignment, s, people.get(s.label)) for s in submissions)
    marking = mark_all(waiting, sandbox, out / ".progress", options.jobs, options.fresh)
    results = list(tqdm(marking, "Grading", len(submissions), unit="student"))
    handed_in = {result.student: result for result in results}
    if book:
        results += tie_to_people(results, found, book, assignment)
    sheet = MarkSheet(out, assignment)
    sheet.rename(give_names(out, results, handed_in, book))
    results.sort(key=lambda result: (result.student.casefold(), result.student))

    strangers = sheet.apply(results)
    remember_names(out, handed_in)
    write_grades(out, assignment, results)
    write_pages(out, assignment, results)
    lines = _summary_lines(results, out)
    if strangers:
        names = ", ".join(strangers)
        lines.append(f"marks.csv has marks for unknown students: {names}.")
    if book:
        lines += _fill_gradebook(book, column, out / "upload.csv", assignment, results)
    return lines


def _require_own_folder(
    out: Path, source: Path, assignment: Assignment, gradebook: Path | None
) -> None:
    if out.resolve().is_relative_to(source.resolve()):
        raise CourseError(f"{out} is among the submissions, which are never changed.")
    outputs = [out / name for name in ("grades.csv", "marks.csv", "upload.csv")]
    if gradebook and gradebook.resolve() in [path.resolve() for path in outputs]:
        raise CourseError(f"{gradebook} would be written over. Move or rename it.")
    record = out / ".progress" / "assignment"
    if not record.exists():
        if taken := [path for path in (outputs[0], out / "feedback") if path.exists()]:
            raise CourseError(
                f"{taken[0]} is not from an earlier run. Choose another --out."
            )
    elif (other := record.read_text(encoding="utf-8")) != assignment.name:
        raise CourseError(f"{out} holds the results of {other}. Choose another --out.")


def _summary_lines(results: list[Result], out: Path) -> list[str]:
    graded = [result for result in results if result.file]
    lines = [f"Graded {len(graded)} of {len(results)}. Open {out / 'summary.html'}"]
    troubled = [result for result in results if result.problems]
    for result in troubled[:15]:
        lines.append(f"  {result.student}: {'; '.join(result.problems)}")
    if len(troubled) > 15:
        lines.append(f"  and {len(troubled) - 15} more, in grades.csv")
    if waiting := sum(len(result.unmarked) for result in graded):
        lines.append(
            f"Answers to mark by hand: {waiting}. Read them in {out / 'marking'}, "
            f"enter the points in {out / 'marks.csv'}, and run this command again."
        )
    return lines


def _fill_gradebook(
    book: Gradebook,
    column: int,
    path: Path,
    assignment: Assignment,
    results: list[Result],
) -> list[str]:
    maximum = book.maximum(column) or assignment.points
    scale = maximum / assignment.points if assignment.points else 0
    marks = {
        result.person: result.total * scale
        for result in results
        if result.person is not None
        and result.total is not None
        and not result.unmarked
    }
    book.write(path, column, marks)
    lines = [f"Entered {len(marks)} of {len(book.people)} students' totals in {path}"]
    if len(marks) < len(book.people):
        lines.append(
            "The others have no complete mark, and their cells are as they were."
        )
    if not book.maximum(column):
        lines.append(
            f"It gives no maximum, so the totals are out of {assignment.points}."
        )
    elif maximum != assignment.points:
        lines.append(
            f"That column is out of {points_text(maximum)}, "
            f"so totals out of {assignment.points} were scaled to it."
        )
    return lines
