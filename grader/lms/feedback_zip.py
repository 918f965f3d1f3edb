"""Pack the pages of feedback under the names by which an LMS returns each to its student."""

import io
import zipfile
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from grader.gradebook.people import Person
from grader.lms.known import FOLDERS, sent_through
from grader.lms.system import Lms
from grader.marking.class_marks import ClassMarks
from grader.marking.receipts import Receipt


@dataclass(frozen=True)
class Packing:
    """`pages` are by their name in the zip. `left_out` says why of each."""

    lms: Lms
    pages: dict[str, Path]
    left_out: dict[Person, str]

    def content(self) -> bytes:
        buffer = io.BytesIO()
        with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, page in self.pages.items():
                archive.write(page, name)
        return buffer.getvalue()


def holds_only_pages(path: Path) -> bool:
    try:
        with zipfile.ZipFile(path) as archive:
            return all(name.endswith(".html") for name in archive.namelist())
    except zipfile.BadZipFile:
        return False


def pack(marks: ClassMarks, pages: Mapping[Person, Path]) -> Packing:
    """For the LMS that most of the class used, if it takes such a zip, and otherwise by student.

    No other page goes into an LMS's zip, where its name could pass for somebody else's.
    """
    assignment = marks.assignment
    receipts = {one: Receipt.read(assignment.folder("submitted", one.id)) for one in pages}
    origins = {person: sent_through(person, receipt) for person, receipt in receipts.items()}
    votes = Counter(filter(None, origins.values()))
    lms = max(votes, key=votes.__getitem__, default=FOLDERS)
    if not lms.feedback_upload:
        named = {f"{person.id}/{assignment.name}.html": page for person, page in pages.items()}
        return Packing(lms, named, {})
    packing = Packing(lms, {}, {})
    claims = Counter(person.lms_id for person in pages if origins[person] is lms)
    for person, page in pages.items():
        if origins[person] is not lms:
            packing.left_out[person] = f"it did not come through {lms.name}"
        elif claims[person.lms_id] > 1:
            packing.left_out[person] = f"another submission has the id {person.lms_id} too"
        elif name := lms.feedback_name(person, receipts[person], assignment.name):
            packing.pages[name] = page
        else:
            packing.left_out[person] = (
                f"{lms.name} needs the number of a file that they uploaded. If there is one, "
                "collect the download again"
            )
    return packing
