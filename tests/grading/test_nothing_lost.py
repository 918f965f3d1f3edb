"""Regrading, being killed, and faults of the machine."""

import base64
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import nbformat
import psutil
import pytest
from filelock import FileLock

from grader.authoring.releasing import release
from grader.commands.grade import grade_class
from grader.running.sandbox.watchdog import _memory, kill_group
from grader.running.sandbox.workers import Sandbox, Worker
from tests.support import (
    cell,
    clone_course,
    command,
    edit,
    gradebook,
    hand_in,
    mlcourse,
    read_notebook,
    scores,
    with_answers,
)

LESSON = "02_knn"
WRONG = {"knn_classify": "def knn_classify(*arguments):\n    return 0"}
pytestmark = pytest.mark.xdist_group("nothing lost")


@pytest.fixture
def course(knn, tmp_path):
    return clone_course(knn, tmp_path / "cours d'été [1]")


@pytest.fixture(scope="module")
def sandbox():
    with Sandbox() as sandbox:
        yield sandbox


@pytest.fixture
def grade(course, sandbox):
    return lambda: grade_class(course, LESSON, sandbox, force=False, jobs=2, unconfined=False)


def total(course, student):
    return sum(score or 0 for score in scores(course, student, LESSON).values())


def test_a_regrade_keeps_manual_marks_and_no_stale_score(course, solved, grade):
    notebook = with_answers(solved, {"written-1": "An answer."})
    path = hand_in(course, "a", LESSON, notebook)
    assert grade() and total(course, "a") == 21
    with gradebook(course) as book:
        mark = book.find_grade("written-1", LESSON, LESSON, "a")
        mark.manual_score, mark.extra_credit, mark.notebook.flagged = 2, 1, True
        book.find_comment("written-1", LESSON, LESSON, "a").manual_comment = "Good."
        book.db.commit()

    notebook.cells = [one for one in notebook.cells if not one.id.startswith("knn_classify")]
    hand_in(course, "a", LESSON, notebook)
    assert grade() and total(course, "a") == 18
    path.write_text("")
    assert not grade() and set(scores(course, "a", LESSON).values()) == {None}
    with gradebook(course) as book:
        mark = book.find_grade("written-1", LESSON, LESSON, "a")
        assert (mark.manual_score, mark.extra_credit, mark.notebook.flagged) == (2, 1, True)
        assert book.find_comment("written-1", LESSON, LESSON, "a").comment == "Good."


def test_only_what_changed_is_graded_again(course, solved, grade):
    hand_in(course, "a", LESSON, solved)
    output = course.root / "autograded/a" / LESSON / f"{LESSON}.ipynb"
    grade()
    output.write_text("untouched")
    grade()
    assert output.read_text() == "untouched"
    edit(course.solutions / LESSON / f"{LESSON}.py", "# %% points=4", "# %% points=5")
    release(course, LESSON)
    assert grade() and total(course, "a") == 22


def test_the_marker_sees_the_saved_pictures(course, solved, grade):
    notebook, picture = with_answers(solved, {}), base64.b64encode(b"a picture").decode()
    data = {"image/png": picture, "text/html": "<b>"}
    saved = {"output_type": "display_data", "data": data, "metadata": {}}
    cell(notebook, "knn_regress-demo-1").outputs = [nbformat.from_dict(saved)]
    hand_in(course, "a", LESSON, notebook)
    grade()
    [output] = cell(
        read_notebook(course.root / "autograded/a", LESSON), "knn_regress-demo-1"
    ).outputs
    assert output.data["image/png"] == picture and "text/html" not in output.data


@pytest.mark.parametrize("victim", ["worker", "template"])
def test_a_fault_of_the_machine_is_retried(course, solved, grade, sandbox, monkeypatch, victim):
    hand_in(course, "a", LESSON, solved)
    ask, calls = Worker.ask, iter(range(1000))

    def unlucky(worker, steps):
        if next(calls) == 4:
            kill_group(worker._watchdog.pid if victim == "worker" else sandbox._template.pid)
        return ask(worker, steps)

    monkeypatch.setattr(Worker, "ask", unlucky)
    assert grade() and total(course, "a") == 21
    assert next(calls) > 5


def test_a_lasting_fault_gives_no_mark_and_the_next_run_tries_again(
    course, solved, grade, monkeypatch, capsys
):
    hand_in(course, "a", LESSON, solved)

    def full_disk(*_):
        raise OSError("No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr("grader.marking.engine.NotebookRun", full_disk)
        patch.setattr("grader.marking.engine.TRIES", 1)
        assert not grade()
    assert "no fault of the student (No space" in capsys.readouterr().out
    assert set(scores(course, "a", LESSON).values()) == {None}
    assert grade() and total(course, "a") == 21


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGINT])
def test_a_killed_grader_leaves_nothing_running_and_a_rerun_finishes(course, solved, how):
    slow = {"knn_classify": f"import time; time.sleep(0.2)\n{WRONG['knn_classify']}"}
    expected = {f"s{n:02}": 18 if n % 2 else 21 for n in range(20)}
    for student, points in expected.items():
        hand_in(course, student, LESSON, with_answers(solved, slow if points < 21 else {}))
    line = [Path(sys.executable).parent / "mlcourse", "grade", LESSON, "--jobs", "2"]
    with subprocess.Popen(line, cwd=course.root, stdout=subprocess.DEVNULL) as grader:
        while len(list(course.root.glob("autograded/*"))) < 3 and grader.poll() is None:
            time.sleep(0.002)
        started = psutil.Process(grader.pid).children(recursive=True)
        grader.send_signal(how)
    _, alive = psutil.wait_procs(started, timeout=30)
    assert started and all(process.status() == "zombie" for process in alive)
    assert command("mlcourse", "grade", LESSON, cwd=course.root).returncode == 0
    assert {student: total(course, student) for student in expected} == expected
    assert len(list(course.root.glob(f"autograded/*/{LESSON}/{LESSON}.ipynb"))) == len(expected)


def test_there_is_one_writer(course):
    with FileLock(course.root / "gradebook.db.lock"):
        assert (
            "Another mlcourse command"
            in command("mlcourse", "grade", LESSON, cwd=course.root).stderr
        )


def test_a_worker_that_cannot_work_gives_its_real_error_once(course, solved, monkeypatch):
    for student in "abc":
        hand_in(course, student, LESSON, solved)
    # As where a file system ignores what Landlock allows.
    monkeypatch.setattr("grader.running.sandbox.access.readable_paths", lambda *_: ([], []))
    output = mlcourse(course, "grade", LESSON).output
    assert output.count("Permission denied") == 1 and "Nothing was graded" in output
    assert not (course.root / "autograded").exists()


def test_memory_is_counted_where_the_exact_figure_is_denied(monkeypatch):
    def denied(_):
        raise psutil.AccessDenied

    monkeypatch.setattr(psutil.Process, "memory_full_info", denied)
    assert _memory([os.getpid()], exact=True) > 10 << 20


def test_a_file_that_cannot_be_read_costs_nobody_else_their_mark(
    course, solved, grade, monkeypatch
):
    for student in "ab":
        path = hand_in(course, student, LESSON, solved)
    monkeypatch.setattr(
        "grader.marking.assignment.Assignment.files_of",
        lambda _, student: {path.name: path if student == "b" else path.parent},
    )
    assert not grade()
    assert total(course, "b") == 21 and set(scores(course, "a", LESSON).values()) == {None}
