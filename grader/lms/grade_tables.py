"""What the grade files of every LMS have in common: a header, students' rows, columns of grades."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from grader.gradebook.people import folded, name_key, plain_id
from grader.lms.delimited import Sheet

HEADER_WITHIN = 30
ID_TITLES = r"username|sis(login|user)id|studentid|orgdefinedid|idnumber|email(address)?"


@dataclass(frozen=True)
class Column:
    index: int
    title: str
    maximum: float | None


@dataclass(frozen=True)
class Row:
    """`key` is the id that the same LMS puts in its downloads, and `logins` are any other ids."""

    index: int
    key: str
    name: str
    logins: frozenset[str]
    labels: frozenset[str] = frozenset()
    """What else a download may be named after, such as a group, as `letters` gives it."""


class Table:
    """A sheet, on the assumption that row `top` is its header."""

    def __init__(self, sheet: Sheet, top: int) -> None:
        self.sheet, self.top = sheet, top
        self.titles = [letters(cell) for cell in sheet.rows[top]]

    def positions(self, *titles: str) -> list[int]:
        """Of those of `titles` that it has, each written as `letters` gives it."""
        return [self.titles.index(title) for title in titles if title in self.titles]

    def titled(self, pattern: str) -> Iterator[tuple[int, re.Match[str]]]:
        matches = (re.fullmatch(pattern, cell, re.I | re.S) for cell in self.sheet.rows[self.top])
        return ((index, found) for index, found in enumerate(matches) if found)

    def text(self, row: int, columns: Sequence[int]) -> str:
        return " ".join(self.sheet.get(row, n) for n in columns).strip()

    def students(
        self, key: Callable[[int], str], names: Sequence[int], usernames: Sequence[int] = ()
    ) -> list[Row]:
        """The rows that have a `key`. `names` are the columns of a student's name."""
        rows = []
        others = [n for n, title in enumerate(self.titles) if re.fullmatch(ID_TITLES, title)]
        for index in range(self.top + 1, len(self.sheet.rows)):
            logins = {plain_id(self.sheet.get(index, n)) for n in (*others, *usernames)}
            logins |= {login.partition("@")[0] for login in logins}
            if key(index):
                name = self.text(index, names)
                rows.append(Row(index, plain_id(key(index)), name, frozenset(logins - {""})))
        return rows


class RowFinder:
    def __init__(self, rows: Sequence[Row]) -> None:
        self.by_key, self.by_login, self.by_name, self.by_label = (
            defaultdict[str, list[Row]](list) for _ in range(4)
        )
        for row in rows:
            self.by_key[row.key].append(row)
            self.by_name[name_key(row.name)].append(row)
            for login in row.logins:
                self.by_login[login].append(row)
            for label in row.labels:
                self.by_label[label].append(row)


def sole(rows: list[Row]) -> list[Row]:
    """The rows, if there is exactly one: a choice among several would be a guess."""
    return rows if len(rows) == 1 else []


def letters(text: str) -> str:
    return re.sub(r"[\W_]", "", folded(text))


def number_in(text: str) -> float | None:
    found = re.fullmatch(r"\d+(?:[.,]\d+)?(?:e\+?\d\d?)?", folded(text))
    return float(found[0].replace(",", ".")) if found else None
