"""Moodle's grading worksheet gives the times of handing in."""

import os
from datetime import datetime

import pytest

from grader.lms.local_dates import read_local_time
from tests.support import exported, mlcourse, totals
from tests.term.moodle import (
    HEADER,
    KNN,
    LATE,
    ON_TIME,
    POLICY,
    as_version_1,
    collect,
    collect_files,
    row,
    work,
    worksheet,
)

SENDERS = ["Ada Byron_11", "Bo Li_12"]
ROWS = [row(11, "Ada Byron"), row(12, "Bo Li", time=LATE), row(13, "Cy Young", time="-")]
PENALISED = {"Ada-Byron-11": "21", "Bo-Li-12": "16.8", "Cy Young": "missing"}


@pytest.fixture
def course(course):
    (course.root / "course.ini").write_text(POLICY)
    return course


@pytest.mark.parametrize(
    "text",
    [
        "Wednesday, 20 October 2027, 9:05 PM",
        "Wednesday, 20 October 2027, 21:05 PM",
        "Wednesday, October 20, 2027, 9:05\u202fpm",
        "Mittwoch, 20. Oktober 2027, 21:05",
        "mercredi 20 octobre 2027, 21:05",
        "mercredi 20 octobre 2027 à 21h05",
        "quarta-feira, 20 out. 2027, 21:05",
        "miércoles, 20 de octubre de 2027, 9:05 p. m.",
        "dimecres, 20 d’octubre 2027, 21:05",
        "keskiviikko, 20. lokakuuta 2027, 21.05",
        "srijeda, 20. listopada 2027., 21:05",
        "среда, 20 октября 2027, 21:05",
        "20 Ekim 2027, Çarşamba, 21:05",
        "2027. október 20., szerda, 21:05",
        "2027年 10月 20日(水曜日) 21:05",
        "2027年10月20日 星期三 下午9:05",
        "الأربعاء، 20 أكتوبر 2027، 9:05 م",
        "20/10/2027 21:05",
        "20.10.2027 21:05",
        "10/20/27 9:05 PM",
        "2027-10-20 21:05:00",
    ],
)
def test_a_time_in_any_language(text):
    assert read_local_time(text) == datetime(2027, 10, 20, 21, 5)


def test_the_day_of_the_week_tells_the_language_and_midnight_is_not_noon():
    assert read_local_time("sobota, 20 listopada 2027, 10:00") == datetime(2027, 11, 20, 10)
    assert read_local_time("Friday, 1 January 2027, 12:05 AM") == datetime(2027, 1, 1, 0, 5)
    assert read_local_time("Friday, 1 January 2027, 12:05 PM") == datetime(2027, 1, 1, 12, 5)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("01/02/2026 10:00", "could be 02 January 2026 or 01 February 2026"),
        ("20 listopada 2026, 10:00", "cannot be read"),
        ("Tuesday, 20 January 2026", "no time of day"),
        ("Tuesday, 20 January 2026, 10:00 PST", "PST"),
        ("46042.99", "no time of day"),
        ("-", "has no submission by Bo Li"),
    ],
)
def test_a_time_in_doubt_is_named_and_nothing_is_collected(course, text, cause):
    result = collect(course, KNN, SENDERS, [ROWS[0], row(12, "Bo Li", time=text)])
    assert result.exit_code == 1 and cause in result.output
    assert not (course.root / "submitted").exists()


@pytest.mark.parametrize("before", [None, lambda _: None, as_version_1])
def test_the_worksheet_gives_the_penalty_and_export_does_not_go_without_it(course, before):
    if before:
        collect(course, KNN, SENDERS)
        before(course)
        result = mlcourse(course, "export", KNN, "--into", worksheet(course, ROWS))
        assert result.exit_code == 1 and "1 handed in late, such as Bo Li" in result.output
        assert not (course.root / "grades").exists()
    assert f"2 {'unchanged' if before else 'new'}" in collect(course, KNN, SENDERS, ROWS).output
    assert "2 unchanged" in collect(course, KNN, SENDERS).output
    assert totals(course) == PENALISED
    assert exported(course)["Bo-Li-12"]["handed in"] == "2026-01-22 00:05:00+01:00"
    assert mlcourse(course, "export", KNN, "--into", "sheet.csv").exit_code == 0
    assert ",16.8,24.00," in (course.root / "grades/filled sheet.csv").read_text()


def test_export_needs_no_times_where_none_would_cost(course):
    collect(course, KNN, SENDERS)
    punctual = worksheet(course, [ROWS[0], row(12, "Bo Li")])
    assert mlcourse(course, "export", KNN, "--into", punctual).exit_code == 0
    (course.root / "course.ini").unlink()
    unreadable = worksheet(course, [ROWS[0], row(12, "Bo Li", time="soon")])
    assert mlcourse(course, "export", KNN, "--into", unreadable).exit_code == 0


def test_a_translated_worksheet_with_an_extension(course):
    header = "ID,Name,E-Mail,Status,Bewertung,Bestwertung,Änderbar,Abgabe,Bewertet,Feedback"
    time, granted = "Donnerstag, 22. Januar 2026, 00:05", "Mittwoch, 21. Januar 2026, 12:00"
    status = f"Abgegeben - 12 Stunden 5 Minuten zu spät - Verlängert bis: {granted}"
    rows = [row(11, "Ada Byron", "a@x.de", time, status), row(12, "Bo Li", "b@x.de", time)]
    rows[1][8] = "Montag, 2. März 2026, 10:00"
    assert collect(course, KNN, SENDERS, rows, header).exit_code == 0
    assert totals(course) == {"Ada-Byron-11": "18.9", "Bo-Li-12": "16.8"}


def test_moodles_own_extension_counts_when_an_attempt_is_chosen(course):
    (course.root / "course.ini").write_text(POLICY.replace("[late]", "[late]\nlast day = 1"))
    collect(course, KNN, {"Bo Li_12": work(course, KNN, "standardize")}, [row(12, "Bo Li")])
    status = "Submitted for grading - Extension granted until: Friday, 23 January 2026, 9:00 AM"
    collect(course, KNN, ["Bo Li_12"], [row(12, "Bo Li", time=LATE, status=status)])
    assert totals(course) == {"Bo-Li-12": "21"}


def test_collecting_honours_an_extension_by_an_id_with_leading_zeros(course):
    settings = "[extensions 02]\n00123456 = 2026-01-23\n"
    (course.root / "course.ini").write_text(
        POLICY.replace("[late]", "[late]\nlast day = 1") + settings
    )
    header = HEADER.replace("Email address", "ID number")
    first = {"Bo Li_12": work(course, KNN, "standardize")}
    collect(course, KNN, first, [row(12, "Bo Li", "00123456")], header)
    again = collect(course, KNN, ["Bo Li_12"], [row(12, "Bo Li", "00123456", LATE)], header)
    assert "1 replaced" in again.output


def test_a_due_date_of_their_own_counts_and_the_usual_one_does_not(course):
    usual, own = "Thursday, 22 January 2026, 9:00 AM", "Friday, 23 January 2026, 9:00 AM"
    rows = [row(11, "Ada Byron", time=LATE), *ROWS[1:]]
    rows = [[*one[:4], due, *one[4:]] for one, due in zip(rows, (own, usual, usual), strict=True)]
    collect(course, KNN, SENDERS, rows, HEADER.replace("Status", "Status,Due date"))
    assert totals(course) == PENALISED


def test_work_that_came_by_email_does_not_take_moodles_time(course):
    collect(course, KNN, {"Bo Li_12": work(course, KNN, "standardize")})
    collect_files(course, KNN, {"Bo-Li-12/a.ipynb": work(course, KNN)})
    collect(course, KNN, ["Bo Li_12"], ROWS)
    assert totals(course)["Bo-Li-12"] == "21"
    assert mlcourse(course, "export", KNN, "--into", "sheet.csv").exit_code == 0


def test_a_worksheet_that_does_not_go_with_the_download_is_refused(course):
    assert "no submission by Ada" in collect(course, KNN, SENDERS, [row(51, "Ada Byron")]).output
    collect(course, KNN, SENDERS)
    os.utime(path := course.root / "download.zip", (0, datetime(2026, 1, 21, 12).timestamp()))
    result = mlcourse(course, "collect", KNN, path, "--worksheet", worksheet(course, ROWS))
    assert "Bo Li handed in at 2026-01-22 00:05" in result.output and result.exit_code == 1
    files = {"kim_1_2_a.ipynb": work(course, KNN)}
    assert "from Moodle" in collect_files(course, KNN, files, "--worksheet", "sheet.csv").output
    header = HEADER.replace("(submission)", "")
    result = collect(course, KNN, SENDERS[:1], [row(11, "Ada Byron", time=ON_TIME)], header)
    assert "has no column" in result.output
