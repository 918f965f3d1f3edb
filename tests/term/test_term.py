"""Feedback, the report and the export, through changes of marks, deadlines, work and lessons."""

import html
import re
import shutil
import sqlite3

import pytest
from nbformat.v4 import new_code_cell

from devtools.demo import play
from grader.course.folders import Course
from grader.marking.copying.evidence import KINDS
from source_helpers.checking.records import load_record
from tests.support import (
    ROOT,
    command,
    exported,
    feedback_of,
    gradebook,
    hand_in,
    mlcourse,
    scores,
    set_mark,
    with_answers,
)

LESSON = "02_knn"
SETTINGS = "[course]\ntime zone = UTC\n[late]\npercent per day = 10\n[due]\n02 = 2027-01-20\n"
SQUARED = "def pairwise_distances(A, B):\n    return ((A[:, None] - B) ** 2).sum(axis=2)"


@pytest.fixture
def written(solved):
    return with_answers(solved, {"written-1": "It memorises <b>itself</b>."})


def test_failed_missing_and_unmarked_are_told_apart_and_names_stay_text(course, solved, written):
    hand_in(course, "done", LESSON, solved)
    hand_in(course, "unmarked", LESSON, written)
    hand_in(course, "broken", LESSON, solved).write_text("<html>")
    with gradebook(course) as book:
        book.add_student("absent", first_name="=1+1", last_name="<script>")
    rows = exported(course)
    assert {student: (row["status"], row["total"]) for student, row in rows.items()} == {
        "absent": ("missing", ""),
        "broken": ("failed", ""),
        "done": ("graded", "21"),
        "unmarked": ("unmarked", ""),
    }
    assert rows["absent"]["name"] == "'=1+1 <script>" and rows["done"]["standardize"] == "3"
    assert exported(course, "--unmarked-as-zero")["unmarked"]["total"] == "21"
    assert "could not be graded" in feedback_of(course, "broken")
    assert "not marked yet" in feedback_of(course, "unmarked")
    mlcourse(course, "report", LESSON)
    report = (course.root / f"reports/{LESSON}.html").read_text()
    assert "web page" in report and "&lt;script&gt;" in report and "<script" not in report


def test_penalties_cover_manual_points_and_follow_the_settings_without_running_code(
    course, written, monkeypatch
):
    path = hand_in(course, "a", LESSON, written)
    path.with_name("timestamp.txt").write_text("2027-01-22 09:00:00.000000 UTC")
    mlcourse(course, "grade", LESSON)
    monkeypatch.setattr("grader.marking.batch.Engine", None)
    set_mark(course, "a", 3)
    settings = course.root / "course.ini"
    settings.write_text(SETTINGS)
    assert exported(course)["a"]["total"] == "19.2"
    assert "1 day 9 hours 1 minute late" in feedback_of(course, "a")
    with gradebook(course) as book:
        assert book.find_submission(LESSON, "a").score == pytest.approx(24)
        assert book.find_submission(LESSON, "a").late_submission_penalty == pytest.approx(4.8)
    settings.write_text(f"{SETTINGS}[extensions 02]\nA = 2027-01-21\naa = 2027-02-01")
    assert exported(course)["a"]["total"] == "21.6"
    assert "aa (did you mean a?)" in mlcourse(course, "export").output
    settings.unlink()
    assert exported(course)["a"]["total"] == "24"


def test_no_mark_is_out_of_date(course, written):
    hand_in(course, "a", LESSON, written)
    mlcourse(course, "grade", LESSON)
    set_mark(course, "a", 2)
    assert "23 of 24 points" in feedback_of(course, "a")
    hand_in(course, "a", LESSON, with_answers(written, {"pairwise_distances": SQUARED}))
    assert exported(course)["a"]["total"] == "20"
    assert not list(course.root.glob("feedback/a/*/*.html"))
    hand_in(course, "a", LESSON, with_answers(written, {"written-1": "Another answer."}))
    assert exported(course)["a"]["status"] == "unmarked"
    assert "21 of 24 points</strong> so far" in feedback_of(course, "a")


def test_a_markers_score_waits_when_a_helper_changes_and_bears_no_penalty(course, solved):
    def with_helper(power):
        notebook = with_answers(solved, {"pairwise_distances": f"{SQUARED} ** POWER"})
        notebook.cells.append(new_code_cell(f"POWER = {power}"))
        path = hand_in(course, "a", LESSON, notebook)
        path.with_name("timestamp.txt").write_text("2027-01-25 09:00:00.000000 UTC")

    (course.root / "course.ini").write_text(SETTINGS)
    with_helper(1)
    mlcourse(course, "grade", LESSON)
    with gradebook(course) as book:
        book.find_grade("pairwise_distances_test", LESSON, LESSON, "a").manual_score = 1
        book.db.commit()
    assert exported(course)["a"]["total"] == "9.5"
    with_helper(0.5)
    row = exported(course, "--unmarked-as-zero")["a"]
    assert (row["status"], row["late penalty"], row["total"]) == ("unmarked", "10.5", "10.5")


def test_feedback_names_the_mistake_and_gives_nothing_away(course, written):
    leaky = "def knn_classify(X, y, X_new, k):\n    print(X)\n    raise ValueError(X.tolist())"
    prying = (
        "def knn_regress(X, y, X_new, k):\n    import inspect\n"
        "    raise ValueError(pairwise_distances.__code__.co_varnames)"
    )
    answers = {"pairwise_distances": SQUARED, "knn_classify": leaky, "knn_regress": prying}
    answers["standardize"] = (
        "def standardize(A, B):\n    print(A.tolist())\n    raise ValueError(A.tolist())"
    )
    hand_in(course, "a", LESSON, with_answers(written, answers))
    mlcourse(course, "grade", LESSON)
    set_mark(course, "a", 1, "Say <why>.")
    text = feedback_of(course, "a")
    for shown in ("These are the squared distances", "Say &lt;why&gt;.", "&lt;b&gt;itself"):
        assert shown in text
    for secret in ("Mark scheme", "hidden_score", "differences", "<b>", "://"):
        assert secret not in text
    for exercise in load_record(course.private, LESSON).exercises.values():
        for case in exercise.cases:
            assert str(next(iter(case.arguments.values()))[0].tolist()) not in text


def test_an_exercise_is_added_and_one_removed_after_marking(course, written):
    hand_in(course, "a", LESSON, written)
    mlcourse(course, "grade", LESSON)
    set_mark(course, "a", 2, "Kept.")
    for name in (f"{LESSON}.py", "checks.py"):
        path = course.solutions / LESSON / name
        path.write_text(path.read_text().replace("tune_and_test", "whole_method"))
    result = mlcourse(course, "release", LESSON)
    assert "regraded 1 submission." in result.output, result.output
    now = scores(course, "a", LESSON)
    assert now["whole_method"] == 0 and now["knn_regress"] == 3 and "tune_and_test" not in now
    assert "a: was 23, is 19 with 1 to decide" in result.output
    assert exported(course, "--unmarked-as-zero")["a"]["status"] == "held"
    assert "older than that task" in feedback_of(course, "a") and "deleted" not in feedback_of(
        course, "a"
    )
    mlcourse(course, "review", LESSON, "--everyone", "whole_method=4")
    assert exported(course)["a"]["total"] == "23" and "Kept." in feedback_of(course, "a")
    [backup] = course.backups.glob("*/gradebook.db")
    names = sqlite3.connect(backup).execute("select name from source_cell").fetchall()
    assert ("tune_and_test",) in names


def test_export_fills_a_copy_of_the_lms_file_and_lists_who_is_left(course, solved, written):
    for student, notebook in {"a": solved, "b": written, "c": solved, "x": solved}.items():
        hand_in(course, student, LESSON, notebook)
    lines = ["Student,ID,SIS Login ID,Section,02_knn (7)", "Points Possible,,,,100.00"]
    text = "\n".join([*lines, "A,1,a,S,", "B,2,b,S,", "C,3,c,S,EX", "D,4,d,S,5.00", ""])
    (course.root / "canvas.csv").write_text(text)
    output = mlcourse(course, "export", "--into", "canvas.csv").output
    assert (course.root / "canvas.csv").read_text() == text
    filled = (course.root / "grades/filled canvas.csv").read_text()
    assert filled == text.replace("A,1,a,S,", "A,1,a,S,87.5")
    for listed in (
        r"scaled from 24",
        r"no single row.*\n  x",
        r"no submission.*\n  D",
        r"  written-1, for 1 student: b",
    ):
        assert re.search(listed, output)


def test_the_exchange_carries_the_lesson_out_and_our_feedback_back(course, solved, tmp_path):
    (exchange := tmp_path / "exchange").mkdir(mode=0o777)
    (home := tmp_path / "student").mkdir()
    shared = [f"--Exchange.root={exchange}", f"--Exchange.cache={tmp_path / 'cache'}"]

    def nbgrader(action, cwd, *options):
        result = command("nbgrader", action, LESSON, *shared, *options, cwd=cwd)
        assert result.returncode == 0, result.stderr

    nbgrader("release_assignment", course.root)
    nbgrader("fetch_assignment", home, "--course=mlcourse")
    assert sorted(path.name for path in (home / LESSON).iterdir()) == [
        f"{LESSON}.checks.json",
        f"{LESSON}.ipynb",
        f"{LESSON}.recorded.json",
        "diagrams.py",
        "figures.py",
    ]
    shutil.copy(hand_in(Course(tmp_path), "a", LESSON, solved), home / LESSON)
    nbgrader("submit", home, "--course=mlcourse")
    nbgrader("collect", course.root)
    assert mlcourse(course, "grade", LESSON).exit_code == 0
    mlcourse(course, "feedback", LESSON)
    nbgrader("release_feedback", course.root)
    nbgrader("fetch_feedback", home, "--course=mlcourse")
    [returned] = home.glob(f"{LESSON}/feedback/*/{LESSON}.html")
    assert "21 of 24 points" in returned.read_text()


def test_the_demo_plays_a_term(tmp_path, capsys):
    play(Course(ROOT), tmp_path)
    assert "synthetic class" in capsys.readouterr().out
    assert len(list(tmp_path.glob("feedback/*/*/*.html"))) == 30
    assert (
        "The late penalty takes" in next(tmp_path.glob("feedback/synthetic05/*/*.html")).read_text()
    )
    assert (tmp_path / "grades/filled blackboard.csv").read_text().count(",\n") == 10
    assert (tmp_path / "back.zip").exists() and (tmp_path / "grades/totals.csv").exists()
    report = (tmp_path / f"reports/{LESSON}.html").read_text()
    assert all(kind in html.unescape(report) for kind in KINDS)
