"""Bring a learner's notebook to a new release: replace the course's cells, and keep theirs.

Unlike grading's rebuild, this leaves each answer where it is: they go on working in the result.
"""

import json
import re
import uuid
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import nbformat
from nbformat import NotebookNode

from source_helpers.cells.statements import Statement, statements
from source_helpers.copies.arranging import Arrangement
from source_helpers.copies.provenance import Provenance
from source_helpers.copies.reading import Cell, Submitted, parse_submitted
from source_helpers.copies.restating import restated
from source_helpers.copies.roles import (
    NotebookCell,
    asked_functions,
    is_answer,
    is_fixed,
    is_recorded,
    is_test,
    reads_as,
)


@dataclass(frozen=True)
class Updated:
    notebook: NotebookNode
    restated: list[str]
    """The begun exercises whose task now reads differently."""


def updated(released: NotebookNode, submitted: Submitted) -> Updated:
    """Twice, since an answer that is set free from one of the course's cells then finds its own."""
    first = _updated_once(released, submitted)
    second = _updated_once(released, parse_submitted(json.dumps(first.notebook).encode(), ""))
    return Updated(second.notebook, first.restated)


def answered(released: NotebookNode, submitted: Submitted) -> list[str]:
    """The answers that the learner has begun, in their cells or in others."""
    arranged = Arrangement(released, submitted)
    defined = {
        one.defines
        for cell, one in _definitions(arranged)
        if not one.is_stub and not _is_given(one, cell, arranged)
    }
    return [
        one.released["id"]
        for one in arranged.sections
        if is_answer(one.released)
        and (
            (one.main and _is_begun(one.main, one.released, arranged.provenance))
            or defined.intersection(asked_functions(one.released))
        )
    ]


def _definitions(arranged: Arrangement) -> Iterator[tuple[Cell, Statement]]:
    """Each function in the learner's notebook, whichever cell it is in."""
    code = (cell for cell in arranged.cells if cell.kind == "code")
    return ((cell, one) for cell in code for one in statements(cell.source) if one.defines)


def _is_given(definition: Statement, cell: Cell, arranged: Arrangement) -> bool:
    """Whether it is the course's code, as that of a repair is at first."""
    answers = (one.released["source"] for one in arranged.sections if is_answer(one.released))
    is_start = any(one.shape == definition.shape for code in answers for one in statements(code))
    return is_start or arranged.provenance.is_untouched(cell)


def _updated_once(released: NotebookNode, submitted: Submitted) -> Updated:
    arranged = Arrangement(released, submitted)
    defined = {one.defines for _, one in _definitions(arranged)}
    cells, changed = [_own(cell) for cell in arranged.top], []
    for section in arranged.sections:
        original, theirs = section.released, section.main
        if not theirs:
            # A restored stub would override an answer that the learner keeps in another cell.
            cells += [original] if defined.isdisjoint(asked_functions(original)) else []
        elif is_fixed(original):
            pictures = {k: v for k, v in theirs.original.items() if k == "attachments"}
            typed = Cell(original["cell_type"], section.added, original=pictures)
            given, added = _with_saved(original, theirs), [_own(typed)] if typed.source else []
            # An answer that was typed into its check must run first.
            cells += [*added, given] if is_test(original) else [given, *added]
        elif _is_begun(theirs, original, arranged.provenance):
            answer = restated(theirs, original, arranged.provenance)
            changed += asked_functions(original) if answer.changed else []
            cells.append(_with_saved(original | {"source": answer.source}, theirs))
        else:
            cells.append(_with_saved(original, theirs))
        cells += map(_own, section.own)
    if arranged.superseded:
        cells = _below_their_variables(cells)
    notebook = nbformat.from_dict(released | {"cells": _with_unique_ids(cells, released)})
    return Updated(notebook, changed)


def _below_their_variables(cells: Sequence[NotebookCell]) -> list[NotebookCell]:
    """A release may move a demo down. A learner's cell that reads its variables follows it."""

    def code(cell: NotebookCell) -> list[Statement]:
        lines = statements(cell["source"]) if cell["cell_type"] == "code" else ()
        return [one for one in lines if not one.is_definition]

    def binds(cell: NotebookCell) -> set[str]:
        return {name for one in code(cell) for name in one.binds}

    to_come = {name for cell in cells if is_fixed(cell) for name in binds(cell)}
    result: list[NotebookCell] = []
    waiting: list[NotebookCell] = []
    for cell in cells:
        candidates, waiting = [*waiting, cell], []
        if cell["metadata"]:
            result.append(candidates.pop())
            to_come -= binds(cell)
        for own in candidates:
            lacking = to_come.union(*map(binds, waiting)) - binds(own)
            if any(one.uses & lacking for one in code(own)):
                waiting.append(own)
            else:
                result.append(own)
                to_come -= binds(own)
    return result


def _is_begun(cell: Cell, stub: NotebookCell, provenance: Provenance) -> bool:
    """Whether there is anything of the learner's in it, if only a comment with a plan."""
    is_stub = not cell.code.strip() or reads_as(cell.code, stub)
    return not is_stub and not provenance.is_untouched(cell)


def _own(cell: Cell) -> NotebookCell:
    kind = cell.kind if cell.kind in ("code", "raw") else "markdown"
    new = {"cell_type": kind, "id": cell.id, "metadata": {}, "source": cell.source}
    blank: NotebookCell = {"execution_count": None, "outputs": []} if kind == "code" else {}
    return _with_saved(new | blank, cell)


def _with_saved(cell: NotebookCell, theirs: Cell) -> NotebookCell:
    """With the learner's outputs or attachments, if its text is the same and they are valid."""
    keys = ("execution_count", "outputs") if cell["cell_type"] == "code" else ("attachments",)
    saved = {key: theirs.original[key] for key in keys if key in theirs.original}
    if not (saved and theirs.source == cell["source"] and _is_valid(cell | saved | {"id": "a"})):
        return cell
    has_newer_recording = cell.get("outputs") and all(map(is_recorded, saved.get("outputs", [])))
    return cell if has_newer_recording else cell | saved


def _is_valid(cell: dict[str, Any]) -> bool:
    notebook = {"cells": [cell], "metadata": {}, "nbformat": 4, "nbformat_minor": 5}
    return not any(nbformat.validator.iter_validate(nbformat.from_dict(notebook)))


def _with_unique_ids(cells: Sequence[NotebookCell], released: NotebookNode) -> list[NotebookCell]:
    """The course's cells, which have metadata, keep their ids. So do the others, where they can."""
    used, result = {cell.id for cell in released.cells}, []
    for cell in cells:
        if not cell["metadata"]:
            if cell["id"] in used or not re.fullmatch(r"[\w-]{1,64}", cell["id"], re.ASCII):
                cell = cell | {"id": uuid.uuid4().hex}
            used.add(cell["id"])
        result.append(cell)
    return result
