"""Downloads of which nothing may be collected."""

from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import Path

from grader.course.errors import CourseError, WrongNotebookError
from grader.gradebook.deadlines import to_utc
from grader.lms.collecting import Choice
from grader.lms.downloads import SAY_WHICH, Download
from grader.marking.assignment import Assignment


def refuse_an_older_download(assignment: Assignment, download: Download, path: Path) -> None:
    """The time of work that came after it would be put on the work that it holds."""
    if not (path.is_file() and (zone := assignment.deadlines.zone)):
        return
    saved = datetime.fromtimestamp(path.stat().st_mtime, UTC)
    for sender in download.senders:
        for time in filter(None, (attempt.time for attempt in sender.attempts.values())):
            if saved < to_utc(time, zone).replace(tzinfo=UTC) <= datetime.now(UTC):
                raise CourseError(
                    f"By the worksheet, {sender.name} handed in at {time:%Y-%m-%d %H:%M} in "
                    f"{zone.key}, which is after {path.name} was saved. Download it again."
                )


def refuse_another_download(choices: Sequence[Choice], may_be_a_class: bool) -> None:
    """Another lesson's, or a whole class that looks like one student."""
    uploads = [choice.best.upload for choice in choices]
    wrong = [one for one in uploads if isinstance(one.problem, WrongNotebookError)]
    if 2 * sum(not upload.answers for upload in wrong) > len(choices):
        raise CourseError(
            f"Nothing was collected: {len(wrong)} of {len(choices)} submissions are of another "
            f"notebook. For example, {wrong[0].problem}."
        )
    if may_be_a_class and choices and (rivals := uploads[0].rivals):
        raise CourseError(
            f"Is {choices[0].sender.id} one student or several? It has different answers in "
            f"{rivals}. {SAY_WHICH}"
        )
