"""`mlcourse collect`, on downloads made to each LMS's naming."""

import json
import unicodedata
import zipfile

import pytest

from grader.lms.downloads import recognise
from grader.lms.known import FOLDERS, SYSTEMS
from tests.support import ROOT, contents, exported, gradebook, mlcourse, totals, with_answers

LESSON = "02_knn"
NOTEBOOK = f"{LESSON}/{LESSON}.ipynb"
LITTER = {"__MACOSX/._a": "x", ".DS_Store": "x"}


@pytest.fixture
def work(solved):
    """A notebook that is told from the others by its written answer."""
    return lambda tag: json.dumps(with_answers(solved, {"written-1": f"tag:{tag}:"}))


def zipped(path, files):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return path


def collect(course, files, *options):
    path = zipped(course.root / "download.zip", files)
    return mlcourse(course, "collect", LESSON, path, *options)


def tags(course):
    found = course.root.glob(f"submitted/*/{NOTEBOOK}")
    return {path.parts[-3]: path.read_text().split("tag:")[1].split(":")[0] for path in found}


DOWNLOADS = {
    "Canvas": {
        "kimalex_11_901_hw_2027_01_v2.ipynb": "kimalex-11",
        "kimalex_LATE_12_902_02_knn-1.ipynb": "kimalex-12",
        "王芳_13_903_notebook.txt": "王芳-13",
    },
    "Moodle": {
        "Alex Kim_11_assignsubmission_file_/02_knn.ipynb": "Alex-Kim-11",
        "Alex Kim_12_assignsubmission_file/my work/a_1_2_b.ipynb": "Alex-Kim-12",
        "प्रिया O'Neil_13_assignsubmission_file_02_knn.ipynb": "प्रिया-O-Neil-13",
        unicodedata.normalize("NFD", "Zoë_14_assignsubmission_file/a.ipynb"): "Zoë-14",
    },
    "Blackboard": {
        "Week_2 work_a_kim_attempt_2027-01-19-10-00-00_02_knn.ipynb": "a_kim",
        "Week_2 work_bkim_attempt_2027-01-19-11-00-00_x.ipynb": "bkim",
    },
    "Brightspace": {
        "13-500 - N0123456 - Alex Kim- Sep 20, 2027 1035 PM - a.ipynb": "Alex-Kim-13",
        "11-500 - Alex Kim - Jan 19, 2027 935 AM/02_knn.ipynb": "Alex-Kim-11",
        "12-500 - Alex Kim - 19 January, 2027 1035 PM - a - b.ipynb": "Alex-Kim-12",
    },
    "folders": {"a b/x_1_2_y.ipynb": "a-b", "a-b/deep/er/02_knn.ipynb": "a-b-2"},
}


@pytest.mark.parametrize("lms", DOWNLOADS)
@pytest.mark.parametrize("form", ["zip", "wrapped", "folder"])
def test_each_lms_is_recognised_and_namesakes_stay_apart(course, work, lms, form, tmp_path):
    files = {name: work(n) for n, name in enumerate(DOWNLOADS[lms])} | LITTER
    prefix = "submissions/" if form == "wrapped" else ""
    path = zipped(tmp_path / "d.zip", {prefix + name: text for name, text in files.items()})
    if form == "folder":
        with zipfile.ZipFile(path) as archive:
            archive.extractall(path := tmp_path / "unzipped")
    result = mlcourse(course, "collect", LESSON, path)
    assert result.exit_code == 0 and f"from {lms}: {len(DOWNLOADS[lms])} new" in result.output
    assert tags(course) == {student: str(n) for n, student in enumerate(DOWNLOADS[lms].values())}
    assert not list(course.root.glob("submitted/*/*/timestamp.txt"))
    assert ("no zone" if lms.startswith("B") else "does not say when") in result.output


def test_the_latest_whole_attempt_with_the_notebook_is_taken(course, work):
    (course.root / "course.ini").write_text("[course]\ntime zone = America/New_York")
    stem = "HW_a_kim_attempt_2027-01-{}-10-00-00"
    files = {
        f"{stem.format(18)}_02_knn.ipynb": work("first"),
        f"{stem.format(18)}_old.py": "",
        f"{stem.format(19)}_better.ipynb": work("second"),
        f"{stem.format(19)}_timestamp.txt": "2020-01-01",
        f"{stem.format(19)}.txt": "Name: Alex <b> Kim (a_kim)\n",
        f"{stem.format(20)}_essay.pdf": "%PDF",
        "stray.ipynb": work("stray"),
    }
    result = collect(course, files)
    assert tags(course) == {"a_kim": "second"}
    assert result.exit_code == 1 and "stray.ipynb" in result.output
    folder = course.root / "submitted/a_kim" / LESSON
    assert (folder / "timestamp.txt").read_text() == "2027-01-19 15:00:00.000000 UTC"
    assert not (folder / "old.py").exists()
    with gradebook(course) as book:
        assert "<" not in book.find_student("a_kim").first_name


def test_a_students_own_zip_is_opened(course, work, tmp_path):
    inner = zipped(
        tmp_path / "inner.zip",
        {"hw/final.ipynb": work("inner"), "hw/mine.py": "", "hw/timestamp.txt": ""} | LITTER,
    )
    collect(course, {"kim_1_2_hw.zip": inner.read_bytes(), "lee_3_4_hw.zip": b"broken"})
    assert tags(course) == {"kim-1": "inner"}
    names = {path.name for path in (course.root / "submitted/kim-1" / LESSON).iterdir()}
    assert "mine.py" in names and "timestamp.txt" not in names
    assert (course.root / "submitted/lee-3" / LESSON / "hw.zip").read_bytes() == b"broken"


def test_a_folder_round_the_class_never_becomes_one_student(course, work):
    result = collect(course, {"hw/ada.ipynb": work("a"), "hw/bob.ipynb": work("b")})
    assert "one student or several" in result.output and not tags(course)
    files = {f"class/{name}.ipynb": work(name[0]) for name in ("ada/x", "bob/x", "carl")}
    result = collect(course, files | {"notes.txt": ""})
    assert tags(course) == {"ada": "a", "bob": "b"}
    assert "carl.ipynb" in result.output and "notes.txt" in result.output
    with gradebook(course) as book:
        assert {student.id for student in book.students} == {"ada", "bob"}


def test_collecting_again_loses_nothing(course, work):
    def attempt(day, text):
        return collect(course, {f"1-2 - Kim - Jan {day}, 2027 1000 AM/a.ipynb": text}).output

    attempt(10, work("a"))
    assert "1 unchanged" in attempt(10, work("a")) and not course.backups.exists()
    assert "1 replaced" in attempt(12, work("b"))
    assert "older" in attempt(11, work("c")) and "not usable" in attempt(13, "damaged")
    collect(course, {"3-2 - Lee - Jan 10, 2027 1000 AM/a.ipynb": work("d")})
    assert tags(course) == {"Kim-1": "b", "Lee-3": "d"}
    kept = b"".join(contents(course.backups).values())
    assert all(text in kept for text in (b"tag:a:", b"tag:c:", b"damaged"))


@pytest.mark.parametrize(
    "name", ["../evil.ipynb", "a/../../evil", "/tmp/evil", "..\\evil", "C:/evil"]
)
def test_an_archive_that_would_write_outside_is_refused(course, work, name):
    result = collect(course, {"a/02_knn.ipynb": work("a"), name: "x"})
    assert result.exit_code == 1 and "outside its folder" in result.output
    assert not (course.root / "submitted").exists()


def test_a_download_that_is_too_large_or_no_download_is_refused(course, monkeypatch):
    assert "is neither a download" in collect(course, {"notes.txt": "x"}).output
    assert (
        "cannot be read as a zip"
        in mlcourse(course, "collect", LESSON, "nbgrader_config.py").output
    )
    monkeypatch.setattr("grader.lms.archives.MAX_MB", 1)
    assert "holds more than" in collect(course, {"a/big": bytes(2 << 20)}).output
    assert not (course.root / "submitted").exists()


@pytest.mark.parametrize("lms", [*SYSTEMS, FOLDERS], ids=lambda lms: lms.name)
def test_each_sample_name_is_its_own_systems(lms, tmp_path):
    (file := tmp_path / "file").touch()
    for sample in lms.samples:
        download = recognise({sample: file})
        [sender] = download.senders
        assert download.lms is lms and sender.id and not download.unplaced
        assert all(attempt.time for attempt in sender.attempts.values() if attempt.when)


def released(lesson):
    return (ROOT / "notebooks" / lesson / f"{lesson}.ipynb").read_text(encoding="utf-8")


@pytest.mark.parametrize("order", ["together", "forwards", "backwards"])
def test_a_later_attempt_never_quietly_blanks_an_answer(course, solved, order):
    partial = json.dumps(with_answers(solved, {"standardize": ""}))
    first = {f"HW_{who}_attempt_2027-01-19-10-00-00_a.ipynb": json.dumps(solved) for who in "abc"}
    later = {
        "HW_c_attempt_2027-01-19-10-05-00_essay.pdf": "%PDF",
        "HW_a_attempt_2027-01-19-10-05-00_a.ipynb": released(LESSON),
        "HW_b_attempt_2027-01-19-10-05-00_a.ipynb": partial,
    }
    orders = {"together": [first | later] * 2, "forwards": [first, later, later]}
    for files in orders.get(order, [later, first]):
        collect(course, files)
    assert totals(course) == {"a": "21", "b": "held", "c": "held"}
    assert json.dumps(solved).encode() in contents(course.backups).values()


@pytest.mark.parametrize(
    "names",
    [
        ("ada_2027_02_knn.ipynb", "bob_2027_02_knn.ipynb"),
        ("ada_2027_10_knn.ipynb", "bob_2027_10_knn.ipynb"),
        ("hw_2027_10_ada.ipynb", "hw_2027_10_bob.ipynb"),
        ("hw_2_101_ada.ipynb", "hw_2_102_bob.ipynb"),
        ("hw_ada_2027-01-19-10-00-00_a.ipynb", "hw_bob_2027-01-19-11-00-00_a.ipynb"),
    ],
)
def test_two_students_never_become_one_on_a_guess(course, work, names):
    files = {name: work(name[:-6]) for name in names}
    result = collect(course, files)
    assert result.exit_code == 1 and "--lms files" in result.output and not tags(course)
    assert collect(course, files, "--lms", "Files").exit_code == 0
    assert tags(course) == {name[:-6]: name[:-6] for name in names}


def test_blackboard_in_any_language_from_download_to_grade_file(course, solved):
    name = "Opdracht_1_{}_poging_2027-01-19-10-00-00_a.ipynb"
    collect(course, {name.format(who): json.dumps(solved) for who in (1234567, 1234568)})
    text = "Apellidos,Nombre,Nombre de usuario,02 kNN [Puntos totales: 100 Puntuación] |9\n"
    text += "Kim,Alex,1234567,@\nLee,Sam,1234568,@\n"
    assert filled(course, text) == text.replace("@", "87.5")


def filled(course, text):
    (course.root / "lms.csv").write_text(text.replace("@", ""), encoding="utf-8")
    result = mlcourse(course, "export", LESSON, "--into", "lms.csv")
    assert result.exit_code == 0, result.output
    return (course.root / "grades/filled lms.csv").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "header",
    ["Identifier,Full name,Status,Group,Grade,Maximum Grade", "ID,Nome,Estado,Grupo,Nota,Máxima"],
)
def test_a_moodle_group_is_marked_through_the_group_column(course, solved, header):
    folders = ("Team Red_12", "Team Gone_13")
    collect(course, {f"{one}_assignsubmission_file/a.ipynb": json.dumps(solved) for one in folders})
    rows = ["11,Ada Byron,,Team Red,@", "12,Fred Red,,Team Blue,", "13,Cy Young,,Team Blue,"]
    rows.append("14,Di Li,,Team Red,@")
    text = "\n".join([header, *(f"Participant {row},24.00" for row in rows), ""])
    assert filled(course, text) == text.replace("@", "21")


@pytest.mark.parametrize(
    "names",
    [
        (
            "Zoë O'Neil_71_assignsubmission_file/a.ipynb",
            "Alex Kim_72_assignsubmission_file/a.ipynb",
        ),
        ("oneilzoe_71_1_a.ipynb", "kimalex_72_2_a.ipynb"),
        ("Zoe ONeil/a.ipynb", "Kim, Alex/a.ipynb"),
    ],
)
def test_a_roster_is_not_duplicated_and_namesakes_are_not_guessed(course, work, names):
    with gradebook(course) as book:
        book.add_student("s1", first_name="Zoë", last_name="O'Neil")
        for student in ("s2", "s3"):
            book.add_student(student, first_name="Alex", last_name="Kim")
    for _ in range(2):
        collect(course, {name: work(n) for n, name in enumerate(names)})
    assert tags(course)["s1"] == "0" and not tags(course).keys() & {"s2", "s3"}
    with gradebook(course) as book:
        assert len(book.students) == 4


def test_a_moodle_student_keeps_one_folder_and_each_lessons_own_number(course, solved):
    mlcourse(course, "add", "19_mid")
    mlcourse(course, "release", "19")
    other = {
        "Alex Kim_5_assignsubmission_file/a.ipynb": (course.released_notebook("19_mid")).read_text()
    }
    mlcourse(course, "collect", "19", zipped(course.root / "other.zip", other))
    collect(course, {"Alex Kim_11_assignsubmission_file/a.ipynb": json.dumps(solved)})
    assert [path.name for path in course.root.glob("submitted/*")] == ["Alex-Kim-5"]
    text = "Identifier,Full name,Grade,Maximum Grade\nParticipant 11,Alex Kim,@,24\n"
    assert filled(course, text) == text.replace("@", "21")
    collect(course, {"Alex Kim_12_assignsubmission_file/a.ipynb": json.dumps(solved)})
    assert len(list(course.root.glob(f"submitted/*/{LESSON}"))) == 2


def test_a_zip_made_on_windows_is_opened(course, work, tmp_path):
    inner = zipped(tmp_path / "inner.zip", {"@bung/a.ipynb": work("inner")}).read_bytes()
    collect(course, {"kim_1_2_hw.zip": inner.replace(b"@bung/", "Übung/".encode("cp437"))})
    assert tags(course) == {"kim-1": "inner"}


def test_another_lessons_download_is_refused_whole(course, work):
    files = {f"{who}/a.ipynb": released("09_metrics") for who in "ab"} | {"c/a.ipynb": work("c")}
    result = collect(course, files)
    assert result.exit_code == 1 and "is lesson 09_metrics, not 02_knn" in result.output
    with gradebook(course) as book:
        assert not book.students and not (course.root / "submitted").exists()


def test_lateness_follows_the_lms_and_a_zone_that_is_set_afterwards(course, solved):
    collect(course, {"kim_LATE_1_2_a.ipynb": json.dumps(solved)})
    collect(course, {"7-2 - Lee - Jan 21, 2027 300 AM/a.ipynb": json.dumps(solved)})
    mlcourse(course, "report", LESSON)
    assert "Late: 1" in (course.root / f"reports/{LESSON}.html").read_text(encoding="utf-8")
    for zone, total in (("UTC", "18.9"), ("Asia/Tokyo", "21")):
        settings = f"[course]\ntime zone = {zone}\n[late]\npercent per day = 10\n"
        (course.root / "course.ini").write_text(f"{settings}[due]\n02 = 2027-01-20 23:59Z")
        assert totals(course)["Lee-7"] == total


@pytest.mark.parametrize("together", [True, False])
def test_a_later_attempt_that_could_only_cost_points_is_not_taken(course, work, together):
    settings = "[course]\ntime zone = UTC\n[late]\npercent per day = 10\nlast day = 3\n"
    (course.root / "course.ini").write_text(f"{settings}[due]\n02 = 2027-01-20")
    name = "HW_{}_attempt_2027-01-{}-10-00-00_a.ipynb".format
    first = {name(who, 19): work("first") for who in "abc"}
    later = {
        name("a", 22): work("first") + " ",
        name("b", 22): work("new"),
        name("c", 25): work("new"),
    }
    for files in [first | later] if together else [first, later]:
        collect(course, files)
    assert tags(course) == {"a": "first", "b": "new", "c": "first"}
    assert totals(course, "--unmarked-as-zero") == {"a": "21", "b": "16.8", "c": "21"}


def test_an_old_download_does_not_undo_newer_work(course, work):
    old = {"kim_1_90_a.ipynb": work("old")}
    collect(course, {"kim_1_95_a.ipynb": work("new")})
    assert "this one is older" in collect(course, old).output
    assert "Replaced (1):\n  kim-1" in collect(course, {"kim-1/a.ipynb": work("mailed")}).output
    collect(course, {"kim_1_95_a.ipynb": work("new")})
    assert tags(course) == {"kim-1": "mailed"} and exported(course)["kim-1"]["lms id"] == "1"


def test_a_name_alone_neither_replaces_work_nor_overrules_a_username(course, work):
    with gradebook(course) as book:
        book.add_student("jsmith1", first_name="John", last_name="Smith")
    collect(course, {"Wei Zhang_11_assignsubmission_file/a.ipynb": work("a")})
    collect(course, {"Wei Zhang/a.ipynb": work("b")})
    collect(course, {"7-2 - jsmith2 - John Smith - Jan 21, 2027 300 AM/a.ipynb": work("c")})
    assert tags(course) == {"Wei-Zhang-11": "a", "Wei-Zhang": "b", "John-Smith-7": "c"}


def test_a_student_who_changes_their_name_keeps_their_folder(course, work):
    for name in ("doejane", "smithjane"):
        collect(course, {f"{name}_11_5_a.ipynb": work(name), "kim_12_6_a.ipynb": work("kim")})
    assert tags(course) == {"doejane-11": "smithjane", "kim-12": "kim"}


def test_work_by_email_keeps_a_time_that_the_instructor_wrote(course, work):
    collect(course, {"kim_LATE_1_2_a.ipynb": work("first")})
    timestamp = course.root / f"submitted/kim-1/{LESSON}/timestamp.txt"
    timestamp.write_text("2027-01-21 09:30")
    collect(course, {"kim-1/a.ipynb": work("mailed")})
    assert tags(course) == {"kim-1": "mailed"} and timestamp.read_text() == "2027-01-21 09:30"
