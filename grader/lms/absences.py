"""Who had handed nothing in by a lesson's worksheet. They have no receipt to say who they are."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

from grader.course.errors import CourseError
from grader.course.files import write_atomically
from grader.course.folders import Course
from grader.marking.receipts import Author


@dataclass(frozen=True)
class Absence:
    """`extension` is on the LMS's own clock."""

    lesson: str
    author: Author
    extension: str | None


def store_absences(course: Course, lesson: str, absences: Sequence[Absence]) -> None:
    content = json.dumps(list(map(asdict, absences))).encode()
    write_atomically(_folder(course) / f"{lesson}.json", content)


def read_absences(course: Course) -> list[Absence]:
    absences = []
    for path in sorted(_folder(course).glob("*.json")):
        try:
            stored = json.loads(path.read_bytes())
            absences += [Absence(**one | {"author": Author(**one["author"])}) for one in stored]
        except ValueError, TypeError, KeyError:
            advice = "Delete it, and collect with --worksheet again."
            raise CourseError(f"{path} is damaged. {advice}") from None
    return absences


def has_absences(course: Course, lesson: str) -> bool:
    return (_folder(course) / f"{lesson}.json").exists()


def _folder(course: Course) -> Path:
    return course.private / "absent"
