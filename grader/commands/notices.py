"""What several commands say about the marks that still need a person."""

from grader.commands.terminal import counted, say, say_list
from grader.course.files import TIMESTAMP
from grader.lms.untimed import untimed
from grader.marking.class_marks import ClassMarks

FEW = 5
"""Up to this many students are named. More would bury the cases that differ."""


def warn_of_unknown_times(marks: ClassMarks) -> None:
    if results := untimed(marks):
        is_canvas = all(one.marked_late for one in results)
        way = "Canvas gives none, so" if is_canvas else "Collect with --worksheet, or"
        say(
            f"{marks.assignment.name}: no late penalty for {counted(len(results), 'submission')} "
            f"whose time is not known. {way} write the time in UTC in the submission's {TIMESTAMP}."
        )


def ways_to_decide(lesson: str) -> str:
    return f"`mlcourse mark {lesson}` or `mlcourse review {lesson}`"


def list_held(marks: ClassMarks) -> None:
    lesson, held = marks.assignment.name, [one for one in marks.results if one.status == "held"]
    say_list(
        f"Held, with no total until you decide with {ways_to_decide(lesson)}",
        (f"{one.person.label}: {' '.join(one.reasons)}" for one in held),
    )
    offer_new_points(marks)


def offer_new_points(marks: ClassMarks) -> None:
    scores = (score for result in marks.results for score in result.scores.values())
    if count := sum(score.standing.was_out_of is not None for score in scores):
        command = f"mlcourse review {marks.assignment.name}"
        say(
            f"The points have changed under {counted(count, 'manual mark')}. For all at once, "
            f"`{command} --keep` keeps them as they are, and `{command} --scale` scales them."
        )


def list_unmarked(heading: str, marks: ClassMarks) -> None:
    """By question, for the students of whom nothing is held."""
    waiting: dict[str, list[str]] = {item.title: [] for item in marks.items}
    for result in marks.results:
        for item in result.pending if result.status == "unmarked" else ():
            waiting[item.title].append(result.person.label)
    if any(waiting.values()):
        say(f"{heading}:")
    for title, students in waiting.items():
        if students:
            names = f": {'; '.join(students)}" if len(students) <= FEW else ""
            say(f"  {title}, for {counted(len(students), 'student')}{names}")
