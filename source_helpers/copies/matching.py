"""Work out which released cell each cell of a submission is a copy of, if any."""

import bisect
from collections import Counter, defaultdict
from collections.abc import Container, Sequence

from source_helpers.cells.statements import defines_any, statements
from source_helpers.copies.reading import Cell
from source_helpers.copies.roles import (
    ALIKE,
    NotebookCell,
    asked_functions,
    flag,
    is_answer,
    is_attempt,
    likeness,
    squeezed,
)

LOOK_AHEAD = 30
TOP = -1
"""The position above the first released cell."""


def match_cells(
    released: Sequence[NotebookCell], cells: Sequence[Cell], superseded: Container[Cell]
) -> dict[Cell, int]:
    """For the cells that have one, the position of their released cell. Copies share a position.

    The evidence, from strongest to weakest: nbgrader's id, the same text, Jupyter's id, the
    function that a cell defines, and last, standing where a missing cell should be. The ids
    of `superseded` cells are no evidence.
    """
    named = [cell for cell in cells if cell not in superseded]
    by_grade_id = {flag(cell, "grade_id"): n for n, cell in enumerate(released)}
    places = {cell: by_grade_id[cell.grade_id] for cell in named if cell.grade_id in by_grade_id}
    _match_by_text(released, cells, places)

    by_id = {cell.get("id"): n for n, cell in enumerate(released) if n not in places.values()}
    by_function = {
        name: n
        for n, cell in enumerate(released)
        if n not in places.values()
        for name in asked_functions(cell)
    }
    for cell in named:
        if cell not in places and cell.id in by_id:
            places[cell] = by_id[cell.id]
    taken = set(places.values())
    for cell in cells:
        if cell not in places and cell.kind == "code":
            defined = (one.defines for one in statements(cell.source) if one.defines)
            homes = {by_function[name] for name in defined if name in by_function} - taken
            if len(homes) == 1:
                taken.add(places.setdefault(cell, homes.pop()))
    _match_by_position(released, cells, places, superseded)
    return places


def _match_by_text(
    released: Sequence[NotebookCell], cells: Sequence[Cell], places: dict[Cell, int]
) -> None:
    """Where released cells read the same, as stubs do, take the first after the last match."""
    by_text = defaultdict(list)
    for n, original in enumerate(released):
        by_text[squeezed(original["source"])].append(n)
    taken, last = set(places.values()), TOP
    for cell in cells:
        if (
            cell not in places
            and cell.source.strip()
            and (same := by_text.get(squeezed(cell.source)))
        ):
            free = [n for n in same if n not in taken and n > last]
            if free or len(same) == 1:
                taken.add(places.setdefault(cell, (free or same)[0]))
        last = places.get(cell, last)


def _match_by_position(
    released: Sequence[NotebookCell],
    cells: Sequence[Cell],
    places: dict[Cell, int],
    superseded: Container[Cell],
) -> None:
    taken, last = set(places.values()), TOP
    for cell in cells:
        is_ours = cell in superseded
        if cell not in places and (is_ours or not cell.grade_id) and cell.source.strip():
            for n in range(last + 1, min(last + 1 + LOOK_AHEAD, len(released))):
                if n in taken:
                    break
                if _could_be(cell, released[n], is_next=n == last + 1 and not is_ours):
                    taken.add(places.setdefault(cell, n))
                    break
        last = places.get(cell, last)


def _could_be(cell: Cell, original: NotebookCell, is_next: bool) -> bool:
    if is_answer(original):
        if asked_functions(original):
            return defines_asked(cell, original)
        return is_next and cell.kind == original["cell_type"]
    return cell.kind == original["cell_type"] and likeness(cell.source, original["source"]) > ALIKE


def refile_by_position(
    released: Sequence[NotebookCell], cells: Sequence[Cell], places: dict[Cell, int]
) -> dict[int, int]:
    """A copy of one answer cell that stands under another, blank question answers that one.

    Changes `places`, and returns the position that each such answer had, by its new one.
    A function is not refiled: its name says what it answers.
    """
    copies = Counter(places.values())
    landmarks = [n for n, cell in enumerate(cells) if copies[places.get(cell, TOP)] == 1]
    bounds = [TOP, *(places[cells[n]] for n in landmarks), len(released)]
    attempts = [
        (n, cell)
        for n, cell in enumerate(cells)
        if cell in places
        and is_answer(original := released[places[cell]])
        and is_attempt(cell.code, original)
    ]
    answered, moved = {places[cell] for _, cell in attempts}, {}
    for n, cell in attempts:
        home = places[cell]
        above = bounds[bisect.bisect_left(landmarks, n)]
        below = bounds[bisect.bisect_right(landmarks, n) + 1]
        if above < home < below or defines_asked(cell, released[home]):
            continue
        for place in range(max(above, 0), min(below + 1, len(released))):
            other = released[place]
            is_open = is_answer(other) and place not in answered and not asked_functions(other)
            if is_open and cell.kind == other["cell_type"]:
                places[cell], moved[place] = place, home
                answered.add(place)
                break
    return moved


def defines_asked(cell: Cell, original: NotebookCell) -> bool:
    return defines_any(cell.code, asked_functions(original))
