"""Problems, repairs, tests and tables, as a student meets them, and what a release refuses."""

import itertools
import shutil

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.preprocessing import OneHotEncoder

from grader.authoring import number
from grader.authoring.problems import draw_versions
from grader.authoring.releasing import release
from grader.course.errors import CourseError
from grader.course.folders import Course, match_lesson
from source_helpers.checking.answering import readings, reply
from source_helpers.checking.frames import Frame
from source_helpers.checking.plain import decode, encode, to_plain
from source_helpers.checking.records import definitions_in
from source_helpers.problem_cards import LiveProblem, ProblemCard
from tests.support import ROOT, cell, edit, load_student, read_notebook, reference
from tests.tasks.conftest import RENTS, unreleased

THIRD = number("A third?", 1 / 3, "1 / 3", {"That is two thirds.": 2 / 3})


@pytest.mark.parametrize(
    "typed", ["0.333", ".3333", "0,333", "1/3", " 1 / 3 ", "33.3%", "= 3.33E-1"]
)
def test_a_number_may_be_typed_in_any_usual_way(typed):
    assert reply(THIRD, typed).tone == "good"


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("2/3", "That is two thirds."),
        ("0.3", "Give more digits"),
        ("0.4", "Go through your steps"),
        ("−1/3", "Go through your steps"),
        *((typed, "Type one number") for typed in ("", "1/0", "nan", "2**3", "<b>", "9" * 999)),
    ],
)
def test_a_miss_is_told_what_it_is(typed, words):
    assert words in repr(reply(THIRD, typed))


def test_a_whole_number_is_exact_and_may_have_separators():
    count = number("How many?", 1761, "", {})
    assert [reply(count, typed).tone for typed in ("1,761", "1 761", "1761.0", "1760")] == [
        *["good"] * 3,
        "bad",
    ]


@given(st.text(max_size=12) | st.from_regex(r"[-0-9.,/e%]{1,8}", fullmatch=True))
def test_nothing_that_is_typed_breaks_a_problem(typed):
    assert reply(THIRD, typed).tone == "waiting" or readings(typed)


def test_a_version_whose_slip_gives_the_answer_is_left_out():
    def square(rng):
        n = int(rng.integers(6))
        return number(f"{n} squared?", n * n, "", {"That is double.": 2 * n})

    assert {one.answer for one in draw_versions("square", square, "")} == {1, 9, 16, 25}


def test_asking_again_brings_fresh_numbers_and_clears_the_verdict(student):
    live = LiveProblem(itertools.cycle(student.record.problems["mean"]))
    first = live.problem
    live.typed.value = str(2 * first.answer)
    assert "That is the sum" in live.verdict.value and "lesson 01, section 3" in live.verdict.value
    live.typed.value = str(first.answer)
    assert "Right." in live.verdict.value
    live.another.click()
    assert live.problem.question != first.question and not live.verdict.value + live.typed.value


def test_a_choice_needs_no_kernel(student):
    page = ProblemCard(student.record.problems["metric"][0])._repr_html_()
    assert "Always saying no" in page and "Worked solution" in page


def test_a_repair_arrives_with_its_too_good_result_above_its_check(rents, student):
    notebook = read_notebook(rents.notebooks, RENTS)
    at = notebook.cells.index(cell(notebook, "baseline_error"))
    faulty, demo, check = notebook.cells[at : at + 3]
    assert [output.data["text/plain"] for output in demo.outputs] == ["error: 1.0"]
    assert check.source == "check(baseline_error)" and "y_train.mean" not in faulty.source
    function = definitions_in(f"import numpy as np\n{faulty.source}")["baseline_error"]
    text = repr(student.check("baseline_error", function))
    assert "not mended yet" in text and "knows the test rows" in text and "expected" not in text


def asserting(*conditions):
    def test(rescale):
        for condition in conditions:
            assert condition(rescale(np.array([3.0, 1.0, 9.0])))

    return test


@pytest.mark.parametrize(
    ("test", "words"),
    [
        (asserting(), "catches 0 of 2"),
        (asserting(lambda got: abs(got.min()) < 1e-9), "• one that sorts"),
        (asserting(lambda got: got[1] == 0), "Compare floats with a tolerance"),
        (lambda rescale: False, "Your test returned False"),
        (lambda rescale: rescale.__name__ != "sorts", "catches 0 of 2"),
        (lambda rescale: undefined, "There is no such name"),  # noqa: F821
    ],
)
def test_a_test_is_told_what_slipped_through(student, test, words):
    assert words in repr(student.check("test_rescale", test))


@pytest.mark.parametrize("condition", [np.isfinite, lambda got: np.isclose(got, [0.25, 0, 1])])
def test_a_test_above_its_placeholder_is_told_to_delete_it(student, condition):
    def test(rescale):
        assert (
            condition(rescale(np.array([3.0, 1.0, 9.0]))).all()
            and rescale(np.arange(1, 3))[0] < 0.1
        )
        raise NotImplementedError

    text = repr(student.check("test_rescale", test))
    assert "Delete that line" in text and "accepts the right" not in text


@pytest.mark.parametrize(
    ("file", "old", "new", "words"),
    [
        ("checks.py", "ex.alternative(lambda y_train", 'ex.cases("the same", lambda rng: dict.fromkeys(["y_train", "y_test"], rng.normal(size=3)))\n(lambda y_train', "untouched, baseline_error passes"),  # noqa: E501
        ("checks.py", 'repair("baseline_error", "It knows the test rows too well."', 'exercise("baseline_error"', "Use `checks.repair`"),  # noqa: E501
        ("checks.py", "x / x.max()", "x / pd.Series(x).max()", "this one uses pd"),
        ("checks.py", "rng.integers(50, 99)", "50", "needs 3 different questions"),
        (f"{RENTS}.py", "    # END FAULTY", "", "END FAULTY"),
        (f"{RENTS}.py", "# Draw it.", "# Mark scheme: be kind.", "outside the solution's markers"),
        (f"{RENTS}.py", "against area", "against area. Mark scheme: axes", "holds a solution"),
        (f"{RENTS}.py", 'print("error:", baseline_error(', 'print("error:", (', "must call"),
        (f"{RENTS}.py", "# Mark scheme", "# Scheme", "begin its solution with `# Mark scheme`"),
    ],
)  # fmt: skip
def test_release_refuses_a_task_that_would_go_wrong(tmp_path, file, old, new, words):
    course = unreleased(tmp_path)
    edit(course.solutions / RENTS / file, old, new)
    with pytest.raises(CourseError, match=words):
        release(course, RENTS)


def test_release_refuses_a_test_that_would_hand_out_a_solution(tmp_path):
    course, lesson = unreleased(tmp_path), "06_logistic_regression"
    shutil.copytree(ROOT / "notebooks" / lesson, course.notebooks / lesson)
    folder = course.solutions / RENTS
    edit(folder / "checks.py", "(x - x.min()) / np.ptp(x)\n", "1 / (1 + np.exp(-x))\n")
    edit(folder / f"{RENTS}.py", "[0.25, 0, 1])", "[0.25, 0, 1]) or rescale(np.zeros(1)) == 0.5")
    with pytest.raises(CourseError, match=f"a solution of sigmoid in {lesson}"):
        release(course, RENTS)


def lower(table):
    return table.assign(town=table["town"].str.lower())


def in_place(table):
    table["town"] = table["town"].str.lower()
    return table.drop_duplicates()


@pytest.mark.parametrize(
    ("tidy", "words"),
    [
        (lambda table: lower(table).drop_duplicates().convert_dtypes(), "cases pass"),
        (lambda table: lower(table).drop_duplicates().set_index("town"), "all 1 cases pass"),
        (lambda table: lower(table).drop_duplicates().astype({"town": "category"}), "all 1"),
        (lower, "Repeats remain"),
        (in_place, "changed its argument `table`"),
        (lambda table: lower(table).drop_duplicates().reset_index(), "a column 'index'"),
        (lambda table: lower(table).drop_duplicates().fillna("?"), "in row 1 of 'town'"),
        (lambda table: lower(table).drop_duplicates().astype(str), "holds text, not numbers"),
        (lambda table: table["town"], "should be a DataFrame"),
    ],
)
def test_a_table_is_compared_by_its_columns(student, tidy, words):
    assert words in repr(student.check("tidy", tidy))


@given(st.lists(st.tuples(st.none() | st.text("ab ,é"), st.floats(), st.booleans()), min_size=1))
def test_a_table_survives_recording(rows):
    table = pd.DataFrame([("a", 0.0, True), *rows], columns=["text", "number", "flag"])
    frame = decode(encode(to_plain(table)))
    assert isinstance(frame, Frame) and frame.to_pandas().equals(table)


def test_a_table_still_serves_for_an_array():
    def distances(A, B):
        return pd.DataFrame(reference("02_knn").pairwise_distances(A, B)).add_prefix("to ")

    assert load_student("02_knn").passes("pairwise_distances", distances)


def test_a_sparse_matrix_serves_for_an_array():
    assert to_plain(OneHotEncoder().fit_transform([["a"], ["b"]])).tolist() == [[1, 0], [0, 1]]


def test_a_lesson_takes_its_place_from_its_opening(tmp_path):
    after = {"01_a": "", "02_b": "", "review_1_x": "01_a", "extra": "review_1_x", "lost": "gone"}
    for name, earlier in (after | {"p": "q", "q": "p"}).items():
        (tmp_path / name).mkdir()
        link = f"# **Comes after:**\n# [it](../{earlier}/{earlier}.ipynb)"
        (tmp_path / name / f"{name}.py").write_text(link)
    lessons = Course.lessons(tmp_path)
    assert lessons[:5] == ["01_a", "review_1_x", "extra", "02_b", "lost"] and len(lessons) == 7
    assert {match_lesson(name, lessons) for name in ("review_1", "Review", "x")} == {"review_1_x"}
