"""The manual's examples work, and its links lead somewhere."""

import re
import textwrap

import pytest

from grader.gradebook.course_ini import load_deadlines
from tests.support import ROOT, clone_course, edit, mlcourse

PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    return list(map(textwrap.dedent, re.findall(rf"```{language}\n(.*?) *```", text, re.S)))


def anchors_of(page):
    headings = re.findall(r"(?m)^#+ (.+)", page.read_text(encoding="utf-8"))
    return [re.sub(r"[^\w -]", "", one.lower()).replace(" ", "-") for one in headings]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"(?s)```.*?```|`[^`\n]+`", "", page.read_text(encoding="utf-8"))
    for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)", prose):
        assert (target := page.parent / name if name else page).exists(), name
        assert not anchor or anchor in anchors_of(target), f"{name}#{anchor}"


def test_the_authors_example_adds_an_exercise(knn, tmp_path):
    course, (cells, checks) = clone_course(knn, tmp_path / "c"), blocks("authoring.md", "python")
    folder, recap = course.solutions / "02_knn", "# %% [markdown]\n# ## Recap"
    edit(folder / "02_knn.py", recap, f"{cells}\n{recap}")
    with (folder / "checks.py").open("a", encoding="utf-8") as file:
        file.write(checks)
    assert "8 exercises, 26 points" in mlcourse(course, "release", "02").output


def test_the_instructors_settings_are_read(knn, tmp_path):
    course = clone_course(knn, tmp_path / "c")
    (course.root / "course.ini").write_text(*blocks("instructors.md", "ini"))
    deadlines = load_deadlines(course, "02_knn")
    assert deadlines.policy.last_day == 5 and deadlines.due < deadlines.extensions["alovelace"]
