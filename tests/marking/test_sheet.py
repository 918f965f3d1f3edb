"""The spreadsheet for a marker who has no access."""

import csv

import pytest

from tests.marking.conftest import ANSWERS, LESSON
from tests.support import feedback_of, hand_in, mlcourse, set_mark, totals, with_answers


@pytest.fixture
def rows(course):
    """By student, with the titles under None."""
    assert mlcourse(course, "mark", LESSON, "--sheet", "out.csv").exit_code == 0
    with (course.root / "out.csv").open(encoding="utf-8-sig", newline="") as file:
        found = {row["answer"]: row for row in csv.DictReader(file)}
    assert len(found) == 3
    return {student: found[text] for student, text in ANSWERS.items() if student != "dee"}


def read_back(course, rows, encoding="utf-8", above="", **dialect):
    with (course.root / "back.csv").open("w", encoding=encoding, newline="") as file:
        file.write(above)
        writer = csv.writer(file, **dialect)
        writer.writerow(title.title() for title in reversed(rows[0]))
        writer.writerows(reversed(row.values()) for row in rows)
    return mlcourse(course, "mark", LESSON, "--read", "back.csv")


def marks(course):
    return [totals(course)[student] for student in ANSWERS]


def test_the_sheet_names_nobody_and_is_never_written_over(course, rows):
    page = (course.root / "out.html").read_text()
    assert "<msub>" in page and "<script" not in page and rows["bob"]["id"] in page
    assert "bob" not in page + (course.root / "out.csv").read_text()
    assert "3. (1) Choose $k$" in rows["ada"]["rubric"]
    assert "there already" in mlcourse(course, "mark", LESSON, "--sheet", "out.csv").output


@pytest.mark.parametrize(
    "saved",
    [{}, {"delimiter": ";", "above": "Marks\r\n\r\n"}, {"delimiter": "\t", "encoding": "utf-16"}],
)
def test_it_is_read_back_however_it_was_saved(course, rows, saved):
    filled = [
        rows["ada"] | {"items": "1.3", "comment": 'Très "bien";\nvraiment.'},
        rows["bob"] | {"points": "1,5"},
        rows["cy"] | {"items": "0"},
    ]
    assert "Entered 4 marks from 3" in read_back(course, filled, **saved).output
    assert marks(course) == ["23", "22.5", "21", "21"] and "Très" in feedback_of(course, "ada")
    again = read_back(course, filled, **saved)
    assert again.exit_code == 0 and "Entered 0 marks" in again.output


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        ({"points": "01-May"}, "from 0 to 3"),
        ({"points": "4"}, "from 0 to 3"),
        ({"items": "1 4"}, "The rubric has: 1 2 3"),
        ({"items": "1-3"}, "not a list of items"),
        ({"comment": "#NAME?"}, "formula"),
        ({"comment": "Très"}, "CSV UTF-8"),
        ({"id": "", "points": "1"}, "id of no answer"),
    ],
)
def test_one_bad_row_is_named_and_nothing_is_entered(course, rows, bad, cause):
    result = read_back(course, [rows["ada"] | {"points": "3"}, rows["bob"] | bad], "cp1252")
    assert result.exit_code == 1 and "row 3: " in result.output and cause in result.output
    assert set(marks(course)) == {"unmarked"}


def test_a_row_can_be_finished_later(course, rows):
    read_back(course, [rows["bob"] | {"comment": "Hm."}])
    assert read_back(course, [rows["bob"] | {"comment": "Hm.", "points": "2"}]).exit_code == 0
    assert totals(course)["bob"] == "23"


def test_of_two_rows_for_one_answer_the_second_overwrites_nothing(course, rows):
    older = rows["bob"] | {"id": f"{rows['bob']['id'][:-4]}0000", "points": "1"}
    result = read_back(course, [rows["bob"] | {"points": "2"}, older])
    assert "row 3, " in result.output and totals(course)["bob"] == "23"


def test_what_has_changed_meanwhile_is_left_and_listed(course, rows, solved):
    set_mark(course, "ada", 1)
    hand_in(course, "bob", LESSON, with_answers(solved, {"written-1": "New."}))
    result = read_back(course, [row | {"points": "3"} for row in rows.values()])
    assert result.exit_code == 1 and "it has been given 1" in result.output
    assert marks(course) == ["22", "unmarked", "24", "24"]
