"""Whose files are whose, in a folder or in the archive of a learning platform."""

import re
from collections import Counter
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from coursekit.encoding import from_system
from coursekit.errors import CourseError
from coursekit.grading.submissions import archives
from coursekit.grading.submissions.archives import Entry
from coursekit.grading.submissions.cells import Unreadable

SUFFIXES = re.compile(r"(?i)(\.(ipynb|py|zip|pdf|html|txt|json|docx?))+$")
PLATFORMS = {
    # Jane Doe_12345_assignsubmission_file_/hw1.ipynb, or the same with no folder
    "Moodle": r"(?P<name>.+)_(?P<id>\d+)_assignsubmission_.*",
    # Homework 1_jdoe_attempt_2026-10-01-09-30-00_hw1.ipynb, beside a receipt in .txt
    "Blackboard": r".+?_(?P<id>(?P<name>[^_]+))_attempt_(?P<attempt>\d{4}(?:-\d\d){5}).*",
    # doejane_LATE_1001_5001_hw1.ipynb, where 1001 is the student and 5001 the upload
    "Canvas": r"(?P<name>[^\d_]+)_(?P<late>(?i:late)_)?(?P<id>\d+)_"
    r"(?:(?P<upload>[1-9]\d*)_.+|text\.html|link\.html)",
}


@dataclass(frozen=True)
class Upload:
    entry: Entry
    attempt: str = ""  # a date, where the platform tells attempts apart
    number: int = 0  # rises with each file that the platform receives


@dataclass
class Submission:
    """Everything that one student handed in."""

    name: str
    platform: str = ""
    platform_id: str = ""
    is_late: bool = False
    uploads: list[Upload] = field(default_factory=list)
    label: str = ""  # the name, made unique

    @property
    def ids(self) -> tuple[str, ...]:
        return (self.platform_id,) if self.platform_id else ()

    @property
    def has_namesake(self) -> bool:
        return self.label != self.name

    def name_without(self, assignment: str) -> str:
        """The name of the student alone, from one such as ``hw1_Jane Doe``."""
        return self.name.replace(assignment, " ").strip(" _-") or self.name


def find_submissions(source: Path) -> list[Submission]:
    entries = _entries(source)
    if not entries:
        raise CourseError(f"There are no submissions in {source}.")
    found: dict[tuple[str, str], Submission] = {}
    shared = _blackboard_prefix(entries)
    for entry in entries:
        platform, parts = _recognised(entry.parts[0], shared)
        name = parts.get("name") or _plain_name(entry)
        platform_id = parts.get("id") or ""
        submission = found.setdefault(
            (name, platform_id), Submission(name, platform, platform_id)
        )
        submission.is_late |= bool(parts.get("late"))
        if entry.read:
            number = int(parts.get("upload") or 0)
            submission.uploads.append(Upload(entry, parts.get("attempt") or "", number))
    counts = Counter(name for name, _ in found)
    for (name, platform_id), submission in found.items():
        is_shared = counts[name] > 1 and platform_id
        submission.label = f"{name} ({platform_id})" if is_shared else name
    return sorted(found.values(), key=lambda each: (each.label.casefold(), each.label))


def _entries(source: Path) -> list[Entry]:
    if not source.exists():
        raise CourseError(f"There is no {source}.")
    if source.is_dir():
        entries = archives.folder_entries(source)
    elif source.suffix.lower() in (".ipynb", ".py"):
        read = partial(archives.read_file, source.resolve())
        return [Entry((from_system(source.name),), read)]
    else:
        try:
            entries = archives.zip_entries(source, archives.MAX_CLASS_BYTES)
        except Unreadable as error:
            raise CourseError(f"{source} is refused: {error}.") from error
    while _has_wrapper(entries, source):
        entries = [entry.below(1) for entry in entries if len(entry.parts) > 1]
    return entries


def _has_wrapper(entries: list[Entry], source: Path) -> bool:
    """Whether everything lies in one folder that is the class's, and not one student's."""
    tops = {entry.parts[0] for entry in entries}
    inner = {entry.parts[1] for entry in entries if len(entry.parts) > 1}
    if len(tops) != 1 or not inner or _recognised(top := tops.pop())[0]:
        return False
    folders = {entry.parts[1] for entry in entries if len(entry.parts) > 2}
    is_namesake = top == from_system(source.stem)
    zipped_up = source.is_file() and (is_namesake or len(inner) > 2)
    from_platform = all(_recognised(name)[0] for name in inner)
    holds_a_class = from_platform or len(folders) > 1
    return top.lower() == "submissions" or zipped_up or holds_a_class


def _recognised(name: str, blackboard_prefix: str = "") -> tuple[str, dict[str, str]]:
    for platform, pattern in PLATFORMS.items():
        if match := re.fullmatch(pattern, name):
            parts = match.groupdict()
            if platform == "Blackboard" and blackboard_prefix:
                user = name[len(blackboard_prefix) : match.end("id")]
                parts |= {"name": user, "id": user}
            return platform, parts
    return "", {}


def _blackboard_prefix(entries: list[Entry]) -> str:
    """The assignment's title, which tells where a user name with an underscore begins."""
    pattern = re.compile(PLATFORMS["Blackboard"])
    matches = [pattern.fullmatch(entry.parts[0]) for entry in entries]
    prefixes = {match.string[: match.start("id")] for match in matches if match}
    shortest = min(prefixes, key=len, default="")
    return shortest if all(prefix.startswith(shortest) for prefix in prefixes) else ""


def _plain_name(entry: Entry) -> str:
    if len(entry.parts) > 1 or entry.read is None:
        return entry.parts[0]
    name = SUFFIXES.sub("", entry.parts[0])
    return re.sub(r" ?\(\d\)$", "", name) or name  # a browser's second download
