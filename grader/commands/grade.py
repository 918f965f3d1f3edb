"""`mlcourse grade`: open the course, grade the class, and show how it went."""

from statistics import fmean

from rich.console import Console
from rich.table import Table

from grader.commands.assignments import bring_up_to_date, open_assignment
from grader.commands.notices import offer_new_points, ways_to_decide
from grader.commands.terminal import printable, say, terminal
from grader.course.folders import Course
from grader.marking.class_marks import ClassMarks, Result, read_class_marks
from grader.running.sandbox.workers import Sandbox

MAX_PLAIN_ROWS = 40
STATUSES = {"failed": ("NOT GRADED", "red"), "held": ("held", "yellow")}
"""A word for the table, and its colour."""


def grade_class(
    course: Course, name: str, sandbox: Sandbox, *, force: bool, jobs: int | None, unconfined: bool
) -> bool:
    """Returns whether every submission could be graded."""
    with open_assignment(course, name) as assignment:
        assignment.options.unconfined |= unconfined
        summaries = bring_up_to_date(assignment, sandbox, force=force, jobs=jobs)
        marks = read_class_marks(assignment, summaries)
        _show(terminal(), marks)
    return not any(result.failed for result in marks.results)


def _show(console: Console, marks: ClassMarks) -> None:
    results, lesson = marks.results, marks.assignment.name
    possible = sum(item.points for item in marks.items if item.automatic)
    table = Table("Student", f"Of {possible:g}", "Status", "Notes", title=lesson)
    for one in results:
        problems = one.summary.problems if one.failed else one.reasons
        if one.status == "unmarked" and one.to_decide:
            problems = [f"The work changed after it was marked: see `mlcourse mark {lesson}`."]
        if (notes := [*problems, *one.summary.repairs]) or len(results) <= MAX_PLAIN_ROWS:
            status, style = STATUSES.get(one.status, ("graded", ""))
            score = "-" if one.failed and not _automatic(one) else f"{_automatic(one):g}"
            text = "\n".join(map(printable, notes))
            table.add_row(printable(one.person.id), score, status, text, style=style)
    if table.rows:
        console.print(table)
    graded = [one for one in results if not one.failed]
    held = sum(one.status == "held" for one in results)
    kept = sum(one.summary.unchanged for one in graded)
    mean = f"{fmean(map(_automatic, graded)):.1f} of {possible:g}" if graded else "-"
    counts = len(results), len(graded) - kept, kept, held, len(results) - len(graded)
    totals = Table(
        "Submissions", "Graded now", "Unchanged", "Held", "Not graded", "Mean automatic score"
    )
    totals.add_row(*map(str, counts), mean)
    console.print(totals)
    if held:
        say(f"What is held has no total until you decide with {ways_to_decide(lesson)}.")
        offer_new_points(marks)


def _automatic(result: Result) -> float:
    return round(sum(score.automatic or 0 for score in result.scores.values()), 2)
