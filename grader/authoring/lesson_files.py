"""The files in a lesson's folder, and a fingerprint that tells whether any of them has changed."""

from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path

from grader.course.errors import CourseError, UnusableError
from grader.course.files import files_in, fingerprint_files
from grader.course.folders import Course
from source_helpers.copies.release_record import ReleaseRecord

EDITORS_FILES = (".*", "*~", "~$*", "#*#", "*.bak", "*.orig", "*.save", "*.pyc")


def authors_files(folder: Path, ignore: Sequence[str] = ()) -> dict[str, Path]:
    try:
        return files_in(folder, [*ignore, *EDITORS_FILES])
    except UnusableError as error:
        raise CourseError(f"{folder}: {error}.") from error


def fingerprint_lesson(course: Course, lesson: str) -> str:
    released = ReleaseRecord.read(course.released_notebook(lesson))
    files = authors_files(course.solutions / lesson)
    return fingerprint_files(files, version("mlcourse") + released.digest + released.checks)[:16]
