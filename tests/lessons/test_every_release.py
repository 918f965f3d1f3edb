"""The tracked notebooks/ is current, and gives nothing away."""

import ast
import functools
import re

from grader.authoring.source import read_source
from grader.marking.schemes import read_scheme
from grader.pages.prose import safe_html
from source_helpers.checking.plain import encode
from source_helpers.checking.records import Candidate, load_record
from source_helpers.copies.roles import flag, is_hand_marked
from source_helpers.looks import FILE as LOOKS
from tests.support import LESSONS, ROOT, cell, checks_of, read_notebook


def files_in(folder):
    return {
        path.name: path.read_bytes()
        for path in folder.iterdir()
        if path.is_file() and path.name != LOOKS
    }


def squeezed(text):
    return re.sub(r"\s+", "", text)


def test_tracked_notebooks_are_current(course, lesson):
    tracked, fresh = files_in(ROOT / "notebooks" / lesson), files_in(course.notebooks / lesson)
    stale = [name for name in {*tracked, *fresh} if tracked.get(name) != fresh.get(name)]
    assert not stale, "run `make release`"


def test_every_tracked_notebook_has_a_source():
    assert sorted(path.name for path in (ROOT / "notebooks").iterdir()) == sorted(LESSONS)


@functools.cache
def public_text(lesson):
    """All that a student has of one lesson, without white space."""
    folder = ROOT / "notebooks" / lesson
    texts = [one.source for one in read_notebook(folder.parent, lesson).cells]
    files = [*folder.glob("*.py"), *folder.glob("*.json"), *(ROOT / "source_helpers").rglob("*.py")]
    return squeezed("\n".join(texts + [path.read_text(encoding="utf-8") for path in files]))


def test_no_solution_reaches_a_student(course, lesson):
    solved, own = read_notebook(course.source, lesson), public_text(lesson)
    everything = "".join(public_text(path.name) for path in (ROOT / "notebooks").iterdir())
    for name, declared in checks_of(lesson).exercises.items():
        source = cell(solved, name).source
        [body] = re.findall(r"BEGIN SOLUTION\n(.*)# END SOLUTION", source, re.S)
        assert squeezed(body) not in everything, name
        for line in () if declared.is_repair else map(squeezed, body.splitlines()):
            assert len(line) < 36 or line.startswith("def") or line not in own, f"{name}: {line}"


def test_each_mark_scheme_is_a_rubric_that_adds_up(lesson):
    for one in filter(is_hand_marked, read_source(ROOT / "solutions" / lesson).notebook.cells):
        rubric = read_scheme(one, points := flag(one, "points")).rubric
        assert sum(max(item.points, 0) for item in rubric.criteria) == points, one.id
        assert not any("$" in safe_html(item.text) for item in rubric.criteria), one.id


def test_no_mark_scheme_or_hidden_test_reaches_a_student(lesson):
    text = public_text(lesson)
    for secret in ("Markscheme", "SOLUTION", "FAULTY", "HIDDEN", "hidden_score", "grader.hidden"):
        assert secret not in text


def test_student_answer_cells_hold_only_the_stub(lesson):
    notebook = read_notebook(ROOT / "notebooks", lesson)
    for name, declared in checks_of(lesson).exercises.items():
        [function] = ast.parse(cell(notebook, name).source).body
        assert ast.get_docstring(function)
        body = [ast.unparse(line) for line in function.body[1:]]
        assert declared.is_repair != (body == ["raise NotImplementedError()"])
    assert not any(one.get("outputs") for one in notebook.cells if "-demo-" not in one.id)


def test_no_hidden_case_reaches_a_student(course, lesson):
    hidden = load_record(course.private, lesson)
    for folder in (course.notebooks, course.source):
        for name, exercise in load_record(folder / lesson, lesson).exercises.items():
            public = [encode(case.arguments) for case in exercise.cases]
            secret = [case for case in hidden.exercises[name].cases if type(case) is not Candidate]
            assert not any(encode(case.arguments) in public for case in secret)
        endings = ("ipynb", "checks.json", "recorded.json", "measures.py")
        named = {f"{lesson}.{ending}" for ending in endings}
        others = [name for name in files_in(folder / lesson) if ".csv" not in name]
        assert set(others) <= {"DATA.md", "curves.json", "figures.py", "diagrams.py", *named}
