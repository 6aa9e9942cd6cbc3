"""Whose result is whose, and what to call them: as the gradebook does, once there is one."""

import json
from collections import Counter
from pathlib import Path

from coursekit.files import write_whole
from coursekit.grading.assignment import Assignment
from coursekit.grading.results.result import Result
from coursekit.grading.roster.gradebook import Gradebook

RECORD = Path(".progress", "names.json")


def tie_to_people(
    results: list[Result],
    found: dict[str, list[int]],
    book: Gradebook,
    assignment: Assignment,
) -> list[Result]:
    """Tie each result to its person. Returns results for those who handed nothing in."""
    claims = Counter(places[0] for places in found.values() if len(places) == 1)
    for result in results:
        places = found[result.student]
        if not places:
            note = "unmatched: nobody in the gradebook has this name or id"
        elif len(places) > 1:
            ids = ", ".join(book.people[place].ids[0] for place in places)
            note = f"namesakes: could be any of {ids}; rename it to the right id"
        elif claims[places[0]] > 1:
            name = book.people[places[0]].name
            note = f"several attempts: more than one submission matches {name}"
        else:
            result.person = places[0]
            continue
        result.notes.append(note)
    doubtful = {place for places in found.values() for place in places}
    questions, absent = assignment.questions_of(), []
    for place, person in enumerate(book.people):
        if place in claims:
            continue
        note = "namesakes: may have handed in" if place in doubtful else "no submission"
        absent.append(Result(person.name, questions, notes=[note], person=place))
    return absent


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
