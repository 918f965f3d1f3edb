"""What each rule makes of a held mark, on the page and on the command line."""

from dataclasses import replace

import pytest

from grader.gradebook.basis import Basis, Mark, Standing
from grader.gradebook.grades import Grade
from grader.gradebook.rubrics import Criterion, Rubric, Ticks
from grader.marking.deciding import ruling_on
from grader.marking.items import Item


@pytest.mark.parametrize(
    ("rule", "points", "expected"),
    [
        ("accept", 6, (2, (1,))),
        ("keep", 6, (2, (1,))),
        ("scale", 6, (4, (1,))),
        ("zero", 6, (0, ())),
        ("accept", 1, None),
        (None, 6, None),
    ],
)
def test_two_points_out_of_three_after_the_points_have_changed(rule, points, expected):
    then = Basis("answer", 3, None)
    standing = Standing(Mark(replace(then, points=points)), 2, True, then)
    grade = Grade("id", "ada", ("one", "why"), 0, True, standing, ticks=Ticks((1,), 0, 2, then))
    ruling = ruling_on(Item("one", "why", "why", points, False, ()), grade, rule)
    new = ruling and ruling.applied_to(grade, Rubric((Criterion(1, "Right", 2),)))
    assert (new and (new.standing.manual, new.ticked)) == expected
