"""Which of a student's files to mark, and what to say about the rest."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from coursekit.grading.answers.statements import written_cells
from coursekit.grading.assignment import Question
from coursekit.grading.running.tasks import plan
from coursekit.grading.submissions import archives
from coursekit.grading.submissions.cells import Cell, Unreadable, read_cells
from coursekit.grading.submissions.platforms import Upload

MARKABLE = re.compile(r"(?i)\.(py|ipynb(\.txt|\.json)?)$")
MAX_FILES = 30


@dataclass
class Attempt:
    """The file that counts. If none can be read, there are no ``cells``."""

    file: str = ""
    cells: list[Cell] | None = None
    text: str = ""
    notes: list[str] = field(default_factory=list)
    enclosures: list[str] = field(default_factory=list)  # such as a scanned page


def choose_attempt(uploads: list[Upload], questions: list[Question]) -> Attempt:
    """Of the latest attempt with any work in it, the file that answers the most exercises."""
    faults: list[str] = []
    files = list(_markable(uploads, faults))
    if len(files) > MAX_FILES:
        note = f"unreadable: there are over {MAX_FILES} notebooks and scripts"
        return Attempt(notes=[note])
    readable = []
    for upload in files:
        try:
            content = upload.entry.read() if upload.entry.read else b""
            cells = read_cells(upload.entry.name, content)
        except Unreadable as error:
            faults.append(f"{upload.entry.name} ({error})")
            continue
        text = content.decode(errors="replace")
        readable.append((upload, Attempt(upload.entry.name, cells, text)))
    if not readable:
        others = ", ".join(upload.entry.name for upload in uploads[:5])
        absent = "the folder is empty"
        if others:
            absent = f"no notebook or script in {others}"
        return Attempt(notes=[f"unreadable: {', '.join(faults) or absent}"])

    def rank(pair: tuple[Upload, Attempt]) -> tuple[object, ...]:
        upload, count = pair[0], _count_answers(pair[1].cells or [], questions)
        is_notebook = ".ipynb" in upload.entry.name.lower()
        recency = upload.number, upload.entry.modified
        return count > 0, upload.attempt, count, is_notebook, recency

    chosen = max(readable, key=rank)[1] if len(readable) > 1 else readable[0][1]
    names = (upload.entry.name for upload in uploads if upload.entry.read)
    chosen.enclosures = [name for name in names if not MARKABLE.search(name)]
    marked = f"marked {chosen.file}"
    if others := ", ".join(other.file for _, other in readable if other is not chosen):
        chosen.notes.append(f"several attempts: {marked}, not {others}")
    elif len({upload.attempt for upload in uploads}) > 1:
        chosen.notes.append(f"several attempts: {marked}, the only one readable")
    if faults:
        chosen.notes.append(f"review: {marked}, but could not read {', '.join(faults)}")
    return chosen


def _count_answers(cells: list[Cell], questions: list[Question]) -> int:
    checked = {task["id"] for task in plan(cells, questions) if task["attempted"]}
    by_hand = {question.id for question in questions if not question.answer}
    return len(checked | by_hand.intersection(written_cells(cells, questions)))


def _markable(uploads: list[Upload], faults: list[str]) -> Iterator[Upload]:
    for upload in uploads:
        entry = upload.entry
        if entry.name.lower().endswith(".zip") and entry.read:
            try:
                inside = archives.zip_entries(entry.read(), archives.MAX_STUDENT_BYTES)
            except Unreadable as error:
                faults.append(f"{entry.name} ({error})")
                continue
            for member in inside:
                if MARKABLE.search(member.name):
                    parts = entry.parts + member.parts
                    yield replace(upload, entry=replace(member, parts=parts))
        elif MARKABLE.search(entry.name) or "." not in entry.parts[-1]:
            yield upload
