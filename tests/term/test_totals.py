"""`mlcourse totals`: who is one person, what counts, and when there is no total."""

import csv
import itertools
import json
from fractions import Fraction

import nbformat
import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.gradebook.course_ini import load_weighting
from grader.gradebook.weighting import WeightedShare, Weighting
from tests.grading.test_ordinary_course import graded, made, notebook
from tests.support import (
    LESSONS,
    clone_course,
    command,
    gradebook,
    hand_in,
    mlcourse,
    read_notebook,
    with_answers,
)
from tests.term.moodle import (
    HEADER,
    KNN,
    LATE,
    MID,
    ON_TIME,
    POLICY,
    as_version_1,
    collect,
    collect_files,
    right,
    row,
    work,
)
from tests.test_docs import blocks

ZONE = "[course]\ntime zone = UTC\n"
WRONG = {"tune_and_test": "def tune_and_test(*given):\n    return 0"}
ABSENT = [("Fay Mail", "fm77@u.edu"), ("Gil Ito", "g@u.edu")]
EQUAL = "[weights]\nothers = 1\n"


@pytest.fixture(scope="module")
def two_lessons(knn, tmp_path_factory):
    course = clone_course(knn, tmp_path_factory.mktemp("two") / "course")
    mlcourse(course, "add", MID)
    mlcourse(course, "release", MID)
    return course


@pytest.fixture
def course(two_lessons, tmp_path):
    return clone_course(two_lessons, tmp_path / "course")


def run(course, settings):
    (course.root / "course.ini").write_text(settings, encoding="utf-8")
    return mlcourse(course, "totals")


def table(course, settings=EQUAL):
    result = run(course, settings)
    assert result.exit_code == 0, result.output
    with (course.root / "grades/totals.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def marks(course, settings=EQUAL, key="student"):
    """Each row's cell for each lesson, and its total."""
    rows = table(course, settings)
    found = {one[key]: tuple(one.values())[4:-2] for one in rows}
    assert len(found) == len(rows)
    return found


def test_points_weights_dropping_and_absence(course):
    for student, lesson in (("ada", KNN), ("ada", MID), ("bo", KNN)):
        hand_in(course, student, lesson, right(course, lesson))
    with gradebook(course) as book:
        book.add_student("cy", first_name="=1+1")
    ada, _, cy = table(course, "")
    assert ada["02_knn (out of 24)"] == "21" and ada["19_mid (out of 3)"] == "2"
    assert (cy["name"], cy["19_mid (out of 3)"], cy["total (%)"]) == ("'=1+1", "missing", "0")
    for settings, totals in {
        "": ("85.19", "77.78"),
        EQUAL: ("77.08", "43.75"),
        "[Weights]\n2 = 12,5 %\nmid = 37.5": ("71.88", "21.88"),
        f"{EQUAL}[totals]\ndrop lowest = 1": ("87.5", "87.5"),
        f"{EQUAL}[totals]\ndrop lowest = 5\nnever drop = 19": ("77.08", "43.75"),
        "[weights]\n19 = 0\n02 = 1": ("87.5", "87.5"),
        f"{EQUAL}[excused]\n19 = Bo, cy": ("77.08", "87.5"),
        f"{ZONE}{EQUAL}[due]\n19 = 2026-01-20\n[extensions 19]\nbo = 2099-01-01": ("77.08", "87.5"),
        f"{ZONE}{EQUAL}[due]\n19 = 2099-01-20": ("77.08", "87.5"),
    }.items():
        assert tuple(one["total (%)"] for one in table(course, settings)[:2]) == totals, settings
    assert table(course, "[totals]\ndrop lowest = 1")[0]["dropped"] == MID


@given(
    st.lists(st.tuples(st.integers(0, 10), st.integers(1, 50)), min_size=1, max_size=6),
    st.integers(0, 7),
)
def test_dropping_gives_the_best_total_that_the_rule_allows(lessons, count):
    given = {
        str(n): WeightedShare(Fraction(a, 10), Fraction(b)) for n, (a, b) in enumerate(lessons)
    }
    choices = (
        [one for name, one in given.items() if name not in dropped]
        for size in range(min(count, len(given) - 1) + 1)
        for dropped in itertools.combinations(sorted(given.keys() - {"1"}), size)
    )
    best = max(
        sum(m.share * m.weight for m in kept) / sum(m.weight for m in kept) for kept in choices
    )
    assert Weighting(drop_lowest=count, never_drop={"1"}).total(given)[0] == best


def test_no_total_while_anything_is_open_even_if_it_could_be_dropped(course, solved):
    for student in ("failed", "held", "unmarked"):
        hand_in(course, student, MID, right(course, MID))
    hand_in(course, "failed", KNN, solved).write_text("<html>")
    hand_in(course, "unmarked", KNN, with_answers(solved, {"written-1": "Because."}))
    for text in (work(course, KNN), work(course, KNN, "standardize")):
        collect_files(course, KNN, {"held/a.ipynb": text})
    assert marks(course, "[totals]\ndrop lowest = 1") == {
        status: (status, "2", "") for status in ("failed", "held", "unmarked")
    }


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ("[weights]\n02 = 1", "has none for 19_mid"),
        ("[weights]\n02 = -1", "02 = -1: that is not a number"),
        ("[weights]\n02 = 1\nknn = 2", "02 and knn are both 02_knn"),
        ("[weights]\n03_kmm = 1", "course.ini: There is no lesson '03_kmm'"),
        ("[weights]\nothers = 0", "Nothing that counts"),
        ("[totals]\ndrop lowest = 1.5", "not a number of lessons"),
        ("[totals]\ndrop = 1", "not a setting"),
        ("[excused]\n02 = adda", "did you mean ada?"),
    ],
)
def test_a_bad_setting_is_named(course, settings, cause):
    for lesson in (KNN, MID):
        hand_in(course, "ada", lesson, read_notebook(course.notebooks, lesson))
    result = run(course, settings)
    assert result.exit_code == 1 and cause in result.output


def test_a_penalty_counts_and_one_that_cannot_be_known_leaves_no_total(course):
    collect(course, KNN, ["Bo Li_12"])
    collect_files(
        course, KNN, {f"{who}_a.ipynb": work(course, KNN) for who in ("a_1_2", "b_LATE_3_4")}
    )
    untimed = ("untimed", "")
    assert marks(course, POLICY) == {"Bo-Li-12": untimed, "a-1": ("21", "87.5"), "b-3": untimed}
    collect(course, KNN, ["Bo Li_12"], [row(12, "Bo Li", time=LATE)])
    (course.root / f"submitted/b-3/{KNN}/timestamp.txt").write_text("2026-01-21 10:00")
    found = marks(course, POLICY)
    assert (found["Bo-Li-12"], found["b-3"]) == (("16.8", "70"), ("18.9", "78.75"))


def test_an_extension_by_this_lessons_number_counts(course):
    collect(course, MID, ["Bo Li_5"])
    collect(course, KNN, ["Bo Li_12"], [row(12, "Bo Li", time=LATE)])
    assert marks(course, f"{POLICY}[extensions 02]\n12 = 2026-01-25")["Bo-Li-5"][0] == "21"


def test_an_extension_by_another_lessons_address_counts_when_an_attempt_is_chosen(course):
    settings = POLICY.replace("[late]", "[late]\nlast day = 1")
    (course.root / "course.ini").write_text(f"{settings}[extensions 02]\nbo@u.edu = 2026-01-23")
    collect(course, MID, ["Bo Li_5"], [row(5, "Bo Li", "bo@u.edu")])
    collect(course, KNN, {"Bo Li_12": work(course, KNN, "standardize")}, [row(12, "Bo Li")])
    assert "1 replaced" in collect(course, KNN, ["Bo Li_12"], [row(12, "Bo Li", time=LATE)]).output


def test_those_who_handed_nothing_in_are_known_from_the_worksheet(course):
    extended = "No submission - Extension granted until: Friday, 20 January 2090, 11:59 PM"
    rows = [row(1, "Al Bo", "al@u.edu"), row(2, "Cy Do", "cy@u.edu"), row(3, "Ed Fo", "ed@u.edu")]
    collect(course, MID, ["Al Bo_1", "Cy Do_2", "Ed Fo_3"], rows)
    rows = [
        row(11, "Al Bo", "al@u.edu", LATE),
        row(12, "Cy Do", "cy@u.edu", "-", extended),
        row(13, "Ed Fo", "ed@u.edu", "-", "No submission"),
        row(14, "Gil Ho", "gil@u.edu", "-", "No submission"),
    ]
    collect(course, KNN, ["Al Bo_11"], rows)

    def cells(settings):
        return [one[0] for _, one in sorted(marks(course, POLICY + settings, "name").items())]

    assert cells("") == ["16.8", "not due", "missing", "missing"]
    extensions = "[extensions 02]\nAL@u.edu = 2026-01-25\ned@u.edu = 2090-01-20\n"
    assert cells(extensions) == ["21", "not due", "not due", "missing"]
    mlcourse(course, "report", KNN)
    assert "Missing: 3" in (course.root / f"reports/{KNN}.html").read_text(encoding="utf-8")


def test_someone_with_two_folders_is_one_person_under_either_name(course):
    for lesson, first, time in ((MID, 1, ON_TIME), (KNN, 11, LATE)):
        senders = [f"Al Bo_{first}", f"Al Bo_{first + 1}"]
        collect(course, lesson, senders)
        rows = [row(first, "Al Bo", "a@u.edu", time), row(first + 1, "Al Bo", "b@u.edu", time)]
        collect(course, lesson, senders, rows)
    extension = f"{POLICY}[extensions 02]\nAl-Bo-1 = 2026-01-25\n"
    assert [one[0] for one in marks(course, extension, "ids").values()] == ["21", "16.8"]
    collect_files(
        course, KNN, {"Al-Bo-2/a.ipynb": json.dumps(with_answers(right(course, KNN), WRONG))}
    )
    collect(course, KNN, senders, rows)
    assert marks(course, extension, "ids")["b@u.edu"][0] == "13.6"


def test_a_changed_address_leaves_no_total_until_it_is_named(course):
    collect(course, KNN, ["Al Bo_1", "Cy Do_2"], [row(1, "Al Bo", "a@u.edu"), row(2, "Cy Do")])
    collect(course, MID, ["Al Bo_5", "Cy Do_6"], [row(5, "Al Bo", "b@u.edu"), row(6, "Cy Do")])
    assert [one["status"] for one in table(course)] == ["unclear", "unclear", "graded"]
    rows = table(course, "[same person]\nA@u.edu = b@u.edu\n")
    assert [(one["ids"], one["status"]) for one in rows] == [
        ("a@u.edu; b@u.edu", "graded"),
        ("", "graded"),
    ]


@pytest.mark.parametrize("folder", ["fay", "fmail", "Fay-Mail-105", "fm77"])
def test_work_by_email_under_another_name_is_never_a_quiet_0(course, folder):
    absent = [row(n, *who, "-", "No submission") for n, who in enumerate(ABSENT, start=2)]
    collect(course, KNN, ["Al Bo_1"], [row(1, "Al Bo", "a@u.edu"), *absent])
    collect_files(course, KNN, {f"{folder}/a.ipynb": work(course, KNN)})
    found = marks(course, key="name")
    assert found["Fay Mail"] == ("unclear", "") and found["Gil Ito"] == ("missing", "0")
    settings = f"[same person]\n{folder} = fm77@u.edu\nzed = zed@u.edu"
    assert marks(course, settings, "name") == {
        "Al Bo": ("21", "87.5"),
        "Fay Mail": ("21", "87.5"),
        "Gil Ito": ("missing", "0"),
    }
    assert "nobody's (2)" in run(course, settings).output


@pytest.mark.parametrize("folder", ["Fay Mail", "105"])
def test_nor_is_it_for_someone_whom_canvas_knows_from_another_lesson(course, folder):
    collect_files(course, KNN, {"mailfay_105_901_a.ipynb": work(course, KNN)})
    collect_files(course, MID, {f"{folder}/a.ipynb": work(course, MID)})
    assert [one["status"] for one in table(course)] == ["unclear", "unclear"]
    settings = f"[same person]\n{folder.replace(' ', '-')} = mailfay-105"
    assert [*marks(course, settings).values()] == [("21", "2", "85.19")]


def test_version_1_made_a_student_for_each_moodle_assignment(course):
    collect(course, KNN, ["Ada Byron_11", "Bo Li_12"])
    with gradebook(course) as book:
        book.add_student("Ada-Byron-57", first_name="Ada Byron", lms_user_id="moodle:57")
    path = hand_in(course, "Ada-Byron-57", MID, right(course, MID))
    path.with_name(".collected.json").touch()
    as_version_1(course)
    assert marks(course) == {
        "Ada-Byron-11": ("21", "2", "77.08"),
        "Bo-Li-12": ("21", "missing", "43.75"),
    }


def kims(first, second):
    return [
        row(first, "Alex Kim", "a@x.edu"),
        row(second, "Alex Kim", "B@x.edu"),
        row(1, "Bo Li", "c@x.edu"),
    ]


@pytest.mark.parametrize("at_once", [True, False])
def test_namesakes_are_told_apart_by_address_and_never_by_a_guess(course, at_once):
    wrong = with_answers(right(course, MID), {"midrange": "def midrange(x):\n    return -99.5"})
    downloads = [
        (
            KNN,
            {"Alex Kim_11": None, "Alex Kim_12": work(course, KNN, "standardize"), "Bo Li_1": None},
            kims(11, 12),
        ),
        (
            MID,
            {"Alex Kim_12": None, "Alex Kim_11": json.dumps(wrong), "Bo Li_1": None},
            kims(12, 11),
        ),
    ]
    if not at_once:
        for lesson, senders, _ in downloads:
            collect(course, lesson, senders)
        assert [one["status"] for one in table(course)] == [*["unclear"] * 4, "graded"]
    for download in downloads:
        assert collect(course, *download).exit_code == 0
    found = marks(course, key="ids")
    assert found["a@x.edu"] == ("21", "2", "77.08") and found["b@x.edu"][:2] == ("18", "0")
    assert len(found) == 3 and len(list(course.root.glob("submitted/*"))) == (3 if at_once else 5)


@pytest.mark.parametrize("at_once", [True, False])
def test_namesakes_who_hand_in_different_lessons_are_two_people(course, at_once):
    downloads = [(KNN, ["Alex Kim_11"], kims(11, 12)), (MID, ["Alex Kim_22"], kims(21, 22))]
    if not at_once:
        for lesson, senders, _ in downloads:
            collect(course, lesson, senders)
        assert "by name alone: 1 student" in run(course, "").output
        collect(course, *downloads[0])
        assert [one["total (%)"] for one in table(course)] == ["", "", "", "0"]
    for download in downloads:
        collect(course, *download)
    assert marks(course, key="ids") == {
        "a@x.edu": ("21", "missing", "43.75"),
        "b@x.edu": ("missing", "2", "33.33"),
        "c@x.edu": ("missing", "missing", "0"),
    }


def test_an_address_finds_a_changed_name_and_a_rosters_namesake(course):
    with gradebook(course) as book:
        for student, address in (("s1", "b@x.edu"), ("s2", "a@x.edu")):
            book.add_student(student, first_name="Alex", last_name="Kim", email=address)
    collect(course, KNN, ["Alex Kim_11", "Bo Li_1"], kims(11, 12))
    collect(course, MID, ["Bo Wu_7"], [row(7, "Bo Wu", "c@x.edu")])
    assert marks(course) == {
        "Bo-Li-1": ("21", "2", "77.08"),
        "s1": ("missing", "missing", "0"),
        "s2": ("21", "missing", "43.75"),
    }
    assert {path.name for path in course.root.glob("submitted/*")} == {"Bo-Li-1", "s2"}


@pytest.mark.parametrize("blind", [True, False])
def test_groups_and_blind_marking_need_the_worksheet(course, blind):
    people = [
        ("Ada Byron", "a@x.edu", "Red"),
        ("Bo Li", "b@x.edu", "Red"),
        ("Cy", "c@x.edu", "Blue"),
    ]
    collect(course, MID, [f"{one[0]}_{n}" for n, one in enumerate(people, 1)])
    senders = [f"Participant_{n}" for n in (11, 12, 13)] if blind else ["Red_13", "Blue_11"]
    collect(course, KNN, senders)
    assert "groups and blind marking" in run(course, "").output
    rows = [row(n, name, address) for n, (name, address, _) in enumerate(people, 11)]
    rows = [[*one[:4], person[2], *one[4:]] for one, person in zip(rows, people, strict=True)]
    result = collect(course, KNN, senders, rows, HEADER.replace("Status", "Status,Group"))
    assert f"{len(senders)} unchanged" in result.output
    assert marks(course, key="name") == {one[0]: ("21", "2", "77.08") for one in people}


def test_an_ordinary_nbgrader_assignment_has_a_column(course):
    tests = graded("test", "assert x == 1", 4)
    (path := course.source / "ps1/one.ipynb").parent.mkdir()
    nbformat.write(master := notebook(made("answer", "x = 1", solution=True), tests), path)
    assert command("nbgrader", "generate_assignment", "ps1", cwd=course.root).returncode == 0
    collect_files(course, "ps1", {"ada/one.ipynb": json.dumps(master)})
    hand_in(course, "ada", KNN, right(course, KNN))
    assert marks(course, "[weights]\nPS1 = 3\nothers = 1") == {"ada": ("21", "4", "96.88")}


def test_the_manuals_settings_are_read(course):
    (course.root / "course.ini").write_text(*blocks("totals.md", "ini"))
    weighting = load_weighting(course, LESSONS)
    assert (weighting.weight_of("project_1_bikes"), weighting.weight_of(KNN)) == (6, 1)
    assert (weighting.drop_lowest, weighting.never_drop) == (2, {"project_1_bikes"})
