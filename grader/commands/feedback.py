"""`mlcourse feedback`: a page for each student, and a zip of them for the LMS."""

from pathlib import Path

from grader.commands.assignments import current_marks
from grader.commands.clues import look_for_clues
from grader.commands.notices import list_held, list_unmarked
from grader.commands.terminal import counted, progress, say, say_list
from grader.course.errors import CourseError
from grader.course.files import write_atomically
from grader.course.folders import Course
from grader.lms.feedback_zip import holds_only_pages, pack
from grader.marking.class_marks import ClassMarks
from grader.pages.feedback import write_feedback_page


def write_feedback(course: Course, lesson: str, archive: Path | None = None) -> None:
    if archive and archive.exists() and not holds_only_pages(archive):
        raise CourseError(f"{archive} is there already, and is not feedback. Choose another name.")
    with current_marks(course, lesson) as marks:
        look_for_clues(marks)
        for result in progress(marks.results, "Writing feedback", len(marks.results)):
            write_feedback_page(marks, result)
        folder = marks.assignment.folder("feedback", "<student>")
        say(f"Wrote {counted(len(marks.results), 'page')} to {folder}.")
        list_unmarked('Shown as "not marked yet" or "to be confirmed"', marks)
        list_held(marks)
        if archive:
            _write_zip(marks, archive)


def _write_zip(marks: ClassMarks, archive: Path) -> None:
    assignment = marks.assignment
    page = f"{assignment.notebooks[0].name}.html"  # Each notebook's is the same.
    pages = {
        one.person: assignment.folder("feedback", one.person.id) / page for one in marks.results
    }
    packing = pack(marks, pages)
    say_list(
        "Not in the zip, so send these another way",
        (f"{person.label}: {why}" for person, why in packing.left_out.items()),
    )
    if not packing.pages:
        raise CourseError(f"No page can be named for {packing.lms.name}, so no zip was written.")
    write_atomically(archive, packing.content())
    count, upload = counted(len(packing.pages), "page"), packing.lms.feedback_upload
    form = f"for {packing.lms.name}. {upload}" if upload else "in a folder for each student."
    say(f"Wrote {archive}, with {count} {form}")
