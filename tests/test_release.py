"""`mlcourse release` and the learner's copies: repeatable, and at the cost of nobody's work."""

import math
import re
import shutil

import nbformat
import numpy as np
import pytest

from grader.authoring.checks_file import load_checks
from grader.authoring.recording import record_visible
from grader.authoring.releasing import release
from grader.commands.update import update_work
from grader.course.errors import CourseError
from source_helpers.cells.imports import working_in
from source_helpers.checking.compare import agrees
from source_helpers.checking.judge import try_cases
from source_helpers.checking.records import load_record
from tests.support import (
    LESSONS,
    ROOT,
    checks_of,
    command,
    contents,
    copy_course,
    edit,
    read_notebook,
    with_answers,
)

LESSON = "02_knn"
pytestmark = pytest.mark.xdist_group("release")


@pytest.fixture
def course(tmp_path):
    return copy_course(tmp_path / "cours d'été", [LESSON])


def test_the_same_bytes_each_time_whatever_the_private_seed(course):
    shutil.rmtree(course.notebooks)
    release(course, LESSON)
    public, private = contents(course.notebooks), contents(course.private)
    release(course, LESSON)
    assert contents(course.private) == private
    for path in public:
        if not path.name.endswith(".recorded.json"):  # One demo prints how long it took.
            path.unlink()
    (course.private / "seed").write_text("another")
    result = command("mlcourse", "release", "02", cwd=course.root)
    assert "02_knn: 7 exercises, 24 points, written" in result.stdout, result.stderr
    assert contents(course.notebooks) == public
    assert not set(contents(course.private).values()) & set(private.values())


@pytest.mark.parametrize(("factor", "changed"), [("(1 + 1e-11)", False), ("1.001", True)])
def test_last_digits_do_not_make_a_release_stale(course, factor, changed):
    release(course, LESSON)
    source = course.solutions / LESSON / f"{LESSON}.py"
    edit(source, "return np.sqrt(", f"return {factor} * np.sqrt(")
    record = course.notebooks / LESSON / f"{LESSON}.checks.json"
    before = record.read_bytes()
    release(course, LESSON)
    assert (record.read_bytes() != before) == changed


INEXACT = {
    np: ("exp", "expm1", "log", "log1p", "log2", "logaddexp", "sin", "cos", "tanh"),
    math: ("exp", "expm1", "log", "log1p", "log2", "sin", "cos", "tanh"),
}
"""Every machine rounds +, -, *, / and roots alike. The last bit of these is up to its libraries."""


def off_by(share, function, calls, exact_sin=np.sin):
    """`function` on another machine: each result is off by up to this share, unless it is whole."""

    def other(*arguments, **options):
        calls.append(function)
        result = function(*arguments, **options)
        size = np.nan_to_num(np.abs(result))
        moved = result * (1 + share * exact_sin(1000 * np.frexp(size)[0]) * (size % 1 > 0))
        return float(moved) if type(result) is float else moved

    if hasattr(function, "reduce"):
        other.reduce = off_by(share, function.reduce, calls)
    return other


def seen_with(share, function, case, measures, calls):
    with pytest.MonkeyPatch.context() as patch:
        for module, names in INEXACT.items():
            for name in names:
                patch.setattr(module, name, off_by(share, getattr(module, name), calls))
        return try_cases([case], function, measures)[0].seen


def ties_in(checks, record):
    """The exercise, the case and the author of each recorded result that a last bit decides.

    Opposite errors break such a tie in opposite ways, whichever way this machine does.
    """
    for name, exercise in record.exercises.items():
        declared = checks.exercises[name]
        for case in exercise.cases if exercise.is_formula else ():
            for function, author in [(declared.reference, "reference"), *declared.mistakes]:
                one = seen_with(1e-14, function, case, checks.measures, calls := [])
                if calls and one is not None:
                    other = seen_with(-1e-14, function, case, checks.measures, [])
                    if not agrees(other, one, case.tolerance):
                        yield name, case.name, author


@pytest.mark.parametrize("lesson", LESSONS)
def test_no_recorded_result_depends_on_how_a_machine_rounds(lesson):
    with working_in(ROOT / "solutions" / lesson):
        ties = list(ties_in(checks_of(lesson), load_record(ROOT / "notebooks" / lesson, lesson)))
    assert not ties, f"move these off their ties, or releases differ by machine: {ties}"


def test_a_tie_that_only_a_known_mistake_meets_is_found(tmp_path):
    """The points 1 and 7 are equally sure, and machines have put them in either order."""
    lesson = "17_learning_with_few_labels"
    folder = copy_course(tmp_path, [lesson]).solutions / lesson
    edit(folder / "checks.py", "[1], [5], [6]]", "[1], [5], [7]]")
    checks = load_checks(folder)
    record = record_visible(checks, {"uncertainty_sampling": 1})
    ties = {author: case for _, case, author in ties_in(checks, record)}
    assert ties["You ask about the surest examples. You want the smallest gap."] == "two questions"
    assert "reference" not in ties


@pytest.mark.parametrize("folder", ["notebooks", "source"])
@pytest.mark.parametrize("damaged", [False, True])
def test_an_edited_notebook_is_kept(course, folder, damaged):
    release(course, LESSON)
    path = course.root / folder / LESSON / f"{LESSON}.ipynb"
    original = read_notebook(course.root / folder, LESSON)
    edited = with_answers(original, {"knn_regress": "mine"})
    path.write_text(nbformat.writes(edited)[: 5000 if damaged else None], encoding="utf-8")
    theirs = path.read_bytes()
    (path.parent / "notes.txt").write_text("notes")
    [backup] = release(course, LESSON).kept
    assert backup.read_bytes() == theirs
    assert read_notebook(course.root / folder, LESSON).cells == original.cells
    assert (path.parent / "notes.txt").read_text() == "notes"


def test_nothing_overwrites_work_and_a_merely_stale_notebook_is_not_kept(course):
    update_work(course, mend=False)
    edit(course.work / LESSON / f"{LESSON}.ipynb", "YOUR CODE HERE", "mine")
    before = contents(course.work)
    edit(course.solutions / LESSON / f"{LESSON}.py", "3,000 pounds", "1.5 tons")
    done = release(course, LESSON)
    assert done.changed and not done.kept and contents(course.work) == before


def test_a_release_that_nbgrader_refuses_changes_nothing(course):
    release(course, LESSON)
    before = contents(course.notebooks) | contents(course.source) | contents(course.private)
    stray = 'quiz("units")\n# BEGIN HIDDEN TESTS\n# END HIDDEN TESTS'
    edit(course.solutions / LESSON / f"{LESSON}.py", 'quiz("units")', stray)
    with pytest.raises(CourseError, match="Hidden test region detected in a non-grade cell"):
        release(course, LESSON)
    assert contents(course.notebooks) | contents(course.source) | contents(course.private) == before


@pytest.mark.parametrize(
    ("file", "old", "new", "message"),
    [
        ("02_knn.py", "# %% points=3", "# %%", "holds a solution"),
        ("02_knn.py", "# %% [markdown] points=3", "# %% [markdown]", "holds a solution"),
        ("02_knn.py", "# %% points=3", "# %% point=3", "tags are `points=N`"),
        ("02_knn.py", "    # BEGIN SOLUTION\n", "", "needs one `# BEGIN SOLUTION`"),
        ("02_knn.py", "# %% [markdown]\n# ## Recap", "# %% [markdown] points=1\n#", "its own name"),
        ("02_knn.py", "axis=2))", "axis=2)", "SyntaxError"),
        ("02_knn.py", "axis=2))", "axis=5))", "AxisError"),
        ("02_knn.py", "# %% points=3", "# %% points=2.3", "points are 0, 0.5, 1"),
        ("02_knn.py", "# A car weighs", "# ![A car](car.png)", "would not get the picture car.png"),
        (
            "checks.py",
            "  lambda right: right ** 2",
            "lambda right: right",
            '...", returns a wrong result on no',
        ),
        ("checks.py", "lambda right: right ** 2", "lambda right, C: 0", "C is not an argument"),
        ("checks.py", "A=[[0, 0]], B=[[3, 4]]", "B=[[3, 4]]", "but pairwise_distances takes A, B"),
    ],
)
def test_a_slip_in_a_lesson_is_named_with_file_and_line(course, file, old, new, message):
    before = contents(course.notebooks)
    edit(course.solutions / LESSON / file, old, new)
    with pytest.raises(CourseError, match=rf"{re.escape(file)}:\d+: .*{re.escape(message)}"):
        release(course, LESSON)
    assert contents(course.notebooks) == before


def test_the_command_names_an_unknown_lesson_or_a_wrong_folder(course, tmp_path):
    result = command("mlcourse", "release", "knm", cwd=course.root)
    assert result.returncode == 1 and "The lessons are: 02_knn" in result.stderr
    assert "not in a course folder" in command("mlcourse", "release", cwd=tmp_path).stderr
