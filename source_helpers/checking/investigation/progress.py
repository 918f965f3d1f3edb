"""How far an answer gets: the milestones that it reaches, and the items that it has right."""

import ast
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from source_helpers.checking.compare import agrees
from source_helpers.checking.investigation.edits import function_name
from source_helpers.checking.investigation.program import Clue, Program
from source_helpers.checking.investigation.tracing import Trace, variable_of
from source_helpers.checking.investigation.wording import listed
from source_helpers.checking.judge import Fault, Verdict
from source_helpers.checking.plain import as_numbers
from source_helpers.checking.records import Exercise, Milestone, Tolerance
from source_helpers.checking.showing import show

ENOUGH = 3
"""So many different numbers have to agree, in all the cases together, to rule out chance."""
MAX_LINES = 4
FIRST_VALUES = 30
"""How many values of one expression are compared."""


def milestones_reached(
    program: Program, exercise: Exercise, traces: Mapping[int, Trace], shown: int
) -> Iterator[Clue]:
    """The last milestone that some expression equals in every case, and the value of the next."""
    trace, tolerance = traces[shown], exercise.cases[shown].tolerance
    ahead = [one for one in exercise.milestones if one.values[shown] is not None]
    found = ((n, _reaching(ahead[n], traces, shown)) for n in reversed(range(len(ahead))))
    position, node = next(((n, node) for n, node in found if node), (-1, None))
    if node:
        name = ahead[position].name
        # In a loop, the lines that got the first pass right may still get the next one wrong.
        left = _left_to_check(program, node) if len(trace.values[node]) == 1 else []
        yield Clue(
            f"It gets as far as {name}, and then goes wrong.",
            f"Your code gets as far as {name}: `{program.text(node)}`, on {program.line_of(node)}, "
            f"has the right value.{' That leaves these lines to check.' if left else ''}",
            program.excerpt(left, carets=False),
        )
    for milestone in ahead[position + 1 :]:
        wanted = milestone.values[shown]
        if not any(_among(values, wanted, tolerance) for values in trace.values.values()):
            # Other routes need not pass through it, so this does not say that a step is missing.
            way = "One way on from there" if node else "One way to the result"
            sentence = f"{way} goes through {milestone.name}. In this case that gives:"
            yield Clue("", sentence, show(wanted))
            return


def _left_to_check(program: Program, right: ast.expr) -> list[ast.stmt]:
    """The statements of the answer that do not go into the value of `right`, if they are few."""
    function = _answer_in(program)
    if program.owner(right) != program.name or not isinstance(function, ast.FunctionDef):
        return []
    done = {one for one in _feeding(function, [right]) if one.lineno < right.lineno}
    left = [
        one
        for one in ast.walk(function)
        if isinstance(one, ast.stmt)
        and one not in (function, *done)
        and getattr(one, "value", None) is not right
        and _computes(one)
    ]
    helpers = {program.owner(one) for one in program.own} - {program.name}
    goes_elsewhere = any(_names(one) & helpers for one in left)
    return [] if goes_elsewhere or len(left) > MAX_LINES else left


def _answer_in(program: Program) -> ast.stmt:
    return next(one for one in program.own if program.owner(one) == program.name)


def _reaching(milestone: Milestone, traces: Mapping[int, Trace], shown: int) -> Any:
    wanted = {n: milestone.values[n] for n in traces if milestone.values[n] is not None}
    for node in (one for one in traces[shown].values if isinstance(one, ast.expr)):
        cases = [n for n in (shown, *wanted) if node in traces[n].values]
        if all(
            _among(traces[n].values[node], wanted[n], traces[n].verdict.case.tolerance)
            for n in cases
        ):
            numbers = np.concatenate([np.ravel(wanted[n]) for n in cases])
            if len(np.unique(numbers)) >= ENOUGH:
                return node
    return None


def _among(values: list[Any], wanted: Any, tolerance: Tolerance) -> bool:
    """Whether an expression has this value at some time, or builds it piece by piece in a loop."""
    wanted = np.squeeze(wanted)
    arrays = [as_numbers(value) for value in (*values[:FIRST_VALUES], values[-1])]
    forms = [np.squeeze(one) for one in arrays if one is not None and one.size == wanted.size]
    pieces = as_numbers(values) if 1 < len(values) <= wanted.size else None
    if pieces is not None and pieces.size == wanted.size:
        forms.append(pieces.reshape(wanted.shape))
    return any(agrees(form, wanted, tolerance) for form in forms)


def wrong_items(program: Program, verdicts: Sequence[Verdict]) -> Iterator[Clue]:
    """For a function that returns several things, of which some are right in every case."""
    function = _answer_in(program)
    match getattr(function, "body", [None])[-1]:
        case ast.Return(value=ast.Tuple(elts=items)):
            pass
        case _:
            return
    results = [(one.outcome.value, one.case.expected, one.case.tolerance) for one in verdicts]
    if not all(
        isinstance(part, tuple) and len(part) == len(items) for one in results for part in one[:2]
    ):
        return
    wrong = [
        item
        for n, item in enumerate(items)
        if not all(agrees(got[n], wanted[n], tolerance) for got, wanted, tolerance in results)
    ]
    if right := [item for item in items if wrong and item not in wrong]:
        only_wrong = _feeding(function, wrong) - _feeding(function, right)
        suspects = [one for one in only_wrong if _computes(one)]
        names = listed([f"`{program.text(item)}`" for item in right])
        sentence = (
            f"Of what you return, {names} {'are' if right[1:] else 'is'} right in every case."
        )
        is_short = 0 < len(suspects) <= MAX_LINES
        yield Clue(
            "Some items of the result are right, and some are not.",
            sentence + " These lines go only into what is wrong." * is_short,
            program.excerpt(suspects, carets=False) if is_short else "",
        )


def _feeding(function: ast.stmt, items: Sequence[ast.expr]) -> set[ast.stmt]:
    """The statements that set or extend a variable which goes into one of `items`."""
    statements: dict[ast.stmt, set[str]] = {}
    for node in ast.walk(function):
        match node:
            case ast.Assign(targets=[to, *_]) | ast.AugAssign(to) | ast.For(to):
                statements[node] = _names(variable_of(to) or to)
            case ast.Expr() if variable := variable_of(node):
                statements[node] = {variable.id}
    needed, found = set[str]().union(*map(_names, items)), set[ast.stmt]()
    while new := {one for one, sets in statements.items() if sets & needed} - found:
        found |= new
        needed = needed.union(*(_names(getattr(one, "iter", one)) for one in new))
    return found


def _computes(statement: ast.stmt) -> bool:
    """Whether it does more than print, start a variable, or pass one on."""
    head = getattr(statement, "iter", None) or getattr(statement, "test", statement)
    is_frame = isinstance(statement, ast.Try | ast.With | ast.FunctionDef)
    if is_frame or function_name(getattr(statement, "value", statement)) == "print":
        return False
    operations = ast.BinOp | ast.Compare | ast.Subscript | ast.AugAssign | ast.UnaryOp
    parts = list(ast.walk(head))
    calls = {function_name(one) for one in parts} - {"", "append"}
    return bool(calls) or any(isinstance(one, operations) for one in parts)


def _names(node: ast.AST) -> set[str]:
    return {one.id for one in ast.walk(node) if isinstance(one, ast.Name)}


def which_fail(verdicts: Sequence[Verdict]) -> Iterator[Clue]:
    """Where several cases pass, what the others have in common may be the clue."""
    right = [one.case.name for one in verdicts if one.passed]
    wrong = [one.case.name for one in verdicts if not one.passed]
    if len(right) >= min(len(wrong), 3) and all(one.fault is not Fault.STOPPED for one in verdicts):
        sentence = f"Inputs that it gets wrong: {'; '.join(wrong)}."
        yield Clue(sentence, f"Inputs that it gets right: {'; '.join(right)}. {sentence}")


def only_when_failing(program: Program, traces: Sequence[Trace]) -> Iterator[Clue]:
    """A branch that every failing case takes, and no passing one."""
    if any(trace.is_cut_short for trace in traces):
        return
    fails = [not trace.verdict.passed for trace in traces]
    branches = (one for own in program.own for one in ast.walk(own) if isinstance(one, ast.If))
    for first in (block[0] for one in branches for block in (one.body, one.orelse) if block):
        runs = [any(one in trace.values for one in ast.walk(first)) for trace in traces]
        if runs == fails and fails.count(False) > 1:
            yield Clue(
                "It fails only where one branch is taken.",
                "Every case that fails comes to this line, and no case that passes does.",
                program.excerpt([first]),
            )
            return
