"""What each cell of a released notebook is for."""

import difflib
import re
from collections.abc import Mapping
from typing import Any

from source_helpers.cells.statements import statements
from source_helpers.copies.reading import value_at
from source_helpers.recordings import RECORDED

NotebookCell = dict[str, Any]
ALIKE = 0.6
"""Two passages with a greater `likeness` are versions of one."""


def flag(cell: Mapping[str, Any], name: str) -> Any:
    """An entry of a cell's nbgrader metadata, or None."""
    return value_at(cell, "metadata", "nbgrader", name)


def is_answer(cell: NotebookCell) -> bool:
    return bool(flag(cell, "solution"))


def is_test(cell: NotebookCell) -> bool:
    return cell["cell_type"] == "code" and bool(flag(cell, "grade")) and not is_answer(cell)


def is_marked(cell: NotebookCell) -> bool:
    """Whether the gradebook holds a score for it."""
    return bool(flag(cell, "grade") or flag(cell, "task"))


def is_hand_marked(cell: NotebookCell) -> bool:
    """Whether it is an answer that a person marks: a written one, or a plot."""
    return is_answer(cell) and is_marked(cell)


def is_exploration(cell: NotebookCell) -> bool:
    """Whether it is a hand-marked code cell that is released with no code in it."""
    return cell["cell_type"] == "code" and is_hand_marked(cell) and not statements(cell["source"])


def takes_comment(cell: NotebookCell) -> bool:
    """Whether the gradebook holds a comment for it."""
    return is_answer(cell) or bool(flag(cell, "task"))


def is_fixed(cell: NotebookCell) -> bool:
    """Whether the cell is the course's, whatever a student does to their copy."""
    locked = any(flag(cell, name) for name in ("locked", "grade", "task"))
    return not is_answer(cell) and (locked or value_at(cell, "metadata", "editable") is False)


def asked_functions(cell: NotebookCell) -> list[str]:
    """The functions that an answer cell asks for."""
    if not is_answer(cell) or cell["cell_type"] != "code":
        return []
    return [one.defines for one in statements(cell["source"]) if one.defines]


def squeezed(source: str) -> str:
    return " ".join(source.split())


def essence(source: str, kind: str) -> str:
    """A cell's text without the white space that an editor may change.

    Code keeps its lines and how deep each is indented, though not the width of a step.
    """
    if kind != "code":
        return squeezed(source)
    lines = re.findall(r"(?m)^([^\S\n]*)(\S.*)", source)
    indents = sorted({indent for indent, _ in lines}, key=lambda one: (len(one), one))
    depths = {indent: depth for depth, indent in enumerate(indents)}
    return "\n".join(f"{depths[indent]} {squeezed(text)}" for indent, text in lines)


def reads_as(source: str, cell: Mapping[str, Any]) -> bool:
    given, kind = cell["source"], cell["cell_type"]
    return source == given or essence(source, kind) == essence(given, kind)


def likeness(one: str, other: str) -> float:
    """The share of their words that two passages have in common."""
    first, second = (re.findall(r"\w+", text[:5_000]) for text in (one, other))
    return difflib.SequenceMatcher(None, first, second).quick_ratio()


def is_attempt(source: str, stub: NotebookCell) -> bool:
    """Whether `source` is more than the released cell `stub`."""
    if not source.strip() or reads_as(source, stub):
        return False
    if stub["cell_type"] != "code" or is_exploration(stub):
        return True  # There, even a comment is for the marker.
    return not all(one.is_stub for one in statements(source))


def is_recorded(output: Any) -> bool:
    """Whether an output came with the release, and so says nothing of the student's code."""
    return all(value_at(output, "metadata", key) == value for key, value in RECORDED.items())
