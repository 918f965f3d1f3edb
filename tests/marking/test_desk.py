"""What the marking page's requests do to the gradebook."""

import shutil

import pytest
from hypothesis import given
from hypothesis import strategies as st
from nbformat.v4 import new_code_cell, new_markdown_cell

from grader.course.errors import CourseError
from grader.course.numbers import points_text, read_points
from grader.gradebook.basis import fingerprint
from grader.marking.desk.actions import Edit
from grader.marking.schemes import read_scheme
from tests.marking.conftest import ANSWERS, LESSON, QUESTION, Marker, desk_of
from tests.support import (
    edit,
    feedback_of,
    gradebook,
    hand_in,
    mlcourse,
    scores,
    set_mark,
    totals,
    with_answers,
)


def written(course, *students):
    return [scores(course, one, LESSON, "manual_score")["written-1"] for one in students]


def change(marker, number, points, text=None):
    [old] = [one for one in marker.screen.card.rubric.criteria if one.number == number]
    words = old.text if text is None else text
    return marker("rubric", edits=[Edit(words, points, number, fingerprint(old))])


def test_one_pass_marks_the_class_and_identical_answers_once(marker, course):
    assert marker.counts == {"Written question": 4, "Held": 2, "Flagged": 0, "Everyone": None}
    screens = 0
    while marker.screen.card:
        marker("tick", 1), marker("tick", 3), marker("next")
        screens += 1
    assert screens == 3 and marker.counts["Written question"] == 0
    assert totals(course) == dict.fromkeys(ANSWERS, "23") | {"held": "held", "broken": "failed"}
    assert marker("next").queue.name == "held"


def test_moving_on_and_commenting_decide_nothing(marker, course):
    before = totals(course)
    for queue in (QUESTION, "held", "everyone"):
        marker("show", queue=queue, grade="")
        for move in ["next", "forward", "down", "back", "up"] * 3:
            assert marker(move).card and not marker.screen.is_refusal
    marker.open("ada")("comment", "Hm.")
    assert totals(course) == before


def test_next_meets_each_unmarked_answer_in_turn(marker):
    met = [marker("next").card.cells[0].source for _ in range(6)]
    assert met[:3] == met[3:] and set(met) == set(ANSWERS.values())


@pytest.mark.parametrize(
    ("keys", "score"),
    [
        ([("full",)], 3),
        ([("zero",)], 0),
        ([("full",), ("tick", 2)], 2),
        ([("tick", 2), ("tick", 2)], None),
        ([("points", "1,5")], 1.5),
        ([("points", "2"), ("points", " ")], None),
        ([("tick", 1), ("points", "1.5"), ("tick", 2)], 2.5),
        ([("points", "2"), ("tick", 1)], 1),
        ([("tick", 1), ("points", "7")], 1),
        ([("tick", 1), ("tick", 8), ("accept",)], 1),
        ([("tick", 1), ("full",), ("undo",)], 1),
        ([("tick", 1), ("next",), ("undo",), ("undo",)], None),
    ],
)
def test_the_score_after_some_keys(marker, course, keys, score):
    marker.open("cy")
    for key in keys:
        marker(*key)
    assert written(course, "cy", "dee", "ada") == [score, score, None]
    assert scores(course, "dee", LESSON, "needs_manual_grade")["written-1"] == (score is None)


@given(st.integers(0, 300), st.sampled_from(".,"), st.sampled_from(["", " "]))
def test_points_are_read_with_either_decimal_mark(hundredths, mark, space):
    text = points_text(hundredths / 100).replace(".", mark)
    assert read_points(space + text + space, 3) == hundredths / 100


@pytest.mark.parametrize("text", ["", "nan", "2/3", "1.5.2027", "-1", "3.01", "1e0", "1 5"])
def test_other_points_are_refused(text):
    with pytest.raises(CourseError, match="from 0 to 3"):
        read_points(text, 3)


def test_a_changed_item_updates_everyone_who_has_it_and_nobody_else(marker, course):
    marker.open("ada")("tick", 1), marker("tick", 2), marker("points", "2.5")
    marker.open("bob")("tick", 1)
    marker.open("cy")("tick", 1)
    set_mark(course, "dee", 3)
    assert "changed: 3" in change(marker, 1, "0,5").notice
    assert written(course, *ANSWERS) == [2, 0.5, 0.5, 3]
    assert "ticked for 3" in change(marker, 1, "1", text="").notice
    marker("undo")
    assert written(course, *ANSWERS) == [2.5, 1, 1, 3]
    marker("rubric", edits=[Edit("No units", "-1")])
    marker.open("dee")("tick", 4)
    marker.open("bob")("tick", 4), change(marker, 4, "-2")
    assert written(course, *ANSWERS) == [2.5, 0, 1, 1]
    assert change(marker, 3, "1", text="").card.rubric.numbers == (1, 2, 4)


def test_the_number_of_a_removed_item_is_never_given_again(marker):
    marker.open("ada"), change(marker, 3, "1", text="")
    assert marker("rubric", edits=[Edit("New", "1")]).card.rubric.numbers == (1, 2, 4)
    assert not marker("undo").is_refusal and marker("undo").card.rubric.numbers == (1, 2, 3)
    assert marker("rubric", edits=[Edit("Newer", "1")]).card.rubric.numbers == (1, 2, 3, 5)


def test_two_markers_are_given_different_answers_and_never_overwrite(marker, course):
    with desk_of(course) as desk:
        other = Marker(desk, "second")
        assert other.screen.card.grade.id != marker.screen.card.grade.id
        marker.open("ada"), other.open("ada")
        assert other.screen.is_claimed
        marker("tick", 1)
        assert other("zero").is_refusal and other.screen.card.grade.ticked == (1,)
        change(marker, 1, "0.5")
        assert not other("tick", 2).is_refusal
        marker.open("bob"), change(other, 3, "2")
        assert "another marker" in change(marker, 3, "0").notice
        assert marker("undo").is_refusal and marker("undo").is_refusal
    assert written(course, "ada") == [1.5]


def test_one_marker_may_comment_while_another_ticks(marker, desk):
    other = Marker(desk, "second").open("ada")
    marker.open("ada")("tick", 1)
    grade = other("comment", "Good.").card.grade
    assert (grade.points, grade.comment) == (1, "Good.")
    assert marker("comment", "Bad.").is_refusal


@pytest.mark.parametrize(("rule", "scores"), [("--scale", [4, 6]), ("--keep", [2, 3])])
def test_ticks_outlast_a_change_of_the_questions_points(marker, course, rule, scores):
    marker.open("ada")("tick", 2), marker("tick", 3)
    edit(course.solutions / LESSON / f"{LESSON}.py", "[markdown] points=3", "[markdown] points=6")
    mlcourse(course, "release", LESSON), mlcourse(course, "review", LESSON, rule)
    with desk_of(course) as desk:
        again = Marker(desk, "m").open("ada")
        assert [again.screen.card.grade.points, again("tick", 1).card.grade.points] == scores


def test_a_score_from_the_formgrader_is_not_overwritten_unseen(marker, course):
    marker.open("ada")
    set_mark(course, "ada", 2, "From the formgrader.")
    assert marker("full").is_refusal and written(course, "ada") == [2]
    assert marker.screen.card.grade.comment == "From the formgrader."


def test_a_regrade_keeps_ticks_and_a_new_answer_is_not_marked_unseen(marker, course, solved):
    marker.open("ada")("tick", 2)
    marker.open("bob")("tick", 1), marker("comment", "On the first answer.")
    hand_in(course, "bob", LESSON, with_answers(solved, {"written-1": "Second thoughts."}))
    assert mlcourse(course, "grade", LESSON, "--force").exit_code == 1
    card = marker("full").card
    assert marker.screen.is_refusal and card.cells[0].source == "Second thoughts."
    assert (card.grade.ticked, card.grade.comment, card.proposed) == ((), "", None)
    assert "On the first answer." not in feedback_of(course, "bob")
    marker("full")
    assert "On the first answer." not in feedback_of(course, "bob")
    assert marker.open("ada").screen.card.grade.ticked == (2,)


def test_nothing_is_marked_while_its_notebook_is_being_written(marker, course):
    marker.open("ada")
    shutil.rmtree(course.root / "autograded/ada")
    assert "being graded" in marker("full").notice and written(course, "ada") == [None]


def test_a_latecomer_is_offered_the_mark_of_an_identical_answer(marker, course, solved):
    marker.open("cy")("tick", 3), marker("comment", "Try.")
    hand_in(course, "eve", LESSON, with_answers(solved, {"written-1": ANSWERS["cy"]}))
    mlcourse(course, "grade", LESSON)
    grade = marker.open("eve")("accept").card.grade
    assert (grade.points, grade.ticked, grade.comment) == (1, (3,), "Try.")
    marker.open("eve", "everyone")("full")
    assert written(course, "cy", "dee", "eve") == [1, 1, 3]


def test_a_decided_case_leaves_every_list(marker, course):
    card = marker.open("held", "held", "tune_and_test_test").screen.card
    assert "nosuchlibrary" in card.grade.reason and card.proposed == 0
    marker("points", "3,5")
    marker.open("broken", "held")
    assert marker("accept_all").is_refusal
    marker("points", 2), marker("zero_all")
    assert marker.counts["Held"] == 0 and not marker("next").card
    assert {name: totals(course)[name] for name in ("held", "broken")} == {
        "held": "20.5",
        "broken": "2",
    }
    assert "nothing is held" in mlcourse(course, "review", LESSON).output
    assert mlcourse(course, "grade", LESSON).exit_code == 0
    mlcourse(course, "report", LESSON)
    report = (course.root / f"reports/{LESSON}.html").read_text()
    assert "web page" not in report and "grader&#39;s machine" not in report
    marker("undo")
    assert totals(course)["broken"] == "failed"


def test_any_exercise_of_any_student_can_be_set_and_lateness_follows(marker, course):
    assert marker("find", "nobody").is_refusal
    marker("find", "BOB"), marker("zero"), marker("next")
    assert marker("find", "bob").card.item.title == "written-1"
    marker("down"), marker("points", 1), marker("flag")
    assert totals(course)["bob"] == "19" and marker.counts["Flagged"] == 1
    with gradebook(course) as book:
        assert book.find_submission_notebook(LESSON, LESSON, "bob").flagged


def test_comments_are_offered_again_by_how_often_they_were_used(marker):
    marker.open("ada")("comment", "Rare.\nCommon.")
    marker.open("bob")("comment", "Common.")
    assert marker("next").comments == ["Common.", "Rare."]


def test_a_rubric_follows_its_scheme_until_it_is_used(course):
    source = course.solutions / LESSON / f"{LESSON}.py"

    def third_item(new):
        edit(source, "Choose $k$ on a validation", f"{new}. Choose $k$ on a validation")
        mlcourse(course, "release", LESSON)
        with desk_of(course) as desk:
            return Marker(desk, "m").open("ada")("tick", 3).card.rubric.criteria[2].text

    assert third_item("First").startswith("First. Choose")
    assert third_item("Second").startswith("First. Choose")


@pytest.mark.parametrize(
    ("cell", "points", "notes"),
    [
        (
            new_markdown_cell("**Mark scheme.** Half a point each:\n\n- a\n- b\n  c"),
            [0.5] * 2,
            "",
        ),
        (new_markdown_cell("Because:\n- a\n\nMark scheme\n- b"), [3], "Because:\n- a"),
        (new_markdown_cell("Mark scheme\n\n1. 2 points: a\n2. b\n3. -1 point: c"), [2, 1, -1], ""),
        (new_markdown_cell("**Mark scheme**\n\n* a\n* b\n\nBe kind."), [1.5, 1.5], "Be kind."),
        (new_code_cell("# BEGIN SOLUTION\n# Mark scheme.\n# - a\n#   b\n\n# - c\nx = 1"), [3], ""),
        (new_markdown_cell("A model answer:\n\n- a\n- b"), [], "A model answer"),
        (new_code_cell("x = 1"), [], "````\nx = 1"),
    ],
)
def test_how_a_scheme_is_read(cell, points, notes):
    scheme = read_scheme(cell, 3)
    assert [one.points for one in scheme.rubric.criteria] == points
    assert scheme.notes.startswith(notes) and bool(scheme.notes) == bool(notes)
