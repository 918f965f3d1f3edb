"""Decide which marks are held for a person, and why. Doubt never becomes a final 0."""

import re
from collections.abc import Iterator, Mapping, Sequence

from grader.marking.exercises import Finding
from grader.notebook.rebuilt import Rebuilt
from grader.running.notebook_run import CellError, NotebookRun
from source_helpers.cells.statements import ANY_NAME
from source_helpers.checking.frames import Frame
from source_helpers.checking.judge import Fault, Verdict
from source_helpers.checking.records import Experiment, ModelTrial
from source_helpers.checking.saved_checks import share_of_failure
from source_helpers.copies.matching import TOP
from source_helpers.copies.roles import flag, is_answer, is_marked, is_test

NO_RESULT = (Fault.RAISED, Fault.STOPPED, Fault.UNATTEMPTED)
LOST_FROM_NUMPY = re.compile(
    r"has no attribute '(trapz|in1d|row_stack)'|argument '(newshape|interpolation)'"
    r"|only 0-dimensional arrays|3-dimensional vectors|np\.sum\(generator\)"
    r"|setting an array element with a sequence\.$"
)
"""Errors in code that may work with Colab's numpy, such as `float` of an array with one entry."""


def doubts_about(
    rebuilt: Rebuilt,
    run: NotebookRun,
    findings: Mapping[str, Finding],
    scores: Mapping[str, float | None],
) -> dict[str, str]:
    """The reason for each mark that is held, by the id of its cell."""
    if not rebuilt.answers:
        return dict.fromkeys(scores, "No answer is attempted. Is this the right file?")
    if run.session.out_of_time:
        return dict.fromkeys(
            scores, "The notebook passed its time limit, so not all of it was tried."
        )
    held, reasons = {}, list[str]()
    for position, part in enumerate(rebuilt.parts):
        # Doubt about an answer holds the first mark at or below it.
        reasons += filter(None, [rebuilt.doubts.get(part.grade_id)])
        if not (part.released and is_marked(part.released)):
            continue
        if is_test(part.released) and scores[part.grade_id] != flag(part.released, "points"):
            reasons += [*_doubts_about_loss(position, run, findings)][:1]
        if reasons:
            held[part.grade_id], reasons = " ".join(reasons), []
    return held


def _doubts_about_loss(
    position: int, run: NotebookRun, findings: Mapping[str, Finding]
) -> Iterator[str]:
    """What the grader's machine lacks or forbids is not the student's slip."""
    part = run.plan.parts[position]
    if exercise := run.plan.exercise_tested_by(part):
        finding, visible = findings[exercise], run.visible.get(exercise, [])
        if not finding.cases:
            yield f"{exercise}: {finding.doubt}"
        names, failures = [exercise], [verdict.outcome.detail for verdict in visible]
    else:
        names = [name for statement in run.plan.code[position] for name in statement.uses]
        failures = [error.message for error in run.errors if error.position == position]
    title = exercise or part.grade_id
    needed = run.plan.calls.reached_from(*names)
    lacks_a_name = any(failure.startswith("NameError") for failure in failures)
    for error in run.errors:
        if error.by_machine and _could_cause(error, position, run, needed, lacks_a_name):
            yield f"{title} needs code that fails on the grader's machine: {error.message}"
        elif error.binds & needed and (name := _set_only_later(error, run)):
            yield f"{title} needs {name}, which only a later cell defines."
    if not exercise:
        return
    if finding.doubt:
        cause = next((one.outcome.detail for one in visible if one.outcome.by_machine), "")
        yield f"{exercise}: {finding.doubt} {cause}".strip()
    is_model = any(isinstance(verdict.case, ModelTrial) for verdict in visible)
    if is_model and finding.attempted and run.plan.reads_variables(exercise):
        for error in (error for error in run.errors if error.kind == "Stopped"):
            yield f"{exercise} may need {run.plan.names[error.position]}. {error.message}"
    for library in run.missing_libraries(exercise):
        yield f"{exercise} imports {library}, which the grader's machine lacks."
    yield from _doubts_about_versions(exercise, run)


def _doubts_about_versions(exercise: str, run: NotebookRun) -> Iterator[str]:
    """The student's libraries may be years older than the grader's, as Colab's are."""
    visible, saved = run.visible.get(exercise, []), run.saved_check(exercise)
    if not (failed := [verdict for verdict in visible if verdict.fault]):
        return
    errors = [one.outcome.detail for one in failed if one.outcome.status == "raised"]
    error = errors[0].partition("\n")[0] if errors else ""
    if run.passed_when_saved(exercise):
        here = "gives no result" if any(one.fault in NO_RESULT for one in failed) else "fails it"
        passed = f"{exercise} passed its check when the notebook was saved, and {here} here."
        yield f"{passed} {error}".strip()
    elif share_of_failure(exercise, saved) > _share(visible):
        better = f"{exercise} did better in its check when the notebook was saved than here."
        yield f"{better} {error}".strip()
    elif error and error.partition(":")[0] not in saved:
        libraries = run.plan.libraries_used(exercise)
        if LOST_FROM_NUMPY.search(error) or libraries & {"pandas", "sklearn"} or _has_table(failed):
            yield (
                f"{exercise} raises an error that its saved check does not show, so it may have "
                f"been written for other versions of the libraries. {error}"
            )


def _share(visible: Sequence[Verdict]) -> float:
    """As `check` gives it, which rounds a model's."""
    if assessment := visible[0].assessment:
        return round(100 * assessment.share) / 100
    return sum(verdict.passed for verdict in visible) / len(visible)


def _has_table(verdicts: Sequence[Verdict]) -> bool:
    arguments = (one for verdict in verdicts for one in verdict.case.arguments.values())
    return any(isinstance(one, Frame | Experiment) for one in arguments)


def _could_cause(
    error: CellError, test: int, run: NotebookRun, needed: set[str], lacks_a_name: bool
) -> bool:
    if error.position == TOP:  # It runs again in its own place.
        return False
    if error.position == test or error.binds & needed:
        return True
    part = run.plan.parts[error.position]
    is_courses = part.released and not is_answer(part.released) and not part.is_edited
    could_bind_anything = not error.binds - {ANY_NAME}  # Such as `%run helper.py`.
    if is_courses and error.position < test:
        return could_bind_anything or not run.plan.exercises
    return could_bind_anything and lacks_a_name


def _set_only_later(error: CellError, run: NotebookRun) -> str | None:
    """The name that a statement lacked, if the student could have run its cell first."""
    if error.position != TOP and (found := re.match(r"NameError: name '(\w+)'", error.message)):
        binders = run.plan.binders.get(found[1], [])
        if binders and binders[0][0] > error.position:
            return found[1]
    return None
