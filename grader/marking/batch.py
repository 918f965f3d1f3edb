"""Grade a class: threads drive the workers, and this thread alone writes.

A stamp in each `autograded/` folder records what was graded. It is removed before the marks are
written and put back last, so whenever the grader is killed, a rerun does exactly what is left.
"""

import contextlib
import json
import re
import shutil
import traceback
from collections.abc import Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, as_completed, wait
from dataclasses import asdict, dataclass, field
from datetime import datetime
from pathlib import Path

from grader.course.errors import CourseError, UnusableError
from grader.course.files import (
    copy_files,
    fingerprint_files,
    fingerprint_work,
    laid_over,
    write_atomically,
)
from grader.marking.assignment import Assignment
from grader.marking.engine import Engine, GradedNotebook, ungraded
from grader.marking.submissions import read_timestamp
from grader.running.notebook_run import without_recordings
from grader.running.sandbox.workers import MachineError, Sandbox

STAMP = ".graded.json"
RESERVED = re.compile(rf"(\.ipynb|^{re.escape(STAMP)})(/|$)")
"""In autograded/, where nbgrader takes every notebook for one of the assignment's."""


@dataclass
class GradingSummary:
    """A line of the closing table. `problems` are why all or part of it has no marks."""

    student: str
    problems: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)
    repairs: list[str] = field(default_factory=list)
    unchanged: bool = False
    lost_page: bool = False
    """Whether its page of feedback was removed just now, as out of date."""


@dataclass
class _Job:
    student: str
    files: dict[str, Path] = field(default_factory=dict)
    fingerprint: str = ""
    timestamp: datetime | None = None
    notebooks: list[GradedNotebook] = field(default_factory=list)


def up_to_date(assignment: Assignment, students: Iterable[str]) -> dict[str, GradingSummary]:
    """Those of `students` whose marks are current, with how their grading went."""
    summaries, course = {}, assignment.fingerprint()
    for student in assignment.marks.students().intersection(students):
        with contextlib.suppress(OSError, ValueError, KeyError, TypeError, UnusableError):
            stamp = json.loads((assignment.folder("autograded", student) / STAMP).read_bytes())
            same = stamp["fingerprint"] == fingerprint_files(assignment.files_of(student), course)
            if same and all(path.exists() for path in assignment.graded_notebooks(student)):
                summaries[student] = GradingSummary(
                    **stamp["summary"] | {"unchanged": True, "lost_page": False}
                )
    return summaries


class Batch:
    def __init__(self, assignment: Assignment, sandbox: Sandbox, afresh: bool) -> None:
        self.afresh = afresh
        self.assignment, self.engine = assignment, Engine(assignment, sandbox)
        self.course_fingerprint = assignment.fingerprint()

    def grade(self, students: Iterable[str], threads: int) -> Iterator[GradingSummary]:
        """Write each submission as it is done. Only a few wait at once, so memory stays flat."""
        pool = ThreadPoolExecutor(threads)
        under_way: set[Future[_Job]] = set()
        try:
            for student in students:
                under_way.add(pool.submit(self._prepare, student))
                if len(under_way) >= 2 * threads:
                    done, under_way = wait(under_way, return_when=FIRST_COMPLETED)
                    for future in done:
                        yield self._write(future.result())
            for future in as_completed(under_way):
                yield self._write(future.result())
        finally:
            pool.shutdown(wait=False, cancel_futures=True)  # Ctrl+C must not wait for a worker.

    def _prepare(self, student: str) -> _Job:
        job, notebooks = _Job(student), self.assignment.notebooks
        try:
            job.files = self.assignment.files_of(student)
            job.fingerprint = fingerprint_files(job.files, self.course_fingerprint)
            job.timestamp = read_timestamp(job.files)
            job.notebooks = [self.engine.grade(one, job.files) for one in notebooks]
        except UnusableError as error:
            work, job.files = fingerprint_work(job.files), {}
            job.notebooks = [ungraded(one, str(error), work) for one in notebooks]
        except Exception as error:
            # No fingerprint, so that the next run tries again.
            known = isinstance(error, MachineError | OSError)
            cause = str(error) if known else traceback.format_exception_only(error)[-1].strip()
            problem = f"the grader failed, through no fault of the student ({cause})"
            job.files = job.files if job.fingerprint else {}  # One of them cannot be read.
            job.fingerprint, job.notebooks = "", [ungraded(one, problem) for one in notebooks]
        return job

    def _write(self, job: _Job) -> GradingSummary:
        assignment, results = self.assignment, [graded for graded, _ in job.notebooks]
        summary = GradingSummary(job.student)
        for graded in results:
            summary.problems += [graded.problem] if graded.problem else []
            summary.doubts += graded.doubts
            summary.repairs += graded.repairs
        folder = assignment.folder("autograded", job.student)
        (folder / STAMP).unlink(missing_ok=True)
        for graded in results:  # The marks on that page are about to be out of date.
            page = assignment.folder("feedback", job.student) / f"{graded.name}.html"
            summary.lost_page |= page.exists()
            page.unlink(missing_ok=True)
        try:
            assignment.marks.save(job.student, job.timestamp, results, self.afresh)
        except CourseError as error:
            return GradingSummary(job.student, problems=[str(error)])
        shutil.rmtree(folder, ignore_errors=True)
        theirs = {k: v for k, v in job.files.items() if not RESERVED.search(k)}
        copy_files(without_recordings(laid_over(theirs, assignment.files)), folder)
        for graded, notebook in job.notebooks:
            write_atomically(folder / f"{graded.name}.ipynb", json.dumps(notebook).encode())
        stamp = {"fingerprint": job.fingerprint, "summary": asdict(summary)}
        write_atomically(folder / STAMP, json.dumps(stamp).encode())
        return summary
