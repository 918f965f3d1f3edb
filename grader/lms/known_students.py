"""The students whom a download is matched against, and the folder that each one's work goes to."""

import dataclasses
from collections.abc import Mapping

from grader.gradebook.people import Person, people_in
from grader.lms.identities import Directory
from grader.lms.known import sent_through, system_of
from grader.lms.worksheets import Worksheet
from grader.marking.assignment import Assignment
from grader.marking.receipts import Receipt
from grader.marking.submissions import handed_in


def usual_folder(
    student: Person, directory: Directory, assignment: Assignment, known: Mapping[str, Person]
) -> Person:
    """Someone who has two folders replaces their work in the one that has this lesson."""
    if student.id in known and not assignment.folder("submitted", student.id).exists():
        owners = directory.owners_of(student.id)
        own = (one for who in owners for one in who.sightings if not one.in_group)
        folders = [one.person.id for one in own if one.lesson == assignment.name]
        if len(owners) == len(folders) == 1:
            return known.get(folders[0], student)
    return student


def known_students(
    assignment: Assignment, worksheet: Worksheet | None
) -> tuple[dict[str, Person], set[str]]:
    """The students, each with the id that holds for this assignment, and who has handed it in."""
    known, folders = people_in(assignment.gradebook), handed_in(assignment.coursedir)
    present = set(folders.pop(assignment.name, [])) & known.keys()
    elsewhere = set().union(*folders.values())
    for name, person in known.items():
        receipt = Receipt.read(assignment.folder("submitted", name))
        known[name] = person = receipt.applied_to(person)
        if (lms := system_of(person)) and lms.per_assignment:
            if sent_through(person, receipt):
                known[name] = worksheet.named(person) if worksheet else person
            elif name in elsewhere:
                known[name] = dataclasses.replace(person, lms_id="")
    return known, present
