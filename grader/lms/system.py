"""What the rest of the code may ask of an LMS. Each one has a module with a subclass."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import ClassVar

from grader.gradebook.people import Person, plain_id
from grader.lms.grade_tables import Column, Row, RowFinder, Table, sole
from grader.marking.receipts import Author, Receipt


@dataclass
class Attempt:
    """`time` is on the LMS's clock, which names no zone. `when` is that time as it was written."""

    when: str = ""
    time: datetime | None = None
    marked_late: bool = False
    files: dict[str, Path] = field(default_factory=dict)
    upload: int = 0


@dataclass
class Sender:
    id: str
    name: str = ""
    attempts: dict[str, Attempt] = field(default_factory=dict)
    login: str = ""
    authors: list[Author] = field(default_factory=list)
    is_group: bool = False
    extension: datetime | None = None


Layout = tuple[list[Column], list[Row]]
"""The columns of grades, and the rows of students."""


class Lms:
    name: ClassVar[str]
    naming: ClassVar[str]
    """The path of a file in a download. It has an `id` and a `file`, and may have more.

    One `id` has one `name`, and each `upload` once. A `word` is the same for all.
    """
    samples: ClassVar[Sequence[str]]
    """Paths that `naming` matches. The tests try each."""
    has_ids: ClassVar[bool] = True
    """Whether an id is the system's own, and not only what a folder or a file was called."""
    ids_are_usernames: ClassVar[bool] = False
    """If so, they serve as folder names, and can be looked up in another system's file."""
    per_assignment: ClassVar[bool] = False
    """Whether its ids and its grade file hold for one assignment only."""
    has_worksheet: ClassVar[bool] = False
    """Whether its grade file says when work was handed in, which its download does not."""
    feedback_upload: ClassVar[str] = ""
    """How an instructor gives it a zip of feedback, if it takes one."""

    @property
    def key(self) -> str:
        """Its name in the gradebook."""
        return self.name.lower()

    def read_time(self, text: str) -> datetime | None:
        """The `time` of `naming`. It may raise `ValueError`."""
        return None

    def identify(self, senders: Mapping[str, Sender], receipts: Mapping[str, Path]) -> None:
        """Improve on the ids and names that `naming` gave. A receipt is a path with no `file`."""

    def read_layout(self, table: Table) -> Layout | None:
        """None, unless this is the header of its grade file."""
        return None

    def rows_of(self, person: Person, rows: RowFinder) -> list[Row]:
        """The rows of its grade file that are, beyond doubt, for someone from its downloads."""
        return sole(rows.by_key[plain_id(person.lms_id)])

    def feedback_name(self, person: Person, receipt: Receipt, lesson: str) -> str | None:
        """The name under which it returns a page to this sender, if the download said enough."""
        return None

    def explain_matches(self, rows: Sequence[Row], matched: int) -> None:
        """Raise `CourseError` if the file's form kept students from being matched."""
