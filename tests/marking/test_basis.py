"""A mark is given for all that its marker reads."""

from types import SimpleNamespace

import pytest
from nbformat.v4 import new_markdown_cell

from grader.marking import scoring
from grader.notebook.rebuilt import Rebuilt, RebuiltCell
from tests.grading.test_ordinary_course import graded, made

CELLS = {
    "first": made("first", "", new_markdown_cell, solution=True, grade=True, points=1),
    "code": made("code", "", solution=True),
    "own": None,
    "why": made("why", "", new_markdown_cell, solution=True, grade=True, points=1),
    "helper": made("helper", "", solution=True),
    "function": made("function", "", solution=True),
    "test": graded("test", "", 1),
    "task": made("task", "", new_markdown_cell, task=True, points=1),
}


def bases(**typed):
    parts = [RebuiltCell("code", typed.get(name, "x = 1"), cell) for name, cell in CELLS.items()]
    run = SimpleNamespace(plan=SimpleNamespace(exercise_tested_by=lambda _: None), outputs={})
    marks = scoring.score("one", Rebuilt(parts), run, {}, {}, work=str(typed)).marks
    return {name: mark.basis for name, mark in marks.items()}


@pytest.mark.parametrize(
    ("changed", "mark"), [("first", "first"), ("code", "why"), ("own", "why"), ("helper", "test")]
)
def test_a_change_unsettles_the_mark_that_judges_it_and_any_task(monkeypatch, changed, mark):
    monkeypatch.setattr(scoring, "doubts_about", lambda *_: {})
    then, now = bases(), bases(**{changed: "x = 2"})
    assert {name for name in now if not then[name].is_same_work(now[name])} == {mark, "task"}
