"""Rebuild a notebook for grading, from the released one and what the student wrote.

A submission's tests, metadata and order are never trusted.
"""

from collections.abc import Mapping
from typing import Any

from grader.notebook.blanks import Blanks
from grader.notebook.finding import AnswerFinder
from grader.notebook.rebuilt import Rebuilt, RebuiltCell
from source_helpers.cells.ids import is_numbered
from source_helpers.cells.statements import statements
from source_helpers.copies.arranging import Arrangement, Section
from source_helpers.copies.matching import TOP
from source_helpers.copies.provenance import commented_out
from source_helpers.copies.reading import Cell, Submitted
from source_helpers.copies.roles import flag, is_fixed, is_test, reads_as

MAX_LISTED = 6


def rebuild(released: Mapping[str, Any], submitted: Submitted) -> Rebuilt:
    return _Rebuilder(released, submitted).rebuilt


class _Rebuilder:
    def __init__(self, released: Mapping[str, Any], submitted: Submitted) -> None:
        self.rebuilt = Rebuilt(repairs=list(submitted.repairs))
        self.note = self.rebuilt.repairs.append
        self.arranged = Arrangement(released, submitted)
        self.sections = self.arranged.sections
        self.own = dict(enumerate(one.own for one in self.sections)) | {TOP: self.arranged.top}
        """The student's own cells, by the position of the released cell above them."""
        self._describe_damage(submitted)
        parts = [self._part(n, section) for n, section in enumerate(self.sections)]
        AnswerFinder(self.arranged, parts, self.own, self.rebuilt).find_all()
        self.rebuilt.doubts |= Blanks(self.arranged, parts, self.own).doubts()
        self._add_own_cells(TOP)
        for n, part in enumerate(parts):
            self.rebuilt.parts.append(part)
            self._add_own_cells(n)

    def _add_own_cells(self, below: int) -> None:
        for cell in self.own[below]:
            kind = "code" if cell.kind == "code" else "markdown"
            self.rebuilt.parts.append(RebuiltCell(kind, cell.source, copy=cell))

    def _describe_damage(self, submitted: Submitted) -> None:
        cells, superseded = self.arranged.cells, self.arranged.superseded
        places = {cell: n for cell, n in self.arranged.places.items() if cell not in superseded}
        if len(cells) < len(submitted.cells):
            self.note("Joined code that was split over several cells.")
        firsts = list(dict.fromkeys(places[cell] for cell in cells if cell in places))
        if firsts != sorted(firsts):
            self.note("Put the cells back in their order.")
        graded = [one for one in self.sections if flag(one.released, "grade_id")]
        had = self.arranged.provenance.had
        absent = (one.released for one in graded if not one.copies)
        missing = [cell for cell in absent if had(cell) or not is_numbered(flag(cell, "grade_id"))]
        for deleted, words in (
            (True, "Restored deleted cells"),
            (False, "Added cells that it lacks"),
        ):
            if names := [flag(cell, "grade_id") for cell in missing if had(cell) == deleted]:
                more = f" and {len(names) - MAX_LISTED} more" if len(names) > MAX_LISTED else ""
                self.note(f"{words}: {', '.join(names[:MAX_LISTED])}{more}.")
        if any(one.copies and not any(cell.grade_id for cell in one.copies) for one in graded):
            self.note("Recognised cells that had lost their metadata.")
        if any(len(one.copies) > 1 for one in self.sections):
            self.note("Merged duplicated cells.")

    def _part(self, n: int, section: Section) -> RebuiltCell:
        original, copy = section.released, section.main
        part = RebuiltCell(original["cell_type"], original["source"], original, copy)
        if not copy:
            return part
        if is_fixed(original):
            self._keep_additions(n, section, copy)
        else:
            part.source = copy.code if part.kind == "code" else copy.source
        if copy.kind != part.kind and part.grade_id:
            self.note(f"Turned {part.grade_id} back into a {part.kind} cell.")
        return part

    def _keep_additions(self, n: int, section: Section, copy: Cell) -> None:
        """What was typed into a read-only cell becomes a cell of the student's, next to it."""
        original, added, provenance = section.released, section.added, self.arranged.provenance
        cut = not reads_as(copy.source, original) and provenance.is_current(copy, original)
        if (added or cut) and (name := flag(original, "grade_id")):
            outcome = ", and kept what was added to it" if added else ""
            self.note(f"Restored the read-only cell {name}{outcome}.")
        if not added:
            return
        if original["cell_type"] == "code":
            added = _only_new_definitions(added, original["source"])
        attachments = {"attachments": copy.original.get("attachments")}
        addition = Cell(original["cell_type"], added, original=attachments)
        self.arranged.order[addition] = self.arranged.order[copy]
        if is_test(original):
            self.own[n - 1].append(addition)
        else:
            self.own[n].insert(0, addition)


def _only_new_definitions(added: str, given: str) -> str:
    """Code that could undo or replace the course's own is shown as a comment, and is not run."""
    names = {name for one in statements(given) for name in one.binds}
    lines = added.split("\n")
    for one in statements(added):
        if not (one.is_import or one.binds - names):
            span = range(one.line - 1, min(one.line + one.text.count("\n"), len(lines)))
            for number in span:
                lines[number] = commented_out(lines[number])
    return "\n".join(lines)
