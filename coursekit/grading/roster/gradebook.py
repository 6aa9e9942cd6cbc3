"""The gradebook that Canvas, Moodle or Blackboard exports: who is in it, and filling it in."""

import re
from dataclasses import dataclass
from pathlib import Path

from coursekit.errors import CourseError
from coursekit.grading.roster.csv_files import Table, heading, read_table
from coursekit.grading.roster.people import Person, matches
from coursekit.grading.submissions.platforms import Submission

# The headings that give each platform away, its own id first.
LAYOUTS = {
    "Canvas": ("id", "student"),
    "Moodle": ("identifier", "grade"),  # the grading worksheet of an assignment
    "Blackboard": ("username", "last name"),
    "Moodle's export": ("email address", "first name"),
}
OTHER_IDS = ("sis user id", "sis login id", "student id", "id number", "email address")
# What platforms add to the title of a column of marks.
DECORATION = re.compile(r"(?i)^assignment: | \((\d+|real)\)$| \[total pts.*")
STATED_MAXIMUM = re.compile(r"(?i)\[total pts: (?:up to )?([\d.,]+)")
# An id, perhaps with a word before it, and with the separators that a spreadsheet adds.
WHOLE_NUMBER = re.compile(r"[^\d]*(\d{1,3}(?:[,.'\s]\d{3})+|\d+)(?:[.,]0{1,2})?\"?")
EXCUSED = ("ex", "excused", "exempt")


@dataclass(frozen=True)
class Gradebook:
    table: Table
    platform: str
    people: list[Person]
    rows: list[list[str]]  # one for each person

    def find(self, submission: Submission, assignment: str) -> list[int]:
        """The people whom ``submission`` could belong to."""
        ids = submission.ids
        if submission.platform == self.platform != "Blackboard":
            by_id = [Person("", person.ids[:1]) for person in self.people]
            return matches(by_id, "", ids)
        # Another platform's running number means nothing here, though a user name may.
        ids = ids if submission.platform == "Blackboard" else ()
        found = matches(self.people, submission.name, ids)
        return found or matches(self.people, submission.name_without(assignment))

    def column(self, assignment: str, title: str | None) -> int:
        """The column for the marks: the one called ``title``, or named like the assignment."""
        header = self.table.header
        if self.platform == "Moodle" and not title:
            title = "Grade"
        wanted = title or assignment
        exact = [n for n, text in enumerate(header) if heading(text) == heading(wanted)]
        bare = [_letters(DECORATION.sub("", text.strip())) for text in header]
        alike = [n for n, text in enumerate(bare) if text == _letters(wanted)]
        found = exact if title and exact else alike
        if len(found) != 1:
            choices = [text for text in header if DECORATION.search(text.strip())]
            raise CourseError(
                f"{self.table.path} has {len(found) or 'no'} columns called "
                f"{wanted!r}. Choose one with --column:\n  "
                + "\n  ".join(choices or header)
            )
        return found[0]

    def maximum(self, column: int) -> float | None:
        """What the platform says that the column is out of, if it says."""
        table = self.table
        if stated := STATED_MAXIMUM.search(table.header[column]):
            return float(stated[1].replace(",", "."))
        for row in table.rows:
            if text := table.cell(row, "maximum grade"):
                return table.number(text, row)
            # Canvas's "Points Possible", in whatever language, is the row with no id.
            is_heading = self.platform == "Canvas" and not table.cell(row, "id")
            if is_heading and re.search(r"\d", row[column]):
                return table.number(row[column], row)
        return None

    def write(self, path: Path, column: int, marks: dict[int, float]) -> None:
        """The gradebook with ``marks`` entered by person, and all else as it was."""
        for place, mark in marks.items():
            if heading(self.rows[place][column]) not in EXCUSED:
                self.rows[place][column] = self.table.written(mark)
        self.table.write(path)


def read_gradebook(path: Path) -> Gradebook:
    table = read_table(
        path,
        LAYOUTS.values(),
        "the headings of a gradebook from Canvas (Student, ID), Moodle (Identifier, Grade; or "
        "First name, Email address) or Blackboard (Last Name, Username), in English",
    )
    titles = set(map(heading, table.header))
    platform = next(name for name, needed in LAYOUTS.items() if titles >= set(needed))
    people, rows = [], []
    for row in table.rows:
        own = table.cell(row, LAYOUTS[platform][0])
        if not own or heading(own) == LAYOUTS[platform][0]:  # such as "Points Possible"
            continue
        if platform in ("Canvas", "Moodle"):
            own = _whole_number(own, table, row)
        ids = [own, *(table.cell(row, title) for title in OTHER_IDS)]
        ids += [each.partition("@")[0] for each in ids if "@" in each]
        parts = table.cell(row, "first name"), table.cell(row, "last name", "surname")
        name = table.cell(row, "student", "full name") or " ".join(parts).strip()
        people.append(Person(name or own, tuple(dict.fromkeys(filter(None, ids)))))
        rows.append(row)
    if not people:
        raise CourseError(f"{path} lists no students.")
    return Gradebook(table, platform, people, rows)


def _whole_number(text: str, table: Table, row: list[str]) -> str:
    if match := WHOLE_NUMBER.fullmatch(text):
        return re.sub(r"\D", "", match[1])
    raise CourseError(
        f"{table.place(row)}: {text!r} is not a student's id. A spreadsheet may have rounded "
        "it. Export the gradebook again, and use that file as it is."
    )


def _letters(title: str) -> str:
    return re.sub(r"[\W_]", "", title.casefold())
