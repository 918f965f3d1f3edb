"""An author's lesson is one folder: `add`, what ships from it, its points, and its trial run."""

import re
import shutil
import zipfile

import pytest

from grader.authoring.registering import keep_registered
from grader.authoring.releasing import release
from grader.authoring.source import read_source
from grader.authoring.trial_run import run_solved
from grader.commands.update import update_work
from grader.course.errors import CourseError
from grader.course.nbgrader_config import course_directory
from grader.gradebook.opening import open_gradebook
from tests.grading.conftest import linux_only  # noqa: F401
from tests.support import (
    clone_course,
    contents,
    edit,
    hand_in,
    mlcourse,
    read_notebook,
    scores,
    with_answers,
)

LESSON = "19_lasso"
pytestmark = pytest.mark.xdist_group("lesson folder")


@pytest.fixture(scope="module")
def added(knn, tmp_path_factory):
    course = clone_course(knn, tmp_path_factory.mktemp("author") / "course")
    assert mlcourse(course, "add", LESSON).exit_code == 0
    release(course, LESSON)
    return course


@pytest.fixture
def course(added, tmp_path):
    return clone_course(added, tmp_path / "cours d'été")


@pytest.fixture
def folder(course):
    return course.solutions / LESSON


def add_cell(folder, code):
    """Returns the place of its last line."""
    path = folder / f"{LESSON}.py"
    path.write_text(text := f"{path.read_text()}\n# %%\n{code}\n")
    return f"{path.name}:{text.count(chr(10))}:"


def test_a_new_lesson_passes_its_audit(course):
    result = mlcourse(course, "audit", LESSON, "--seeds", 20)
    assert result.exit_code == 0, result.output


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("19_LASSO", "exists already"),
        ("../up", "letters"),
        ("20 ridge", "letters"),
        ("checks", "another"),
    ],
)
def test_add_refuses_a_name_that_cannot_work(course, name, cause):
    before = contents(course.solutions)
    assert cause in mlcourse(course, "add", name).output
    assert contents(course.solutions) == before


PRIVATE = [
    "answers.toml",
    "private/marking notes.md",
    "data/private/test.csv",
    f"{LESSON}.ipynb",
    f"{LESSON}.pdf",
    f"{LESSON}.py~",
    "checks.py.bak",
    ".ipynb_checkpoints/a.py",
    ".secret",
    "Private/notes.md",
    "Week 2 Solutions.pdf",
    "notes.md.save",
]


def test_data_and_pictures_reach_students_and_private_files_never_do(course, folder):
    shipped = {"houses.csv": b"1,2\n", "img/a ball.png": b"\x89PNG", "helper.py": b"SIZE = 2\n"}
    for name, content in (shipped | dict.fromkeys(PRIVATE, b"# SECRET\n")).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    edit(folder / f"{LESSON}.py", "# Three friends", "# ![A ball](img/a%20ball.png) Three friends")
    add_cell(
        folder, 'import helper\nassert len(np.loadtxt("houses.csv", delimiter=",")) == helper.SIZE'
    )
    assert "houses.csv, img/a ball.png" in mlcourse(course, "release", LESSON).output
    (course.notebooks / LESSON / "my solution.py").write_text("# SECRET")

    update_work(course, mend=False)
    mlcourse(course, "zip", LESSON)
    zipfile.ZipFile(course.root / "lessons.zip").extractall(course.root / "unzipped")
    (course.notebooks / LESSON / "my solution.py").unlink()
    generated = (f"{LESSON}.{ending}" for ending in ("ipynb", "checks.json", "recorded.json"))
    expected = {*shipped, "figures.py", *generated}
    [unzipped] = (course.root / "unzipped").iterdir()
    for place in (course.notebooks, course.work, unzipped):
        files = {
            p.relative_to(place / LESSON).as_posix(): c for p, c in contents(place / LESSON).items()
        }
        assert files.keys() - {"source_helpers.py", f"{LESSON}.released.json"} == expected
        assert shipped.items() <= files.items()
        assert not re.search(rb"SECRET|SOLUTION|Mark scheme|x\.max", b"".join(files.values()))


def test_a_reference_and_its_checks_read_the_lessons_data(course, folder):
    (folder / "two.txt").write_text("2")
    edit(folder / f"{LESSON}.py", "x.max()) / 2", 'x.max()) / float(np.loadtxt("two.txt"))')
    assert mlcourse(course, "release", LESSON).exit_code == 0
    assert "False failures" in (output := mlcourse(course, "audit", LESSON, "--seeds", 1).output)
    assert "right answer" not in output


def test_a_name_that_is_part_of_another_can_be_chosen(course):
    mlcourse(course, "add", "knn")
    assert mlcourse(course, "release", "knn").output.startswith("knn: 1 exercise")
    mlcourse(course, "add", "19_ridge")
    assert "could be 19_lasso or 19_ridge" in mlcourse(course, "release", "19").output
    (course.solutions / "19_ridge").rename(course.solutions / "20_ridge")
    assert "20_ridge.py is missing" in mlcourse(course, "release").output


@pytest.mark.parametrize("form", ["zip", "gztar"])
def test_an_archive_of_the_lesson_is_refused(course, folder, form, tmp_path):
    shutil.move(shutil.make_archive(tmp_path / "backup", form, folder), folder)
    with pytest.raises(CourseError, match=r"backup.*students would get this file"):
        release(course, LESSON)


def test_a_file_that_becomes_private_is_withdrawn(course, folder):
    (folder / "test.csv").write_text("1")
    release(course, LESSON)
    (folder / "private").mkdir()
    (folder / "test.csv").rename(folder / "private/test.csv")
    assert "has changed since its release" in mlcourse(course, "zip", LESSON).output
    assert release(course, LESSON).changed
    assert not [*course.notebooks.rglob("test.csv"), *course.source.rglob("test.csv")]


def test_no_edit_of_the_lesson_goes_out_unreleased(course, folder):
    path = folder / f"{LESSON}.py"
    text = path.read_text(encoding="utf-8")
    line = text[: text.index("x.max()) / 2")].count("\n") + 1
    for edited, words in {
        re.sub(r'(:\n    """)', r"\1Now: ", text, count=1): "has changed",
        text[: text.rindex("# %%")]: "has changed",
        text.replace("x.max()) / 2", "x.max()) / / 2"): f"{LESSON}.py:{line}: SyntaxError",
    }.items():
        path.write_text(edited, encoding="utf-8")
        assert words in mlcourse(course, "zip", LESSON).output


def test_unreleased_checks_change_no_hidden_case(course, folder):
    def notes():
        coursedir = course_directory(course)
        with open_gradebook(coursedir) as book:
            return "".join(keep_registered(coursedir, book, LESSON))

    before, data = contents(course.private), folder / "private/rows.csv"
    data.parent.mkdir()
    data.write_text("1")
    assert "as it was last released" in notes()
    data.unlink()
    assert not notes()
    checks = (folder / "checks.py").read_text(encoding="utf-8")
    (folder / "checks.py").write_text(re.sub(r"hidden=\d", "hidden=8", checks), encoding="utf-8")
    assert "as it was last released" in notes() and contents(course.private) == before
    release(course, LESSON)
    assert not notes() and contents(course.private) != before


@pytest.mark.parametrize("original", [f"{LESSON}.py", "checks.py"])
def test_a_spare_copy_of_a_private_file_is_refused(course, folder, original):
    shutil.copy(folder / original, folder / "old version.txt")
    with pytest.raises(CourseError, match=r"old version.txt:\d+: students would get this file"):
        release(course, LESSON)


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("x = 1\nprint(undefined_name)", "NameError"),
        ("\n\nif ready(deleted_exercise): pass", "deleted_exercise"),
        ('quiz("nothing")', "no quiz 'nothing'"),
        ('open("private/test.csv")', "FileNotFoundError"),
        (
            "from source_helpers import earlier\nif ready(earlier('02_knn', 'knn_regress')): 1 / 0",
            "Zero",
        ),
    ],
)
def test_a_lesson_that_crashes_is_refused_with_file_and_line(course, folder, code, cause):
    place = add_cell(folder, code)
    before = contents(course.notebooks) | contents(course.source) | contents(course.private)
    with pytest.raises(CourseError, match=f"{place}.*{cause}"):
        release(course, LESSON)
    assert contents(course.notebooks) | contents(course.source) | contents(course.private) == before


def test_a_path_that_only_the_author_has_is_refused(course, folder):
    place = add_cell(folder, f'open("{folder / "figures.py"}")')
    with pytest.raises(CourseError, match=f"{place} students would not get"):
        release(course, LESSON)


def test_a_crash_in_a_figure_or_a_widget_is_placed_where_it_happens(course, folder):
    edit(folder / "figures.py", "height=1.6", "height=1 / 0")
    with pytest.raises(CourseError, match=r"figures.py:10: .*ZeroDivisionError"):
        release(course, LESSON)
    edit(folder / "figures.py", "height=1 / 0", "height=1")
    add_cell(
        folder, "from source_helpers.widgets import widget\nwidget(lambda f: f(None))(midrange)"
    )
    with pytest.raises(CourseError, match=rf"{LESSON}.py:\d+: .*AttributeError"):
        release(course, LESSON)


def test_only_a_lesson_whose_code_or_files_changed_is_run(course, folder, monkeypatch):
    ran = []

    def run(course, source, *rest):
        ran.append(source.path.stem)
        return run_solved(course, source, *rest)

    monkeypatch.setattr("grader.authoring.releasing.run_solved", run)
    edit(folder / f"{LESSON}.py", "Three friends", "Three cooks")
    shutil.rmtree(course.private)
    assert mlcourse(course, "release").exit_code == 0 and not ran
    edit(folder / "figures.py", "height=1.6", "height=2")
    mlcourse(course, "release")
    assert ran == [LESSON]


@pytest.mark.parametrize("typed", [False, True])
@pytest.mark.parametrize(
    ("points", "heading", "total"),
    [(5, "5 points", 6), (1, "1 point", 2), (0.5, "0.5 points", 1.5), (0, "0 points", 1)],
)
def test_the_text_states_the_points_of_the_tags(folder, typed, points, heading, total):
    path = folder / f"{LESSON}.py"
    edit(path, "points=2", f"points={points}")
    if typed:
        edit(path, "1: `midrange`", "1: `midrange` (2 points)")
        edit(path, "**Points:**", "**Points:** 3.")
    lines = "\n".join(one.source for one in read_source(folder).notebook.cells).splitlines()
    assert f"### Exercise 1: `midrange` ({heading})" in lines
    assert "### Written question (1 point)" in lines
    assert f"**Time:** about 10 minutes. **Points:** {total}." in lines


@pytest.mark.parametrize("points", [0, 1.5])
def test_zero_and_half_points_are_graded(course, folder, points):
    edit(folder / f"{LESSON}.py", "points=1", "points=0")
    edit(folder / f"{LESSON}.py", "points=2", f"points={points}")
    release(course, LESSON)
    answers = {
        "midrange": "def midrange(x):\n    return (min(x) + max(x)) / 2",
        "written-1": "Mine.",
    }
    hand_in(course, "a", LESSON, with_answers(read_notebook(course.notebooks, LESSON), answers))
    assert mlcourse(course, "export").exit_code == 0
    assert scores(course, "a", LESSON) == {"midrange": points, "written-1": 0}
    assert (
        f"graded,{points},0,0,{points},{points},"
        in (course.root / f"grades/{LESSON}.csv").read_text()
    )
