"""Fill in the grade file of an LMS: find the lesson's column, and each student's row."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from grader.course.errors import CourseError
from grader.course.numbers import points_text
from grader.gradebook.people import Person, folded, name_key, plain_id
from grader.lms.delimited import Sheet, readings
from grader.lms.grade_tables import (
    HEADER_WITHIN,
    Column,
    Row,
    RowFinder,
    Table,
    letters,
    number_in,
    sole,
)
from grader.lms.known import SYSTEMS, system_of
from grader.lms.system import Lms
from grader.marking.class_marks import ClassMarks

EXCUSED = ("ex", "excused", "exempt")


@dataclass
class Filled:
    """What became of each student, and of each row, when a column was filled in."""

    column: Column
    count: int = 0
    excused: list[Person] = field(default_factory=list)
    outdated: list[Row] = field(default_factory=list)
    """Those that have a grade from before, and no total now."""
    without_row: list[Person] = field(default_factory=list)
    without_submission: list[Row] = field(default_factory=list)


@dataclass
class GradeFile:
    lms: Lms
    sheet: Sheet
    top: int
    """The row of its header."""
    columns: list[Column]
    rows: list[Row]

    def column_for(self, lesson: str, asked: str | None) -> Column:
        """The column whose title is `asked`, or names the lesson. It is never a guess."""
        found = self.columns if self.lms.per_assignment else self._titled(asked or lesson)
        if len(found) != 1:
            titles = "; ".join(one.title for one in found or self.columns) or "none"
            raise CourseError(
                f"{len(found) or 'No'} columns fit {asked or lesson}. Name the lesson, and its "
                f"column with --column. The grade columns are: {titles}."
            )
        return found[0]

    def _titled(self, name: str) -> list[Column]:
        """The columns called `name`, or else those whose title has its words, in order."""
        words = r"[\W_]*".join(re.findall(r"[^\W_]+", folded(name)))
        within = rf"(?<![^\W_]){words}(?![^\W_])"  # "02_knn" is within "Lab: 02 kNN".
        exact = [one for one in self.columns if letters(one.title) == letters(name)]
        return exact or [one for one in self.columns if re.search(within, folded(one.title))]

    def match(self, people: Sequence[Person]) -> dict[Person, list[Row]]:
        """Each person's row, or each group's rows, where nobody else fits them."""
        finder = RowFinder(self.rows)

        def candidates(person: Person) -> list[Row]:
            origin, login = system_of(person), person.lms_id or person.id
            if origin is self.lms:
                return self.lms.rows_of(person, finder)
            if not person.lms or (origin and origin.ids_are_usernames):
                by_login = finder.by_login[plain_id(login)] or finder.by_login[plain_id(person.id)]
                return sole(by_login or finder.by_name[name_key(person.name or login)])
            return []

        found = {person: candidates(person) for person in people}
        claims = Counter(row for rows in found.values() for row in rows)
        found = {one: [row for row in rows if claims[row] == 1] for one, rows in found.items()}
        return {person: rows for person, rows in found.items() if rows}

    def fill(self, marks: ClassMarks, asked: str | None, lenient: bool) -> Filled:
        """Enter the totals that are final, scaled to the column's maximum."""
        lesson, people = marks.assignment.name, [result.person for result in marks.results]
        column, rows = self.column_for(lesson, asked), self.match(people)
        self.lms.explain_matches(self.rows, len(rows))
        if not rows:
            raise CourseError(
                f"Nobody who handed in {lesson} fits exactly one row of that file. Is it this "
                "class's? Students who share a name, and have no id there, are entered by hand."
            )
        if not column.maximum:
            raise CourseError(
                f"The file does not say what {column.title!r} is out of, so the grades cannot be "
                "scaled to it. Download it again, and keep its header and its maximum points."
            )
        scale, decimal_mark = column.maximum / (marks.possible or 1), self.sheet.decimal_mark
        filled, used = Filled(column), {row for theirs in rows.values() for row in theirs}
        filled.without_submission = [row for row in self.rows if row not in used]
        for result in marks.results:
            if result.person not in rows:
                filled.without_row.append(result.person)
            for row in rows.get(result.person, []):
                if self.sheet.get(row.index, column.index).lower() in EXCUSED:
                    filled.excused.append(result.person)
                elif result.has_total(lenient):
                    total = points_text(scale * result.total).replace(".", decimal_mark)
                    self.sheet.put(row.index, column.index, total)
                    filled.count += 1
                elif number_in(self.sheet.get(row.index, column.index)) is not None:
                    filled.outdated.append(row)
        return filled


def read_grade_file(path: Path) -> GradeFile:
    for sheet in readings(path):
        for top in range(min(HEADER_WITHIN, len(sheet.rows))):
            for lms in reversed(SYSTEMS):
                if layout := lms.read_layout(Table(sheet, top)):
                    return GradeFile(lms, sheet, top, *layout)
    raise CourseError(
        f"{path.name} does not have the header of a gradebook from Canvas, Blackboard or "
        "Brightspace, or of a Moodle grading worksheet. Download it again, with its first row."
    )
