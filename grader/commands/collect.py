"""`mlcourse collect`: sort a download into submitted/, and say what became of each file."""

import tempfile
from pathlib import Path

from grader.commands.assignments import open_assignment
from grader.commands.terminal import progress, say, say_list
from grader.course.errors import CourseError
from grader.course.folders import Course
from grader.gradebook.course_ini import COURSE_INI
from grader.gradebook.people import enrol
from grader.lms.absences import store_absences
from grader.lms.archives import Unpacker
from grader.lms.collecting import UNDECIDED, Collector
from grader.lms.downloads import SAY_WHICH, Download, recognise
from grader.lms.identities import Directory, who_is_who
from grader.lms.known import BY_KEY
from grader.lms.known_students import known_students, usual_folder
from grader.lms.refusals import refuse_an_older_download, refuse_another_download
from grader.lms.roster import name_students
from grader.lms.worksheets import Worksheet, read_worksheet


def collect_download(
    course: Course, lesson: str, path: Path, origin: str | None = None, sheet: Path | None = None
) -> bool:
    """Returns whether every file found its place."""
    lms = BY_KEY.get(origin.lower()) if origin else None
    if origin and not lms:
        raise CourseError(f"--lms is one of {', '.join(BY_KEY)}, not {origin!r}.")
    worksheet = read_worksheet(sheet) if sheet else None
    with open_assignment(course, lesson) as assignment:
        course.private.mkdir(mode=0o700, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=course.private) as staging:
            unpacker = Unpacker(Path(staging))
            download = recognise(unpacker.files_of(path), lms)
            if lms and not download.senders:
                raise CourseError(
                    f"No name in {path} is like {lms.samples[0]!r}, as from {lms.name}."
                )
            if not download.senders:
                raise CourseError(
                    f"{path} is neither a download from Canvas, Moodle, Blackboard or Brightspace "
                    f"nor a folder for each student. {SAY_WHICH}"
                )
            if worksheet and not download.lms.has_worksheet:
                raise CourseError(f"--worksheet goes with a download from Moodle, unlike {path}.")
            if worksheet:
                worksheet.complete(download.senders)
                refuse_an_older_download(assignment, download, path)
            collector = Collector(assignment, download.lms, unpacker, Path(staging))
            absences = worksheet.absences(assignment.name, download.senders) if worksheet else []
            _collect_all(collector, download, worksheet, guessed=not lms)
            if worksheet:
                store_absences(course, assignment.name, absences)
    _show(collector, download)
    return not download.unplaced and UNDECIDED not in collector.notes


def _collect_all(
    collector: Collector, download: Download, worksheet: Worksheet | None, guessed: bool
) -> None:
    assignment = collector.assignment
    known, present = known_students(assignment, worksheet)
    lms, senders = download.lms, download.senders
    term = (
        who_is_who(assignment.coursedir, assignment.gradebook)
        if lms.per_assignment or not lms.has_ids or assignment.deadlines.extensions
        else []
    )
    directory = Directory(term)
    students, by_name = name_students(lms, senders, known.values(), present, term)
    if not lms.has_ids:
        students = {k: usual_folder(v, directory, assignment, known) for k, v in students.items()}
    choices = {}
    for sender in progress(download.senders, "Reading", len(students)):
        if choice := collector.choose(students[sender.id], sender, directory):
            choices[students[sender.id]] = choice
    refuse_another_download(list(choices.values()), guessed and len(students) == 1)
    # First, so that an interrupted run leaves no folder without its student.
    enrol(assignment.gradebook, students.values())
    for student, choice in progress(choices.items(), "Collecting", len(choices)):
        collector.place(student, choice)
    collector.notes["Found in the gradebook by name alone"] = [one.label for one in by_name]
    if new := [one.label for one in students.values() if one.id not in known] if known else []:
        collector.notes["New to the gradebook"] = new


def _show(collector: Collector, download: Download) -> None:
    assignment = collector.assignment
    counts = ", ".join(f"{len(names)} {outcome}" for outcome, names in collector.outcomes.items())
    say(f"{assignment.name}, from {download.lms.name}: {counts or 'nothing collected'}.")
    if collector.backup:
        backup = collector.backup.relative_to(assignment.course.root)
        say(f"The submissions not in use are in {backup}.")
    attempts = [one for sender in download.senders for one in sender.attempts.values()]
    if not any(attempt.when for attempt in attempts):
        say("This download does not say when work was handed in, so it brings no late penalty.")
        if download.lms.has_worksheet:
            say("Its grading worksheet does, and tells namesakes apart. Add it with --worksheet.")
    elif not assignment.deadlines.zone:
        say(f"Its times have no zone, so they are not used until you set one in {COURSE_INI}.")
    for heading, lines in collector.notes.items():
        say_list(heading, lines)
    say_list("Not placed, because the name does not say whose it is", download.unplaced)
