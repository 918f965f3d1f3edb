"""Look for the faulty line in each answer that no known mistake explains, before pages are made.

In an ordinary nbgrader assignment, find what the visible tests say. Both take a second run of the
notebook, so `grade` leaves them out. They are kept with the graded notebook.
"""

import os
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict

from grader.commands.terminal import progress, say
from grader.course.errors import CourseError
from grader.marking.assignment import ReleasedNotebook
from grader.marking.class_marks import ClassMarks
from grader.marking.engine import Engine
from grader.marking.exercises import Finding
from grader.marking.graded import GradedWork, add_to_graded
from grader.running.sandbox.workers import MachineError, Sandbox
from source_helpers.copies.roles import flag, is_test

Job = tuple[str, ReleasedNotebook, dict[str, Finding]]


def look_for_clues(marks: ClassMarks) -> None:
    assignment = marks.assignment
    jobs: list[Job] = [
        (result.person.id, assignment.notebook(name), work.findings)
        for result in marks.results
        for name, work in marks.graded(result).items()
        if _is_unexplained(work, assignment.notebook(name))
    ]
    if not jobs:
        return

    def inquire(job: Job) -> None:
        student, released, findings = job
        files, path = (
            assignment.files_of(student),
            assignment.graded_notebook(student, released.name),
        )
        if released.key:
            engine.inquire(released, files, findings)
            add_to_graded(path, findings={name: asdict(one) for name, one in findings.items()})
        else:
            add_to_graded(path, visible_tests=engine.visible_tests(released, files))

    pool = ThreadPoolExecutor(os.process_cpu_count())
    try:
        with Sandbox() as sandbox:
            engine = Engine(assignment, sandbox)
            for _ in progress(pool.map(inquire, jobs), "Looking for faulty lines", len(jobs)):
                pass
    except (CourseError, MachineError, OSError) as error:
        cause, _, advice_on_grading = str(error).partition("\n")
        say(f"Some faulty lines were not looked for, which changes no mark: {cause}")
        if "unconfined" in advice_on_grading:
            say("To look for them, set `c.Grading.unconfined = True` in nbgrader_config.py.")
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def _is_unexplained(work: GradedWork, released: ReleasedNotebook) -> bool:
    if released.key:
        return any(one.needs_inquiry for one in work.findings.values())
    tests = (work.bases[flag(cell, "grade_id")] for cell in work.cells if is_test(cell))
    failed = any(one.score is not None and one.score < one.points for one in tests)
    return failed and work.visible_tests is None
