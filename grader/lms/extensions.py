"""Tie each extension to its student, by whichever of their names and ids it was given."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from datetime import datetime

from grader.course.errors import suggestion
from grader.gradebook.deadlines import Deadlines, to_utc
from grader.gradebook.people import people_in
from grader.lms.identities import Directory, Identity, is_numbered, who_is_who
from grader.marking.assignment import Assignment
from grader.marking.receipts import follow_receipt

ByFolder = Mapping[str, Sequence[datetime]]


def grant_extensions(
    assignment: Assignment, students: Collection[str], traced: ByFolder | None = None
) -> None:
    """Enter in the assignment's deadlines those that do not name a student's folder.

    `traced` is what `trace_extensions` gave, for a caller that comes with one student at a time.
    """
    deadlines = assignment.deadlines
    traced = trace_extensions(assignment) if traced is None else traced
    for student in students:
        follow_receipt(student, assignment.folder("submitted", student), deadlines)
        deadlines.granted.setdefault(student, []).extend(traced.get(student, []))


def trace_extensions(assignment: Assignment) -> ByFolder:
    """Those of course.ini that it takes the whole term to place. Notes any that fit nobody."""
    deadlines = assignment.deadlines
    known = people_in(assignment.gradebook).values() if deadlines.extensions else []
    settled = {key for one in known if not is_numbered(one) for key in one.plain_ids}
    if deadlines.extensions.keys() <= settled:
        return {}  # The deadlines find these by themselves, and no other lesson need be read.
    people = who_is_who(assignment.coursedir, assignment.gradebook)
    directory, traced = Directory(people), defaultdict[str, list[datetime]](list)
    for who in people:
        for folder in who.submissions(assignment.name):
            traced[folder] += own_extensions(who, directory, deadlines)
    unused = (key for key in deadlines.extensions if not directory.called(key))
    deadlines.unused = [key + suggestion(key, traced) for key in unused]
    return traced


def own_extensions(who: Identity, directory: Directory, deadlines: Deadlines) -> list[datetime]:
    """Those of course.ini that name this person and nobody else."""
    return deadlines.extensions_for(key for key in who.plain_ids if directory.called(key) == [who])


def extensions_of(who: Identity, lesson: str, deadlines: Deadlines) -> list[datetime]:
    """For someone who has not handed the lesson in."""
    dates = deadlines.extensions_for(who.plain_ids)
    for absence in who.absences:
        if absence.lesson == lesson and absence.extension and deadlines.zone:
            dates.append(to_utc(datetime.fromisoformat(absence.extension), deadlines.zone))
    return dates
