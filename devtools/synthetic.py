"""Synthetic submissions for the demo and the benchmarks, mixed from a lesson's known answers."""

import base64
import copy
import shutil
from collections.abc import Iterator, Sequence
from pathlib import Path

import nbformat
import numpy as np
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_output

from devtools.live_notebook import run_notebook
from devtools.written_answers import written_answer
from grader.authoring.answers import load_answers_file
from grader.authoring.releasing import release
from grader.course.folders import Course
from source_helpers.copies.roles import is_hand_marked


def scratch_course(original: Course, root: Path, lessons: Sequence[str]) -> Course:
    """A copy of some lessons, released, that shares nothing with the original's class."""
    course = Course(root)
    for lesson in lessons:
        shutil.copytree(original.solutions / lesson, course.solutions / lesson)
    shutil.copy(original.root / "nbgrader_config.py", root)
    for lesson in lessons:
        release(course, lesson)
    return course


def synthetic_notebooks(
    course: Course, lesson: str, rng: np.random.Generator, slipping: float | None = None
) -> Iterator[NotebookNode]:
    """Endless notebooks, no two alike, with the pictures that a student's saved copy would hold.

    The right answers are in many styles, and about a quarter of all are wrong or blank. With
    `slipping`, the answers are the references instead, and that share of the notebooks has a slip.
    """
    name = Path(lesson, f"{lesson}.ipynb")
    solved, blank = (
        nbformat.read(folder / name, 4) for folder in (course.source, course.notebooks)
    )
    run = {one.cell.id: one for one in run_notebook(solved, course.source / lesson).cells}
    references = {cell.id: cell.source for cell in solved.cells}
    answers = load_answers_file(course.solutions / lesson)
    slips = [answer for answer in answers if answer.kind != "right"]
    for cell in blank.cells:
        if cell.cell_type == "code" and ("-demo-" in cell.id or is_hand_marked(cell)):
            pictures = (one for one in run[cell.id].outputs if "image/png" in one)
            cell.outputs = [
                new_output("display_data", one | {"image/png": _text(one["image/png"])})
                for one in pictures
            ]
            if is_hand_marked(cell):
                cell.outputs.append(new_output("stream", text=run[cell.id].text))

    [wording] = rng.spawn(1)  # So that a change of phrasing changes nobody's code.
    while True:
        notebook, skill = copy.deepcopy(blank), rng.beta(6, 2) if slipping is None else 1
        slip = slips[rng.integers(len(slips))] if slipping and rng.random() < slipping else None
        for cell in notebook.cells:
            if not cell.metadata.get("nbgrader", {}).get("solution"):
                continue
            mine = [answer for answer in answers if answer.exercise == cell.id]
            right = [references[cell.id], *(one.code for one in mine if one.kind == "right")]
            wrong = [cell.source, *(one.code for one in mine if one.kind != "right")]
            choices = right if rng.random() < skill else wrong
            code = choices[rng.integers(len(choices))]
            if slipping is not None:
                code = slip.code if slip and slip.exercise == cell.id else right[0]
            if cell.cell_type == "code":
                cell.source = "\n".join(
                    line for line in code.split("\n") if " SOLUTION" not in line
                )
            elif choices is right or wording.random() < 0.7:
                cell.source = written_answer(lesson, cell.id, skill, wording)
        own = new_code_cell(f"trial = np.arange({rng.integers(10**6)}, 10**6)[:3]\nprint(trial)")
        notebook.cells.insert(int(rng.integers(2, len(notebook.cells))), own)
        yield notebook


def _text(png: str | bytes) -> str:
    return png if isinstance(png, str) else base64.b64encode(png).decode()
