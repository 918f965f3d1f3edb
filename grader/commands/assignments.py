"""The steps that every command on a class begins with: lock, release, and grade what is new."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext

from nbgrader.coursedir import CourseDirectory

from grader.authoring.registering import keep_registered
from grader.commands.notices import warn_of_unknown_times
from grader.commands.terminal import counted, progress, say, say_list
from grader.course.errors import CourseError
from grader.course.folders import Course, match_lesson
from grader.course.nbgrader_config import course_directory
from grader.gradebook.database import Gradebook, assignment_names
from grader.gradebook.opening import open_gradebook
from grader.gradebook.people import Person
from grader.gradebook.totals import changes, read_totals
from grader.lms.absences import has_absences
from grader.lms.extensions import ByFolder, grant_extensions
from grader.lms.identities import is_numbered, who_is_who
from grader.marking.assignment import Assignment
from grader.marking.batch import Batch, GradingSummary, up_to_date
from grader.marking.class_marks import ClassMarks, read_class_marks
from grader.marking.submissions import handed_in
from grader.running.sandbox.workers import MachineError, Sandbox


@contextmanager
def open_course(course: Course) -> Iterator[tuple[CourseDirectory, Gradebook]]:
    """For as long as no other command of ours writes to the class's data."""
    coursedir = course_directory(course)
    with course.sole_writer(), open_gradebook(coursedir) as gradebook:
        yield coursedir, gradebook


@contextmanager
def telling_changes(gradebook: Gradebook, name: str) -> Iterator[None]:
    """Say afterwards whose marks have changed, even if the command was interrupted."""
    before = read_totals(gradebook, name)
    try:
        yield
    finally:
        say_list(f"{name}: totals that changed", changes(before, read_totals(gradebook, name)))


@contextmanager
def open_assignment(course: Course, name: str) -> Iterator[Assignment]:
    with open_course(course) as (coursedir, gradebook):
        known = {*assignment_names(gradebook), *course.lessons(course.solutions)}
        name = name if name in known else match_lesson(name, sorted(known))
        with telling_changes(gradebook, name):
            for note in keep_registered(coursedir, gradebook, name):
                say(note)
            yield Assignment(coursedir, gradebook, name)


def bring_up_to_date(
    assignment: Assignment,
    sandbox: Sandbox | None = None,
    *,
    students: Sequence[str] = (),
    force: bool = False,
    jobs: int | None = None,
    extensions: ByFolder | None = None,
) -> list[GradingSummary]:
    """Grade each submission that is new or has changed, or all of them if the lesson has."""
    if not (students := students or handed_in(assignment.coursedir).get(assignment.name, [])):
        where = assignment.folder("submitted", "<student>")
        raise CourseError(f"Nothing is handed in for {assignment.name}. It belongs in {where}.")
    grant_extensions(assignment, students, extensions)
    summaries = {} if force else up_to_date(assignment, students)
    if stale := [student for student in students if student not in summaries]:
        with nullcontext(sandbox) if sandbox else Sandbox() as workers:
            try:
                results = Batch(assignment, workers, afresh=force).grade(
                    stale, jobs or os.process_cpu_count() or 1
                )
            except (MachineError, OSError) as error:
                raise CourseError(f"Nothing was graded: {error}.") from error
            for summary in progress(results, f"Grading {assignment.name}", len(stale)):
                summaries[summary.student] = summary
    if removed := sum(summary.lost_page for summary in summaries.values()):
        say(
            f"{assignment.name}: removed {counted(removed, 'feedback page')} from before the "
            f"regrade. `mlcourse feedback {assignment.name}` writes them again."
        )
    return [summaries[student] for student in students]


@contextmanager
def current_marks(course: Course, lesson: str) -> Iterator[ClassMarks]:
    """Grades whatever has changed, and recomputes the late penalties, so that nothing is stale."""
    with open_assignment(course, lesson) as assignment:
        summaries = bring_up_to_date(assignment)
        if count := sum(not summary.unchanged for summary in summaries):
            say(f"{assignment.name}: first graded {counted(count, 'new or changed submission')}.")
        marks = read_class_marks(assignment, summaries)
        marks.missing = _missing(marks)
        gone = assignment.marks.students() - {summary.student for summary in summaries}
        say_list("Graded before, but left out because their submission is gone", sorted(gone))
        say_list("Extensions for nobody who is known yet", assignment.deadlines.unused)
        warn_of_unknown_times(marks)
        yield marks


def _missing(marks: ClassMarks) -> list[Person]:
    assignment = marks.assignment
    if has_absences(assignment.course, assignment.name):
        people = who_is_who(assignment.coursedir, assignment.gradebook)
        return [
            Person(who.label, who.name)
            for who in people
            if not who.submissions(assignment.name)
            and any(one.lesson == assignment.name for one in who.absences)
        ]
    # An id that held for another assignment only is not an absentee from this one.
    return [person for person in marks.missing if not is_numbered(person)]
