"""Grade one notebook: rebuild it, run it in the sandbox, and mark it from outside."""

import time
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from grader.course.errors import UnusableError
from grader.course.files import fingerprint_work
from grader.gradebook.basis import fingerprint
from grader.marking.assignment import Assignment, ReleasedNotebook
from grader.marking.choosing import choose_notebook, seen_from
from grader.marking.exercises import Finding, add_clues, mark_exercises
from grader.marking.graded import Graded
from grader.marking.marker_copy import marker_copy
from grader.marking.receipts import Receipt
from grader.marking.scoring import score, unscored
from grader.marking.submissions import ANY_ANSWER
from grader.notebook.blanks import doubt_blanks_beside
from grader.notebook.outputs import complaint_in
from grader.notebook.pictures import attach_pictures
from grader.notebook.rebuilding import rebuild
from grader.notebook.rebuilt import Rebuilt
from grader.running.notebook_run import NotebookRun, working_files
from grader.running.preloading import slow_imports
from grader.running.sandbox.workers import MachineError, Sandbox
from source_helpers.copies.reading import Submitted
from source_helpers.copies.roles import is_test

TRIES = 3

GradedNotebook = tuple[Graded, dict[str, Any]]
"""The result, and the marker's copy of the notebook."""


class Engine:
    def __init__(self, assignment: Assignment, sandbox: Sandbox) -> None:
        self.assignment, self.sandbox = assignment, sandbox
        options = assignment.options.as_dict()
        sandbox.configure(options, assignment.course.root, assignment.secrets())
        sandbox.preload(
            slow_imports([one.notebook for one in assignment.notebooks], assignment.files)
        )
        sandbox.try_a_worker()

    def grade(self, released: ReleasedNotebook, files: Mapping[str, Path]) -> GradedNotebook:
        """Grade a notebook from a student's files. Raises `MachineError` if the machine won't."""
        work = fingerprint_work(files)
        try:
            rebuilt, beside = self._rebuild(released, files)
        except UnusableError as error:
            return ungraded(released, str(error), work)
        failure: Exception | None = None
        for attempt in range(TRIES):
            time.sleep(attempt)
            try:
                return self._run(released, rebuilt, beside, work)
            except (MachineError, OSError) as error:
                failure = error
        raise MachineError(str(failure)) from failure

    def inquire(
        self, released: ReleasedNotebook, files: Mapping[str, Path], findings: Mapping[str, Finding]
    ) -> None:
        """Run a graded notebook again, and add to its findings where the faults lie."""
        assert released.key
        (rebuilt, beside), checks = self._rebuild(released, files), released.key.visible
        with NotebookRun(
            self.sandbox, rebuilt.parts, beside, self.assignment.options, checks
        ) as run:
            for name, finding in findings.items():
                if finding.needs_inquiry:
                    add_clues(finding, run, checks.record.exercises[name])

    def visible_tests(
        self, released: ReleasedNotebook, files: Mapping[str, Path]
    ) -> dict[str, str]:
        """Run an ordinary notebook with only the tests that students have, and give their errors.

        In grading, the student's code meets the hidden tests, and any later error could quote one.
        """
        rebuilt, beside = self._rebuild(released, files)
        for part in rebuilt.parts:
            if part.released and part.grade_id in released.locked:
                part.source = part.released["source"]
        with NotebookRun(self.sandbox, rebuilt.parts, beside, self.assignment.options) as run:
            return {
                part.grade_id: complaint_in(run.outputs[position]).replace(
                    run.plan.names[position], "the test"
                )
                for position, part in enumerate(rebuilt.parts)
                if part.released and is_test(part.released)
            }

    def _rebuild(
        self, released: ReleasedNotebook, files: Mapping[str, Path]
    ) -> tuple[Rebuilt, dict[str, Path]]:
        """The notebook to run, and the files to lay beside it."""
        ours = self.assignment.files
        chosen, rebuilt = choose_notebook(self.assignment, released, files)
        notebooks = rebuilt.files | {f"{one.name}.ipynb" for one in self.assignment.notebooks}
        dropped = set(Receipt.among(files).dropped)
        for part in rebuilt.parts:
            part.source = released.locked.get(part.grade_id, part.source)
            if part.is_blank_answer and not dropped.isdisjoint([part.grade_id, ANY_ANSWER]):
                doubt = (
                    f"{part.grade_id} is blank, but another attempt, in backups/, may answer it."
                )
                rebuilt.doubts[part.grade_id] = doubt
        theirs = seen_from(chosen, {k: v for k, v in files.items() if k not in notebooks})
        doubt_blanks_beside(rebuilt, attach_pictures(rebuilt, theirs, ours))
        return rebuilt, working_files(theirs, ours)

    def _run(
        self, released: ReleasedNotebook, rebuilt: Rebuilt, files: Mapping[str, Path], work: str
    ) -> GradedNotebook:
        key, options, limits = released.key, self.assignment.options, self.assignment.limits
        checks, cases = (key.visible, key.cases) if key else (None, {})
        with NotebookRun(self.sandbox, rebuilt.parts, files, options, checks) as run:
            findings = mark_exercises(run, key) if key else {}
            if key and run.complete_for(name for name, one in findings.items() if one.share < 1):
                findings = mark_exercises(run, key)
        trials = {
            name: fingerprint(work, one, sorted(limits.items())) for name, one in cases.items()
        }
        graded = score(released.name, rebuilt, run, findings, trials, work)
        return graded, marker_copy(released, rebuilt, graded, run.outputs)


def ungraded(released: ReleasedNotebook, problem: str, work: str = "") -> GradedNotebook:
    """The released notebook with no scores, and the reason at the top."""
    rebuilt = rebuild(released.notebook, Submitted("", []))
    graded = unscored(released.name, rebuilt, problem, work)
    return graded, marker_copy(released, rebuilt, graded, {})
