"""Word the verdicts on an exercise for the student."""

from collections.abc import Container, Sequence
from typing import Any

import numpy as np

from source_helpers.checking.compare import close, close_entries
from source_helpers.checking.diagnosis import diagnose, is_unmended
from source_helpers.checking.errors import error_advice
from source_helpers.checking.frames import Frame
from source_helpers.checking.judge import Fault, Verdict
from source_helpers.checking.messages import Message, Verbatim
from source_helpers.checking.records import Case, Exercise, Record
from source_helpers.checking.showing import call_text, labelled, show, size_of
from source_helpers.checking.task_reports import candidates_report, model_report

READABLE = 400
"""The length of a case's arguments, in JSON, up to which it can be followed by hand."""
TELLING = (Fault.RAISED, Fault.NO_RETURN, Fault.FORM, Fault.NAN)


def objection_to(libraries: Container[str], record: Record) -> str:
    """What to say of an answer that uses these libraries, if the lesson rules one of them out."""
    for name in record.rules_out:
        if name in libraries:
            return f"It uses `{name}`, which this lesson rules out. Build it from numpy."
    return ""


def report(
    exercise: Exercise, verdicts: Sequence[Verdict], clues: Sequence[str] = (), footer: str = ""
) -> Message:
    """`clues` are further blocks, about the case that `case_to_show` chooses."""
    name = exercise.name
    failed = [verdict for verdict in verdicts if not verdict.passed]
    if assessment := verdicts[0].assessment:
        return model_report(name, assessment, footer)
    if not failed:
        return Message("good", f"{name}: all {len(verdicts)} cases pass")
    if all(verdict.fault is Fault.UNATTEMPTED for verdict in verdicts):
        return Message(
            "waiting",
            f"{name}: not attempted",
            "Replace the line `raise NotImplementedError()` with your code, run that cell, "
            "and then run this one again.",
        )

    if is_unmended(exercise, verdicts):
        symptom = diagnose(exercise, verdicts)
        return Message("waiting", f"{name}: not mended yet", *filter(None, [symptom, footer]))
    if not exercise.is_formula:
        if exercise.is_model or failed[-1].fault is Fault.STOPPED:
            return Message(
                "bad", f"{name}: gives no result", *explanation(failed[-1]), *filter(None, [footer])
            )
        return candidates_report(name, verdicts, footer)

    mistake, shown = diagnose(exercise, verdicts), verdicts[case_to_show(exercise, verdicts)]
    passing = f"{len(verdicts) - len(failed)} of {len(verdicts)} cases pass"
    printed = shown.outcome.printed.rstrip()
    return Message(
        "bad",
        f"{name}: {'does not finish' if shown.fault is Fault.STOPPED else passing}",
        case_block(name, shown),
        *([Verbatim(f"Your function printed\n{_indent(printed)}")] if printed else []),
        *([] if mistake and shown.fault is Fault.NAN else explanation(shown)),
        *filter(None, [mistake, *clues, footer]),
    )


def fix_first(name: str, blocker: str) -> Message:
    """`blocker` is an earlier exercise that this one calls, and that fails its own check."""
    return Message(
        "waiting",
        f"{name}: fix {blocker} first",
        f"`{name}` calls `{blocker}`, which does not pass its own check yet. "
        f"Run `check({blocker})`, mend that function, and then run this cell again.",
    )


def case_to_show(exercise: Exercise, verdicts: Sequence[Verdict]) -> int:
    """The position of the failing case that has most to teach, or of any case if all pass."""
    faults = [verdict.fault for verdict in verdicts]
    if Fault.STOPPED in faults:  # Those after it were not tried.
        return faults.index(Fault.STOPPED)
    named = bool(diagnose(exercise, verdicts))
    has_ordinary = any(one.fault and not one.case.edge for one in verdicts)

    def order(position: int) -> tuple[Any, ...]:
        case, fault = verdicts[position].case, faults[position]
        # A named mistake shows best in a result. Otherwise an error or a shape says the most.
        if named:
            rank = int(fault in (Fault.RAISED, Fault.CHANGED))
        else:
            rank = TELLING.index(fault) if fault in TELLING else len(TELLING)
        size = size_of(case)
        is_odd = case.edge and has_ordinary and (size > READABLE or not named)
        hidden = _hidden_axes(case) if fault in (Fault.RAISED, Fault.FORM) else 0
        return fault is None, is_odd, rank, hidden + (size > READABLE), size

    return min(range(len(verdicts)), key=order)


def _hidden_axes(case: Case) -> int:
    """One axis can pass for another in a square table, and even more so in a single row."""
    shapes = [one.shape for one in case.arguments.values() if isinstance(one, np.ndarray)]
    if any(shape[:1] == (1,) for shape in shapes):
        return 3
    return any(len(set(shape)) < len(shape) for shape in shapes)


def case_block(name: str, verdict: Verdict) -> Verbatim:
    """Without the case's name, which by itself would read as a diagnosis."""
    heading = "A case that passes" if verdict.passed else "A case that fails"
    return Verbatim(f"{heading}\n{_indent(_case_text(name, verdict))}")


def explanation(verdict: Verdict) -> list[str | Verbatim]:
    outcome = verdict.outcome
    match verdict.fault:
        case Fault.RAISED | Fault.UNATTEMPTED:
            error = f"{outcome.place}\n{outcome.detail}".strip()
            advice = filter(None, [error_advice(outcome.detail)])
            return ["Your code stopped with an error.", Verbatim(error), *advice]
        case Fault.NO_RETURN:
            return [
                "Your function returned nothing. End it with a `return` statement: "
                "printing a value does not return it."
            ]
        case Fault.FORM:
            return [verdict.detail]
        case Fault.STOPPED if outcome.place:
            return ["Your code had to be stopped.", Verbatim(f"{outcome.place}\n{outcome.detail}")]
        case Fault.STOPPED:
            return [verdict.detail]
        case Fault.FLOATS:
            return [
                "The values are right, but they are floats, such as 2.0. They are positions, and "
                "numpy takes only integers as an index. Use `int`, or an array with `dtype=int`."
            ]
        case Fault.NAN:
            return [
                "Your result contains NaN, which means not a number. It usually comes from 0 / 0, "
                "the mean of nothing, the root or logarithm of a negative number, or an infinity "
                "such as log(0) that is then multiplied by 0."
            ]
        case Fault.CHANGED:
            return [
                f"The result is right, but your function changed its argument "
                f"`{outcome.changed[0]}`, which the caller still needs. Operations such as `-=`, "
                "`.sort()` and `a[i] = ...` work in place: make a new array or a copy instead."
            ]
        case Fault.IGNORED_RNG:
            return [
                "Your function never used `rng`. Draw every random number from that argument, not "
                "from `np.random` or a generator of your own, so that the caller sets the seed."
            ]
    return []


def _case_text(name: str, verdict: Verdict) -> str:
    case = verdict.case
    lines = [call_text(name, case.arguments)]
    if not case.measure:
        lines.append(labelled("expected  ", show(case.expected)))
        if verdict.outcome.status == "returned":
            lines.append(labelled("yours     ", show(verdict.seen)))
        if verdict.fault in (Fault.WRONG, Fault.NAN):
            lines += _first_difference(verdict.seen, case.expected, case)
    elif isinstance(verdict.seen, dict):
        for fact, expected in case.expected.items():
            if not close(verdict.seen[fact], expected, case.tolerance):
                lines += [fact, labelled("  expected  ", show(expected))]
                lines.append(labelled("  yours     ", show(verdict.seen[fact])))
    return "\n".join(lines)


def _first_difference(seen: Any, expected: Any, case: Case, where: str = "") -> list[str]:
    """Point at one wrong entry, where the arrays are too large to compare by eye."""
    if isinstance(expected, tuple | list):
        for index, pair in enumerate(zip(seen, expected, strict=True)):
            if not close(pair[0], pair[1], case.tolerance):
                return _first_difference(pair[0], pair[1], case, f"{where}[{index}]")
    if isinstance(expected, Frame):
        return _first_wrong_cell(seen, expected, case)
    if not isinstance(expected, np.ndarray) or expected.size <= 6:
        return []
    at = np.argwhere(~close_entries(seen, expected, case.tolerance))[0].tolist()
    wanted, got = expected[tuple(at)].item(), seen[tuple(at)].item()
    return [f"first difference, at {where}{at}: expected {show(wanted)}, yours {show(got)}"]


def _first_wrong_cell(seen: Frame, expected: Frame, case: Case) -> list[str]:
    for name, wanted in expected.columns.items():
        got = seen.columns[name]
        if not (agreeing := close_entries(got, wanted, case.tolerance)).all():
            row = agreeing.argmin()
            place = f"row {row} of {name!r}"
            return [f"first difference, in {place}: expected {wanted[row]}, yours {got[row]}"]
    return []


def _indent(text: str) -> str:
    return labelled("  ", text)
