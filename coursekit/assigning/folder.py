"""The folder of an assignment: ``student/`` is handed out, and ``instructor/`` never is."""

import re
import tempfile
from itertools import count
from pathlib import Path

from coursekit.assigning.handout import (
    rubric_text,
    solutions_notebook,
    student_notebook,
)
from coursekit.encoding import to_system
from coursekit.errors import CourseError
from coursekit.files import unique_file_names, write_whole
from coursekit.grading.assignment import FILE, Assignment
from coursekit.notebooks import notebook_text

PARTS = ("student", "instructor")


def require_room(name: str, out: Path, replace: bool) -> None:
    if not re.fullmatch(r"\w[\w .-]{0,59}", name):
        raise CourseError(
            f"{name!r} cannot name a file. Use up to 60 letters, digits, spaces and hyphens."
        )
    if not replace and any((out / part).exists() for part in PARTS):
        raise CourseError(
            f"{out} already holds an assignment. If it has been handed out, it is needed to "
            "grade it. Choose another --out, or pass --replace to move it aside."
        )


def write_assignment(assignment: Assignment, out: Path) -> Path | None:
    """Write the folder, whole or not at all. Returns where an earlier one was moved."""
    out.mkdir(parents=True, exist_ok=True)
    earlier = None
    with tempfile.TemporaryDirectory(dir=out, prefix=".") as draft:
        _write_parts(assignment, Path(draft))
        if old := [out / part for part in PARTS if (out / part).exists()]:
            folders = (out / f"replaced-{number}" for number in count(1))
            earlier = next(folder for folder in folders if not folder.exists())
            earlier.mkdir()
            for path in old:
                path.rename(earlier / path.name)
        for part in PARTS:
            Path(draft, part).rename(out / part)
    return earlier


def _write_parts(assignment: Assignment, out: Path) -> None:
    write_whole(out / FILE, assignment.to_json())
    stem = assignment.file_stem
    write_whole(out / "instructor" / f"{stem}-rubric.md", rubric_text(assignment))
    names = [paper.student for paper in assignment.papers[1:]]
    labels = [
        f"{name} ({paper.student_ids[0]})" if names.count(name) > 1 else name
        for name, paper in zip(names, assignment.papers[1:])
    ]
    folders = ["", *map(to_system, unique_file_names(labels))]
    for folder, paper in zip(folders, assignment.papers):
        handout = notebook_text(student_notebook(assignment, paper))
        solutions = notebook_text(solutions_notebook(assignment, paper))
        write_whole(out / "student" / folder / f"{stem}.ipynb", handout)
        write_whole(out / "instructor" / folder / f"{stem}-solutions.ipynb", solutions)
