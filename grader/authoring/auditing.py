"""Audit one lesson. This runs wrong code on purpose, so give it a process of its own."""

import ast
import functools
import multiprocessing
import os
import random
import sys
import time
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from unittest import mock
lazy import resource

import numpy as np

from grader.authoring.answers import Answer, load_answers_file
from grader.authoring.checks_file import load_checks
from grader.authoring.declarations import Declaration
from grader.authoring.model_trials import DeclaredModel
from grader.authoring.mutants import mutants_of
from grader.authoring.recording import record_hidden, record_visible
from grader.authoring.source import read_source
from source_helpers.cells.calls import CallGraph
from source_helpers.cells.imports import working_in
from source_helpers.checking.assessment import resampled
from source_helpers.checking.diagnosis import diagnose
from source_helpers.checking.errors import error_advice
from source_helpers.checking.experiments import NEW
from source_helpers.checking.judge import Fault, Verdict, try_cases
from source_helpers.checking.limits import within_time
from source_helpers.checking.records import Case, Function, ModelTrial, Record

WRONG_SEEDS = 5
"""A wrong answer must lose points under each of this many private seeds."""
SECONDS = 1.0
"""The time after which a wrong answer counts as an endless loop."""
STEADY = 0.99
"""The share of bootstrap samples of the held-back rows on which a sound model earns it all."""
MEMORY = 3 << 30
SELF_EXPLANATORY = (Fault.NO_RETURN, Fault.FLOATS, Fault.CHANGED, Fault.IGNORED_RNG)


@dataclass
class Audit:
    """`counts` is keyed by what was counted. `faults` must be mended; `notes` are for reading."""

    lesson: str
    counts: Counter[str] = field(default_factory=Counter)
    slowest_case: float = 0.0
    faults: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def audit_lesson(folder: Path, seeds: int, sample: int | None = None) -> Audit:
    """With `sample`, only that many mutants of each exercise are tried, the same ones each time.

    Wrong answers then get only `seeds` too. That is for the test suite, which has little time.
    """
    with working_in(folder):
        return _Auditor(folder, seeds, sample).audit


class _Auditor:
    def __init__(self, folder: Path, seeds: int, sample: int | None) -> None:
        self.audit, self.sample = Audit(folder.name), sample
        self.checks, source = load_checks(folder), read_source(folder)
        self.visible = record_visible(self.checks, source.points)
        # A model's rows are the same under every seed.
        drawn = Record(
            {n: one for n, one in self.visible.exercises.items() if not one.is_model}, {}
        )
        self.wrong_seeds = WRONG_SEEDS if sample is None else seeds
        self.hidden = [
            record_hidden(self.checks, drawn if number else self.visible, f"audit {number}")
            for number in range(max(seeds, self.wrong_seeds))
        ]
        answers = load_answers_file(folder)
        code = {cell.id: cell.source for cell in source.notebook.cells}
        for name in source.points:
            declared = self.checks.exercises[name]
            self.audit.counts["exercises"] += 1
            if self.visible.exercises[name].is_formula:
                self._mutants(declared, code[name])
                self._floats(declared)
            mine = [answer for answer in answers if answer.exercise == name]
            right = [self._function(name, one.code) for one in mine if one.kind == "right"]
            functions = [declared.reference, *declared.alternatives, *right]
            if len(functions) < 2:
                self.audit.faults.append(f"{name}: there is no second right answer")
            if isinstance(declared, DeclaredModel):
                self._sound_models(declared, functions)
            else:
                self._right_answers(declared, functions)
            for slip in (one for one in mine if one.kind != "right"):
                self._slip(slip)

    def _function(self, name: str, code: str | ast.Module) -> Function:
        namespace: dict[str, Any] = dict(vars(self.checks.reference))
        exec(compile(code, name, "exec"), namespace)
        return namespace[name]

    def _try(self, cases: Sequence[Case], function: Function) -> list[Verdict]:
        is_model = isinstance(cases[0], ModelTrial)
        limit = None if is_model else functools.partial(within_time, seconds=SECONDS)
        return try_cases(cases, function, self.checks.measures, limit)

    def _caught(self, name: str, function: Function) -> tuple[int, bool]:
        """Under how many private seeds it loses points, and whether it fails a visible case."""
        faults: list[Fault | None] = []
        for record in (self.visible, *self.hidden[: self.wrong_seeds]):
            verdicts = (self._try([case], function)[0] for case in record.exercises[name].cases)
            faults.append(next((verdict.fault for verdict in verdicts if verdict.fault), None))
            if faults[0] and faults[1:] == [Fault.STOPPED]:  # No need to wait again and again.
                return self.wrong_seeds, True
            if faults[1:] and record.exercises[name].is_model:
                return self.wrong_seeds * bool(faults[1]), bool(faults[0])
        return sum(map(bool, faults[1:])), bool(faults[0])

    def _floats(self, declared: Declaration) -> None:
        """If floats pass for its whole numbers, the references that call it must take them."""
        name, namespace = declared.name, declared.reference.__globals__

        def loose(*arguments: Any, **keywords: Any) -> Any:
            return _as_floats(declared.reference(*arguments, **keywords))

        def passes(exercise: str, function: Function) -> bool:
            cases = self.visible.exercises[exercise].cases
            return all(verdict.passed for verdict in self._try(cases, function))

        callers = CallGraph.of_namespace(namespace)
        later = [one for one in self.visible.exercises if name in callers.reached_from(one) - {one}]
        if later and passes(name, loose):
            with mock.patch.dict(namespace, {name: loose}):
                broken = [one for one in later if not passes(one, namespace[one])]
            if broken:
                self.audit.faults.append(
                    f"{name}: floats pass for its whole numbers, but {broken[0]} cannot use them. "
                    "Declare it with positions=True"
                )

    def _mutants(self, declared: Declaration, code: str) -> None:
        audit, name = self.audit, declared.name
        mutants = dict(mutants_of(code))
        for stale in declared.equivalents.keys() - mutants.keys():
            audit.faults.append(f"{name}: there is no such mutant to call equivalent: {stale}")
        chosen = list(mutants)
        if self.sample is not None:
            chosen = random.Random(0).sample(chosen, min(self.sample, len(chosen)))
        for label in chosen:
            seeds, visibly = self._caught(name, self._function(name, mutants[label]))
            if label in declared.equivalents:
                audit.counts["equivalent"] += 1
                if seeds or visibly:
                    audit.faults.append(f"{name}: called equivalent, but it fails a case: {label}")
                continue
            audit.counts["mutants"] += 1
            audit.counts["killed"] += seeds == self.wrong_seeds
            audit.counts["lose points"] += seeds > 0
            audit.counts["seen"] += seeds > 0 and visibly
            if seeds < self.wrong_seeds:
                audit.faults.append(f"{name}: {self._survival(seeds, visibly)}: {label}")
            elif not visibly:
                audit.faults.append(f"{name}: loses points, but passes every visible case: {label}")

    def _right_answers(self, declared: Declaration, functions: Sequence[Function]) -> None:
        audit, name = self.audit, declared.name
        for number, function in enumerate(functions):
            audit.counts["right answers"] += 1
            failed, error = [], ""
            for record in (self.visible, *self.hidden):
                for case in record.exercises[name].cases:
                    start = time.process_time()
                    [verdict] = try_cases([case], function, self.checks.measures)
                    audit.slowest_case = max(audit.slowest_case, time.process_time() - start)
                    failed += [] if verdict.passed else [case.name]
                    error = error or verdict.outcome.detail
            audit.counts["false failures"] += len(failed)
            if failed:
                which = f"right answer {number} ({function.__name__})"
                audit.faults.append(
                    f"{name}: {which} fails {dict(Counter(failed))} {error}".strip()
                )

    def _sound_models(self, declared: DeclaredModel, functions: Sequence[Function]) -> None:
        """Each must earn every point, and not by the luck of which rows were held back."""
        audit, name, measures = self.audit, declared.name, self.checks.measures
        trials = [record.exercises[name].cases[0] for record in (self.visible, self.hidden[0])]
        rivals: dict[str, list[np.ndarray]] = {}
        for number, function in enumerate(functions):
            audit.counts["right answers"] += 1
            for verdict in self._try(trials, function):
                which = f"{name}: right answer {number} on {verdict.case.name}"
                if verdict.fault or not verdict.assessment:
                    audit.counts["false failures"] += 1
                    score = verdict.assessment.score if verdict.assessment else ""
                    cause = verdict.detail or verdict.outcome.detail
                    audit.faults.append(f"{which} fails. {cause} {score}".strip())
                    continue
                trial = verdict.assessment.trial
                if trial.name not in rivals:
                    predicted = declared.rivals(trial.experiment)
                    rivals[trial.name] = [resampled(trial, one, measures) for one in predicted]
                baseline, reference = rivals[trial.name]
                own = resampled(trial, verdict.outcome.value[NEW], measures)
                steady = np.mean(baseline - own >= trial.bands[-1] * (baseline - reference))
                note = f"{which} keeps full marks on {steady:.0%} of resamples"
                audit.notes.append(f"{note}. {verdict.assessment.score}")
                if steady < STEADY and trial is trials[1]:
                    audit.faults.append(f"{note}. Lower the highest band, or hold back more rows")

    def _slip(self, slip: Answer) -> None:
        audit, name = self.audit, slip.exercise
        function, exercise = self._function(name, slip.code), self.visible.exercises[name]
        seeds, visibly = self._caught(name, function)
        if seeds < self.wrong_seeds or not visibly:
            audit.faults.append(f"{name}: a slip {self._survival(seeds, visibly)}: {slip.cause}")
        verdicts = self._try(exercise.cases, function)
        named = visibly and (diagnose(exercise, verdicts) or _plain_cause(verdicts))
        audit.counts[slip.kind] += 1
        audit.counts[f"{slip.kind} named"] += bool(named)
        audit.notes.append(f"{name}: {slip.cause}\n    {named or 'NOT NAMED'}")

    def _survival(self, seeds: int, visibly: bool) -> str:
        seen = "fails a visible case" if visibly else "passes the visible cases"
        kept = self.wrong_seeds - seeds
        return f"{seen}, and keeps full marks under {kept} of {self.wrong_seeds} seeds"


def _as_floats(value: Any) -> Any:
    if isinstance(value, tuple | list):
        return type(value)(map(_as_floats, value))
    is_whole = isinstance(value, int | np.integer | np.ndarray) and np.asarray(value).dtype == int
    return value * 1.0 if is_whole else value


def _plain_cause(verdicts: Sequence[Verdict]) -> str | None:
    """The explanation that every failing case gets. A bare wrong value or shape is none."""
    causes = {
        verdict.fault.value
        if verdict.fault in SELF_EXPLANATORY
        else error_advice(verdict.outcome.detail)
        for verdict in verdicts
        if verdict.fault
    }
    return causes.pop() if len(causes) == 1 else None


def audit_pool(processes: int | None = None) -> ProcessPoolExecutor:
    """Fresh processes, in which a mutant that asks for all the memory only gets an error."""
    return ProcessPoolExecutor(processes, multiprocessing.get_context("spawn"), _prepare_process)


def _prepare_process() -> None:
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # LAPACK prints when a mutant hands it NaN.
    if sys.platform == "linux":
        resource.setrlimit(resource.RLIMIT_DATA, (MEMORY, MEMORY))
