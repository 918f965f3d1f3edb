"""course.ini as people type it, and the late policy."""

from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.course.errors import CourseError
from grader.course.folders import Course
from grader.gradebook.course_ini import load_deadlines, load_weighting
from grader.gradebook.deadlines import Deadlines, Policy, to_utc
from grader.gradebook.people import Person

ZONE = "[course]\ntime zone = Europe/Berlin\n"


def load(tmp_path, text, encoding="utf-8"):
    for lesson in ("02_knn", "03_polynomial"):
        (tmp_path / "solutions" / lesson).mkdir(parents=True)
        (tmp_path / "solutions" / lesson / f"{lesson}.py").touch()
    (tmp_path / "course.ini").write_bytes(text.encode(encoding))
    return load_deadlines(Course(tmp_path), "02_knn")


@pytest.mark.parametrize(
    "date",
    [
        "2027-07-20 23:59",
        "2027-07-20",
        "20.07.2027 23:59",
        "7/20/2027 11:59 PM",
        "“20 July 2027”  # a Tuesday",
        "2027-07-20 ; a Tuesday",
        "Tue, Jul 20, 2027 11:59pm",
        "2027-07-20T21:59Z",
        "20 July 2027 11.59pm",
        "20.07.2027, 23.59",
        "27-07-20",
        "20/07/27 23:59",
        "2027-07-20 23:59 UTC+2",
        "2027-07-20 16:59 -05:00",
    ],
)
def test_a_date_in_any_spelling(tmp_path, date):
    assert load(tmp_path, f"{ZONE}[due]\n02_knn = {date}").due == datetime(2027, 7, 20, 21, 59, 59)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_file_as_windows_saves_it(tmp_path, encoding):
    text = "[Course]\r\n\r\n  Time_Zone: europe/berlin\r\n[LATE]\r\npercent per day = 7,5 %\r\n"
    text += "[Due]\r\n02 = 2027-01-02 9:00\r\n[extensions 02_knn]\r\nZoë = 2027-01-05\r\n"
    deadlines = load(tmp_path, text, encoding)
    assert (deadlines.due, deadlines.policy) == (datetime(2027, 1, 2, 8), Policy(7.5))
    assert deadlines.extensions == {"zoë": datetime(2027, 1, 5, 22, 59, 59)}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"{ZONE}[due]\n02_knn = 01/02/2027", "could be 02 January 2027 or 01 February 2027"),
        (f"{ZONE}[due]\n02_knn = 27-01-28", "could be 27 January 2028 or 28 January 2027"),
        (f"{ZONE}[due]\n02_knn = 20 January", "give the year"),
        (f"{ZONE}[due]\n02_knn = 2027-02-30", "02_knn = 2027-02-30"),
        (f"{ZONE}[due]\n02_knn = 2027-01-20 10:00 PST", "leave out PST"),
        (f"{ZONE}[due]\n02_kmm = 2027-01-20", "no lesson '02_kmm'"),
        (f"{ZONE}[late]\npercent = 10", "not a setting"),
        (f"{ZONE}[late]\npercent per day = -10", "not a number"),
        (f"{ZONE}[dates]\n", r"\[dates\] is not one of"),
        ("[due]\n02_knn = 2027-01-20", "need a time zone"),
        ("[course]\ntime zone = Europe/Berln", "did you mean Europe/Berlin"),
        ("time zone = UTC", "no section headers"),
        ("[excused] ; by the dean\n02 = akim ; bli", "`; bli` could be a comment or a name"),
        ("[excused]\n02 = akim, #123", "`#123` could be"),
        ("[totals]\nNever_Drop = 02 ;03", "`;03` could be"),
        ("[Same Person]\na = b ; c", "`; c` could be"),
    ],
)
def test_what_is_unclear_is_named(tmp_path, text, cause):
    with pytest.raises(CourseError, match=cause):
        load(tmp_path, text)


def test_a_comment_that_cannot_be_a_name_is_left_out(tmp_path):
    text = (
        "[totals]\ndrop lowest = 1 ; or 2\n[excused]\n; 03 = cy ; di\n02 = akim; bli # ill ; both"
    )
    load(tmp_path, text)
    weighting = load_weighting(Course(tmp_path), ["02_knn"])
    assert (weighting.drop_lowest, weighting.excused) == (1, {"02_knn": ["akim", "bli"]})


@pytest.mark.parametrize(("key", "lms_id"), [("00123", "123"), ("123", "00123"), ("AKim", "9")])
def test_an_extension_finds_an_id_however_it_is_spelled(tmp_path, key, lms_id):
    deadlines = load(tmp_path, f"{ZONE}[extensions 02]\n{key} = 2027-01-05 13:00")
    assert deadlines.due_for(Person("akim", lms_id=lms_id), None, None) == datetime(2027, 1, 5, 12)
    assert deadlines.due_for(Person("bli", lms_id="1230"), None, None) is None


def test_each_day_begun_counts_after_the_grace():
    policy = Policy(percent_per_day=10, grace_minutes=15, last_day=3)
    hours = (0.25, 0.26, 24, 24.01, 72, 72.01)
    assert [policy.share_lost(3600 * h) for h in hours] == [0, 0.1, 0.1, 0.2, 0.3, 1]


@given(st.floats(0, 1e8), st.floats(0, 1e8), st.floats(0, 200))
def test_later_never_loses_less(a, b, percent):
    earlier, later = (Policy(percent).share_lost(seconds) for seconds in sorted((a, b)))
    assert 0 <= earlier <= later <= 1


@pytest.mark.parametrize(
    ("due", "handed_in", "lost"),
    [
        ("2027-10-30 23:59", "2027-10-31 23:30", 0.1),
        ("2027-10-30 23:59", "2027-11-01 00:01", 0.2),
        ("2027-03-27 23:59", "2027-03-28 23:30", 0.1),
        ("2027-03-27 23:59", "2027-03-29 00:30", 0.2),
        ("2027-03-28 00:55", "2027-03-28 02:05", 0),
    ],
)
def test_a_day_is_a_day_on_the_wall_clock(due, handed_in, lost):
    london = ZoneInfo("Europe/London")
    times = (to_utc(datetime.fromisoformat(text), london) for text in (handed_in, due))
    assert Policy(10, 15).share_lost(Deadlines(london).seconds_late(*times)) == lost
