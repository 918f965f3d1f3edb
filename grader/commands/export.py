"""`mlcourse export`: a plain CSV per lesson, or a filled-in copy of an LMS's gradebook file."""

from collections.abc import Sequence
from pathlib import Path

from grader.commands.assignments import current_marks
from grader.commands.notices import list_held, list_unmarked
from grader.commands.terminal import say, say_list
from grader.course.errors import CourseError
from grader.course.files import write_atomically
from grader.course.folders import Course
from grader.course.nbgrader_config import course_directory
from grader.lms.grade_files import Filled, read_grade_file
from grader.lms.plain_csv import plain_csv
from grader.lms.untimed import check_times
from grader.lms.worksheets import Worksheet
from grader.marking.class_marks import ClassMarks
from grader.marking.submissions import handed_in


def export_grades(
    course: Course, lessons: Sequence[str], into: Path | None, column: str | None, lenient: bool
) -> None:
    """With `lenient`, a total is given even where some answers are not marked yet."""
    if not (lessons := lessons or list(handed_in(course_directory(course)))):
        raise CourseError("Nothing is handed in, so there are no grades to export.")
    file = read_grade_file(into) if into else None
    if column and not into:
        raise CourseError("--column names a column of the file given with --into.")
    if len(lessons) > 1 and (column or (file and file.lms.per_assignment)):
        raise CourseError("One column takes one lesson. Name it, as in `mlcourse export 02_knn`.")
    folder = course.root / "grades"
    for lesson in lessons:
        with current_marks(course, lesson) as marks:
            if into and file and file.lms.has_worksheet:
                again = check_times(marks, Worksheet(file, into.name))
                say_list(
                    "The worksheet has a later time than the work that was graded",
                    (result.person.label for result in again),
                )
            if file:
                _show_filled(file.fill(marks, column, lenient), marks)
            else:
                path = folder / f"{marks.assignment.name}.csv"
                write_atomically(path, plain_csv(marks, lenient))
                say(f"Wrote {path}.")
            _list_open_cases(marks, lenient)
    if into and file:
        path = folder / f"filled {into.name}"
        write_atomically(path, file.sheet.content())
        say(f"Wrote {path}. Upload that file.")


def _show_filled(filled: Filled, marks: ClassMarks) -> None:
    title, maximum = filled.column.title, filled.column.maximum
    say(f"{marks.assignment.name}: {filled.count} grades in the column {title!r}.")
    if maximum != marks.possible:
        say(f"They are scaled from {marks.possible:g} points to that column's {maximum:g}.")
    say_list("Excused, and left so", (person.label for person in filled.excused))
    say_list(
        "No total now, but the file still has an earlier grade",
        (row.name or row.key for row in filled.outdated),
    )
    unmatched = (person.label for person in filled.without_row)
    say_list("Handed in, but matched to no single row of the file", unmatched)
    unused = (row.name or row.key for row in filled.without_submission)
    say_list("In the file, but matched to no submission", unused)


def _list_open_cases(marks: ClassMarks, lenient: bool) -> None:
    failed = [one for one in marks.results if one.failed]
    say_list(
        "No total, because it could not be graded",
        (f"{one.person.label}: {one.summary.problems[0]}" for one in failed),
    )
    list_held(marks)
    list_unmarked(
        "Unmarked answers counted as 0"
        if lenient
        else "No total until these are marked or confirmed",
        marks,
    )
