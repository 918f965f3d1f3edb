"""`mlcourse review`: list what is held for a person, and enter what they decide."""

from collections.abc import Sequence

from grader.commands.assignments import current_marks
from grader.commands.notices import offer_new_points
from grader.commands.terminal import counted, say
from grader.course.folders import Course
from grader.course.numbers import points_text
from grader.gradebook.grades import Grade
from grader.marking.class_marks import ClassMarks, Result
from grader.marking.deciding import Decision, enter_scores, student_named
from grader.marking.items import Item

HOW = """\
To decide, name the student after `mlcourse review {lesson}`, or write --everyone, and add one of:
  EXERCISE=POINTS   to give a mark
  --accept          to make the marks shown above final
  --zero            to give 0 for each of them
`mlcourse mark {lesson}` shows each case beside the student's work."""


def review(course: Course, lesson: str, students: Sequence[str], decision: Decision) -> None:
    with current_marks(course, lesson) as marks:
        results = {one.person: one for one in marks.results}
        named = [student_named(name, results, marks.assignment.name) for name in students]
        chosen = [results[person] for person in named or results]
        if not decision.is_given:
            _list(marks, chosen)
            return
        decided = [(one, decision.scores_for(one, marks, bool(students))) for one in chosen]
        new = {one.scores[item].id: to for one, scores in decided for item, to in scores.items()}
        enter_scores(marks, new, scale=decision.rule == "scale" and not students)
        say(f"Entered {counted(sum(len(scores) for _, scores in decided), 'mark')}.")
        for result, scores in decided:
            if left := [item.title for item in result.to_decide if item not in scores]:
                say(f"Still to decide for {result.person.label}: {', '.join(left)}.")
        if any(item not in scores for result, scores in decided for item in result.to_decide):
            say("A mark that is missing, or above its points, has to be given as EXERCISE=POINTS.")


def _list(marks: ClassMarks, results: Sequence[Result]) -> None:
    if not (waiting := [one for one in results if one.to_decide or one.failed]):
        say(f"{marks.assignment.name}: nothing is held.")
    for result in waiting:
        say(result.person.label)
        if result.failed:
            say(f"  {result.reasons[0]}")
            say(f"  See {marks.assignment.folder('submitted', result.person.id)}")
            continue
        lines: dict[str, list[str]] = {}
        for item in result.to_decide:
            score = result.scores[item]
            lines.setdefault(score.reason, []).append(_mark_of(item, score))
        for reason, items in lines.items():
            say(f"  {reason}")
            say(f"    {'; '.join(items)}")
        for path in marks.assignment.graded_notebooks(result.person.id):
            say(f"  See {path}")
    if waiting:
        for line in HOW.format(lesson=marks.assignment.name).splitlines():
            say(line)
        offer_new_points(marks)
    if count := sum(one.status == "unmarked" for one in results):
        say(f"{counted(count, 'submission')} with written answers to mark.")


def _mark_of(item: Item, score: Grade) -> str:
    shown = "no mark" if score.proposed is None else points_text(score.proposed)
    given = score.standing.manual
    before = "" if given in (None, score.proposed) else f" (the earlier work had {given:g})"
    return f"{item.title}: {shown}, out of {points_text(item.points)}{before}"
