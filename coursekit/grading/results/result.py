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
    writes_files: bool = False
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
        earned = map(self.points, self.questions)
        marked = [points for points in earned if points is not None]
        return sum(marked) if marked or self.file else None

    @property
    def unmarked(self) -> list[str]:
        if self.by_hand(TOTAL) is not None:
            return []
        return [q.id for q in self.questions if self.points(q) is None]

    @property
    def problems(self) -> list[str]:
        problems = list(self.notes)
        for exercise_id, mark in self.marks.items():
            review = mark.review
            if self.writes_files and not mark.passed:
                # Only a module that is imported by its name is sure to have been run.
                review = review or "earned nothing, and may rely on a %%writefile cell"
            if review and self.by_hand(exercise_id) is None:
                problems.append(f"review: {exercise_id} {review}")
        return problems

    @property
    def status(self) -> str:
        parts = self.problems
        if self.unmarked and self.total is not None:
            parts.append(f"to mark: {', '.join(self.unmarked)}")
        automatic = (*self.marks, TOTAL)
        if changed := [name for name in automatic if self.by_hand(name) is not None]:
            parts.append(f"overridden: {', '.join(changed)}")
        return "; ".join(parts) or "ok"
