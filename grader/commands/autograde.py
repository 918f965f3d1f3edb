"""`nbgrader autograde` and the formgrader's button, grading exactly as `mlcourse grade` does."""

import atexit
import fnmatch
import functools
from pathlib import Path
from typing import Any

from nbconvert import NotebookExporter
from nbgrader.converters import Autograde, NbGraderException

from grader.authoring.registering import keep_registered
from grader.commands.assignments import bring_up_to_date
from grader.course.errors import CourseError
from grader.course.folders import Course
from grader.gradebook.database import connect
from grader.gradebook.opening import open_gradebook
from grader.gradebook.totals import changes, read_totals
from grader.lms.extensions import ByFolder, trace_extensions
from grader.marking.assignment import Assignment
from grader.marking.submissions import handed_in
from grader.running.sandbox.workers import Sandbox

WAIT_SECONDS = 20
"""For the lock. Several runs of nbgrader, side by side, take turns."""

Resources = dict[str, Any]


@functools.cache
def _sandbox() -> Sandbox:
    sandbox = Sandbox()
    atexit.register(sandbox.close)
    return sandbox


class GradingExporter(NotebookExporter):
    """nbgrader's `Autograde.exporter_class`. It is asked for each notebook's graded form."""

    def __init__(self, parent: Autograde, **options: Any) -> None:
        """nbgrader makes this before it deletes any graded work, or looks up the assignment."""
        super().__init__(parent=parent, **options)
        # Not from the settings: the formgrader hands its converter a course of its own.
        self._coursedir = coursedir = parent.coursedir
        self._course = Course(Path(coursedir.root))
        self._extensions: dict[str, ByFolder] = {}
        try:
            with self._course.sole_writer(WAIT_SECONDS), open_gradebook(coursedir) as gradebook:
                for lesson in fnmatch.filter(handed_in(coursedir), coursedir.assignment_id):
                    for note in keep_registered(coursedir, gradebook, lesson):
                        parent.log.warning("%s", note)
        except CourseError as error:
            parent.log.error("%s", error)
            raise NbGraderException(error) from error

    def from_filename(
        self, filename: str, resources: Resources | None = None, **options: Any
    ) -> tuple[Any, Resources]:
        """The first call grades a whole submission. nbgrader's further ones find it up to date."""
        assert resources
        names, student = resources["nbgrader"], resources["nbgrader"]["student"]
        # What concerns the whole class was done when the gradebook was first opened.
        with self._course.sole_writer(WAIT_SECONDS), connect(self._coursedir) as gradebook:
            assignment = Assignment(self._coursedir, gradebook, names["assignment"])
            before = read_totals(gradebook, assignment.name, student)
            if assignment.name not in self._extensions:
                self._extensions[assignment.name] = trace_extensions(assignment)
            [summary] = bring_up_to_date(
                assignment,
                _sandbox(),
                students=[student],
                extensions=self._extensions[assignment.name],
            )
            for change in changes(before, read_totals(gradebook, assignment.name, student)):
                self.log.warning("The total has changed. %s", change)
            graded = assignment.graded_notebook(student, names["notebook"])
            text = graded.read_text(encoding="utf-8")
        if not summary.unchanged:
            for note in (*summary.problems, *summary.doubts, *summary.repairs):
                self.log.warning("%s: %s", student, note)
        return text, resources | {"output_extension": self.file_extension}
