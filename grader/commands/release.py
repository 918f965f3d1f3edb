"""`mlcourse release`: release lessons, and then regrade the classes that have handed them in."""

from collections.abc import Sequence

from grader.authoring.releasing import ReleaseResult, release
from grader.commands.assignments import bring_up_to_date, open_course, telling_changes
from grader.commands.notices import list_held
from grader.commands.terminal import counted, progress, say
from grader.course.folders import Course
from grader.marking.assignment import Assignment
from grader.marking.class_marks import read_class_marks
from grader.marking.submissions import handed_in


def release_lessons(course: Course, lessons: Sequence[str]) -> None:
    with open_course(course) as (coursedir, gradebook):
        graded = handed_in(coursedir, "autograded").keys() & handed_in(coursedir).keys()
        for lesson in progress(lessons, "Releasing", len(lessons)):
            with telling_changes(gradebook, lesson):
                _show(course, lesson, release(course, lesson))
                if lesson in graded:
                    _regrade(Assignment(coursedir, gradebook, lesson))


def _show(course: Course, lesson: str, done: ReleaseResult) -> None:
    state = "written to notebooks/" if done.changed else "up to date"
    size = f"{counted(done.exercises, 'exercise')}, {counted(done.points, 'point')}"
    say(f"{lesson}: {size}, {state}")
    if done.changed and done.files:
        say(f"  Students also get: {', '.join(done.files)}")
    for backup in done.kept:
        say(f"  Kept a copy: {backup.relative_to(course.root)}")


def _regrade(assignment: Assignment) -> None:
    summaries = bring_up_to_date(assignment)
    if count := sum(not summary.unchanged for summary in summaries):
        say(f"{assignment.name}: regraded {counted(count, 'submission')}.")
        list_held(read_class_marks(assignment, summaries))
