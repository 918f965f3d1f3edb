"""Which of a student's attempts counts: the latest, unless taking it could only harm them."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from grader.gradebook.deadlines import to_utc
from grader.gradebook.people import Person
from grader.lms.uploads import Upload
from grader.marking.assignment import Assignment
from grader.marking.receipts import Receipt


@dataclass(frozen=True)
class Contender:
    """An attempt from this download, or the submission that is there already."""

    upload: Upload
    receipt: Receipt
    when: str = ""


def best_of(
    contenders: Sequence[Contender], student: Person, assignment: Assignment
) -> tuple[Contender, str]:
    """They are in order of time. Also returns what is wrong with the last, if it is not taken."""

    def is_too_late(one: Contender) -> bool:
        time = one.receipt.time
        return bool(time and share_lost(assignment, student, datetime.fromisoformat(time)) == 1)

    best, why = contenders[0], ""
    for later in contenders[1:]:
        why = _objection(later.upload, best.upload)
        if not why and best.upload.answers and is_too_late(later) and not is_too_late(best):
            why = "past the last day"
        best = best if why else later
    return best, why


def share_lost(assignment: Assignment, student: Person, time: datetime) -> float:
    """What it would cost to hand in at this time of the LMS's clock."""
    deadlines = assignment.deadlines
    if not (deadlines.zone and deadlines.policy):
        return 0
    return deadlines.share_lost(to_utc(time, deadlines.zone), assignment.marks.due_for(student))


def _objection(later: Upload, earlier: Upload) -> str:
    if later.problem and not earlier.problem:
        return "not usable"
    if earlier.answers and not later.answers:
        return "blank"
    return "the same work" if earlier.answers and later.work == earlier.work else ""
