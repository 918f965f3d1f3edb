"""Feedback and the report say what `check` says about a mistake that nobody listed."""

import html

from nbgrader.apps import NbGraderAPI

from grader.course.nbgrader_config import course_directory
from grader.marking.engine import Engine
from source_helpers.checking.investigation import inquiry
from tests.support import feedback_of, hand_in, mlcourse, totals, with_answers

LESSON = "02_knn"
HEAD = "def pairwise_distances(A, B):\n    "


def test_the_faulty_line_is_looked_for_once_and_never_by_grade(course, solved, monkeypatch):
    inquiries, inquire = [], Engine.inquire
    monkeypatch.setattr(Engine, "inquire", lambda *given: inquiries.append(inquire(*given)))
    monkeypatch.setattr(inquiry, "SECONDS", 30)
    slip = f"import math\n{HEAD}return [[math.hypot(*(a + b)) for b in B] for a in A]"
    for student in "ab":
        hand_in(course, student, LESSON, with_answers(solved, {"pairwise_distances": slip}))
    hand_in(course, "c", LESSON, solved)
    before = totals(course, "--unmarked-as-zero")
    assert not inquiries

    coursedir = course_directory(course)
    assert NbGraderAPI(coursedir, config=coursedir.config).generate_feedback(LESSON, "a")["success"]
    from_the_button = (course.root / f"feedback/a/{LESSON}/{LESSON}.html").read_text("utf-8")
    assert len(inquiries) == 1

    page = html.unescape(feedback_of(course, "a"))
    assert page == html.unescape(from_the_button)
    assert "One small change here makes every case pass" in page and " ^^^^^" in page
    assert mlcourse(course, "report", LESSON).exit_code == 0
    report = (course.root / f"reports/{LESSON}.html").read_text(encoding="utf-8")
    assert ">2×</b><div><code>pairwise_distances</code>: One small change" in report
    assert len(inquiries) == 2 and totals(course, "--unmarked-as-zero") == before


def test_an_answer_does_not_pay_for_being_handed_a_list(course, solved):
    answers = {
        "pairwise_distances": f"{HEAD}return np.linalg.norm(A[:, None] - B, axis=2).tolist()",
        "nearest_neighbours": "def nearest_neighbours(X, X_new, k):\n"
        "    return pairwise_distances(X_new, X).argsort()[:, :k]",
    }
    hand_in(course, "a", LESSON, with_answers(solved, answers))
    assert totals(course, "--unmarked-as-zero") == {"a": "21"}


def test_an_error_of_its_own_is_shown_though_an_earlier_answer_is_wrong_too(course, solved):
    answers = {
        "pairwise_distances": f"{HEAD}return A @ B.T",
        "nearest_neighbours": "def nearest_neighbours(X, X_new, k):\n"
        "    return pairwise_distances(X_nwe, X).argsort()[:, :k]",
    }
    hand_in(course, "a", LESSON, with_answers(solved, answers))
    assert "NameError: name 'X_nwe'" in html.unescape(feedback_of(course, "a"))
