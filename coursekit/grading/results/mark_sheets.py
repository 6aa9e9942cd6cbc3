"""grades.csv, which is written afresh, and marks.csv, which belongs to the instructor."""

import json
import unicodedata
from pathlib import Path

from coursekit.errors import CourseError
from coursekit.files import write_whole
from coursekit.grading.assignment import Assignment
from coursekit.grading.results.result import FIXED_COLUMNS, TOTAL, ManualMark, Result
from coursekit.grading.roster.csv_files import (
    Table,
    as_text,
    from_text,
    heading,
    points_text,
    read_table,
)

HEADER = ["student", "exercise", "points", "comment"]
AS_WRITTEN = Path(".progress", "grades.json")


class MarkSheet:
    """The marks given by hand. Rows are added, and none is ever removed."""

    def __init__(self, folder: Path, assignment: Assignment) -> None:
        self.folder = folder
        self.maxima = {q.id: q.points for q in assignment.questions_of()}
        self.maxima[TOTAL] = assignment.points
        path = folder / "marks.csv"
        self.table = Table(path, HEADER, [], [])
        if path.exists():
            expected = f"the headings {', '.join(HEADER)}"
            self.table = read_table(path, [HEADER], expected)
        self.rows: dict[tuple[str, str], list[str]] = {}
        self.marks: dict[tuple[str, str], ManualMark] = {}
        self.is_changed = not path.exists()
        for row in self.table.rows:
            self._read(row)
        self._adopt_edits()

    def rename(self, names: dict[str, str]) -> None:
        """Move the rows under each key of ``names`` to the student that it maps to."""
        moves = {_key(old): new for old, new in names.items() if old != new}
        table = self.table
        self.rows, self.marks = {}, {}
        for row in table.rows:
            if new := moves.get(_key(from_text(table.cell(row, "student")))):
                table.set_cell(row, "student", as_text(new))
                self.is_changed = True
            self._read(row)

    def apply(self, results: list[Result]) -> list[str]:
        """Give each result its marks. Returns the marked students who have no result."""
        for result in results:
            student = _key(result.student)
            for column in self.maxima:
                if (student, column) in self.marks:
                    result.manual[column] = self.marks[student, column]
        for column in self.maxima:
            for result in results:
                if result.file and column in result.unmarked:
                    self._row(result.student, column)
        if self.is_changed:
            self.table.write(self.table.path, for_excel=True)
        known = {_key(result.student) for result in results}
        return sorted({student for student, _ in self.marks} - known)

    def _read(self, row: list[str]) -> None:
        table = self.table
        student = _key(from_text(table.cell(row, "student")))
        column, text = table.cell(row, "exercise"), table.cell(row, "points")
        comment = table.cell(row, "comment")
        self.rows.setdefault((student, column), row)
        if not text and not comment:
            return
        if column not in self.maxima:
            choices = ", ".join(self.maxima)
            raise CourseError(
                f"{table.place(row)}: {column!r} is not one of {choices}."
            )
        if (student, column) in self.marks:
            raise CourseError(
                f"{table.place(row)}: {student} has two marks for {column}."
            )
        self.rows[student, column] = row
        points = self._points(table, row, column, text)
        self.marks[student, column] = ManualMark(points, comment)

    def _points(
        self, table: Table, row: list[str], column: str, text: str
    ) -> float | None:
        points = table.number(text, row) if text else None
        if points is not None and not 0 <= points <= self.maxima[column]:
            raise CourseError(
                f"{table.place(row)}: {column} is out of {self.maxima[column]}, "
                f"so it cannot have {text}."
            )
        return points

    def _adopt_edits(self) -> None:
        """Move here any mark that was typed into grades.csv, before that is written again."""
        path, record = self.folder / "grades.csv", self.folder / AS_WRITTEN
        if not (path.exists() and record.exists()):
            return
        table = read_table(path, [["student"]], "a column of students")
        as_written = json.loads(record.read_bytes())
        for row in table.rows:
            student = from_text(table.cell(row, "student"))
            if student and _key(student) not in as_written:
                raise CourseError(
                    f"{table.place(row)}: the row for {student!r} was added or renamed by hand, "
                    "and would be lost. Put any marks in marks.csv, and move this file away."
                )
            old = as_written.get(_key(student), {})
            new = {
                column: table.number(text, row)
                for column in old
                if (text := table.cell(row, heading(column)))
            }
            edits = {name: new[name] for name in new if new[name] != old[name]}
            parts = sum(points for column, points in new.items() if column != TOTAL)
            if TOTAL in edits and abs(edits[TOTAL] - parts) < 0.01:
                del edits[TOTAL]  # only added up again
            for column in edits.keys() & self.maxima.keys():
                points = self._points(table, row, column, points_text(edits[column]))
                target = self._row(student, column)
                self.table.set_cell(target, "points", self.table.written(edits[column]))
                comment = self.table.cell(target, "comment")
                self.marks[_key(student), column] = ManualMark(points, comment)
                self.is_changed = True

    def _row(self, student: str, column: str) -> list[str]:
        if (_key(student), column) not in self.rows:
            cells = {"student": as_text(student), "exercise": column}
            row = [cells.get(heading(title), "") for title in self.table.header]
            self.rows[_key(student), column] = row
            self.table.rows.append(row)
            self.table.lines.append(max(self.table.lines, default=1) + 1)
            self.is_changed = True
        return self.rows[_key(student), column]


def write_grades(folder: Path, assignment: Assignment, results: list[Result]) -> None:
    ids = [question.id for question in assignment.questions_of()]
    table = Table(folder / "grades.csv", [*FIXED_COLUMNS, *ids], [], [])
    record = {}
    for result in results:
        points = {TOTAL: result.total}
        points |= {q.id: result.points(q) for q in result.questions}
        total, *parts = texts = [points_text(value) for value in points.values()]
        student, status = as_text(result.student), as_text(result.status)
        table.rows.append([student, total, str(assignment.points), status, *parts])
        record[_key(result.student)] = {
            column: float(text) if text else None for column, text in zip(points, texts)
        }
    # Without the record nothing counts as an edit, so an interruption here invents none.
    (folder / AS_WRITTEN).unlink(missing_ok=True)
    table.write(table.path)
    write_whole(folder / AS_WRITTEN, json.dumps(record))


def _key(student: str) -> str:
    """A student's name as it is after a trip through Excel, which drops leading zeros."""
    name = unicodedata.normalize("NFC", student.strip())
    return name.lstrip("0") if name.isdecimal() else name
