"""Which of a student's cells hold an answer, on a notebook of one exercise."""

import json

import pytest
from nbformat.v4 import new_code_cell, new_notebook

from grader.notebook.blanks import doubt_blanks_beside
from grader.notebook.rebuilding import rebuild
from source_helpers.copies.combining import combined, differing
from source_helpers.copies.matching import defines_asked
from source_helpers.copies.reading import Cell, parse_submitted
from source_helpers.copies.release_record import fingerprint_text
from source_helpers.copies.updating import answered, updated

STUB = "def f(xs):\n    raise NotImplementedError()"
EARLY = "def f(xs):\n    for x in xs:\n        y = x\n        return y"
LATE = EARLY.replace("        return", "    return")


def answer(source, name="f"):
    flags = {"grade_id": name, "solution": True}
    return new_code_cell(source, id=name, metadata={"nbgrader": flags})


def check(source="check(f)"):
    flags = {"grade_id": "f_test", "grade": True, "points": 1}
    return new_code_cell(source, id="f_test", metadata={"nbgrader": flags})


def release_of(start, name="f"):
    cells = [answer(start, name), check()]
    record = {"digest": "1", "cells": {one.id: fingerprint_text(one.source) for one in cells}}
    return new_notebook(cells=cells, metadata={"mlcourse": record})


def copy_of(released, *cells):
    cells = [new_code_cell(one) if isinstance(one, str) else one for one in cells]
    return parse_submitted(json.dumps(released | {"cells": cells}).encode(), "")


def after_update(released, copy):
    return [one.source for one in updated(released, copy).notebook.cells]


@pytest.mark.parametrize(("start", "name"), [(STUB, "f"), ("# YOUR CODE HERE", "plot")])
def test_attempts_that_differ_in_indentation_are_both_kept(start, name):
    released = release_of(start, name)
    copy = copy_of(released, answer(EARLY, name), answer(LATE, name), check())
    assert {EARLY, LATE} <= set(after_update(released, copy))
    assert "different attempts" in rebuild(released, copy).doubts[name]


def test_a_repair_may_be_one_of_indentation():
    released = release_of(EARLY)
    copy = copy_of(released, answer(LATE), check())
    assert after_update(released, copy)[0] == rebuild(released, copy).answers["f"] == LATE
    assert answered(released, copy) == ["f"]


@pytest.mark.parametrize(("old", "new"), [("    ", "  "), ("    ", "\t"), ("\n", " \n\n")])
def test_an_editors_white_space_is_no_attempt(old, new):
    released = release_of(EARLY)
    copy = copy_of(released, answer(EARLY.replace(old, new)), check())
    assert not answered(released, copy) and not rebuild(released, copy).answers


def test_copies_that_differ_in_indentation_are_told_apart():
    assert differing([answer(EARLY)], [answer(LATE)], ["f"]) == ["f"]
    assert len(combined([new_code_cell(EARLY)], [new_code_cell(LATE)], [])) == 2


@pytest.mark.parametrize("broken", ["print(f(X, y)", "print(f(X)\nz = 1", "def g(x)\n    return x"])
def test_a_comment_does_not_swallow_the_next_cell(broken):
    released, done = release_of(STUB), "def f(xs):\n    return 1  # done"
    copy = copy_of(released, answer(done), broken, check())
    assert after_update(released, copy) == [done, broken, "check(f)"]


@pytest.mark.parametrize("before", ["one", "00", "= '"])
def test_a_function_that_is_split_within_a_line_is_joined(before):
    released, whole = release_of(STUB), "def f(xs):\n    y = '#f00'  # Red one\n    return (y, xs)"
    at = whole.rindex(before)
    copy = copy_of(released, answer(whole[:at]), whole[at:], check())
    assert after_update(released, copy) == [whole, "check(f)"]


@pytest.mark.parametrize(
    ("cells", "found"),
    [
        ([answer(STUB), check(f"{LATE}\ncheck(f)")], ["f"]),
        ([LATE, answer(STUB), check()], ["f"]),
        ([answer(STUB), check(), LATE], ["f"]),
        ([answer(STUB), check(f"{STUB}\ncheck(f)")], []),
    ],
)
def test_an_answer_counts_wherever_it_was_typed(cells, found):
    released = release_of(STUB)
    assert answered(released, copy_of(released, *cells)) == found


@pytest.mark.parametrize(
    ("code", "defines"),
    [
        ("def f (xs): return 1", True),
        ("f = lambda xs: 1", True),
        ("def f(xs:\n    return (", True),
        ("class Mine:\n    def f(xs): return 1", True),
        ("# def f(xs): return 1", False),
        ("def first(xs): return f(xs)", False),
    ],
)
def test_a_cell_and_a_file_define_a_function_by_one_rule(code, defines, tmp_path):
    released = release_of(STUB)
    assert defines_asked(Cell("code", code), released.cells[0]) == defines
    (path := tmp_path / "mine.py").write_text(code)
    doubt_blanks_beside(
        rebuilt := rebuild(released, copy_of(released, *released.cells)), {path.name: path}
    )
    assert bool(rebuilt.doubts) == defines
