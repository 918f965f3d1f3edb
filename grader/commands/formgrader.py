"""The formgrader's Generate and Generate Feedback buttons, and nbgrader's commands behind them.

For an ordinary assignment in the same course, both do what nbgrader's own exporters do.
"""

import fnmatch
from dataclasses import replace
from pathlib import Path
from typing import Any

from nbconvert import HTMLExporter, NotebookExporter
from nbgrader.converters import BaseConverter, NbGraderException

from grader.commands.assignments import current_marks
from grader.commands.clues import look_for_clues
from grader.course.folders import Course
from grader.marking.class_marks import ClassMarks
from grader.pages.feedback import feedback_page


class ReleaseExporter(NotebookExporter):
    """nbgrader would delete a lesson's released folder, and rebuild it with no check or backup."""

    def __init__(self, parent: BaseConverter, **options: Any) -> None:
        super().__init__(parent=parent, **options)
        course = Course(Path(parent.coursedir.root))
        for lesson in fnmatch.filter(
            course.lessons(course.solutions), parent.coursedir.assignment_id
        ):
            message = f"Nothing was changed. To build {lesson}, run `mlcourse release {lesson}`."
            parent.log.error("%s", message)
            raise NbGraderException(message)


class FeedbackExporter(HTMLExporter):
    """Gives the page that `mlcourse feedback` writes."""

    def __init__(self, parent: BaseConverter, **options: Any) -> None:
        super().__init__(parent=parent, **options)
        self._course = Course(Path(parent.coursedir.root))
        self._students: str = parent.coursedir.student_id
        self._classes: dict[str, ClassMarks] = {}

    def from_filename(
        self, filename: str, resources: dict[str, Any] | None = None, **options: Any
    ) -> tuple[Any, dict[str, Any]]:
        assert resources
        lesson, student = resources["nbgrader"]["assignment"], resources["nbgrader"]["student"]
        if lesson not in self._course.lessons(self._course.solutions):
            return super().from_filename(filename, resources, **options)
        if lesson not in self._classes:
            with current_marks(self._course, lesson) as marks:
                wanted = (
                    one for one in marks.results if fnmatch.fnmatch(one.person.id, self._students)
                )
                look_for_clues(replace(marks, results=list(wanted)))
                self._classes[lesson] = marks
        marks = self._classes[lesson]
        [result] = [one for one in marks.results if one.person.id == student]
        page = feedback_page(marks, result).decode()
        return page, resources | {"output_extension": self.file_extension}
