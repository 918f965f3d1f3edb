"""Keep the instructor's files in step with notebooks/, which a clone or a pull changes alone."""

from pathlib import Path

import nbformat
from nbformat import NotebookNode
from nbgrader.coursedir import CourseDirectory

from grader.authoring.lesson_files import fingerprint_lesson
from grader.course.errors import CourseError
from grader.course.folders import Course
from grader.gradebook.cells import store_cells
from grader.gradebook.database import Gradebook, assignment_names
from source_helpers.checking.records import Record, load_record, record_path
from source_helpers.copies.release_record import ReleaseRecord, files_beside
from source_helpers.copies.roles import flag, is_answer, is_marked
lazy from grader.authoring.recording import same_record
lazy from grader.authoring.releasing import BuiltLesson, build, write_instructors_files
lazy from grader.authoring.shipping import are_checks_released, are_shipped


def keep_registered(coursedir: CourseDirectory, gradebook: Gradebook, lesson: str) -> list[str]:
    """Make source/, private/ and the gradebook fit the lesson that students have.

    Edits that are not released yet never reach grading. Returns what the instructor should know.
    """
    course = Course(Path(coursedir.root))
    published, solved = course.released_notebook(lesson), course.solved_notebook(lesson)
    if lesson not in course.lessons(course.solutions) or not published.exists():
        return []
    expected = [solved, record_path(course.private, lesson), *files_beside(solved).values()]
    whole = all(path.exists() for path in expected) and lesson in assignment_names(gradebook)
    if whole and ReleaseRecord.read(solved).made_from == fingerprint_lesson(course, lesson):
        return []
    try:
        if not _is_published(built := build(coursedir, gradebook, lesson), published):
            raise CourseError(
                f"solutions/{lesson} is not what notebooks/ has. Run `mlcourse release {lesson}`."
            )
    except CourseError:
        if not whole or not _is_of_release(solved, published):
            raise
        return [f"{lesson} is graded as it was last released, not as solutions/ has it now."]
    kept = store_cells(gradebook, coursedir, lesson, built.stripped.for_gradebook)
    write_instructors_files(course, built, kept)
    return [f"Kept a copy: {path.relative_to(course.root)}" for path in kept]


def _is_published(built: BuiltLesson, published: Path) -> bool:
    """Whether all that can change a mark is as students have it. Prose cannot."""
    ours, theirs = (
        [cell.source for cell in notebook.cells if cell.cell_type == "code" and not is_answer(cell)]
        for notebook in (built.stripped.for_student, nbformat.read(published, 4))
    )
    same_code = ours == theirs and are_shipped(built.files, published)
    same_checks = are_checks_released(built.source, published)
    return (
        same_code
        and same_checks
        and _asks_the_same(built.source.notebook, built.visible, published)
    )


def _is_of_release(solved: Path, published: Path) -> bool:
    """Whether the instructor's files fit the lesson that students have, and not an older one."""
    ours, theirs = (ReleaseRecord.read(path).checks for path in (solved, published))
    if ours and theirs and ours != theirs:
        return False
    visible = load_record(solved.parent, solved.stem)
    return _asks_the_same(nbformat.read(solved, 4), visible, published)


def _asks_the_same(solved: NotebookNode, visible: Record, published: Path) -> bool:
    ours, theirs = (
        {flag(cell, "grade_id"): flag(cell, "points") for cell in notebook.cells if is_marked(cell)}
        for notebook in (solved, nbformat.read(published, 4))
    )
    return ours == theirs and same_record(load_record(published.parent, published.stem), visible)
