"""What Moodle's grading worksheet adds to a download: who each sender is, and when they sent it."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from datetime import datetime
from functools import cached_property
from pathlib import Path

from grader.course.errors import CourseError
from grader.gradebook.people import Person, name_key, plain_id
from grader.lms.absences import Absence
from grader.lms.grade_files import GradeFile, read_grade_file
from grader.lms.grade_tables import ID_TITLES, Row, RowFinder, letters
from grader.lms.local_dates import CLOCK, read_local_time
from grader.lms.system import Sender
from grader.marking.receipts import Author

AGAIN = "Download the worksheet again, and do not open it in a spreadsheet."


class Worksheet:
    """Its titles are translated, so where they are not English the order of columns decides."""

    def __init__(self, file: GradeFile, label: str) -> None:
        self.file, self.label, self._finder = file, label, RowFinder(file.rows)
        self._titles = [letters(cell) for cell in file.sheet.rows[file.top]]
        self._grade, self._is_english = file.columns[0].index, "identifier" in self._titles

    def rows_of(self, person: Person) -> list[Row]:
        """One, or those of a group."""
        return self.file.lms.rows_of(person, self._finder)

    def complete(self, senders: Iterable[Sender]) -> None:
        """Give each sender their time, their lasting ids and any extension."""
        if any(re.search("[\udc80-\udcff]", row.name) for row in self.file.rows):
            raise CourseError(f"The names in {self.label} are not UTF-8. {AGAIN}")
        for sender in senders:
            rows = self.rows_of(Person("", sender.name, self.file.lms.key, sender.id))
            if not (time := self.time_of(rows)):
                others = [] if rows else self._finder.by_key[plain_id(sender.id)]
                whose = f", which it gives to {others[0].name!r}" if others else ""
                raise CourseError(
                    f"{self.label} has no submission by {sender.name}, number {sender.id}{whose}. "
                    "Download the worksheet and the submissions of one assignment, together."
                )
            [attempt] = sender.attempts.values()
            attempt.when, attempt.time = f"{time:%Y-%m-%d %H:%M}", time
            sender.name, sender.authors = self._name(sender.name, rows), self._authors(rows)
            sender.is_group = [row.key for row in rows] != [plain_id(sender.id)] or (
                letters(sender.name) in rows[0].labels
            )
            sender.extension = max(filter(None, map(self._extension, rows)), default=None)

    def absences(self, lesson: str, senders: Iterable[Sender]) -> list[Absence]:
        people = (Person("", one.name, self.file.lms.key, one.id) for one in senders)
        present = {row.index for person in people for row in self.rows_of(person)}
        return [
            Absence(lesson, author, date.isoformat() if (date := self._extension(row)) else None)
            for row in self.file.rows
            if row.index not in present
            for author in self._authors([row])
        ]

    def named(self, person: Person) -> Person:
        return replace(person, name=self._name(person.name, self.rows_of(person)))

    def time_of(self, rows: Iterable[Row]) -> datetime | None:
        cells = ((row, self._cell(row, self._time_column)) for row in rows)
        return max((self._time(row, text) for row, text in cells if text.strip("-")), default=None)

    def _name(self, name: str, rows: list[Row]) -> str:
        """A blind download calls everyone Participant, though the worksheet may name them."""
        is_blind = any(letters(name + row.key) in row.labels for row in rows)
        return rows[0].name if is_blind and self._has_names else name

    def _authors(self, rows: list[Row]) -> list[Author]:
        return [
            Author(
                row.name,
                [key for key in self._ids(row) if self._owners[key] == 1],
                len(self._finder.by_name[name_key(row.name)]) > 1,
            )
            for row in (rows if self._has_names else [])
        ]

    def _ids(self, row: Row) -> list[str]:
        """E-mail addresses, ID numbers and usernames stand between the name and the status."""
        cells = [
            self._cell(row, n)
            for n, title in enumerate(self._titles)
            if re.fullmatch(ID_TITLES, title)
            or (
                not self._is_english
                and 1 < n < self._grade - 1
                and re.fullmatch(r"\S*(@|\d{3})\S*", self._cell(row, n))
            )
        ]
        return sorted({plain_id(cell) for cell in cells} - {""})

    def _extension(self, row: Row) -> datetime | None:
        """The status ends in an extension's date. An override has a column of due dates."""
        dates = []
        for column in self._personal_columns:
            text = self._cell(row, column)
            if not re.search(CLOCK, text) or text == self._usual_due_date:
                continue
            if " - " in text or self._titles[column] in ("status", "duedate"):
                dates.append(self._time(row, text.rpartition(" - ")[2]))
            else:
                raise CourseError(
                    f"{self.label} gives students different dates in the column "
                    f"{self.file.sheet.get(self.file.top, column)!r}. Download it in English, "
                    "so that a due date can be told from the others."
                )
        return max(dates, default=None)

    def _time(self, row: Row, text: str) -> datetime:
        try:
            return read_local_time(re.sub(r"^\D*: ", "", text))
        except ValueError as error:
            raise CourseError(
                f"{self.label}, row {row.index + 1}: {text!r} cannot be read as a date and a "
                f"time: {error}. {AGAIN} If it is as Moodle wrote it, download it in English."
            ) from None

    def _cell(self, row: Row, column: int) -> str:
        return self.file.sheet.get(row.index, column)

    def _cells(self, column: int) -> list[str]:
        return [self._cell(row, column) for row in self.file.rows]

    @cached_property
    def _has_names(self) -> bool:
        """Under blind marking, the status follows the identifier."""
        if self._is_english:
            return "fullname" in self._titles
        return self._grade > 2 and not any(" - " in row.name for row in self.file.rows)

    @cached_property
    def _owners(self) -> Counter[str]:
        return Counter(key for row in self.file.rows for key in self._ids(row))

    @cached_property
    def _time_column(self) -> int:
        """Of the two columns of times after the maximum, the second is that of the grade."""
        if "lastmodifiedsubmission" in self._titles:
            return self._titles.index("lastmodifiedsubmission")
        columns = [
            n
            for n in range(self._grade + 2, len(self._titles))
            if any(cell == "-" or re.search(r"\d{4}|\d:\d\d", cell) for cell in self._cells(n))
        ]
        if self._is_english or len(columns) < 2:
            raise CourseError(f'{self.label} has no column "Last modified (submission)". {AGAIN}')
        return columns[0]

    @cached_property
    def _personal_columns(self) -> list[int]:
        """Those that may hold a date for one student."""
        if self._is_english:
            return [n for n, title in enumerate(self._titles) if title in ("status", "duedate")]
        return [
            n
            for n in range(1, self._grade)
            if any(re.search(r"\d{4}.*\s" + CLOCK, cell) for cell in self._cells(n))
            and (len(set(self._cells(n))) > 1 or " - " in self._cells(n)[0])
        ]

    @cached_property
    def _usual_due_date(self) -> str:
        """The class's own is in course.ini."""
        if "duedate" not in self._titles:
            return ""
        return Counter(self._cells(self._titles.index("duedate"))).most_common(1)[0][0]


def read_worksheet(path: Path) -> Worksheet:
    if not (file := read_grade_file(path)).lms.has_worksheet:
        raise CourseError(f"{path.name} is from {file.lms.name}, and not a worksheet from Moodle.")
    return Worksheet(file, path.name)
