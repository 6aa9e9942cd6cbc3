"""One student's line of the results."""

from dataclasses import dataclass, field

from coursekit.grading.assignment import Question
from coursekit.grading.running.tasks import Mark
from coursekit.grading.submissions.cells import Cell

TOTAL = "total"
FIXED_COLUMNS = ("student", TOTAL, "max", "status")


@dataclass(frozen=True)
class ManualMark:
    points: float | None
    comment: str


@dataclass
class Result:
    student: str
    questions: list[Question]
    file: str = ""  # empty if nothing could be marked
    notes: list[str] = field(default_factory=list)
    marks: dict[str, Mark] = field(default_factory=dict)
    written: dict[str, list[Cell]] = field(default_factory=dict)
    enclosures: list[str] = field(default_factory=list)
    manual: dict[str, ManualMark] = field(default_factory=dict)  # by exercise, or TOTAL
    person: int | None = None  # the place in the gradebook

    def by_hand(self, column: str) -> float | None:
        return self.manual[column].points if column in self.manual else None

    def points(self, question: Question) -> float | None:
        """None until the exercise has been marked."""
        if (points := self.by_hand(question.id)) is not None:
            return points
        mark = self.marks.get(question.id)
        return None if mark is None else question.points * mark.passed

    @property
    def total(self) -> float | None:
        if (total := self.by_hand(TOTAL)) is not None:
            return total
        marked = [
            points for q in self.questions if (points := self.points(q)) is not None
        ]
        return sum(marked) if marked or self.file else None

    @property
    def unmarked(self) -> list[str]:
        if self.by_hand(TOTAL) is not None:
            return []
        return [
            question.id for question in self.questions if self.points(question) is None
        ]

    @property
    def problems(self) -> list[str]:
        return self.notes + [
            f"review: {exercise_id} {mark.review}"
            for exercise_id, mark in self.marks.items()
            if mark.review and self.by_hand(exercise_id) is None
        ]

    @property
    def status(self) -> str:
        parts = self.problems
        if self.unmarked and self.total is not None:
            parts.append(f"to mark: {', '.join(self.unmarked)}")
        changed = [
            name for name in (*self.marks, TOTAL) if self.by_hand(name) is not None
        ]
        if changed:
            parts.append(f"overridden: {', '.join(changed)}")
        return "; ".join(parts) or "ok"
