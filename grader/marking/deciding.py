"""Turn what a person says about held marks into scores."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from grader.course.errors import CourseError, suggestion
from grader.course.numbers import read_points
from grader.gradebook.grades import Grade
from grader.gradebook.people import Person, folded, name_key, plain_id
from grader.gradebook.rubrics import Rubric
from grader.marking.class_marks import ClassMarks, Result
from grader.marking.items import Item

Rule = Literal["accept", "zero", "keep", "scale"]


@dataclass(frozen=True)
class Ruling:
    """A person's score for a mark that was held."""

    score: float
    keeps_ticks: bool = True

    def applied_to(self, grade: Grade, rubric: Rubric) -> Grade:
        if self.keeps_ticks:
            return grade.with_accepted(rubric, self.score)
        return grade.with_score(self.score)


def ruling_on(item: Item, grade: Grade, rule: Rule | None) -> Ruling | None:
    """None where the rule gives no score, or one above the points."""
    before, score = grade.standing.was_out_of, grade.proposed
    if rule == "zero":  # With its ticks, a change to the rubric would give it points again.
        return Ruling(0, keeps_ticks=False)
    if rule == "scale" and before and score is not None:
        score = round(score * item.points / before, 2)
    elif not (rule == "accept" or (rule == "keep" and before is not None)):
        return None
    return Ruling(score) if score is not None and score <= item.points else None


@dataclass(frozen=True)
class Decision:
    """`points` are as they were typed: "knn_regress=2". `rule` is for the other held marks."""

    points: Sequence[str] = ()
    rule: Rule | None = None

    @property
    def is_given(self) -> bool:
        return bool(self.points or self.rule)

    def scores_for(self, result: Result, marks: ClassMarks, named: bool) -> dict[Item, Ruling]:
        """Unless the student is `named`, only their marks that are still to decide are touched."""
        ruled = {item: ruling_on(item, result.scores[item], self.rule) for item in result.to_decide}
        scores = {item: ruling for item, ruling in ruled.items() if ruling}
        for item, points in self._typed(marks):
            if item in (result.scores if named else ruled):
                scores[item] = Ruling(points)
        return scores

    def _typed(self, marks: ClassMarks) -> Iterator[tuple[Item, float]]:
        items = {folded(item.title): item for item in marks.items}
        for text in self.points:
            name, _, number = text.rpartition("=")
            if not (item := items.get(folded(name))):
                raise CourseError(f"There is no {name!r} to mark. There are: {', '.join(items)}.")
            yield item, read_points(number, item.points)


def enter_scores(marks: ClassMarks, scores: Mapping[str, Ruling], scale: bool) -> None:
    """By the id of each grade. With `scale`, rubrics go to their question's new points as well."""
    with marks.assignment.marks.ledger() as ledger:
        rubrics = ledger.rubrics()
        for item in marks.items:
            rubric = old = rubrics.get(item.key, Rubric())
            if scale and item.key in rubrics:
                ledger.put_rubric(item.key, rubric := old.scaled_to(item.points))
            new = []
            for grade in ledger.grades(cell=item.key):
                if grade.id in scores:
                    new.append(scores[grade.id].applied_to(grade, rubric))
                elif rubric != old and grade.by_marker:  # Its score stays, whatever its ticks give.
                    new.append(grade.with_accepted(rubric, grade.standing.manual or 0))
            ledger.put(new)


def student_named(name: str, people: Collection[Person], lesson: str) -> Person:
    """By their folder, or else by their id in the LMS or their name."""
    found = [one for one in people if one.id == name] or [
        one
        for one in people
        if plain_id(name) in one.plain_ids or name_key(one.name) == name_key(name)
    ]
    if len(found) > 1:
        raise CourseError(f"{name} could be {' or '.join(one.id for one in found)}.")
    if not found:
        advice = suggestion(name, (one.id for one in people))
        raise CourseError(f"Nobody called {name} has handed in {lesson}{advice}.")
    return found[0]
