"""Sort a student's cells along the released notebook. Grading and updating both start here.

What the student wrote keeps its order, below the released cell that it followed.
"""

import dataclasses
import itertools
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from source_helpers.cells.statements import is_whole, statements
from source_helpers.copies.matching import defines_asked, match_cells, refile_by_position
from source_helpers.copies.provenance import Provenance
from source_helpers.copies.reading import Cell, Submitted
from source_helpers.copies.roles import (
    NotebookCell,
    is_answer,
    is_attempt,
    is_fixed,
    is_test,
    reads_as,
)

MAX_PIECES = 4
"""How many cells a function may have been split into."""
OPENS_BLOCK = re.compile(r"(def|class|for|while|if|with|try)\b")


@dataclass
class Section:
    """A released cell, the student's copies of it, and their own cells round it."""

    released: NotebookCell
    copies: list[Cell] = field(default_factory=list)
    main: Cell | None = None
    """The copy that counts. What is the student's in the others is among the own cells."""
    added: str = ""
    """What they typed into it, unless it is an answer cell."""
    own: list[Cell] = field(default_factory=list)
    """Their own cells below it."""


class Arrangement:
    def __init__(self, released: Mapping[str, Any], submitted: Submitted) -> None:
        cells = self.cells = _rejoined(submitted.cells)
        self.provenance = Provenance(released, submitted)
        self.order = {cell: n for n, cell in enumerate(cells)}
        self.superseded = set(filter(self.provenance.is_superseded, cells))
        self.places = match_cells(released["cells"], cells, self.superseded)
        self.refiled = refile_by_position(released["cells"], cells, self.places)
        self.sections = [Section(cell) for cell in released["cells"]]
        self.top: list[Cell] = []
        """Their own cells above the first released one."""
        for cell in cells:
            if cell in self.places:
                self.sections[self.places[cell]].copies.append(cell)
        for n, section in enumerate(self.sections):
            if section.copies:
                section.main = self._main_copy(n, section)

        own = self.top
        for cell in cells:
            home = self.sections[self.places[cell]] if cell in self.places else None
            if not (home and cell is home.main) and self._is_own(cell, home):
                own.append(cell)
            elif home:
                own = home.own if cell is home.main else own
                self._note_addition(home, cell)
            elif cell in self.superseded:
                own = self._end_of_passage(cell)

    def _end_of_passage(self, cell: Cell) -> list[Cell]:
        """Where the cells go that followed one which this release has rewritten or withdrawn.

        As late as can be, so that all which they may need is above them.
        """
        later = (self.places.get(one) for one in self.cells[self.order[cell] :])
        end = next((place for place in later if place is not None), len(self.sections))
        return self.sections[end - 1].own if end else self.top

    def last_before_test(self, n: int, attempts: Sequence[Cell]) -> Cell:
        """The attempt that the test of section `n` would see under Run All, or else the last."""
        test = next((one.copies for one in self.sections[n:] if is_test(one.released)), [])
        limit = self.order[test[-1]] if test else len(self.order)
        ordered = sorted(attempts, key=self.order.__getitem__)
        return ([cell for cell in ordered if self.order[cell] < limit] or ordered)[-1]

    def _main_copy(self, n: int, section: Section) -> Cell:
        original = section.released
        attempts = [cell for cell in section.copies if is_attempt(cell.code, original)]
        if is_fixed(original) or not attempts:
            return max(section.copies, key=lambda c: (bool(c.grade_id), c.id == original.get("id")))
        if len(attempts) == 1:
            return attempts[0]
        # Of a cell that was split in two, it is the half with the function.
        with_function = [cell for cell in attempts if defines_asked(cell, original)]
        above = {cell: self.places.get(before) for before, cell in itertools.pairwise(self.cells)}
        in_place = [c for c in attempts if c.kind != "code" and above.get(c) == n - 1]
        return self.last_before_test(n, with_function or in_place or attempts)

    def _is_own(self, cell: Cell, home: Section | None) -> bool:
        """Whether a cell with no place, or a further copy of `home`, is the student's to keep."""
        if not cell.source.strip():
            return False
        if not (home and home.main):
            return not self.provenance.is_untouched(cell)
        if is_fixed(home.released):
            return cell.kind == "code" and not cell.grade_id  # Such as a `check` that they typed.
        known = home.released, home.released | {"source": home.main.source}
        is_known = any(reads_as(cell.source, one) for one in known)
        return not is_known and not self.provenance.is_untouched(cell)

    def _note_addition(self, section: Section, cell: Cell) -> None:
        if not is_answer(section.released):
            typed = self.provenance.typed_into(section.released, cell)
            if typed not in section.added:
                section.added = f"{section.added}\n{typed}".lstrip("\n")


def _rejoined(cells: Sequence[Cell]) -> list[Cell]:
    """With the pieces of code that was split in the middle of a statement made one cell again."""
    result: list[Cell] = []
    for cell in cells:
        result.append(cell)
        for count in range(2, min(MAX_PIECES, len(result)) + 1):
            if whole := _joined(result[-count:]):
                result[-count:] = [whole]
                break
    return result


def _joined(pieces: Sequence[Cell]) -> Cell | None:
    if any(one.kind != "code" for one in pieces) or len({c.grade_id for c in pieces} - {""}) > 1:
        return None
    if is_whole(pieces[0].source) and is_whole(pieces[-1].source):
        return None
    texts = [one.source for one in pieces]
    if not is_whole(source := "\n".join(texts)):
        seams = (("".join(texts[:n]), "".join(texts[n:])) for n in range(1, len(texts)))
        if not is_whole(source := "".join(texts)) or any(_swallows(*one) for one in seams):
            return None
    return dataclasses.replace(max(pieces, key=lambda c: c.grade_id), source=source)


def _swallows(above: str, below: str) -> bool:
    """Whether the two are whole together only because a comment takes in a line of code.

    The rest of a comment is told from such a line by the statement that goes on below it.
    """

    def shapes(source: str) -> list[str]:
        return [one.shape for one in statements(source)]

    line, _, rest = below.partition("\n")
    if not line.strip() or shapes(above + below) != shapes(f"{above}\n{rest}"):
        return False  # The line is still code.
    return bool(OPENS_BLOCK.match(line)) or shapes(above + below) == shapes(above) + shapes(rest)
