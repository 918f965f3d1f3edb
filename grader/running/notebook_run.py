"""Run a notebook's cells in a worker, and then try its exercises. The judge stays out here.

`grade`, `status` and `release` all run notebooks this way.
"""

import dataclasses
import functools
import importlib.util
import re
import sys
import time
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from grader.course.files import laid_over
from grader.notebook.outputs import Outputs, error_output
from grader.notebook.rebuilt import RebuiltCell
from grader.notebook.sanitising import sanitised_outputs
from grader.running.options import Grading
from grader.running.plan import Plan
from grader.running.sandbox.workers import Sandbox, Step
from grader.running.session import Reply, Session
from source_helpers.cells.statements import statements
from source_helpers.checking.calling import MAX_TEXT, Outcome
from source_helpers.checking.investigation import inquiry
from source_helpers.checking.investigation.program import Clue
from source_helpers.checking.judge import Fault, Verdict, judge
from source_helpers.checking.plain import decode, encode
from source_helpers.checking.records import (
    Case,
    Exercise,
    Measures,
    Record,
    load_measures,
    load_record,
    measures_code,
    measures_path,
)
from source_helpers.checking.report import objection_to
from source_helpers.checking.saved_checks import says_passed
from source_helpers.recordings import RECORDINGS

MAX_CODE = 1_000_000
MAX_CLUES, MAX_CLUE = 10, 3000
RENAMED = re.compile(r"(.+?)(?:-\d{1,2}| ?\(\d{1,2}\))(\.\w+)")
"""As in helper-1.py and helper (2).py: what an LMS or a browser calls a second upload."""


@dataclass(frozen=True)
class RecordedChecks:
    """A lesson's visible cases, and its measures both as functions and as code for a worker."""

    record: Record
    measures: Measures
    measures_code: str

    @classmethod
    def load(cls, folder: Path, lesson: str) -> Self:
        measures = load_measures(measures_path(folder, lesson))
        return cls(load_record(folder, lesson), measures, measures_code(folder, lesson))


@dataclass(frozen=True)
class CellError:
    """An error in the cell at `position`, which may have left the names in `binds` undefined."""

    position: int
    binds: frozenset[str]
    kind: str
    message: str
    frames: Any
    """The traceback's files and lines, as the worker told them."""
    by_machine: bool


class NotebookRun:
    """Entering runs the cells, and with `checks` the visible cases. Leaving ends the worker."""

    def __init__(
        self,
        sandbox: Sandbox,
        parts: Sequence[RebuiltCell],
        files: Mapping[str, Path],
        options: Grading,
        checks: RecordedChecks | None = None,
    ) -> None:
        self._sandbox, self._parts, self._files = sandbox, parts, files
        self._options, self._checks = options, checks
        self._begin(lean=bool(checks and checks.record.has_models))

    def _begin(self, lean: bool) -> None:
        exercises = list(self._checks.record.exercises) if self._checks else []
        self.plan = Plan(self._parts, exercises, self._options, lean)
        deadline = time.monotonic() + self._options.notebook_seconds
        self.session = Session(functools.partial(self._sandbox.worker, self._files), deadline)
        self.outputs: dict[int, Outputs] = defaultdict(list)
        """By position, for each cell that ran."""
        self.errors: list[CellError] = []
        self.visible: dict[str, list[Verdict]] = {}

    def __enter__(self) -> Self:
        try:
            self._run_cells()
            if self._checks:
                self._try_visible_cases(self._checks)
        except BaseException:
            self.session.close()
            raise
        self.complete_for(name for name, some in self.visible.items() if any(v.fault for v in some))
        return self

    def complete_for(self, failing: Iterable[str]) -> bool:
        """Run the whole notebook afresh, if a statement that was left out could help these."""
        if is_needed := self.plan.is_partial and any(map(self._may_need_more, failing)):
            self.session.close()
            self._begin(lean=False)
            self.__enter__()
        return is_needed

    def _may_need_more(self, exercise: str) -> bool:
        """An error, or a check that passed when it was saved, may point to a `set_config(...)`."""
        if self.plan.is_untouched(exercise):
            return False
        faults = {verdict.fault for verdict in self.visible.get(exercise, [])} - {None}
        has_changed = bool(faults) and self.passed_when_saved(exercise)
        return self.plan.reads_variables(exercise) or Fault.RAISED in faults or has_changed

    def __exit__(self, *_: object) -> None:
        self.session.close()

    @property
    def undefined(self) -> dict[str, str]:
        """The error of each name whose definition failed."""
        return {name: error.message for error in self.errors for name in error.binds}

    def earlier_answers(self, exercise: str) -> list[str]:
        return self.plan.calls.earlier_answers(exercise, self.plan.exercises)

    def objection(self, exercise: str) -> str:
        """Why an answer is not accepted, whether or not this machine has the library it uses."""
        assert self._checks
        used = self.plan.libraries_used(exercise)
        for helper in filter(None, [self._files.get(f"{name}.py") for name in used]):
            code = helper.read_text("utf-8", "replace")[:MAX_CODE]
            used |= {library for one in statements(code) for library in one.libraries}
        return objection_to(used, self._checks.record)

    def missing_libraries(self, exercise: str) -> list[str]:
        """Those that an answer imports and that are not here, even if it catches the error."""
        beside = {name.partition("/")[0].removesuffix(".py") for name in self._files}
        used = self.plan.libraries_used(exercise) - beside - sys.modules.keys()
        return sorted(name for name in used if not importlib.util.find_spec(name))

    def passed_when_saved(self, exercise: str) -> bool:
        return says_passed(exercise, self.saved_check(exercise))

    def saved_check(self, exercise: str) -> str:
        """What its check said on the student's machine."""
        checks = (one for one in self.plan.parts if self.plan.exercise_tested_by(one) == exercise)
        return str([part.copy.original.get("outputs") for part in checks if part.copy])

    def attempt(
        self, exercise: Exercise, session: Session | None = None, give_up: bool = False
    ) -> list[Verdict]:
        """After a case passes a limit, its kind is skipped, or with `give_up` all the rest."""
        assert self._checks
        steps = [
            Step(
                {"do": "call", "exercise": exercise.name, "arguments": encode(case.arguments)},
                self._options.case_seconds * case.patience,
                exercise.name if give_up else case.name,
            )
            for case in exercise.cases
        ]
        replies = (session or self.session).run(steps)
        return [
            _judge(case, reply, self._checks.measures)
            for case, reply in zip(exercise.cases, replies, strict=True)
        ]

    def inquire(self, exercise: Exercise) -> inquiry.Findings:
        """What `check` finds out about an answer that fails a visible case."""
        request = {
            "do": "inquire",
            "exercise": encode(exercise),
            "outcomes": encode([verdict.outcome for verdict in self.visible[exercise.name]]),
            "exercises": self.plan.exercises,
            "seconds": inquiry.SECONDS,
        }
        [reply] = self.session.run([Step(request, self._options.cell_seconds + inquiry.SECONDS)])
        try:
            texts = ([str(text)[:MAX_CLUE] for text in one] for one in reply["clues"][:MAX_CLUES])
            return inquiry.Findings([Clue(*one) for one in texts])
        except KeyError, TypeError:
            return inquiry.Findings()

    def _run_cells(self) -> None:
        actions = list(self.plan.actions())
        replies = self.session.run([action.step for action in actions])
        for action, reply in zip(actions, replies, strict=True):
            outputs = _outputs_of(reply, expected=action.step.request["do"] == "run")
            self.outputs[action.position] += outputs
            self.errors += [
                CellError(
                    action.position,
                    action.binds,
                    one["ename"],
                    one["evalue"],
                    reply.get("frames"),
                    bool(reply.get("by_machine")),
                )
                for one in outputs
                if one["output_type"] == "error"
            ]

    def _try_visible_cases(self, checks: RecordedChecks) -> None:
        """An exercise that calls an endless loop is left out, so that we wait only once."""
        finish = {"do": "finish", "measures": checks.measures_code}
        self.session.run([Step(finish, self._options.cell_seconds)])
        endless: set[str] = set()
        for name, exercise in checks.record.exercises.items():
            if endless.isdisjoint(self.earlier_answers(name)):
                self.visible[name] = self.attempt(exercise, give_up=True)
                if any(verdict.fault is Fault.STOPPED for verdict in self.visible[name]):
                    endless.add(name)


def working_files(theirs: Mapping[str, Path], ours: Mapping[str, Path]) -> dict[str, Path]:
    """What lies beside a notebook when it runs: the student's other files, under the course's."""
    renamed = filter(None, map(RENAMED.fullmatch, theirs))
    originals = {one[1] + one[2]: theirs[one[0]] for one in renamed}
    return without_recordings(laid_over(originals, laid_over(theirs, ours)))


def without_recordings(files: Mapping[str, Path]) -> dict[str, Path]:
    """They are large, and neither grading nor a marker needs a copy for each student."""
    return {name: path for name, path in files.items() if not name.endswith(RECORDINGS)}


def _outputs_of(reply: Reply, expected: bool) -> Outputs:
    """A test passes for lack of an error, so anything short of a proper reply is an error."""
    if "stopped" in reply:
        return [error_output("Stopped", f"This code {reply['stopped']}.")]
    if expected and not isinstance(reply.get("outputs"), list):
        return [error_output("Stopped", "This code disturbed the grading.")]
    return sanitised_outputs(reply.get("outputs"))


def _judge(case: Case, reply: Reply, measures: Measures) -> Verdict:
    if "stopped" in reply:
        return judge(case, Outcome("stopped", detail=f"It {reply['stopped']}."), measures)
    try:
        sent = decode(reply["outcome"], [Outcome])
        texts = {
            name: str(getattr(sent, name))[:MAX_TEXT] for name in ("detail", "place", "printed")
        }
        changed = tuple(name for name in case.arguments if name in sent.changed)
        return judge(case, dataclasses.replace(sent, changed=changed, **texts), measures)
    except Exception:
        return judge(case, Outcome("not plain", detail="something that cannot be read"), measures)
