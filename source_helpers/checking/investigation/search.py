"""Find the line: try small edits of the student's function until one makes every case pass."""

import ast
import itertools
import time
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from source_helpers.checking.calling import build_arguments, call
from source_helpers.checking.investigation.program import FILENAME, Clue, Program
from source_helpers.checking.investigation.repairs import RANKS, Repair, repairs_of
from source_helpers.checking.investigation.tracing import Trace
from source_helpers.checking.judge import Fault, Verdict, judge
from source_helpers.checking.limits import StepLimit
from source_helpers.checking.plain import as_numbers
from source_helpers.checking.records import Case, Measures
from source_helpers.checking.showing import size_of

MAX_STEPS = 300_000
LARGE = 2_000
SECOND_EDITS = [
    [],
    [(0, 0), (1, 0)],
    [(2, 0), (0, 1), (3, 0), (1, 1)],
    sorted(itertools.product(range(12), range(len(RANKS))), key=lambda one: one[0] + 2 * one[1]),
]
"""After each rank: which of the most helpful edits is tried with a second one, of which rank."""
TINY, CLOSE = 1e-9, 1e-5
MAX_PLACES, MIN_GAIN = 2, 2
STAGES = {Fault.STOPPED: 0, Fault.RAISED: 1, Fault.NO_RETURN: 2, Fault.FORM: 3, Fault.NAN: 4}
"""How far a failing call has come. Any other fault is further still."""
PASSED = 10
SILENT = {"print": lambda *values, **options: None}
"""To print an array takes longer than most answers do."""

Edit = tuple[ast.stmt, Repair]


class Search:
    """Each edit is tried on the gate, a failing case, and on the others only if it passes that."""

    def __init__(
        self,
        program: Program,
        verdicts: Sequence[Verdict],
        traces: Sequence[Trace],
        measures: Measures,
        deadline: float,
    ) -> None:
        self._program, self._measures, self._deadline = program, measures, deadline
        failing = [trace for trace in traces if not trace.verdict.passed]
        gate = min(failing, key=lambda trace: (trace.steps // 50, size_of(trace.verdict.case)))
        self._gate = gate.verdict.case
        self._others = sorted(
            (one for one in verdicts if one.case is not self._gate),
            key=lambda one: size_of(one.case),
        )
        self._small = sum(size_of(one.case) < LARGE for one in self._others)
        finished = (one for one in traces if one.verdict.fault not in (Fault.STOPPED, Fault.RAISED))
        self._steps = {id(one.verdict.case): 3000 + 3 * one.steps for one in finished}
        self._helping: list[tuple[float, Edit]] = []
        values = (item for one in (*traces, gate) for item in one.values.items())
        self._samples = {node: seen[0] for node, seen in values}
        given = build_arguments(self._gate.arguments, measures).values()
        for one in program.own:  # An argument that is never read has left no value in a trace.
            if isinstance(one, ast.FunctionDef) and one.name == program.name:
                self._samples |= zip(one.args.args, given, strict=False)
        is_endless = gate.verdict.fault is Fault.STOPPED
        self._gate_steps = 500 + (0 if is_endless else 3 * gate.steps)
        self._start = _closeness(gate.verdict, gate.steps)
        self._mended = PASSED + len(self._others)

    def mend(self) -> Clue | None:
        """Where one edit, or else two, make every case pass."""
        helping = self._helping
        tried: set[tuple[int, int]] = set()
        for rank, pairs in enumerate(SECOND_EDITS):
            scored = list(self._scored(rank))
            if mending := [self._least(*one) for one in scored if one[0] == self._mended]:
                return _one_change(self._program, mending)
            helping += [one for one in scored if one[0] > self._start]
            helping.sort(key=lambda one: -one[0])
            # A small gate is often passed by chance, so those that only come closer take turns.
            passing = [one for one in helping if one[0] >= PASSED]
            turns = itertools.zip_longest(passing, helping[len(passing) :])
            firsts = [one for turn in turns for one in turn if one]
            for first, second_rank in ((firsts[n], r) for n, r in pairs if n < len(firsts)):
                if (key := (id(first), second_rank)) not in tried:
                    tried.add(key)
                    if clue := self._with_a_second(first, second_rank):
                        return clue
        return None

    def _with_a_second(self, scored: tuple[float, Edit], rank: int) -> Clue | None:
        definition, first = scored[1][0], self._least(*scored)
        with first.applied():
            second = next(
                (one for one in self._scored(rank, definition) if one[0] == self._mended), None
            )
            if not second:
                return None
            other = self._least(*second, definition)
        topics = " ".join(dict.fromkeys([first.topic, other.topic]))
        return Clue(
            "Two small changes mend it.",
            f"Two small changes to the marked code make every case pass. {topics}",
            self._program.excerpt([*first.marks, *other.marks]),
        )

    def _scored(self, rank: int, *edited: ast.stmt) -> Iterator[tuple[float, Edit]]:
        for definition in self._program.own:
            repairs = repairs_of(definition, self._samples, rank)
            while time.monotonic() < self._deadline and (repair := next(repairs, None)):
                yield self._score(repair, definition, *edited), (definition, repair)

    def _least(self, score: float, edit: Edit, *edited: ast.stmt) -> Repair:
        """The repair without any place that it does not need for its score."""
        definition, repair = edit
        for part in repair.parts():
            if self._score(part, definition, *edited) >= score:
                return self._least(score, (definition, part), *edited)
        return repair

    def _score(self, repair: Repair, *edited: ast.stmt) -> float:
        try:
            with repair.applied():
                function = self._program.build({one: one for one in edited}, SILENT)
        except Exception:  # As when `break` has moved out of its loop, or a decorator is broken.
            return 0

        def verdict(case: Case, limit: StepLimit) -> Verdict:
            outcome = call(function, case.arguments, self._measures, limit)
            return judge(case, outcome, self._measures)

        limit = StepLimit(FILENAME, self._gate_steps, self._deadline)
        if not (first := verdict(self._gate, limit)).passed:
            return _closeness(first, limit.taken)
        passed = 0
        for n, before in enumerate(self._others):
            steps = self._steps.get(id(before.case), MAX_STEPS)
            if passed < n and n >= self._small:
                continue  # A large case is slow: it is only for an edit that has passed the rest.
            fault = verdict(before.case, StepLimit(FILENAME, steps, self._deadline)).fault
            if fault is Fault.STOPPED:
                return PASSED
            if fault and before.passed:
                return 0  # It only trades one case for another.
            passed += fault is None
        return PASSED + passed

    def mend_in_part(self) -> Clue | None:
        """After `mend`: where one edit loses no case, gains several, and reaches half of them."""
        if not self._helping:
            return None
        score, edit = self._helping[0]
        passing = int(score) - PASSED + 1
        gain = passing - sum(one.passed for one in self._others)
        if gain < MIN_GAIN or 2 * passing <= len(self._others):
            return None
        return Clue(
            "One small change mends part of it.",
            f"A small change here makes at least {passing} of the {len(self._others) + 1} cases "
            "pass, but not all. That may be luck, so check the lines that depend on this one too.",
            self._program.excerpt(edit[1].marks),
        )


def _one_change(program: Program, repairs: Sequence[Repair]) -> Clue:
    fewest = min(len(repair.marks) for repair in repairs)
    by_line: dict[int, Repair] = {}
    for repair in (one for one in repairs if len(one.marks) == fewest):
        by_line.setdefault(repair.marks[0].lineno, repair)
    shown = list(by_line.values())[: MAX_PLACES if fewest == 1 else 1]
    topic = shown[0].topic
    if len(shown) > 1:
        sentence = "One small change, at either of these places, makes every case pass."
    else:
        what = "One small change here" if fewest == 1 else "The same small change at each place"
        sentence = f"{what} makes every case pass. {topic}"
    excerpt = program.excerpt(mark for repair in shown for mark in repair.marks)
    return Clue(f"One small change mends it. {topic}", sentence, excerpt)


def _closeness(verdict: Verdict, steps: int) -> float:
    """How near to passing a call is. It only orders the search."""
    if verdict.fault is Fault.RAISED:
        return STAGES[Fault.RAISED] + min(steps, 100) / 101
    if verdict.fault in STAGES:
        return STAGES[verdict.fault]
    return len(STAGES) + _agreement(verdict.seen, verdict.case.expected)


def _agreement(seen: Any, wanted: Any) -> float:
    """From 0 to 1. Agreeing but for a factor counts nearly in full."""
    if isinstance(wanted, dict) and isinstance(seen, dict):
        seen, wanted = tuple(map(seen.get, wanted)), tuple(wanted.values())
    if isinstance(wanted, tuple) and isinstance(seen, tuple) and wanted:
        return sum(map(_agreement, seen, wanted)) / len(wanted)
    got, wanted = as_numbers(seen), as_numbers(wanted)
    if got is None or wanted is None or not wanted.size or got.shape != wanted.shape:
        return 0.0
    with np.errstate(all="ignore"):
        ratios = (got.ravel() + TINY) / (wanted.ravel() + TINY)
        if ratios.size > 1 and abs(ratios[0] - 1) > CLOSE > abs(ratios / ratios[0] - 1).max():
            return 0.9
        gaps = abs(ratios - 1)
        return float(np.where(gaps < CLOSE, 1, 0.3 / (1 + gaps)).sum()) / gaps.size
