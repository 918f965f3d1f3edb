"""Moodle: its download of submissions, its upload of feedback, and the grading worksheet."""

import re
from dataclasses import replace

from grader.gradebook.people import Person, name_key, names_agree
from grader.lms.grade_tables import Column, Row, RowFinder, Table, letters, number_in
from grader.lms.system import Layout, Lms
from grader.marking.receipts import Receipt

PARTICIPANT = r"([^\W\d]\D*)(\d+)"
"""As in "Participant 12" or "Teilnehmer/in12"."""


class Moodle(Lms):
    name = "Moodle"
    naming = r"(?P<name>[^/]*)_(?P<id>\d+)_assignsubmission_[a-z]+(?:_?/|_)(?P<file>.+)"
    samples = (
        "Alex Kim_11_assignsubmission_file/02_knn.ipynb",
        "Alex Kim_11_assignsubmission_file_/02_knn.ipynb",
        "Alex Kim_11_assignsubmission_file_02_knn.ipynb",
    )
    per_assignment = True
    has_worksheet = True
    feedback_upload = 'Upload it with "Upload multiple feedback files in a zip".'

    def feedback_name(self, person: Person, receipt: Receipt, lesson: str) -> str | None:
        """The number must follow the first underscore. A name may not begin with . or ~."""
        name = re.sub(r"[\W_]+", " ", person.name).strip() or "Student"
        return f"{name}_{person.lms_id}_assignsubmission_file_{lesson}_feedback.html"

    def read_layout(self, table: Table) -> Layout | None:
        """Its titles are translated, so go by the cells: participants, and one maximum for all."""
        sheet, top = table.sheet, table.top
        first = table.positions("identifier") or [0]
        cells = {row: table.text(row, first) for row in range(top, len(sheet.rows))}
        ids = {
            row: found for row, text in cells.items() if (found := re.fullmatch(PARTICIPANT, text))
        }
        words = {found[1] for found in ids.values()}
        if len(words) != 1 or top in ids or sum(map(bool, table.titles)) < 4:
            return None
        numbers = [{number_in(sheet.get(row, n)) for row in ids} for n in range(len(table.titles))]
        constant = [
            n for n, values in enumerate(numbers) if n > 1 and len(values) == 1 and all(values)
        ]
        if len(named := table.positions("grade", "maximumgrade")) == 2:
            grade, maximum = named
        elif constant:
            grade, maximum = constant[-1] - 1, constant[-1]
        else:
            return None
        out_of = max(filter(None, numbers[maximum]), default=None)
        names = table.positions("fullname") or [1]
        rows = table.students(lambda row: ids[row][2] if row in ids else "", names)
        # Where its title is translated, the group is in one of the columns before the grade.
        groups = table.positions("group") or [n for n in range(grade) if n not in names]
        rows = [
            row
            if table.text(row.index, table.positions("status")).startswith("No submission")
            else replace(
                row, labels=frozenset(letters(sheet.get(row.index, n)) for n in first + groups)
            )
            for row in rows
        ]
        return [Column(grade, sheet.get(top, grade), out_of)], rows

    def rows_of(self, person: Person, rows: RowFinder) -> list[Row]:
        """In a group's download the number is the group's, so it counts only with the name."""
        numbered = super().rows_of(person, rows)
        anonymous = letters(person.name + person.lms_id)  # As in "Participant 12".
        named = [
            row
            for row in numbered
            if name_key(row.name) == name_key(person.name) or anonymous in row.labels
        ]
        members = rows.by_label[letters(person.name)] if letters(person.name) else []
        return named or members or [row for row in numbered if names_agree(row.name, person.name)]
