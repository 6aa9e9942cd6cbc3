"""What students are called in the results: as in the gradebook, once one has been given."""

import json
from collections import Counter
from pathlib import Path

from coursekit.files import write_whole
from coursekit.grading.results.result import Result
from coursekit.grading.roster.gradebook import Gradebook

RECORD = Path(".progress", "names.json")


def give_names(
    out: Path,
    results: list[Result],
    by_label: dict[str, Result],
    book: Gradebook | None,
) -> dict[str, str]:
    """Name each result. Returns the present name for each that marks may be under.

    ``by_label`` has the results of the submissions, under the names that their files gave.
    """
    record = out / RECORD
    known = json.loads(record.read_bytes()) if record.exists() else {}
    earlier = {label: known[label] for label in by_label if label in known}
    if book:
        _name_from(book, results)
    else:
        for label, name in earlier.items():
            if name not in by_label:
                by_label[label].student = name
    present = {label: result.student for label, result in by_label.items()}
    return present | {name: present[label] for label, name in earlier.items()}


def remember_names(out: Path, by_label: dict[str, Result]) -> None:
    names = {label: result.student for label, result in by_label.items()}
    write_whole(out / RECORD, json.dumps(names))


def _name_from(book: Gradebook, results: list[Result]) -> None:
    uses = Counter(person.name for person in book.people)
    uses.update(result.student for result in results if result.person is None)
    for result in results:
        if result.person is not None:
            person = book.people[result.person]
            suffix = f" ({person.ids[0]})" if uses[person.name] > 1 else ""
            result.student = person.name + suffix
