"""What a download said about a submission, as it is kept beside it."""

import contextlib
import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from datetime import datetime
from pathlib import Path
from typing import Self
from zoneinfo import ZoneInfo

from grader.course.files import RECEIPT, SECRET, TIMESTAMP, write_atomically
from grader.gradebook.deadlines import Deadlines, to_utc
from grader.gradebook.people import Person

SENDER = ("lms", "lms_id", "login")
"""The fields of a `Person` that a receipt may give."""


@dataclass(frozen=True)
class Author:
    """Someone whose work a submission is, as the LMS's list of the class has them."""

    name: str
    ids: list[str] = field(default_factory=list)
    """Those that hold for all assignments, such as an e-mail address."""
    has_namesake: bool = False


@dataclass(frozen=True)
class Receipt:
    """What the download said about a collected submission. `time` is on the LMS's own clock."""

    time: str | None = None
    marked_late: bool = False
    zone: str | None = None
    """The time zone in which `time` was read for the timestamp."""
    sender: dict[str, str] = field(default_factory=dict)
    """Who it is from, in the LMS's terms, which may hold for this assignment only."""
    dropped: list[str] = field(default_factory=list)
    """The answers that are blank in it, and that another attempt had."""
    upload: int = 0
    """Where the LMS gives no time but numbers its uploads, the last of this submission's."""
    replaced: list[str] = field(default_factory=list)
    """The fingerprints of the submissions that it took the place of."""
    last_upload: int = 0
    """The sender's last upload that was seen, even if it is not in use. Feedback goes to it."""
    by_hand: bool = False
    """Whether the work came from no LMS's download, but by e-mail or the exchange."""
    authors: list[Author] = field(default_factory=list)
    from_group: bool = False
    extension: str | None = None
    """Until when the LMS gave the sender, on its own clock."""

    @classmethod
    def read(cls, folder: Path) -> Self:
        """Through nbgrader's exchange, a student could hand in any file of that name."""
        if (folder / SECRET).exists():
            return cls(by_hand=True)
        try:
            stored = cls(**(fields := json.loads((folder / RECEIPT).read_bytes())))
            time, extension = (
                datetime.fromisoformat(text).isoformat() if text else None
                for text in (stored.time, stored.extension)
            )
            authors = [Author(**one) for one in fields.get("authors", [])]
            return cls(
                time,
                bool(stored.marked_late),
                stored.zone,
                {key: str(stored.sender[key]) for key in SENDER if key in stored.sender},
                [*map(str, stored.dropped)],
                int(stored.upload),
                [*map(str, stored.replaced)],
                max(int(stored.last_upload), int(stored.upload)),
                bool(stored.by_hand),
                [Author(str(a.name), [*map(str, a.ids)], bool(a.has_namesake)) for a in authors],
                bool(stored.from_group),
                extension,
            )
        except OSError, ValueError, TypeError, OverflowError:
            return cls(by_hand=True)

    @classmethod
    def among(cls, files: Mapping[str, Path]) -> Self:
        return cls.read(files[RECEIPT].parent) if RECEIPT in files else cls()

    def write(self, folder: Path, zone: ZoneInfo | None) -> None:
        """With nbgrader's timestamp, if there is a time and a zone to read it in."""
        if self.time and zone:
            utc = to_utc(datetime.fromisoformat(self.time), zone)
            write_atomically(folder / TIMESTAMP, f"{utc:%Y-%m-%d %H:%M:%S.%f} UTC".encode())
        fields = asdict(self) | {"zone": zone and zone.key}
        write_atomically(folder / RECEIPT, json.dumps(fields).encode())

    def applied_to(self, person: Person) -> Person:
        """With the name that they had then, where a worksheet gave it."""
        name = self.authors[0].name if self.authors and not self.from_group else person.name
        return replace(person, name=name, **self.sender)

    def extensions(self, deadlines: Deadlines) -> list[datetime]:
        """The LMS's own, and one that course.ini gives to one of the sender's ids."""
        ids = {self.sender.get("lms_id", ""), *(key for one in self.authors for key in one.ids)}
        dates = deadlines.extensions_for(ids - {""})
        if self.extension and deadlines.zone:
            dates.append(to_utc(datetime.fromisoformat(self.extension), deadlines.zone))
        return dates


def follow_receipt(student: str, folder: Path, deadlines: Deadlines) -> None:
    """Add its extensions. Read its time again if the zone was set or changed after collecting."""
    receipt, zone = Receipt.read(folder), deadlines.zone
    with contextlib.suppress(OverflowError):
        deadlines.granted[student] = receipt.extensions(deadlines)
    # A receipt of format version 1 names no zone, so its timestamp is taken as it is.
    outdated = receipt.zone or not (folder / TIMESTAMP).exists()
    if receipt.time and zone and receipt.zone != zone.key and outdated:
        with contextlib.suppress(OverflowError):
            receipt.write(folder, zone)
