"""The systems that we can read. To add one, write its module and list it here."""

from grader.gradebook.people import Person
from grader.lms.blackboard import Blackboard
from grader.lms.brightspace import Brightspace
from grader.lms.canvas import Canvas
from grader.lms.moodle import Moodle
from grader.lms.system import Lms
from grader.marking.receipts import Receipt


class Folders(Lms):
    """No LMS at all: a folder for each student."""

    name = "folders"
    naming = r"(?P<id>[^/]+)/(?P<file>.+)"
    samples = ("akim/02_knn.ipynb",)
    ids_are_usernames = True
    has_ids = False


class Files(Folders):
    """A notebook or a zip for each student. Any download looks so, and this is never guessed."""

    name = "files"
    naming = r"(?P<file>(?P<id>[^/]+)\.(?i:ipynb|zip))"
    samples = ("akim.ipynb",)


SYSTEMS = (Moodle(), Blackboard(), Brightspace(), Canvas())
"""From the strictest download names to the loosest. For grade files, the order is the reverse."""
FOLDERS = Folders()
BY_KEY = {lms.key: lms for lms in (*SYSTEMS, FOLDERS, Files())}


def system_of(person: Person) -> Lms | None:
    """Where a student's id comes from, if we know."""
    return BY_KEY.get(person.lms)


def sent_through(person: Person, receipt: Receipt) -> Lms | None:
    """The LMS whose download of this assignment gave an id for the student.

    A receipt of format version 1 names no sender. The id in the gradebook is then the right one.
    """
    lms = system_of(receipt.applied_to(person))
    return lms if lms and lms.has_ids and (receipt.sender or not receipt.by_hand) else None


def handed_in_through(person: Person, receipt: Receipt) -> Lms | None:
    """That LMS, unless work that came by e-mail is in use."""
    return None if receipt.by_hand else sent_through(person, receipt)
