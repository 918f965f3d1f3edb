"""Turn what a person says about held marks into scores."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from grader.course.errors import CourseError
from grader.course.numbers import read_points
from grader.gradebook.deadlines import suggestion
from grader.gradebook.grades import Grade
from grader.gradebook.people import Person, folded, name_key, plain_id
from grader.gradebook.rubrics import Rubric
from grader.marking.class_marks import ClassMarks, Result
from grader.marking.items import Item

Rule = Literal["accept", "zero", "keep", "scale"]


@dataclass(frozen=True)
class Decision:
    """`points` are as they were typed: "knn_regress=2". `rule` is for the other held marks."""

    points: Sequence[str] = ()
    rule: Rule | None = None

    @property
    def is_given(self) -> bool:
        return bool(self.points or self.rule)

    def scores_for(self, result: Result, marks: ClassMarks, named: bool) -> dict[Item, float]:
        """Unless the student is `named`, only their marks that are still to decide are touched."""
        ruled = {item: self._by_rule(item, result.scores[item]) for item in result.to_decide}
        scores = {k: v for k, v in ruled.items() if v is not None and v <= k.points}
        for item, points in self._typed(marks):
            if item in (result.scores if named else ruled):
                scores[item] = points
        return scores

    def _by_rule(self, item: Item, score: Grade) -> float | None:
        before, proposed = score.standing.was_out_of, score.proposed
        match self.rule:
            case "zero":
                return 0
            case "accept":
                return proposed
            case "keep" if before is not None:
                return proposed
            case "scale" if before and proposed is not None:
                return round(proposed * item.points / before, 2)
        return None

    def _typed(self, marks: ClassMarks) -> Iterator[tuple[Item, float]]:
        items = {folded(item.title): item for item in marks.items}
        for text in self.points:
            name, _, number = text.rpartition("=")
            if not (item := items.get(folded(name))):
                raise CourseError(f"There is no {name!r} to mark. There are: {', '.join(items)}.")
            yield item, read_points(number, item.points)


def enter_scores(marks: ClassMarks, scores: Mapping[str, float], scale: bool) -> None:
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
                    new.append(grade.with_accepted(rubric, scores[grade.id]))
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
