"""Turn a lesson's source, in jupytext's percent format, into nbgrader's solved notebook.

One short tag stands for nbgrader's long metadata: `points=N` on a code cell makes an exercise and
its test cell, and on a Markdown cell a written answer. A code cell with a mark scheme is marked by
hand. Every other cell is read-only.
"""

import ast
import re
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import jupytext
from nbformat import NotebookNode, from_dict

from grader.authoring.starts import SOLUTION, blank_exploration, split_repair
from grader.authoring.stated_points import state_points
from grader.course.errors import CourseError
from source_helpers.cells.ids import WRITTEN, id_of_course_cell, id_of_test

METADATA = {
    "kernelspec": {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}

SOLUTION_MARKS = re.compile(r"(?i)(begin|end) solution|(\*\*|# )mark scheme|mark scheme:")
MARK_SCHEME = re.compile(r"BEGIN SOLUTION\s*# Mark scheme")

HIDDEN_TEST = """
# BEGIN HIDDEN TESTS
from grader.nbgrader_score import hidden_score

hidden_score("{lesson}", "{name}", {name})
# END HIDDEN TESTS"""


@dataclass(frozen=True)
class Source:
    """The solved notebook, the points of its exercises in order, and each cell's `# %%` line.

    `starts` has, by id, the code that students find in a repair or in a hand-marked cell.
    """

    path: Path
    notebook: NotebookNode
    points: dict[str, float]
    lines: dict[str, int]
    starts: dict[str, str]

    @property
    def repairs(self) -> dict[str, str]:
        return {name: start for name, start in self.starts.items() if name in self.points}


def read_source(folder: Path) -> Source:
    lesson = folder.name
    path = folder / f"{lesson}.py"
    text = path.read_text(encoding="utf-8-sig")
    tops = [n for n, line in enumerate(text.splitlines(), 1) if re.match(r"# ?%%(\s|$)", line)]
    originals = jupytext.reads(text, "py:percent").cells
    if len(tops) != len(originals):
        raise CourseError(f"{path}:1: every cell, the first too, must open with a `# %%` line.")
    if f'start_lesson("{lesson}")' not in text:
        raise CourseError(f'{path}:1: the set-up cell must call start_lesson("{lesson}").')

    cells: list[dict[str, Any]] = []
    points: dict[str, float] = {}
    lines: dict[str, int] = {}
    starts: dict[str, str] = {}
    section, counts = "start", Counter[tuple[str, str]]()
    for line, original in zip(tops, originals, strict=True):
        kind, source, place = original.cell_type, original.source, f"{path}:{line}"
        worth = _points(original, place)
        if worth is None:
            counts[section, kind] += 1
            name = id_of_course_cell(section, kind, counts[section, kind])
            new = [
                _cell(kind, name, source, locked=True)
                if kind == "code"
                else _cell(kind, name, source)
            ]
        elif kind == "code" and not MARK_SCHEME.search(source):
            section = _function_name(source, path, line)
            if section in points:
                raise CourseError(f"{place}: there is already an exercise called {section}.")
            points[section] = worth
            if repair := split_repair(source):
                source, starts[section] = repair
            test = f"check({section})" + HIDDEN_TEST.format(lesson=lesson, name=section)
            new = [
                _cell(kind, section, source, solution=True),
                _cell(kind, id_of_test(section), test, grade=True, locked=True, points=worth),
            ]
        else:
            # Answers and marks are filed under this id, so it must not depend on the position.
            name = f"{WRITTEN}{original.metadata.get('name', 1)}"
            if not re.fullmatch(r"[\w-]{1,64}", name, re.A) or name in lines:
                raise CourseError(f'{place}: a further written answer needs its own name="a".')
            if kind == "code":
                starts[name] = blank_exploration(source)
            new = [_cell(kind, name, source, grade=True, solution=True, points=worth)]
        cells += new
        lines |= {cell["id"]: line for cell in new}
    for name in points.keys() & starts.keys():
        _put_check_below_demo(cells, name, f"{path}:{lines[name]}")
    state_points(cells)
    metadata = METADATA | {"mlcourse": {"lesson": lesson}}
    notebook = {"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 5}
    return Source(path, from_dict(notebook), points, lines, starts)


def _put_check_below_demo(cells: list[dict[str, Any]], repair: str, place: str) -> None:
    """The student sees what the faulty code gives before they are told that it is faulty."""
    at = [cell["id"] for cell in cells].index(id_of_test(repair))
    demo = cells[at + 1] if at + 1 < len(cells) else {}
    if demo.get("id") != id_of_course_cell(repair, "code", 1) or repair not in demo["source"]:
        raise CourseError(f"{place}: the next cell must call {repair}, and show its result.")
    cells[at], cells[at + 1] = demo, cells[at]


def _points(cell: NotebookNode, place: str) -> float | None:
    """The cell's points, if it has any. A slip that could let a solution through is an error."""
    if unknown := set(cell.metadata) - {"points", "name", "lines_to_next_cell", "cell_marker"}:
        found = ", ".join(f"{key}={cell.metadata[key]}" for key in sorted(unknown))
        raise CourseError(f"{place}: a cell's tags are `points=N` and `name`, but it has {found}.")
    if "points" not in cell.metadata:
        if SOLUTION_MARKS.search(cell.source):
            raise CourseError(f"{place}: this cell holds a solution, so it needs `points=N`.")
        return None
    points = cell.metadata.points
    if type(points) not in (int, float) or points < 0 or points % 0.5:
        raise CourseError(f"{place}: points are 0, 0.5, 1, 1.5 and so on, not {points!r}.")
    marks = re.findall(r"(BEGIN|END) SOLUTION", cell.source)
    if cell.cell_type == "code" and marks != ["BEGIN", "END"]:
        raise CourseError(f"{place}: an answer needs one `# BEGIN SOLUTION` and `# END SOLUTION`.")
    if "FAULTY" in cell.source and not split_repair(cell.source):
        raise CourseError(f"{place}: faulty code lies between `# BEGIN FAULTY` and `# END FAULTY`.")
    if cell.cell_type == "code" and SOLUTION_MARKS.search(SOLUTION.sub("", cell.source)):
        raise CourseError(f"{place}: students would see what is outside the solution's markers.")
    if cell.cell_type != "code" and marks:
        raise CourseError(f"{place}: all of a written answer is hidden. Remove BEGIN SOLUTION.")
    return points


def _function_name(source: str, path: Path, line: int) -> str:
    try:
        functions = [node for node in ast.parse(source).body if isinstance(node, ast.FunctionDef)]
    except SyntaxError as error:
        place = f"{path}:{line + (error.lineno or 0)}"
        raise CourseError(f"{place}: {type(error).__name__}: {error.msg}") from error
    if len(functions) != 1:
        raise CourseError(
            f"{path}:{line}: an answer cell defines one function, not {len(functions)}. To mark "
            "it by hand, begin its solution with `# Mark scheme`."
        )
    return functions[0].name


def _cell(kind: str, name: str, source: str, **nbgrader: Any) -> dict[str, Any]:
    cell: dict[str, Any] = {"cell_type": kind, "id": name, "metadata": {}, "source": source}
    if nbgrader:
        flags = dict.fromkeys(("grade", "solution", "locked", "task"), False)
        cell["metadata"]["nbgrader"] = flags | {"grade_id": name, "schema_version": 3} | nbgrader
    else:
        cell["metadata"] = {"deletable": False, "editable": False}
    return cell | ({"execution_count": None, "outputs": []} if kind == "code" else {})
