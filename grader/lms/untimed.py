"""Submissions that course.ini may penalise, and whose LMS has not said when they came."""

from collections.abc import Iterator
from datetime import UTC, datetime

from grader.course.errors import CourseError
from grader.gradebook.course_ini import COURSE_INI
from grader.lms.attempts import share_lost
from grader.lms.known import handed_in_through
from grader.lms.worksheets import Worksheet
from grader.marking.class_marks import ClassMarks, Result
from grader.marking.receipts import Receipt


def untimed(marks: ClassMarks) -> list[Result]:
    """Those from Moodle, and those that Canvas calls late, once handing in would cost points."""
    assignment, now = marks.assignment, datetime.now(UTC).replace(tzinfo=None)
    return [
        result
        for result, receipt in _at_risk(marks)
        if not result.handed_in
        and (lms := handed_in_through(result.person, receipt))
        and (lms.has_worksheet or result.marked_late)
        and assignment.deadlines.share_lost(now, assignment.marks.due_for(result.person))
    ]


def check_times(marks: ClassMarks, worksheet: Worksheet) -> list[Result]:
    """Refuse to leave out a penalty that the worksheet shows. Returns who has handed in again.

    Its times are not simply used, since they may be those of work that was never collected.
    """
    assignment, late, again = marks.assignment, [], []
    for result, receipt in _at_risk(marks):
        if handed_in_through(result.person, receipt) is not worksheet.file.lms:
            continue
        if not (time := worksheet.time_of(worksheet.rows_of(result.person))):
            continue
        if not result.handed_in and share_lost(assignment, result.person, time):
            late.append(result.person.label)
        elif receipt.time and receipt.time < time.isoformat():
            again.append(result)
    if late:
        raise CourseError(
            f"By {worksheet.label}, {len(late)} handed in late, such as {late[0]}. {COURSE_INI} "
            f"asks for a penalty, but their work was collected without its time. "
            f"{ask_for_worksheet(assignment.name)}"
        )
    return again


def ask_for_worksheet(lesson: str) -> str:
    return (
        "Download the submissions and the grading worksheet from Moodle together, and run "
        f"`mlcourse collect {lesson} DOWNLOAD --worksheet FILE`."
    )


def _at_risk(marks: ClassMarks) -> Iterator[tuple[Result, Receipt]]:
    assignment = marks.assignment
    for result in marks.results if assignment.deadlines.policy else ():
        if assignment.marks.due_for(result.person):
            yield result, Receipt.read(assignment.folder("submitted", result.person.id))
