"""Turn a notebook's run into a mark for each cell, with a record of what it is given for."""

import itertools
from collections.abc import Mapping, Sequence

import nbformat
from nbgrader.utils import determine_grade

from grader.gradebook.basis import Basis, Mark, fingerprint, fingerprint_answer
from grader.marking.doubts import doubts_about
from grader.marking.exercises import Finding
from grader.marking.graded import Graded
from grader.notebook.outputs import Outputs
from grader.notebook.rebuilt import Rebuilt, RebuiltCell
from grader.running.notebook_run import NotebookRun
from source_helpers.copies.reading import text_at
from source_helpers.copies.roles import flag, is_answer, is_marked, is_test, reads_as, takes_comment


def score(
    name: str,
    rebuilt: Rebuilt,
    run: NotebookRun,
    findings: dict[str, Finding],
    trials: Mapping[str, str],
    work: str,
) -> Graded:
    """`trials` has a fingerprint of all that each exercise's score follows from.

    `work` is one of all the student's files, since a mark for a blank is a mark for the rest, and
    a task may be about any of it.
    """
    graded = Graded(name, repairs=rebuilt.repairs, findings=findings, answers=rebuilt.answers)
    graded.own_ids = _own_ids(rebuilt)
    bases, held, answer = {}, {}, ""
    unjudged: list[int] = []
    for position, part in enumerate(rebuilt.parts):
        if not (cell := part.released):
            continue
        if is_answer(cell):
            answer = graded.answers.get(part.grade_id, "")
            unjudged.append(position)
        if takes_comment(cell):
            graded.comments[part.grade_id] = "No response." if _is_blank(part) else None
        if not is_marked(cell):
            continue
        points, exercise = flag(cell, "points"), run.plan.exercise_tested_by(part)
        earned: float | None = 0
        try:
            if exercise:
                earned = round(points * findings[exercise].share, 2)
            else:
                earned = _score_as_nbgrader_does(part, run.outputs.get(position, []))
        except ValueError:
            held[part.grade_id] = f"The test {part.grade_id} gave more than its points."
        around = "" if is_test(cell) else _around(part, rebuilt.parts[position + 1 :])
        if unjudged[1:]:
            around = fingerprint(around, _students_cells(rebuilt.parts[unjudged[0] : unjudged[-1]]))
        around, unjudged = around if answer and not flag(cell, "task") else work, []
        trial = trials[exercise] if exercise else ""
        bases[part.grade_id] = Basis(fingerprint_answer(answer), points, earned, around, trial)

    held |= doubts_about(rebuilt, run, findings, {cell: one.score for cell, one in bases.items()})
    for cell_id, basis in bases.items():
        graded.marks[cell_id] = Mark(basis, held.get(cell_id, "") if basis.points else "")
    return graded


def unscored(name: str, rebuilt: Rebuilt, problem: str, work: str) -> Graded:
    """No score at all. What a person gives stands while `work`, the files' fingerprint, does."""
    graded = Graded(name, problem=problem)
    for part in rebuilt.parts:
        if part.released and is_marked(part.released):
            basis = Basis(work, flag(part.released, "points"), None, "", "")
            graded.marks[part.grade_id] = Mark(basis, problem)
        if part.released and takes_comment(part.released):
            graded.comments[part.grade_id] = None
    return graded


def _own_ids(rebuilt: Rebuilt) -> dict[str, str]:
    """Colab keeps a cell's id in its metadata. A cell with a grade id began as the course's."""
    own = (part.copy for part in rebuilt.parts if part.copy and not part.released)
    return {
        name[:64]: cell.source[:200]
        for cell in own
        if not cell.grade_id and (name := text_at(cell.original, "metadata", "id") or cell.id)
    }


def _around(part: RebuiltCell, below: Sequence[RebuiltCell]) -> str:
    own = itertools.takewhile(lambda one: not one.released, below)
    return fingerprint(sorted(part.pictures), [one.source for one in own])


def _students_cells(parts: Sequence[RebuiltCell]) -> list[tuple[str, list[str]]]:
    """Their answers and their own cells, each with its pictures."""
    theirs = (one for one in parts if not one.released or is_answer(one.released))
    return [
        (fingerprint_answer("" if one.is_blank_answer else one.source), sorted(one.pictures))
        for one in theirs
    ]


def _is_blank(part: RebuiltCell) -> bool:
    assert part.released
    is_untouched = not part.source.strip() or reads_as(part.source, part.released)
    return is_answer(part.released) and is_untouched


def _score_as_nbgrader_does(part: RebuiltCell, outputs: Outputs) -> float | None:
    """None where a person has to mark it. Raises `ValueError` for more than a test's points."""
    assert part.released
    if is_test(part.released):
        return determine_grade(nbformat.from_dict(part.released | {"outputs": outputs}))[0]
    return 0 if _is_blank(part) or not flag(part.released, "points") else None
