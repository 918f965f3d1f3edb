"""What leaves the course, in a zip, a handout or the website: only a release that is current."""

from pathlib import Path
from typing import Any

import nbformat
from nbformat import NotebookNode

from grader.authoring.shipping import are_checks_released, are_shipped, files_to_ship
from grader.authoring.source import read_source
from grader.course.errors import CourseError
from grader.course.folders import Course
from grader.notebook.generated import is_edited
from source_helpers.cells.ids import WRITTEN, is_numbered
from source_helpers.copies.release_record import ReleaseRecord, files_beside
from source_helpers.copies.roles import flag


def files_for_students(course: Course, lesson: str) -> dict[str, Path]:
    """The released notebook and the files beside it. Refused if it is edited or out of date."""
    notebook, again = course.released_notebook(lesson), f"Run `mlcourse release {lesson}`."
    if is_edited(notebook):  # Someone may have typed the answers into it.
        raise CourseError(f"{notebook} has been edited. {again}")
    if not ReleaseRecord.read(notebook).ran:
        raise CourseError(f"{notebook} was released by an older mlcourse. {again}")
    if lesson in course.lessons(course.solutions) and _has_changed(course, lesson):
        raise CourseError(f"{course.solutions / lesson} has changed since its release. {again}")
    return files_beside(notebook) | {notebook.name: notebook}


def _has_changed(course: Course, lesson: str) -> bool:
    """Whether a cell, the checks or a file of the lesson is no longer what was released."""
    source, notebook = read_source(course.solutions / lesson), course.released_notebook(lesson)
    # Not nbgrader's header or footer. A deleted exercise shows in the checks' fingerprint.
    released = [
        cell
        for cell in nbformat.read(notebook, as_version=4).cells
        if cell.id in source.lines or is_numbered(cell.id) or cell.id.startswith(WRITTEN)
    ]
    return not (
        [*map(_outline, source.notebook.cells)] == [*map(_outline, released)]
        and are_checks_released(source, notebook)
        and are_shipped(files_to_ship(source), notebook)
    )


def _outline(cell: NotebookNode) -> tuple[Any, ...]:
    """What stripping the solutions leaves as it is."""
    return cell.id, flag(cell, "points"), cell.source if is_numbered(cell.id) else ""
