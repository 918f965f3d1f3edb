"""The spreadsheet for a marker who has no access: a row for each answer that is left to mark."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from grader.course.errors import CourseError
from grader.course.numbers import points_text, read_points
from grader.gradebook.grades import Grade
from grader.gradebook.people import folded
from grader.gradebook.rubrics import Rubric
from grader.lms.delimited import Sheet, as_text, csv_file, readings
from grader.marking.desk.cards import Card
from grader.marking.excerpts import Excerpt
from grader.notebook.outputs import text_of
from grader.notebook.pictures import PICTURE

FILLED_IN = ("items", "points", "comment")
COLUMNS = ("id", "question", "answer", *FILLED_IN, "out of", "rubric")
MAX_CELL = 30_000
"""Characters. Excel takes 32,767."""
ELSEWHERE = "[see the page that came with this file]"
BROKEN = re.compile(r"#(NAME\?|VALUE!|REF!|ERROR!)|Err:\d+")
"""What a spreadsheet makes of a comment that begins like a formula."""


def row_id(grade: Grade) -> str:
    """It names no student, and tells when the answer or its mark has changed since."""
    return f"a-{grade.id[:10]}-{grade.version.mark[:6]}-{grade.version.comment[:4]}"


def row_of(card: Card) -> list[str]:
    answer = "\n\n".join(map(_plain, card.cells))
    answer = answer if len(answer) <= MAX_CELL else f"{answer[:MAX_CELL]} {ELSEWHERE}"
    criteria = (f"{c.number}. ({points_text(c.points)}) {c.text}" for c in card.rubric.criteria)
    rubric, most = "\n".join([card.scheme.notes, *criteria]).strip(), points_text(card.item.points)
    return [row_id(card.grade), card.item.heading, answer, "", "", card.grade.comment, most, rubric]


def sheet_of(rows: Sequence[Sequence[str]]) -> bytes:
    return csv_file(COLUMNS, (dict(zip(COLUMNS, map(as_text, row), strict=True)) for row in rows))


def _plain(excerpt: Excerpt) -> str:
    outputs = (
        ELSEWHERE if len(one.get("data", ())) > 1 else text_of(one) for one in excerpt.outputs
    )
    return "\n".join([PICTURE.sub(ELSEWHERE, excerpt.source), *outputs])


@dataclass(frozen=True)
class Row:
    """As it came back. `number` is the row's in a spreadsheet."""

    number: int
    id: str
    items: str
    points: str
    comment: str

    @property
    def grade(self) -> str:
        """How the id of its grade begins."""
        found = re.fullmatch(r"a-([\da-f]{10})-[\da-f]{6}-[\da-f]{4}", self.id)
        return found[1] if found else ""

    def overwrites(self, grade: Grade, rubric: Rubric) -> bool:
        """Whether it would change a mark or a comment that is not as it was in the sheet."""
        new, (*_, mark, comment) = self.applied_to(grade, rubric), self.id.split("-")
        return (new.standing != grade.standing and not grade.version.mark.startswith(mark)) or (
            new.comment != grade.comment and not grade.version.comment.startswith(comment)
        )

    def applied_to(self, grade: Grade, rubric: Rubric) -> Grade:
        """Typed points count before the items. With neither, the answer stays unmarked."""
        if BROKEN.fullmatch(self.comment):
            raise CourseError(f"The comment reads {self.comment}: it was taken for a formula.")
        if re.search("[\ud800-\udfff]", self.comment):
            raise CourseError("The comment is not Unicode text. Save the file as CSV UTF-8.")
        numbers = self._numbers(rubric)
        if self.points:
            score = read_points(self.points, grade.basis.points)
            grade = grade.with_typed_score(rubric, numbers, score)
        elif self.items:
            grade = grade.with_ticks(rubric, numbers)
        return self.with_comment(grade)

    def with_comment(self, grade: Grade) -> Grade:
        is_new = self.comment not in ("", as_text(grade.comment))
        return grade.with_comment(self.comment) if is_new else grade

    def _numbers(self, rubric: Rubric) -> set[int]:
        """A spreadsheet may have made "1,3" into 1.3, or "1-3" into a date."""
        pattern = r"\d" if rubric.last_number < 10 else r"\d{1,3}"
        numbers = set(map(int, re.findall(pattern, self.items)))
        is_list = re.fullmatch(r"(\d|[\s,;.+&]|and)*", self.items) and bool(numbers) == bool(
            self.items
        )
        if not is_list or not (numbers <= set(rubric.numbers) or numbers == {0}):
            known = " ".join(map(str, rubric.numbers)) or "none"
            raise CourseError(
                f"{self.items[:40]!r} is not a list of items, such as 1 3. The rubric has: {known}."
            )
        return numbers - {0}


def rows_in(path: Path) -> list[Row]:
    """Those in which something is filled in."""
    for sheet in readings(path):
        for top, row in enumerate(sheet.rows):
            if {"id", "points"} <= set(titles := list(map(folded, row))):
                return list(_rows_below(sheet, top, titles))
    raise CourseError(f"{path.name} has no columns called id and points, as a marking sheet has.")


def _rows_below(sheet: Sheet, top: int, titles: list[str]) -> Iterator[Row]:
    wanted = ("id", *FILLED_IN)
    if twice := [name for name in wanted if titles.count(name) > 1]:
        raise CourseError(f"The sheet has two columns called {twice[0]}.")
    for n in range(top + 1, len(sheet.rows)):
        cells = dict(zip(titles, sheet.rows[n], strict=False))
        name, items, points, comment = (cells.get(title, "") for title in wanted)
        if (items or points or comment) and folded(name) != "id":
            yield Row(n + 1, name.lower(), items, points, comment.replace("\r\n", "\n"))
