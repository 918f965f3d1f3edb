"""Brightspace: its download of submissions, and its export of grades. They may share no id."""

import re
from collections.abc import Mapping, Sequence
from datetime import datetime
from pathlib import Path

from dateutil import parser

from grader.course.errors import CourseError
from grader.gradebook.people import Person, name_key, plain_id
from grader.lms.grade_tables import Column, Row, RowFinder, Table, number_in, sole
from grader.lms.system import Layout, Lms, Sender

GRADE_TITLE = r"(.+?) Points Grade(?: <.*?MaxPoints:([\d.,]+).*>| <.*>)?"
"""As in "Nearest neighbours Points Grade <Numeric MaxPoints:24>"."""
CLOCK = r"(?<=\d{4} )(\d{1,2})_?(\d\d)(?=\D*$)"
"""The "1035" of "Sep 20, 2027 1035 PM". A file name cannot hold a colon."""


class Brightspace(Lms):
    name = "Brightspace"
    naming = (
        r"(?P<id>\d+)-\d+ - (?P<name>[^/]+?) ?- "
        r"(?P<time>[^/-]*\d{4}[^/-]*?)(?:/| - )(?P<file>.+)"
    )
    samples = (
        "11-500 - Alex Kim - Sep 20, 2027 1035 PM/02_knn.ipynb",
        "11-500 - Alex Kim - 20 September, 2027 935 AM - 02_knn.ipynb",
        "11-500 - N0123456 - Alex Kim- Sep 20, 2027 1035 PM - 02_knn.ipynb",
    )

    def read_time(self, text: str) -> datetime | None:
        with_colon, count = re.subn(CLOCK, r"\1:\2", text)
        return parser.parse(with_colon) if count else None

    def identify(self, senders: Mapping[str, Sender], receipts: Mapping[str, Path]) -> None:
        """Some sites put a username or a student number before the name."""
        for sender in senders.values():
            if found := re.fullmatch(r"(\S+) - (.+)", sender.name):
                sender.login, sender.name = found.groups()

    def read_layout(self, table: Table) -> Layout | None:
        keys = table.positions("orgdefinedid", "username")
        if "endoflineindicator" not in table.titles or not keys:
            return None
        titles = table.titled(GRADE_TITLE)
        columns = [Column(index, found[1], number_in(found[2] or "")) for index, found in titles]
        names = table.positions("firstname", "lastname")
        return columns, table.students(lambda row: table.text(row, keys), names)

    def rows_of(self, person: Person, rows: RowFinder) -> list[Row]:
        if found := sole(rows.by_login[plain_id(person.login)]):
            return found
        same = rows.by_name[name_key(person.name)]
        return sole(same) or sole([row for row in same if plain_id(person.lms_id) in row.logins])

    def explain_matches(self, rows: Sequence[Row], matched: int) -> None:
        names = "".join(row.name for row in rows)
        if re.search("[\udc80-\udcff]", names):  # What is left of bytes that are not UTF-8.
            raise CourseError("The names in that file are not UTF-8. Save it as CSV UTF-8.")
        if not names and not matched:
            raise CourseError(
                "Brightspace's students are matched by name: export First Name and Last Name too."
            )
